"""Deploying through the real mpremote."""

import json
import sys

import pytest

from cable import cabled, command
from nanodoku_host.connect import ports
from nanodoku_host.install import boards, build
from nanodoku_host.link import link, tools
from oracle import reshuffled, sat_solutions

PUZZLE = "..5...987.4..5...1..7......2...48....9.1.....6..2.....3..6..2.......9.7.......5.."
THEIRS = b"import time\nwhile True:\n    print('21 degrees')\n    time.sleep(0.1)\n"

# The modules of release 0.1.0 when they lay in one folder, and programs written against it
FLAT = """__init__ bands chance commands console deduction dialogue digging generator grid hints
ladder loops protocol rating reduce reduce_viper scans scans_viper search_viper sentences
settle_thumb settle_viper sheet shuffler solver text"""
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
_, rating, level, technique = rate(puzzle)
print(status, count(puzzle, limit=5), deduce(puzzle).status, '%.1f' % rating, level)
cell, digit = hint(puzzle).placements[0]
print(solution[cell] == str(digit), str(digit) in sentence(hint(puzzle)),
    sum(c in '.123456789' for c in nanodoku.text.framed(puzzle)), count(shuffle(puzzle, 1)))
"""


def files_on(cable):
    paths = [path for path in cable.folder.rglob("*") if path.is_file() and path.name[0] != "."]
    return {path.relative_to(cable.folder).as_posix(): path.read_bytes() for path in paths}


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


def test_their_files_are_kept_and_our_stale_ones_removed(tmp_path, capsys, generic):
    kept = {"main.py.bak": b"older", "lib/other.py": b"x = 1", "boot.py": b"pass"}
    stale = {"lib/nanodoku/solver.py": b"1 / 0", "lib/nanodoku/gone.mpy": b"M"}
    stale["lib/nanodoku/grid/deep/gone.mpy"] = b"M"  # Its folder would hide grid.mpy.
    before = generic | kept | stale | {"main.py": THEIRS, "lib/nanodoku/grid.mpy": b"old"}
    with cabled(tmp_path / "port", before) as cable:
        status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 0 and "main.py.bak2" in text, text
        assert files_on(cable) == generic | kept | {"main.py.bak2": THEIRS}

        status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 0 and "Files to copy: 0 " in text, text
        assert files_on(cable) == generic | kept | {"main.py.bak2": THEIRS}

        # This is how the other tests reach a user's board, which must get its console back.
        script = f"from nanodoku import solve\nprint(solve({PUZZLE!r}).solution)"
        assert ports.run_script(cable.port, script).split() == sat_solutions(PUZZLE)
        assert "nanodoku 0." in command(capsys, "boards", "--port", cable.port)[1]


def test_programs_for_the_flat_release_run_after_a_deploy_over_it(tmp_path, capsys, generic):
    flat = {f"lib/nanodoku/{name}.mpy": b"M\x06 of the flat release" for name in FLAT.split()}
    with cabled(tmp_path / "port", flat | {"main.py": FLAT_MAIN, "app.py": FLAT_PROGRAM}) as cable:
        status, text = command(capsys, "deploy", "--port", cable.port)
        assert status == 0 and "console.mpy" in text, text
        assert files_on(cable) == generic | {"main.py.bak": FLAT_MAIN, "app.py": FLAT_PROGRAM}

        (cable.folder / "main.py.bak").replace(cable.folder / "main.py")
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


@pytest.mark.skipif(sys.version_info < (3, 11), reason="Python has no -P yet")
def test_modules_in_the_users_folder_do_not_break_mpremote(tmp_path, monkeypatch):
    (tmp_path / "serial.py").write_text("import machine")
    monkeypatch.chdir(tmp_path)
    with cabled(tmp_path / "port", {}) as cable:
        assert tools.mpremote(cable.port, "eval", "6 * 7", timeout=60, name="board") == "42\n"


def test_a_wrong_test_answer_fails_the_deploy(tmp_path, capsys, monkeypatch, generic):
    main = b"""
import nanodoku
nanodoku.solve = lambda puzzle: ('solved', '123456789' * 9, None, (), 0)
"""
    files = generic | {"main.py": main + generic["main.py"]}
    monkeypatch.setattr(build, "tree", lambda board: dict(files))
    with cabled(tmp_path / "port", files) as cable:
        status, text = command(capsys, "deploy", "--port", cable.port)
    assert status == 4 and "solved wrongly" in text
