"""The commands on other sizes and variants, and how they are drawn."""

import json
import re
from pathlib import Path

import pytest

from letters import in_letters
from other_grids import JIGSAW, KILLER, SIX, SIXTEEN, SOLUTIONS, X

KINDS = {"six": SIX, "sixteen": SIXTEEN, "x": X, "jigsaw": JIGSAW, "killer": KILLER}


@pytest.mark.parametrize("puzzle", KINDS.values(), ids=KINDS)
def test_every_command_takes_every_kind(run, puzzle):
    def answer(*words):
        status, out, err = run(*words, puzzle, "--json")
        assert status == 0, err
        assert json.loads(out)["puzzle"] == puzzle
        return json.loads(out)

    solution = SOLUTIONS[puzzle]
    assert answer("solve")["solution"] == solution
    assert answer("count")["solutions"] == 1
    rated = answer("rate")
    assert rated["rating"] is None and rated["level"] and rated["technique"]
    [(cell, digit)] = answer("hint")["placements"]
    assert int(solution[cell], 17) == digit
    status, out, _ = run("explain", puzzle)
    assert status == 0 and "solved" in out.splitlines()[-1]


def test_a_rating_has_no_number_and_no_advice_to_get_one(run):
    status, out, err = run("rate", X)
    assert status == 0 and "rated" not in out and "--deep" not in err


def test_a_variant_adds_a_rule_that_the_file_cannot_state(run):
    cells = X.removesuffix("+x")
    assert run("solve", cells)[0] == 1
    assert run("solve", cells, "--variant=x", "--format=sdm")[1][:81] == SOLUTIONS[X]
    assert "╲" in run("hint", cells, "--variant=x")[1]


@pytest.mark.parametrize("command", ["solve", "count", "rate", "hint"])
def test_a_title_that_names_a_variant_stops_the_verdict_until_it_is_answered(run, command):
    Path("titled").write_text(f"Sudoku X\n{X.removesuffix('+x')}\n")
    status, out, err = run(command, "titled")
    assert (status, out) == (2, "") and "'Sudoku X'" in err and "--variant classic" in err
    assert run(command, "titled", "--variant=x")[0] == 0
    assert json.loads(run(command, "titled", "--variant=classic", "--json")[1])["puzzle"] == X[:81]


def test_a_cage_without_a_sum_repeats_no_digit(run):
    folder = Path(__file__).parents[2] / "formats" / "exchanged"
    name = "killer-cage-without-sum.txt"
    [solution] = json.loads((folder / "expected.json").read_text())[name]["solutions"]
    for format in ("csv", "sdm", "grid"):
        assert run("solve", str(folder / name), "--format", format, "--output", format)[0] == 0
        answer = json.loads(run("solve", format, "--json")[1])
        assert answer["solution"] == solution and "-0-" in answer["puzzle"]


def test_a_sixteen_is_shown_in_its_files_own_symbols(run):
    solution = SOLUTIONS[SIXTEEN]
    Path("letters").write_text(in_letters(SIXTEEN))
    assert "".join(re.findall("[A-P]", run("solve", "letters")[1])) == in_letters(solution)
    *drawing, sentence = run("hint", "letters")[1].splitlines()
    row, column, letter = re.search(r"r(\d+)c(\d+) is (\w+)", sentence).groups()
    assert letter == in_letters(solution)[16 * (int(row) - 1) + int(column) - 1]
    assert f"={letter}" in "".join(drawing) and max(map(len, drawing)) <= 80
    Path("mine").write_text("A" + 255 * ".")
    assert "r1c1 is not A" in run("hint", "letters", "--entries=mine")[1]
    assert json.loads(run("solve", "letters", "--json")[1])["solution"] == solution


def test_entries_of_another_size_are_refused(run):
    status, out, err = run("hint", SIX, "--entries", 81 * ".")
    assert (status, out) == (2, "") and err


def edges(drawing):
    """What a drawing of 9 by 9 pencil marks has above, and to the left of, each cell."""
    lines = drawing[drawing.index("   ┏") :].splitlines()
    corners = [(4 * row, 3 + 8 * column) for row in range(9) for column in range(9)]
    above = [lines[line][place + 1 : place + 8] for line, place in corners]
    left = [lines[line + 1][place] for line, place in corners]
    return above, left


def test_a_jigsaws_heavy_lines_are_the_edges_of_its_regions(run):
    regions = JIGSAW.split("=")[1]
    above, left = edges(run("hint", JIGSAW)[1])
    for cell in range(81):
        assert ("━" in above[cell]) == (cell < 9 or regions[cell] != regions[cell - 9])
        assert (left[cell] == "┃") == (cell % 9 == 0 or regions[cell] != regions[cell - 1])


def test_a_killers_solid_lines_are_the_edges_of_its_cages_and_each_has_its_sum(run):
    cages, *sums = KILLER.split("=")[1].split("-")
    above, left = edges(run("hint", KILLER)[1])
    for cell in range(81):
        assert (above[cell][-1] in "─━") == (cell < 9 or cages[cell] != cages[cell - 9])
        assert (left[cell] in "│┃") == (cell % 9 == 0 or cages[cell] != cages[cell - 1])
    drawn = {cell: re.match(r"\d*", above[cell])[0] for cell in range(81)}
    first_cells = sorted(cages.index(label) for label in set(cages))
    assert {cell: total for cell, total in drawn.items() if total} == dict(
        zip(first_cells, sums, strict=True)
    )


def test_a_generated_variant_that_is_sent_to_a_file_reads_back(run):
    Path("made").write_text(run("generate", "--size=6", "--variant=killer", "--seed=1")[1])
    status, out, _ = run("solve", "made", "--json")
    assert status == 0 and "+killer=" in json.loads(out)["puzzle"]


@pytest.mark.parametrize("puzzle", KINDS.values(), ids=KINDS)
def test_one_result_that_is_sent_to_a_file_reads_back(run, puzzle):
    Path("solved").write_text(run("solve", puzzle)[1])
    solution = SOLUTIONS[puzzle]
    assert run("solve", "solved", "--format=sdm")[1] == solution + puzzle[len(solution) :] + "\n"


def test_every_command_reads_a_variant_alike(run):
    made = run("generate", "--variant=Windoku,x", "--seed=1", "--format=sdm")[1].strip()
    assert made.endswith("+x+windoku")
    assert run("solve", made[:81], "--variant=Windoku,x")[0] == 0
