"""The machine code that goes on an ESP32, a C3 and a Pico 2, executed against the plain twins."""

import contextlib
import io
import json
from pathlib import Path

import pytest

import native
import native.mpy
from nanodoku_host.errors import BoardError
from nanodoku_host.install import boards, build
from samples import BUILT_IN, EMPTY, TRAPS, random_masks, random_puzzle

GRIDS = [puzzle for puzzle, _, _ in TRAPS]
GRIDS += [make(seed) for make in (random_puzzle, random_masks) for seed in range(15)]
TESTS = Path(__file__).parents[2]
RATED = [line.split()[0] for line in (TESTS / "ladder.txt").read_text().splitlines()[1:]]
DEEP = [line.split()[0] for line in (TESTS / "rated-deep.txt").read_text().splitlines()[::240]]

# What the Thumb kernels do on a Pico, and viper elsewhere
CLASSIC_WORK = f"""
from nanodoku import count, deduce, explain, generate, rate, solve
for grid in {GRIDS!r}:
    print("solve", grid, solve(grid), count(grid, 30))
print("count", count({EMPTY!r}, 400))
for grid in {GRIDS[::6]!r}:
    print("deduce", grid, deduce(grid))
"""
WORK = f"""{CLASSIC_WORK}
for puzzle in {RATED!r}:
    print("rate", puzzle, rate(puzzle))
print("explain", list(explain({RATED[-1]!r})))
for puzzle in {DEEP!r}:
    print("deep", puzzle, rate(puzzle, True))
for seed, level in enumerate((None, "easy", "hard")):
    print("generate", level, generate(seed, level, "rotate180" if seed % 2 else None))
for variant in "x", "jigsaw", "killer":
    puzzle = generate(1, size=6, variant=variant).puzzle
    print("other", puzzle, solve(puzzle), deduce(puzzle), rate(puzzle))
print("other", count(36 * ".", 20))
print("other", rate(generate(100, "hard", size=6, variant="killer").puzzle))
for job in {build.kernel_jobs()!r}:
    __import__("nanodoku").kernels.load(job)  # Any other runs its self-test.
"""
COVERAGE = """
import json, micropython, nanodoku
print(json.dumps({
    "kernel": nanodoku.kernel,
    "passed_over": [why for why in nanodoku.passed_over if why[0] != "thumb"],
    "loaded": list(micropython.modules),
    "not_run": sorted(micropython.unused),
}))
"""


@pytest.fixture(params=["esp32", "esp32-c3", "pico2"])
def board(request):
    if not native.available(request.param):
        pytest.skip(native.GET_QEMU)
    return request.param


def printed_by(script):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(script, {})
    return printed.getvalue().splitlines()


@pytest.fixture(scope="module")
def plain_answers():
    return printed_by(WORK)


def tuned_modules(board):
    """Those of the board's build that hold machine code."""
    files = build.modules(boards.named(board))
    paths = [Path(name).relative_to("lib") for name in files if name.endswith(".mpy")]
    return {
        ".".join(path.with_suffix("").parts)
        for path in paths
        if native.mpy.Module(files[f"lib/{path}"]).functions
    }


def test_every_native_function_runs_and_answers_as_its_plain_twin(board, plain_answers):
    runs = [("thumb", WORK), ("viper", CLASSIC_WORK)] if board == "pico2" else [("viper", WORK)]
    loaded = set()
    for kernel, work in runs:
        script = f"import nanodoku; nanodoku.prefer = {kernel!r}{work}{COVERAGE}"
        *answers, last_line = native.run_script(board, script).splitlines()
        assert answers == (plain_answers if work == WORK else plain_answers[: len(answers)])
        assert len(answers) > len(GRIDS)
        coverage = json.loads(last_line)
        assert (coverage["kernel"], coverage["passed_over"]) == (kernel, [])
        assert coverage["not_run"] == []
        loaded.update(coverage["loaded"])
    assert loaded == tuned_modules(board)


SMALL_WORK = f"""
from nanodoku import deduce, generate, rate, solve
print(solve({BUILT_IN!r}), deduce({BUILT_IN!r}), generate(1, min_clues=70), solve(16 * "."))
print(rate({DEEP[0]!r}, True))
"""
PASSED_OVER = "print(sorted(nanodoku.passed_over))"
FAULTS = {
    "miscompiled": "micropython.guest.call = lambda *words: 3  # Each function only gives 1 or 3.",
    "no emitter": "def refuse(function): raise SyntaxError\n"
    "micropython.viper = micropython.asm_thumb = refuse",
}


@pytest.mark.parametrize("board", ["pico2"], indirect=True)
@pytest.mark.parametrize("fault", FAULTS)
def test_unsound_native_code_gives_way_to_the_plain_twins(board, fault):
    script = f"import micropython, nanodoku\n{FAULTS[fault]}{SMALL_WORK}{PASSED_OVER}"
    *answers, passed_over = native.run_script(board, script).splitlines()
    warnings = [line for line in answers if line.startswith("nanodoku: a slower kernel")]
    assert [line for line in answers if line not in warnings] == printed_by(SMALL_WORK)
    assert bool(warnings) == (fault == "miscompiled")
    if fault == "miscompiled":
        assert "('thumb', 'RuntimeError: a failed self-test in singles')" in passed_over
    else:
        assert passed_over == "[('thumb', 'not available here'), ('viper', 'not available here')]"


def test_a_crash_is_not_hidden_by_a_fallback(board):
    code = f"""
import micropython
put, illegal = micropython.guest.put, bytes.fromhex("000000de")
micropython.guest.put = lambda content, code=False: put(illegal if code else content, code)
from nanodoku import solve
print(solve({BUILT_IN!r}))
"""
    with pytest.raises(BoardError, match="the native code crashed"):
        native.run_script(board, code)


@pytest.mark.parametrize(
    ("board", "loop", "back"),
    [  # A register counts down: add -1, and branch back unless it is 0. Then return.
        ("esp32", "364100 22c2ff 5692ff 900000", 2),
        ("esp32-c3", "7d15 7dfd 8280", 1),
    ],
    indirect=["board"],
)
def test_instructions_are_counted_exactly(board, loop, back):
    code = f"""
import micropython, time
address = micropython.guest.put(bytes.fromhex({loop!r}), code=True)
for passes in 1, 1000, 7:
    start = time.ticks_us()
    micropython.guest.call(address, passes)
    print(time.ticks_us() - start)
"""
    counts = map(int, native.run_script(board, code).split())
    assert list(counts) == [2 * passes + back for passes in (1, 1000, 7)]
