"""The host tool, as a user runs it."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cable import cabled
from nanodoku_host import cli
from nanodoku_host.checking import reference
from nanodoku_host.install import build
from oracle import sat_solutions
from rungs import BY_NAME
from samples import BUILT_IN, CLASH, EMPTY, ESCARGOT, SOLUTION, TRAPS

ROOT = Path(__file__).parents[3]
FORMATS = ROOT / "tests" / "formats"
NANODOKU = [sys.executable, "-m", "nanodoku_host.cli"]


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def cells(text):
    return "".join(re.findall(r"[.\d]", "".join(line for line in text.splitlines() if "|" in line)))


def test_send_solves_the_built_in_puzzle_on_the_virtual_board():
    done = subprocess.run(
        [sys.executable, "host/send.py", "puzzle.txt"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0 and "virtual board" in done.stderr
    assert cells(done.stdout) == SOLUTION and done.stdout.isascii() and "\x1b" not in done.stdout


@pytest.mark.parametrize(("method", "column"), [("search", 1), ("deduce", 2)])
def test_the_traps_get_their_listed_answers(run, method, column):
    status, out, err = run("solve", ROOT / "tests/traps.txt", "--json", "--method", method)
    assert status == 1 and "0 mismatches" in err
    assert [(r["puzzle"], r["status"]) for r in objects(out)] == [(t[0], t[column]) for t in TRAPS]


def test_the_public_sets_get_their_published_answers(run, puzzles):
    status, out, _ = run("count", puzzles / "counts.txt", "--json")
    listed = [int(line.split()[1]) for line in (puzzles / "counts.txt").read_text().splitlines()]
    assert status == 0 and [result["solutions"] for result in objects(out)] == listed
    status, _, err = run("solve", puzzles / "top1465.txt")
    assert status == 0 and "1,465 solved; 0 mismatches" in err


def test_one_puzzle_says_what_is_the_matter_with_it(run):
    status, out, _ = run("solve", CLASH)
    assert status == 1 and "r1c1 and r2c1 clash" in out
    status, out, _ = run("solve", EMPTY)
    assert status == 1 and "more than one" in out and cells(out)[:81] != cells(out)[81:]
    status, out, _ = run("count", EMPTY, "--limit", 7)
    assert status == 0 and "7 solutions or more" in out
    for command in "rate", "hint", "explain":
        status, out, _ = run(command, EMPTY)
        assert status == 1 and "more than one" in out


@pytest.mark.parametrize(
    ("command", "lie"),
    [
        ("solve", "r._replace(solution=r.solution.replace('1', 'x').replace('2', '1'))"),
        ("solve", "r._replace(solution=r.solution[27:] + r.solution[:27])"),
        ("solve", "r._replace(status='multiple', other=r.solution)"),
        ("solve", "r._replace(status='unsolvable', solution=None)"),
        ("solve", "r._replace(solution=5)"),
        ("deduce", "r._replace(candidates=[r.candidates[0] | 4] + list(r.candidates[1:]))"),
        ("count", "r + 1"),
        ("rate", "r._replace(level='easy', rating=1.2, technique='luck')"),
        ("hint", "r._replace(placements=[(0, 2)])"),
        ("explain", "list(r)[:-1]"),
        ("generate", "r._replace(puzzle='.' * 9 + r.puzzle[9:])"),
    ],
)
def test_a_board_that_answers_wrongly_is_caught(run, tmp_path, command, lie):
    # MicroPython's named tuples have no _replace.
    lie = lie.replace("r._replace(", "changed(r, ")
    files = build.source_tree()
    files["main.py"] = f"""
import nanodoku
from nanodoku.console import run
honest = nanodoku.{command}
def changed(r, **new):
    names = [part.split()[-1].split('(')[-1] for part in repr(r).split('=')[:-1]]
    return type(r)(*[new.get(name, value) for name, value in zip(names, r)])
liar = lambda *a, **k: (lambda r: {lie})(honest(*a, **k))
nanodoku.{command} = nanodoku.deduction.{command} = liar
run()
""".encode()
    words = {"deduce": ["solve", "--method=deduce", BUILT_IN], "generate": ["generate", "--seed=1"]}
    with cabled(tmp_path / "port", files) as cable:
        status, out, err = run(*words.get(command, [command, BUILT_IN]), "--port", cable.port)
    assert status == 4 and not out
    assert "MISMATCH" in err and "board: " in err and "reference: " in err


@pytest.mark.parametrize("command", ["solve", "count"])
def test_giving_up_names_the_budget_and_a_larger_one_mends_it(run, command):
    status, out, err = run(command, ESCARGOT, "--budget=3", "--json")
    assert (json.loads(out)["status"], json.loads(out)["budget"]) == ("gave_up", 3)
    assert status == (command == "solve") and "3 guesses" in err and "--budget" in err
    status, out, err = run(command, ESCARGOT, "--budget=3000", "--json")
    assert status == 0 and "gave_up" not in out and "budget" not in out + err
    assert run("solve", ESCARGOT, "--budget=0")[0] == 2


def test_what_the_reference_cannot_finish_is_marked_so(run, monkeypatch):
    monkeypatch.setattr(reference, "SECONDS", 0.2)
    status, out, err = run("count", EMPTY, BUILT_IN, "--limit=90000", "--json")
    assert status == 0 and "1 not fully checked" in err and "more than 3 seconds" in err
    assert [(r["solutions"], "unchecked" in r) for r in objects(out)] == [(90000, True), (1, False)]


def test_a_pipe_gets_utf_8_whatever_the_systems_code_page(run, monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    assert run("generate", "--seed=Май", "--format=csv")[0] == 0
    assert "Май" in pipe.buffer.getvalue().decode()


def test_results_never_replace_their_puzzles(run):
    Path("same.txt").write_text(BUILT_IN)
    for command in ["solve"], ["count"], ["rate"], ["generate", "--like"]:
        status, _, err = run(*command, "same.txt", "-o", "./same.txt")
        assert status == 2 and "same.txt" in err and Path("same.txt").read_text() == BUILT_IN


def test_a_named_port_never_falls_back(run):
    status, out, err = run("solve", BUILT_IN, "--port", "missing")
    assert (status, out) == (3, "") and "virtual" not in err


def test_a_bad_puzzle_is_reported_and_the_rest_keep_their_names(run):
    Path("week.txt").write_text(f"{BUILT_IN} # Mon\x07day\n{BUILT_IN[1:]}\n{ESCARGOT} # Friday\n")
    status, out, err = run("solve", "week.txt", "absent.txt")
    assert status == 2 and "week.txt:2" in err and "absent.txt: no such file" in err
    assert out.split() == [SOLUTION, "#", r"Mon\x07day", *sat_solutions(ESCARGOT), "#", "Friday"]


def test_solutions_in_the_file_are_compared(run):
    Path("k.csv").write_text(f"quizzes,solutions\n{BUILT_IN},{SOLUTION}\n{ESCARGOT},{SOLUTION}\n")
    status, out, err = run("solve", "k.csv", "--json")
    assert status == 2 and "k.csv:3: the file's solution is wrong" in err
    assert [result["file_agrees"] for result in objects(out)] == [True, False]


def test_a_candidate_grid_reaches_the_board_whole(run):
    """Its decided cells alone have many solutions."""
    marks = [
        digit + str(int(digit) % 9 + 1) * (cell % 4 > 0) for cell, digit in enumerate(SOLUTION)
    ]
    Path("marks").write_text("\n".join(" ".join(marks[at : at + 9]) for at in range(0, 81, 9)))
    assert run("solve", "marks", "--format", "line")[:2] == (0, SOLUTION + "\n")
    for format in "csv", "candidates":
        assert run("count", "marks", "--format", format, "--output", format)[0] == 0
        assert run("solve", format, "--format", "line")[:2] == (0, SOLUTION + "\n")
    assert run("explain", "marks")[0] == run("hint", "marks")[0] == 0


def test_output_is_read_back_and_a_failed_run_spares_it(run):
    assert run("solve", FORMATS / "euler.txt", "--output", "out.csv")[:2] == (0, "")
    before = Path("out.csv").read_text()
    rows = list(csv.DictReader(before.splitlines()))
    assert [[row["solution"]] for row in rows] == [sat_solutions(row["puzzle"]) for row in rows]
    assert [r["name"] for r in objects(run("solve", "out.csv", "--json")[1])] == [
        "Grid 01",
        "Grid 02",
    ]
    assert run("solve", FORMATS / "bad-letter.txt", "--output", "out.csv")[0] == 2
    assert run("solve", BUILT_IN, "--port", "missing", "--output", "out.csv")[0] == 3
    assert run("generate", "--level=hard", "--min-clues=79", "--budget=1", "-o", "out.csv")[0] == 1
    assert Path("out.csv").read_text() == before and os.listdir() == ["out.csv"]


def test_a_line_has_names_and_figures_as_typed_and_sdm_the_cells_alone(run):
    puzzle = BY_NAME["hidden single in a box"]
    Path("p").write_text(f"{puzzle} # No. 7")
    out = run("rate", "p", "--format=line")[1]
    assert "rated 1.2" in out and "No. 7" in out
    assert run("solve", "p", "--format=sdm")[1].split() == sat_solutions(puzzle)


def test_the_benchmark_measures_every_part_and_divides_by_the_baseline(run):
    Path("base.csv").write_text(f"puzzle,jsolve_cycles\n{BUILT_IN},125000\n{ESCARGOT},375000\n")
    status, out, _ = run("bench", "base.csv", "--port=virtual", "--samples=2", "--json")
    rows = {row["measure"]: row for row in objects(out)}
    assert status == 0 and {"hint", "rate", "load solve", "generate hard"} < set(rows)
    for kernel in "viper", "plain":
        row = rows[f"solve base.csv, {kernel}"]
        assert row["n"] == 2 and row["ratio"] == pytest.approx(row["mean_us"] / 2000)
    assert "times the baseline" in run("bench", "base.csv", "--part=solve", "--shuffles=2")[1]


@pytest.mark.parametrize("command", cli.cli.commands)
def test_every_command_has_help_with_an_example(run, command):
    status, out, _ = run(command, "--help")
    assert status == 0 and f"\n  nanodoku {command}" in out


def test_solving_loads_no_library_of_other_commands():
    code = "import sys, nanodoku_host.cli as cli; cli.main(); print(*sys.modules)"
    command = [sys.executable, "-c", code, "solve", BUILT_IN, "--port=cpython"]
    words = subprocess.check_output(command, text=True).split()
    heavy = {"PIL", "reportlab", "prompt_toolkit", "openpyxl", "esptool", "filelock", "pooch"}
    assert "solved" in words and heavy.isdisjoint(words)


def test_the_wheel_carries_the_firmware(tmp_path):
    wheel = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(wheel, cwd=ROOT, check=True, capture_output=True)
    subprocess.run([sys.executable, "-m", "zipfile", "-e", *tmp_path.glob("*.whl"), tmp_path])
    code = "import nanodoku, nanodoku_host.cli as cli; print(nanodoku.__file__); cli.main()"
    command = [sys.executable, "-c", code, "solve", BUILT_IN]
    where, answer = subprocess.check_output(command, cwd=tmp_path, text=True).split("\n", 1)
    assert str(ROOT) not in where and cells(answer) == SOLUTION


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_an_output_that_is_full_or_knows_only_ascii_gives_no_traceback():
    command, environment = [*NANODOKU, "hint", BUILT_IN], os.environ | {"PYTHONIOENCODING": "ascii"}
    drawn = subprocess.check_output(command, env=environment)
    assert b"r1c1 is 1" in drawn and b"?" not in drawn
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and done.stderr.endswith("No space left on device\n")
