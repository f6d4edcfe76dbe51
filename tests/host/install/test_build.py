"""The builds, the choice among them, and the package for mip."""

import json
import runpy
import shlex
import sys
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from cable import cabled
from nanodoku_host.connect import emulator, interpreter, ports, simulated
from nanodoku_host.errors import Failure
from nanodoku_host.install import boards, build, esptool, packages, renaming
from nanodoku_host.link import tools
from oracle import sat_solutions

PACKAGE = boards.DATA / "package.json"
PUZZLE = "..5...987.4..5...1..7......2...48....9.1.....6..2.....3..6..2.......9.7.......5.."

# As MicroPython's py/persistentcode.h numbers them
BYTECODE, X64, ARMV6M, ARMV7EMSP, XTENSA, XTENSAWIN, RV32IMC = 0, 2, 4, 7, 9, 10, 11
ARCHITECTURES = {
    "esp32": XTENSAWIN,
    "esp32-c3": RV32IMC,
    "esp32-s3": XTENSAWIN,
    "generic": BYTECODE,
    "pico": ARMV6M,
    "pico-w": ARMV6M,
    "pico2": ARMV6M,
    "pico2-w": ARMV6M,
}


def test_every_board_builds_for_its_own_processor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    build.write({"pico/lib/nanodoku/stale.mpy": b""}, tmp_path / "build")
    assert build.main([]) == 0
    for name, architecture in ARCHITECTURES.items():
        folder = tmp_path / "build" / name
        modules = build.modules(boards.named(name))
        built = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
        assert all(code in built for code in modules.values())
        headers = {path: code[:3] for path, code in modules.items()}
        assert {path.name for path in folder.iterdir()} == {"lib", "main.py"}
        assert {header[:2] for header in headers.values()} == {b"M\x06"}
        assert {header[2] >> 2 for header in headers.values()} == {BYTECODE, architecture}
        assert ("lib/nanodoku/kernels/bands/thumb.mpy" in headers) == (architecture == ARMV6M)
        assert not (folder / "lib/nanodoku/stale.mpy").exists()


def test_a_complaint_fails_the_build(tmp_path, monkeypatch, capsys):
    build.write({"nanodoku/broken.py": b"x = 1\ndef f(:\n"}, tmp_path)
    monkeypatch.setattr(build, "LIBRARY", tmp_path / "nanodoku")
    monkeypatch.chdir(tmp_path)
    assert build.main(["generic"]) == 3
    assert "line 2" in capsys.readouterr().err

    # Some releases print a fault, write a file all the same, and exit with 0.
    names = "__init__", "archive", "broken"
    build.write({f"nanodoku/{name}.py": b"x = 1" for name in names}, tmp_path)
    compiler = tmp_path / "mpy-cross"
    compiler.write_text(f"#!{sys.executable}\nopen('out.mpy', 'w'); print('jump out of range')")
    compiler.chmod(0o755)
    monkeypatch.setattr("mpy_cross.mpy_cross", str(compiler))
    assert build.main(["esp32"]) == 3
    assert "jump out of range" in capsys.readouterr().err


SQUEEZED = """
from micropython import (
    const,
    opt_level,
)
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
_SIX, TEXT = 6, "if TYPE_CHECKING: TYPE_CHECKING = False"
SEVEN = const(7)
"""


@pytest.mark.parametrize(
    ("more", "names"),
    [
        ("", ""),
        ("EIGHT, NINE = const(8), const(9)", "EIGHT NINE const"),
        ("if not TYPE_CHECKING: EIGHT = const(8)", "EIGHT TYPE_CHECKING"),
        ("if TYPE_CHECKING: pass\nelse: EIGHT = 8", "EIGHT"),
        ("TYPE_CHECKING = False; EIGHT = 8", "EIGHT TYPE_CHECKING const"),
    ],
)
def test_the_build_drops_only_names_that_a_board_does_not_use(more, names):
    files = {"module.mpy": build.compiled("module.py", (SQUEEZED + more).encode(), None, {})}
    script = "import module as m; print(m._SIX * m.SEVEN, m.TEXT); print(*dir(m))"
    with simulated.filesystem(files) as folder:
        run = [interpreter.micropython(), "-c", f"import sys; sys.path[:] = ['']; {script}"]
        values, defined = tools.output(run, "virtual", 60, cwd=folder).splitlines()
    assert values == "42 if TYPE_CHECKING: TYPE_CHECKING = False"
    public = {name for name in defined.split() if not name.startswith("_")}
    assert public == {"SEVEN", "TEXT", "opt_level", *names.split()}


PRIVATE = {
    "base": """
from collections import namedtuple
_Pair = namedtuple("Pair", "left right")
_shared, _by_text, WIDTH, zeros = 1, 2, 0, ()
def nothing(total, size=0):
    return total * WIDTH + len(zeros) + size
class Base:
    def __init__(self, driver):
        self._mine = self._busy = 3
        self.driver = driver
    def _helper(self, _size=4):
        return _Pair(self._mine, _size)
    def total(self):
        own = sum(self._helper(_size=5)) + nothing(9, size=0)
        return own + self.driver._busy + globals()["_by_text"]
""",
    "child": """
from base import Base, _shared
_own = 6
class Child(Base):
    def __init__(self, driver):
        super().__init__(driver)
        self._first = self._second = self._third = self._fourth = 100
    def total(self):
        return super().total() + self._first + _own + _shared
""",
}


def test_the_build_shortens_only_names_that_nothing_else_can_know():
    short = renaming.short_names(PRIVATE, inner={"base"})
    files = {
        f"{name}.mpy": build.compiled(name, source.encode(), None, short[name])
        for name, source in PRIVATE.items()
    }
    script = "import child; print(child.Child(type('Driver', (), {'_busy': 7})).total())"
    with simulated.filesystem(files) as folder:
        run = [interpreter.micropython(), "-c", f"import sys; sys.path[:] = ['']; {script}"]
        assert tools.output(run, "virtual", 60, cwd=folder).split() == ["124"]
    built = b"".join(files.values())
    assert not [name for name in (b"_Pair", b"_mine", b"_helper", b"WIDTH") if name in built]


def test_every_module_of_a_build_can_be_imported():
    generic = boards.named("generic")
    modules = [build._module_of(path) for path in build.modules(generic)]
    script = f"""
import nanodoku.kernels
for job in {build.kernel_jobs()}:
    nanodoku.kernels.load(job)
print(len([__import__(module) for module in {modules}]))
"""
    with simulated.filesystem(build.tree(generic) | {"script.py": script.encode()}) as folder:
        run = [interpreter.micropython(), "script.py"]
        assert int(tools.output(run, "virtual", 60, **simulated.inside(folder))) == len(modules)


@pytest.mark.parametrize(
    ("architecture", "march"),
    [
        (ARMV6M, "armv6m"),
        (ARMV7EMSP, "armv6m"),  # Pico 2
        (XTENSAWIN, "xtensawin"),  # Every ESP32, S2 and S3, whatever its maker calls it
        (RV32IMC, "rv32imc"),  # C3, C6, and a Pico 2 in RISC-V mode
        (RV32IMC | 1 << 6, "rv32imc"),  # With a flag for an extension
        (BYTECODE, None),  # A C3 before 1.24
        (XTENSA, None),  # ESP8266
        (X64, None),
    ],
)
def test_the_build_is_chosen_by_the_architecture(architecture, march):
    assert boards.matching(architecture << 10 | 3 << 8 | 6).march == march


def test_native_code_goes_only_to_its_own_mpy_version():
    assert boards.matching(ARMV6M << 10 | 2 << 8 | 6).name == "generic"


@pytest.mark.parametrize(
    ("extra", "advice"), [("emulator", simulated.GET_EMULATOR), ("esp", esptool.GET)]
)
def test_advice_to_install_names_the_packages_of_the_extra(extra, advice):
    declared = [line.split(";") for line in metadata.requires("nanodoku")]
    needed = {Requirement(line[0]) for line in declared if f"'{extra}'" in line[-1]}
    assert set(map(Requirement, shlex.split(advice)[2:])) == needed


@pytest.mark.parametrize(("file", "text"), packages.texts().items(), ids=packages.texts())
def test_the_mip_packages_are_current(file, text):
    assert (boards.DATA / file).read_text() == text, "run: python -m nanodoku_host.install.packages"


def test_the_small_package_solves_and_counts(tmp_path):
    script = f"""
import nanodoku
print(nanodoku.solve({PUZZLE + chr(10)!r}).solution, nanodoku.count(81 * '.', 9), nanodoku.kernel)
"""
    small = boards.DATA / "package-solver.json"
    with cabled(tmp_path / "port", {}) as cable:
        tools.mpremote(cable.port, "mip", "install", str(small), timeout=120, name="board")
        output = tools.mpremote(cable.port, "exec", script, timeout=120, name="board")
        assert len(list(cable.folder.glob("lib/**/*.py"))) <= 10
    assert output.split() == [*sat_solutions(PUZZLE), "9", "viper"]


def test_a_build_leaves_a_pico_w_half_its_flash(emulated):
    from littlefs import LittleFS

    disk = LittleFS(block_size=4096, block_count=emulator.ROOM // 4096, mount=False)
    disk.context.buffer[:] = emulator.filesystem(build.tree(boards.named("pico-w")))
    disk.mount()
    assert disk.used_block_count <= 110


def test_a_board_finds_every_module_in_the_archive_and_no_other(emulated):
    paths = [path.removeprefix("lib/nanodoku") for path in build.modules(boards.named("pico"))]
    paths = [path for path in paths if path not in ("/__init__.mpy", "/archive.mpy")]
    script = f"""
import os, sys, nanodoku
del sys.modules['nanodoku'], sys.modules['nanodoku.archive']
import nanodoku
for path in {paths!r}:
    with open(nanodoku.__path__ + path, 'rb') as file:
        print(file.read(24).hex())
print(hasattr(nanodoku, 'nothing'), os.listdir(nanodoku.__path__))
"""
    *starts, last = ports.run_script(emulated, script).splitlines()
    modules = build.modules(boards.named("pico"))
    assert last == "False []"
    for path, start in zip(paths, starts, strict=True):
        assert bytes.fromhex(start).startswith(modules["lib/nanodoku" + path][:24])


def test_a_build_loads_from_any_folder_and_after_a_soft_reset_and_reads_the_users_bars(emulated):
    script = """
import os, nanodoku
os.chdir('/lib/nanodoku/kernels')
print(nanodoku.count(16 * '.'), nanodoku.kernel, nanodoku.passed_over)
"""
    files = build.tree(boards.named("pico"))
    del files["main.py"]
    files["lib/nanodoku/kernels/barred.py"] = b'barred = {"thumb": "mine"}'
    with ports.powered(emulated, files) as device:
        printed = tools.mpremote(
            device, "exec", script, "soft-reset", "exec", script, timeout=120, name=emulated
        )
    assert printed.splitlines() == 2 * ["288 viper [('thumb', 'mine')]"]


def test_an_import_from_the_archive_hides_neither_ctrl_c_nor_a_full_heap(emulated):
    script = """
import nanodoku
from nanodoku import archive
stock = archive.crc32
def failing(path):
    archive.crc32 = stock
    raise kind
for kind in KeyboardInterrupt, MemoryError:
    for name in 'rules', 'making.kinds':
        archive.crc32 = failing
        try:
            __import__('nanodoku.' + name)
        except BaseException as error:
            print(type(error).__name__)
print(nanodoku.count(16 * '.'))
"""
    printed = ports.run_script(emulated, script).split()
    assert printed == 2 * ["KeyboardInterrupt"] + 2 * ["MemoryError"] + ["288"]


def test_mip_installs_a_library_that_works_without_the_console(tmp_path):
    script = f"""
import os, nanodoku
for name, _ in {json.loads(PACKAGE.read_text())["urls"]}:
    if not name.endswith(('thumb.py', '__.py')):
        __import__(name[:-3].replace('/', '.'))
from nanodoku import solve, deduce, count, generate, rate, hint
print(nanodoku.kernel, solve({PUZZLE!r}).solution)
"""
    with cabled(tmp_path / "port", {}) as cable:
        tools.mpremote(cable.port, "mip", "install", str(PACKAGE), timeout=120, name="board")
        output = tools.mpremote(cable.port, "exec", script, timeout=120, name="board")
        assert not (cable.folder / "main.py").exists()
    assert output.split()[1:] == sat_solutions(PUZZLE)


@pytest.mark.parametrize("march", ["armv6m", "armv7m", "xtensawin", "rv32imc", None])
def test_the_manifest_freezes_all_that_compiles_for_the_processor(monkeypatch, march):
    class Options:  # As MicroPython's tools/manifestfile.py passes them
        def defaults(self, **values):
            vars(self).update(values | ({} if march else {"viper": False}))

    def package(name, files, opt, base_path="."):
        assert all(Path(base_path, name, file).exists() for file in files)
        frozen.update(f"lib/{name}/{file}" for file in files)

    def compiles(path, source):
        try:
            return bool(build.compiled(path.removeprefix("lib/"), source, march))
        except Failure:
            return False

    frozen = set()
    monkeypatch.chdir(boards.DATA / "firmware")
    monkeypatch.setattr(sys, "argv", ["makemanifest.py", f"-f-march={march}" if march else "-f"])
    runpy.run_path("manifest.py", {"options": Options(), "package": package})
    assert frozen == {path for path, source in build.sources().items() if compiles(path, source)}
