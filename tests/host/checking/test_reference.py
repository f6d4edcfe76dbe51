"""The reference against a SAT solver and the rules, and the checks where it cannot tell."""

import ast
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings

from nanodoku_host.checking import checks, reference
from nanodoku_host.records import Counted, Solved
from oracle import candidates, deduced, reshuffled, sat_solutions
from samples import BUILT_IN, CLASH, EMPTY, ESCARGOT, IMPOSSIBLE, SOLUTION, TRAPS, grids


def test_it_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(reference.__file__).read_text())))
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert names and {name.split(".")[0] for name in names} <= sys.stdlib_module_names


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


def test_probing_ends_a_search_that_guessing_would_not(monkeypatch):
    for seed in range(3):
        assert reference.solve(reshuffled(IMPOSSIBLE, seed))[0] == "unsolvable"
    monkeypatch.setattr(reference, "PATIENCE", 0)
    assert reference.solve(ESCARGOT) == ("solved", *sat_solutions(ESCARGOT))


def test_past_its_budget_it_gives_up(monkeypatch):
    monkeypatch.setattr(reference, "BUDGET", 5)
    with pytest.raises(reference.GaveUp):
        reference.solve(ESCARGOT)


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


def test_a_count_too_large_to_repeat_is_neither_passed_nor_failed(monkeypatch):
    def count(puzzle, solutions, limit):
        fields = {"solutions": solutions, "at_limit": solutions == limit}
        return checks.counted(Counted(puzzle=puzzle, status="counted", **fields), limit)

    monkeypatch.setattr(checks, "MOST_COUNTED", 50)
    assert count(EMPTY, 50, 50) is None
    with pytest.raises(reference.GaveUp, match="stops counting at 50"):
        count(EMPTY, 10**9, 10**9)
    assert "8 or more" in count(EMPTY, 7, 10**9)
    assert count(BUILT_IN, 10**9, 10**9) and count(EMPTY, 101, 100)
