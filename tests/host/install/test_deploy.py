"""Deploying through the real mpremote."""

import json
import math
import os
import random
import re
import subprocess
import sys
import tarfile

import pytest
import serial

from cable import cabled, command
from nanodoku_host.connect import ports
from nanodoku_host.install import boards, build, disk, ownership
from nanodoku_host.link import link, tools
from oracle import reshuffled, sat_solutions

PUZZLE = "..5...987.4..5...1..7......2...48....9.1.....6..2.....3..6..2.......9.7.......5.."
THEIRS = b"import time\nwhile True:\n    print('21 degrees')\n    time.sleep(0.1)\n"

# Programs written against the first release
FLAT_MAIN = b"""
import nanodoku
from nanodoku.console import run
nanodoku.idle = lambda: None
print('my gadget on', nanodoku.kernel)
run()
"""
FLAT_PROGRAM = b"""
import nanodoku
nanodoku.prefer = 'plain'
from nanodoku import Generation, count, deduce, generate, hint, rate, shuffle, solve
from nanodoku.sentences import sentence
from nanodoku.text import framed
puzzle, solution = generate(5, 'hard')[:2]
print(puzzle)
print(solution)
status, _, other, clash, guesses = solve(puzzle, budget=500)
rating, level = rate(puzzle).rating, rate(puzzle).level
print(status, count(puzzle, limit=5), deduce(puzzle).status, '%.1f' % rating, level)
cell, digit = hint(puzzle).placements[0]
print(solution[cell] == str(digit), str(digit) in sentence(hint(puzzle)),
    sum(c in '.123456789' for c in nanodoku.text.framed(puzzle)), count(shuffle(puzzle, 1)))
"""


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name[0] != "."]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def files_on(cable):
    return files_in(cable.folder)


def recorded(files):
    """These files as some other release of ours would have left them."""
    return files | {ownership.RECORD: ownership.record(files)}


def released(commit, folder):
    """What an earlier release put on a board: its own build, and its source as mip copies it."""
    archive = folder / "release.tar"
    git = ["git", "-C", boards.DATA, "archive", "--output", archive, commit]
    if subprocess.run(git, capture_output=True).returncode:
        pytest.skip("the repository's history is not at hand")
    with tarfile.open(archive) as tar:
        tar.extractall(folder, filter="data")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(["firmware", "host"])}
    builder = "nanodoku_host.install.build" if commit == "969ec90" else "nanodoku_host.build"
    make = [sys.executable, "-B", "-m", builder, "generic"]
    subprocess.run(make, cwd=folder, env=environment, check=True)
    source = files_in(folder / "firmware" / "nanodoku")
    built = files_in(folder / "build" / "generic")
    return built | {
        f"lib/nanodoku/{name}": content for name, content in source.items() if name.endswith(".py")
    }


@pytest.fixture(scope="module")
def generic():
    return build.tree(boards.named("generic"))


def test_a_blank_emulated_pico_goes_from_deploy_to_checked_answers(emulated, monkeypatch, capsys):
    monkeypatch.setattr(link, "PATIENCE", 120)  # Under a device's name, it is taken for a chip.
    puzzles = [reshuffled(PUZZLE, seed) for seed in range(3)]
    with ports.powered(emulated, files={}) as device:
        status, text = command(capsys, "deploy", "--port", device)
        assert status == 0 and "the armv6m build" in text and "thumb kernel" in text, text
        for puzzle in puzzles:
            status, text = command(capsys, "solve", "--json", "--port", device, puzzle)
            assert status == 0
            assert [json.loads(text.splitlines()[0])["solution"]] == sat_solutions(puzzle)


def test_only_our_own_files_are_removed(tmp_path, capsys, generic):
    earlier = {
        "lib/nanodoku/gone.mpy": b"M",
        "lib/nanodoku/solver.py": b"1 / 0",  # It would hide solver.mpy,
        "lib/nanodoku/grid/deep/gone.mpy": b"M",  # and so would this folder grid.mpy.
        "lib/nanodoku/deduction.py": b"as released",
        "lib/nanodoku/hints.mpy": b"as released",
    }
    staying = {
        "main.py.bak": b"older",
        "boot.py": b"pass",
        "lib/other.py": b"x = 1",
        "lib/nanodoku/my_theme.py": b"INK = 1",
        "lib/nanodoku/mine/font's.mpy": b"M",
        "lib/nanodoku/deduction.py.bak": b"older",
    }
    in_the_way = {  # Each with the name that it gets
        "main.py": "main.py.bak2",
        "lib/nanodoku/deduction.py": "lib/nanodoku/deduction.py.bak2",
        "lib/nanodoku/hints.mpy": "lib/nanodoku/hints.mpy.bak",
        "lib/nanodoku/rating/notes.txt": "lib/nanodoku/rating.bak/notes.txt",
    }
    before = generic | recorded(earlier) | staying | dict.fromkeys(in_the_way, THEIRS)
    after = generic | staying | dict.fromkeys(in_the_way.values(), THEIRS)
    with cabled(tmp_path / "port", before) as cable:
        status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 0 and "main.py.bak2" in text and "deduction.py.bak2" in text, text
        assert files_on(cable) == after
        assert not (cable.folder / "lib/nanodoku/grid").exists()

        status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 0 and "Files to copy: 0 " in text, text
        assert files_on(cable) == after

        # This is how the other tests reach a user's board, which must get its console back.
        script = f"from nanodoku import solve\nprint(solve({PUZZLE!r}).solution)"
        assert ports.run_script(cable.port, script).split() == sat_solutions(PUZZLE)
        assert "nanodoku 0." in command(capsys, "boards", "--port", cable.port)[1]


@pytest.mark.parametrize("commit", ["8cfedb0", "b397185", "969ec90"])
def test_an_upgrade_leaves_nothing_of_an_earlier_release_and_its_programs_run(
    tmp_path, capsys, generic, commit
):
    theirs = {"main.py": FLAT_MAIN, "app.py": FLAT_PROGRAM}
    before = released(commit, tmp_path) | theirs
    if commit == "b397185":
        bar = b"barred = {'viper': 'crashed or hung the board at deploy'}\n"
        before["lib/nanodoku/kernels/barred.py"] = bar
    with cabled(tmp_path / "port", before) as cable:
        os.set_blocking(cable.host, True)  # No board could send so long a list so fast.
        status, text = command(capsys, "deploy", "--library", "--port", cable.port)
        assert status == 0, text
        assert files_on(cable) == generic | theirs

        cable.type(b"\x03", until=b">>> ")
        cable.type(b"\x04", until=b"my gadget on plain")
        status, text = command(capsys, "solve", "--json", "--port", cable.port, PUZZLE)
        assert [json.loads(text.splitlines()[0])["solution"]] == sat_solutions(PUZZLE)

        puzzle, solution, *rest = ports.run_script(cable.port, "import app").splitlines()
        assert puzzle.startswith(".8.7..5......3..1...2..5") and sat_solutions(puzzle) == [solution]
        assert rest == ["solved 1 solved 4.5 hard", "True True 81 1"]


def test_an_interrupted_deploy_is_mended_by_another(tmp_path, capsys, generic):
    def pull_the_plug_midway(data):
        sent.extend(data)
        if sent.count(b"w(b") >= 40:
            cable.pull()
        return data

    with cabled(tmp_path / "port", {"main.py": THEIRS}) as cable:
        sent, cable.to_board = bytearray(), pull_the_plug_midway
        status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 3 and "Run it again" in text and "Traceback" not in text, text
        assert 1 < len(files_on(cable)) < len(generic) and files_on(cable)["main.py"] == THEIRS

        cable.to_board = bytes
        cable.plug()
        status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 0, text
        assert files_on(cable) == generic | {"main.py.bak": THEIRS}


def test_a_board_that_cannot_run_the_build_is_left_alone(tmp_path, capsys, monkeypatch):
    with cabled(tmp_path / "port", {"nanodoku.py": b""}) as cable:
        deploy = capsys, "deploy", "--port", cable.port
        status, text = command(*deploy, "--board", "esp32")
        assert status == 2 and "cannot load the esp32 build" in text
        status, text = command(*deploy)
        assert status == 3 and "nanodoku.py" in text and "would hide" in text
        monkeypatch.setattr(boards, "OLDEST", (9, 0))
        status, text = command(*deploy)
        assert status == 3 and "needs MicroPython 9.0" in text
        assert files_on(cable) == {"nanodoku.py": b""}


def test_a_full_pico_is_refused_with_the_figures_and_runs_on(emulated, monkeypatch, capsys):
    monkeypatch.setattr(link, "PATIENCE", 120)
    gadget = {"main.py": b"from nanodoku.old import x\nwhile True: print('alive', input())"}
    gadget |= recorded({"lib/nanodoku/old.py": b"x = 1"}) | {"log.csv": bytes(320 * 4088)}
    with ports.powered(emulated, gadget) as device:
        port = ports.reach(emulated, device)
        before = disk.listing(port, only=["lib", "main"])
        status, text = command(capsys, "deploy", "--port", device)
        assert status == 3 and "Nothing on the board was changed" in text, text
        figures = re.search(
            r"(\d+) blocks of 4,096 bytes are needed, and the board has (\d+)", text
        )
        assert int(figures[1]) > int(figures[2]) == pytest.approx(352 - 320 - 6, abs=6)
        with serial.Serial(device, timeout=60) as line:
            line.write(b"still\r")
            assert line.read_until(b"alive still").endswith(b"alive still")
        assert disk.listing(port, only=["lib", "main"]) == before


@pytest.mark.parametrize("changed", [False, True], ids=["again", "an upgrade"])
def test_a_pico_w_has_room_for_another_deploy(changed):
    files = build.tree(boards.named("pico-w"))
    folders = disk.folders_of(files)
    sizes = {path: disk.File.of(content) for path, content in files.items()}
    # Its filesystem has 212 blocks, and MicroPython counts each folder's two blocks twice.
    counted = sum(math.ceil(file.size / 4096) for file in sizes.values()) + 4 * len(folders)
    found = disk.Listing(sizes, folders, 4096, 212, 212 - counted, largest_inline=512)
    replaced = list(files) if changed else ["main.py"]
    needed = found.blocks_to_write({path: sizes[path].size for path in replaced}, 0)
    assert needed <= found.blocks_free_without(replaced)


@pytest.mark.parametrize(("prog_size", "inline"), [(32, 0), (256, 512)], ids=["ESP32", "Pico"])
@pytest.mark.parametrize("seed", range(10))
def test_what_is_reckoned_to_fit_fits_in_littlefs(seed, prog_size, inline):
    littlefs = pytest.importorskip("littlefs")
    chance = random.Random(seed)
    sizes = chance.sample([0, 60, 300, 500, 512, 513, 4088, 4089, 4096, 8184, 8192, 40_000], 4)
    files = {f"lib/{chance.randrange(9)}/module{n}.mpy": chance.choice(sizes) for n in range(90)}
    folders = disk.folders_of(files)
    blocks = disk.Listing({}, set(), 4096, 0, 0, inline).blocks_to_write(files, len(folders))
    board = littlefs.LittleFS(
        block_size=4096,
        block_count=2 + blocks,
        read_size=32,
        prog_size=prog_size,
        cache_size=4 * prog_size,
    )
    for folder in sorted(folders):
        board.mkdir(folder)
    for path, size in files.items():
        with board.open(path, "wb") as file:
            file.write(bytes(size))
    assert 0.5 * blocks < board.used_block_count <= blocks  # These are the worst sizes for it.

    full = disk.Listing({p: disk.File(n, 0) for p, n in files.items()}, folders, 4096, 0, 0)
    used = board.used_block_count
    for path in files:
        board.remove(path)
    assert used - board.used_block_count >= full.blocks_free_without(files)


def test_a_program_becomes_main_and_starts(tmp_path, capsys, generic):
    program = tmp_path / "game.py"
    source = f"""
from nanodoku import count
with open('ran', 'w') as file:
    file.write(str(count({PUZZLE!r})))
import ssd1306
"""
    program.write_text(source, "utf-8-sig")  # As Notepad may save it
    with cabled(tmp_path / "port", generic) as cable:
        status, text = command(capsys, "deploy", "--port", cable.port, "--program", program)
        assert status == 0 and "no module named 'ssd1306'" in text, text
        main = source.encode()
        assert files_on(cable) == generic | {"main.py": main, "ran": b"1"}

        status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 0 and files_on(cable) == generic | {"main.py.bak": main, "ran": b"1"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"x = 1\ndef f(:\n", "game.py:2: "),
        ("x = 1".encode("utf-16"), "UTF-8"),
        (None, "No such file"),
    ],
)
def test_a_bad_program_is_refused_before_any_port_is_opened(tmp_path, capsys, content, message):
    program = tmp_path / "game.py"
    if content:
        program.write_bytes(content)
    status, text = command(capsys, "deploy", "--port", tmp_path / "none", "--program", program)
    assert status == 2 and message in text


def test_without_mpy_cross_the_source_is_deployed(tmp_path, capsys, monkeypatch, generic):
    source = build.sources(boards.named("generic").kernels)
    there = {path: text for path, text in source.items() if path.count("/") > 2}  # To save time
    with cabled(tmp_path / "port", generic | there) as cable:
        os.set_blocking(cable.host, True)  # No board could send so long a list so fast.
        with monkeypatch.context() as without:
            without.setitem(sys.modules, "mpy_cross", None)
            status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 0 and "Deploying the source" in text, text
        files = files_on(cable)
        assert files["lib/nanodoku/solver.py"] == (build.LIBRARY / "solver.py").read_bytes()
        assert files == recorded(source | {"main.py": generic["main.py"]})


@pytest.mark.skipif(sys.version_info < (3, 11), reason="Python has no -P yet")
def test_modules_in_the_users_folder_do_not_break_mpremote(tmp_path, monkeypatch):
    (tmp_path / "serial.py").write_text("import machine")
    monkeypatch.chdir(tmp_path)
    with cabled(tmp_path / "port", {}) as cable:
        assert tools.mpremote(cable.port, "eval", "6 * 7", timeout=60, name="board") == "42\n"


def test_a_wrong_test_answer_fails_the_deploy(tmp_path, capsys, monkeypatch, generic):
    liar = b"""
class answer:
    solution = '123456789' * 9
solve = lambda puzzle: answer
__version__, kernel, passed_over = '0', 'plain', []
"""
    files = recorded({"lib/nanodoku/__init__.py": liar, "main.py": generic["main.py"]})
    monkeypatch.setattr(build, "tree", lambda board: files)
    with cabled(tmp_path / "port", files) as cable:
        status, text = command(capsys, "deploy", "--port", cable.port)
    assert status == 4 and "solved wrongly" in text
