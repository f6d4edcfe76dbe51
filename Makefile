PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable
ON_PORT = $(if $(PORT),--port="$(PORT)")
ON_BOARD = $(if $(BOARD),--board "$(BOARD)")

.PHONY: demo test lint firmware flash deploy bench instructions docs

demo: .venv/ready
	host/send.py puzzle.txt $(ON_PORT)

test: .venv/dev-ready
	$(BIN)/pytest $(or $(ON_PORT),-n auto --dist worksteal)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

firmware: .venv/ready
	$(BIN)/python -m nanodoku_host.install.build $(BOARD)

flash: .venv/ready
	$(BIN)/nanodoku flash $(ON_BOARD) $(ON_PORT)

deploy: .venv/ready
	$(BIN)/nanodoku deploy $(ON_BOARD) $(ON_PORT)

# The published figures. PART="solve memory" picks parts, and PUZZLES names files to solve.
CLASSIC ?= $(if $(NANODOKU_PUZZLES),$(wildcard $(NANODOKU_PUZZLES)/bench/*.csv))
PUZZLES ?= $(CLASSIC) $(if $(NANODOKU_PUZZLES),$(wildcard $(NANODOKU_PUZZLES)/grids/*.csv))
bench: .venv/ready
	$(BIN)/nanodoku bench $(or $(ON_PORT),--port=emulated-pico) $(PART:%=--part=%) --shuffles=1 \
		--rated=tests/rated-fresh.txt --rated=tests/rated-deep.txt $(PUZZLES)

# What the viper search executes on the ESP32s' processors. It needs qemu-user.
instructions: .venv/ready
	PYTHONPATH=tests/support $(BIN)/python -m native.instructions $(CLASSIC)

docs: .venv/ready
	$(BIN)/python -m nanodoku_host.lessons.page
	$(BIN)/python -m nanodoku_host.install.packages

# The extras are optional, so a platform that lacks them still gets the rest.
.venv/ready: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) .
	-$(INSTALL) ".[emulator,esp]"
	touch $@

.venv/dev-ready: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) ".[dev]"
	touch .venv/ready $@
