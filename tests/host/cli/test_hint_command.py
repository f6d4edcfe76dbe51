"""`nanodoku hint` and `explain`, as a player uses them."""

import json
import re
from pathlib import Path

import pytest

from oracle import PEERS, UNITS, sat_solutions
from samples import BUILT_IN, CLASH, EMPTY, SOLUTION

# The candidates that the givens leave, as a careful player would pencil them in.
FULL = [
    given.strip(".") or "".join(sorted(set("123456789") - {BUILT_IN[peer] for peer in PEERS[cell]}))
    for cell, given in enumerate(BUILT_IN)
]


def marked(cells, **changes):
    cells = [changes.get(f"r{c // 9 + 1}c{c % 9 + 1}", marks) for c, marks in enumerate(cells)]
    Path("marks").write_text("\n".join(" ".join(cells[at : at + 9]) for at in range(0, 81, 9)))
    return "--marks", "marks"


@pytest.fixture
def hint(run):
    def step(*options):
        status, out, _ = run("hint", BUILT_IN, "--json", *options)
        assert status == 0
        return json.loads(out)

    return step


def test_a_hint_starts_from_the_players_entries(run, hint):
    assert hint()["placements"] == [[0, int(SOLUTION[0])]]
    assert hint("--entries", "2" + BUILT_IN[1:])["technique"] == "wrong entry"
    assert hint("--entries", SOLUTION[:80] + ".")["technique"] == "finished"
    assert "=1" in run("hint", BUILT_IN)[1]
    assert run("hint", BUILT_IN, "--entries", ".9" + EMPTY[2:])[0] == 2


def test_a_missing_mark_is_pointed_out_and_not_given_away(run, hint):
    options = marked(FULL, r1c1=FULL[0].replace(SOLUTION[0], ""))
    step = hint(*options)
    assert step["technique"] == "missing mark" and step["digits"] != [int(SOLUTION[0])]
    assert len(step["pattern"]) != 1 and not step["placements"] and not step["eliminations"]
    *drawing, sentence = run("hint", BUILT_IN, *options)[1].splitlines()
    corner = "".join(re.split("[│┃]", line)[1] for line in drawing[2:5])
    assert re.findall(r"\*(\d)", corner) == list(FULL[0][1:]) and "1" not in corner
    assert "r1c1" in sentence and "1" not in sentence.replace("r1c1", "")


@pytest.mark.parametrize("grid", [BUILT_IN, EMPTY])
def test_marks_in_a_few_cells_are_notes(run, hint, grid):
    options = marked(grid, r1c1="27", r1c3="47", r9c8="5")
    step = hint(*options)
    assert step["placements"] == [[0, 1]] and step["marks"][:3:2] == [0b10000100, 0b10010000]
    assert "r1c1 is 1" in run("hint", BUILT_IN, *options)[1]
    assert hint(*options, "--entries", "..1" + EMPTY[3:])["technique"] == "wrong entry"


def test_a_cell_without_marks_is_0_in_the_json(hint):
    assert hint(*marked(BUILT_IN))["marks"][:2] == [0, 1 << 5]
    assert hint(*marked(BUILT_IN, r9c1="37"))["marks"][:2] == [0, 1 << 5]


def cells_named(text):
    return [9 * int(row) + int(column) - 10 for row, column in re.findall(r"r(\d)c(\d)", text)]


def test_a_newspaper_solver_can_follow_a_hint_to_its_digit(run):
    stuck = "9.3..6541.471539..561.9..736....2.8.71.....9....5.9..71..627.3...694175.47.83561."
    [solution] = sat_solutions(stuck)
    out = run("hint", stuck)[1]
    *strikes, last = re.findall(r"^ *\d+ \d\.\d  (.*)", out, re.M)
    marks = {
        cell: set("123456789") - {stuck[peer] for peer in PEERS[cell]}
        for cell in range(81)
        if stuck[cell] == "."
    }
    [cell], digit = cells_named(last.split(" so ")[1]), last[-2]

    def is_single():
        units = [unit for unit in UNITS if cell in unit]
        places = [[one for one in unit if digit in marks.get(one, ())] for unit in units]
        return marks[cell] == {digit} or [cell] in places

    for sentence in strikes:
        assert not is_single()
        for strike in sentence.split("so strike ")[1].split(";"):
            digits, cells = strike.split(" from ")
            for loser in cells_named(cells):
                marks[loser] -= set(digits)
                assert solution[loser] in marks[loser]
    assert is_single() and solution[cell] == digit
    assert any(sentence.startswith("XY-Wing") for sentence in strikes)
    assert run("hint", stuck, "--draw")[1].count("┏") == len(strikes) + 1


def test_a_hint_draws_its_first_step_and_its_hardest(run):
    stuck = "2.14..8...938..4..784.....543.97.51...51439..179.58.433.75...82..6...75....7.13.4"
    first = json.loads(run("hint", stuck, "--json")[1])
    ratings = [f"{step['rating']:.1f}" for step in [first, *first["then"]]]
    out = run("hint", stuck)[1]
    assert re.findall(r"^ *\d+ (\d\.\d)  ", out, re.M) == ratings and max(ratings) > "5"
    drawn = [re.search(r"^ *\d+ (\d\.\d)  ", part, re.M)[1] for part in out.split("┏")[1:]]
    assert set(drawn) == {ratings[0], max(ratings)}


def test_a_nudge_says_only_where_to_look(run, hint):
    assert run("hint", BUILT_IN, "--nudge")[:2] == (0, "Look at box 1.\n")
    step = hint("--nudge")
    assert step.pop("sentence") == "Look at box 1."
    assert set(step) == {"status", "puzzle", "board_us", "where"}


def test_an_explanation_starts_from_the_players_entries(run):
    entries = SOLUTION[:45] + EMPTY[45:]
    status, out, _ = run("explain", BUILT_IN, "--entries", entries, "--json")
    placed = [cell for step in json.loads(out)["steps"] for cell, _ in step["placements"]]
    assert status == 0 and sorted(placed) == [c for c in range(45, 81) if BUILT_IN[c] == "."]
    status, out, _ = run("explain", BUILT_IN, "--entries", "2" + EMPTY[1:])
    assert status == 0 and "r1c1 is not 2" in out and "solved" not in out


@pytest.mark.parametrize("command", ["hint", "explain", "rate"])
def test_clashing_givens_are_named(run, command):
    status, out, _ = run(command, CLASH)
    assert status == 1 and "r1c1 and r2c1 clash" in out
