"""The reference against a SAT solver and the rules, and the checks where it cannot tell."""

import csv
import random
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings

import sat_grids
from each_kind import KINDS
from nanodoku_host.checking import checks, geometry, reference, sat
from nanodoku_host.records import Counted, Rated, Solved
from oracle import candidates, deduced, reshuffled, sat_solutions
from samples import BUILT_IN, CLASH, EMPTY, ESCARGOT, IMPOSSIBLE, SOLUTION, TRAPS, grids


def test_it_solves_where_the_firmware_cannot_be_imported():
    code = f"""
import sys
sys.modules["nanodoku"] = None
from nanodoku_host.checking import reference
print(*reference.solve({BUILT_IN!r}))"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["solved", SOLUTION]


@pytest.mark.parametrize(("puzzle", "searched", "deduction"), TRAPS)
def test_the_traps_get_their_listed_answers(puzzle, searched, deduction):
    solution = sat_solutions(puzzle)[0] if searched == "solved" else None
    assert reference.solve(puzzle) == (searched, solution)
    assert reference.deduce(puzzle)[0] == deduction


@settings(max_examples=40)
@given(grids)
def test_it_finds_what_a_sat_solver_finds(grid):
    solutions = sat_solutions(grid, 12)
    assert reference.count(grid, 12) == len(solutions)
    assert reference.solve(grid)[1] == (solutions[0] if len(solutions) == 1 else None)


@settings(max_examples=8)
@given(grids)
def test_it_deduces_what_the_rules_do_with_sets(grid):
    sets = candidates(deduced(grid) or 81 * [0])
    assert reference.deduce(grid)[1] == ["".join(map(str, sorted(digits))) for digits in sets]


@pytest.mark.parametrize("kind", KINDS)
def test_on_other_grids_it_finds_what_a_sat_solver_finds(kind):
    cells, plus, rules = KINDS[kind].partition("+")
    [solution] = sat_grids.solutions(KINDS[kind])
    assert reference.solve(KINDS[kind]) == ("solved", solution)
    assert reference.completes(solution, KINDS[kind])
    chance = random.Random(kind)
    for change in ".", "1", "2":  # Half the solution, with a few cells blanked or made wrong
        changed = [chance.choice(pair) for pair in zip(cells, solution, strict=True)]
        for cell in chance.sample(range(len(cells)), len(cells) // 4 if change == "." else 1):
            changed[cell] = change
        puzzle = "".join(changed) + plus + rules
        assert reference.count(puzzle, 4) == len(sat_grids.solutions(puzzle, 4))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if "+" in KINDS[kind]])
def test_a_grid_that_breaks_only_a_variants_rule_is_no_solution(kind):
    cells, _, rules = KINDS[kind].partition("+")
    blank = "." * len(cells)
    grids = sat_grids.solutions(blank, 3) if "jigsaw" not in rules else []
    [solution] = sat_grids.solutions(KINDS[kind])
    size = sat_grids.model(KINDS[kind]).size
    grids.append(solution[size:] + solution[:size])  # Every row and column is still whole.
    verdicts = [reference.completes(grid, f"{blank}+{rules}") for grid in grids]
    assert verdicts == [sat_grids.is_solution(f"{blank}+{rules}", grid) for grid in grids]
    assert not all(verdicts)


@pytest.fixture
def by_sat(monkeypatch):
    """Hands every search to CaDiCaL, and lists those."""
    pytest.importorskip("pysat")
    searches = []
    monkeypatch.setattr(reference, "search", lambda *_: iter(2 * [None]))
    monkeypatch.setattr(reference, "PATIENCE", 1)
    monkeypatch.setattr(sat, "search", lambda *a, real=sat.search: searches.append(a) or real(*a))
    return searches


@pytest.mark.parametrize("kind", KINDS)
def test_cadical_finds_what_another_sat_solver_finds(by_sat, kind):
    cells, plus, rules = KINDS[kind].partition("+")
    assert reference.solve(KINDS[kind]) == ("solved", *sat_grids.solutions(KINDS[kind]))
    fewer = re.sub(r"\w", ".", cells, count=3) + plus + re.sub(r"-\d+", "-0", rules, count=9)
    assert reference.count(fewer, 6) == len(sat_grids.solutions(fewer, 6))
    assert len(by_sat) == 2


def test_cadical_agrees_on_the_traps(by_sat):
    assert [reference.solve(puzzle)[0] for puzzle, _, _ in TRAPS] == [row[1] for row in TRAPS]
    assert by_sat


def test_a_search_that_guessing_would_not_end_is_ended():
    pytest.importorskip("pysat")
    for seed in range(3):
        assert reference.solve(reshuffled(IMPOSSIBLE, seed))[0] == "unsolvable"


def test_hard_killers_are_proved(puzzles, monkeypatch):
    pytest.importorskip("pysat")
    monkeypatch.setattr(reference, "SECONDS", 60)
    rows = list(csv.DictReader((puzzles / "hard-killers.csv").read_text().splitlines()))
    for row in rows[:12:3]:
        assert reference.solve(row["puzzle"]) == ("solved", row["solution"])


def test_without_python_sat_it_goes_on_alone_until_the_deadline(monkeypatch):
    monkeypatch.setattr(sat, "is_installed", lambda: False)
    monkeypatch.setitem(sys.modules, "pysat.solvers", None)
    monkeypatch.setattr(reference, "PATIENCE", 1)
    assert reference.solve(ESCARGOT) == ("solved", *sat_solutions(ESCARGOT))
    monkeypatch.setattr(reference, "SECONDS", -1)
    for call in reference.solve, reference.deduce:
        with pytest.raises(reference.GaveUp):
            call(ESCARGOT)


def answer(puzzle, status, solution=None, other=None, clash=()):
    fields = {"status": status, "solution": solution, "other": other, "clash": list(clash)}
    return checks.solved(Solved(puzzle=puzzle, guesses=0, **fields))


def test_a_board_that_gives_up_may_claim_nothing():
    assert answer(BUILT_IN, "gave_up") is None
    assert answer(BUILT_IN, "gave_up", SOLUTION)
    assert checks.counted(Counted(puzzle=EMPTY, status="gave_up", solutions=None), 9) is None
    assert checks.counted(Counted(puzzle=EMPTY, status="gave_up", solutions=9), 9)


def test_two_solutions_must_differ_and_keep_the_rules():
    first, second = sat_solutions(EMPTY)
    assert answer(EMPTY, "multiple", first, second) is None
    for other in first, None, "1" * 81:
        assert answer(EMPTY, "multiple", first, other)


def test_a_clash_must_be_one():
    assert answer(CLASH, "unsolvable", clash=(0, 9)) is None
    assert answer(CLASH, "unsolvable", clash=(0, 1)) and answer(CLASH, "unsolvable")


def test_a_rating_that_leaves_out_the_clash_is_a_fault():
    fields = {"status": "unsolvable", "rating": None, "level": None, "technique": None}
    assert checks.rated(Rated(puzzle=CLASH, clash=[0, 9], **fields)) is None
    assert "clash" in checks.rated(Rated(puzzle=CLASH, **fields))


def test_a_count_too_large_to_repeat_is_neither_passed_nor_failed(monkeypatch):
    def count(puzzle, solutions, limit):
        fields = {"solutions": solutions, "at_limit": solutions == limit}
        return checks.counted(Counted(puzzle=puzzle, status="counted", **fields), limit)

    monkeypatch.setattr(reference, "SECONDS", 0.2)
    assert count(EMPTY, 50, 50) is None
    with pytest.raises(reference.GaveUp):
        count(EMPTY, 10**9, 10**9)
    assert "8 or more" in count(EMPTY, 7, 10**9)
    assert count(BUILT_IN, 10**9, 10**9) and count(EMPTY, 101, 100)


def keeps_the_cage(solution, cells):
    return len({solution[cell] for cell in cells}) == len(cells)


def test_a_cage_without_a_sum_repeats_no_digit():
    rules = "+killer=.a.." + ".aa." + 8 * "." + "-0"
    plain = sat_grids.solutions(16 * ".", 288)
    right = [grid for grid in plain if keeps_the_cage(grid, (1, 5, 6))]
    assert reference.count(16 * "." + rules, 999) == len(right) < len(plain)
    assert [grid for grid in plain if reference.completes(grid, 16 * "." + rules)] == right
    assert reference.clashes(".1....1." + 8 * "." + rules) == [[1, 6]]


def test_a_variant_is_one_row(monkeypatch):
    monkeypatch.setitem(geometry.VARIANTS, "disjoint", [lambda row, col, _: (row % 2, col % 2)])
    groups = [(first, first + 2, first + 8, first + 10) for first in (0, 1, 4, 5)]
    plain = sat_grids.solutions(16 * ".", 288)
    right = [grid for grid in plain if all(keeps_the_cage(grid, cells) for cells in groups)]
    assert reference.count(16 * "." + "+disjoint", 999) == len(right) < len(plain)
