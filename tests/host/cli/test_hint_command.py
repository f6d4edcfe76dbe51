"""`nanodoku hint` and `explain`, as a player uses them."""

import json
import re
from pathlib import Path

import pytest

from oracle import PEERS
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
    assert hint(*options)["technique"] == "missing mark"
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


def test_a_dot_among_marks_is_every_candidate_in_the_json_as_released(hint):
    assert hint(*marked(BUILT_IN))["marks"][:2] == [0b1111111110, 1 << 5]


def test_a_deep_hint_shows_the_hard_steps_that_lead_to_its_digit(run):
    stuck = "2.14..8...938..4..784.....543.97.51...51439..179.58.433.75...82..6...75....7.13.4"
    then = json.loads(run("hint", stuck, "--deep", "--json")[1])["then"]
    out = run("hint", stuck, "--deep")[1]
    listed = re.findall(r"^ *\d+ (\d\.\d)  ", out, re.M)
    assert listed == [f"{step['rating']:.1f}" for step in then] and max(listed) > "5"
    told = json.loads(run("explain", stuck, "--deep", "--json")[1])["steps"][1 : 1 + len(then)]
    assert all(step["sentence"] in " ".join(out.split()) for step in told)
    assert out.count("┏") == 2 and run("hint", stuck)[1].count("┏") == 1


@pytest.mark.parametrize("command", ["hint", "explain", "rate"])
def test_clashing_givens_are_named(run, command):
    status, out, _ = run(command, CLASH)
    assert status == 1 and "r1c1 and r2c1 clash" in out
