"""The plain library, which is the host's reference, against a SAT solver and the rules."""

import pytest
from hypothesis import given, settings

import nanodoku
from nanodoku import GaveUp, count, deduce, solve
from oracle import UNITS, deduced, reshuffled, sat_solutions
from samples import BUILT_IN, EMPTY, ESCARGOT, SOLUTION, TRAPS, grids


@settings(max_examples=60)
@given(grids)
def test_solve_and_count_agree_with_a_sat_solver(grid):
    truth, answer = sat_solutions(grid, 20), solve(grid)
    assert count(grid, 20) == len(truth)
    assert answer.status == ("unsolvable", "solved", "multiple")[min(len(truth), 2)]
    found = {answer.solution, answer.other} - {None}
    assert len(found) == min(len(truth), 2)
    if len(truth) < 20:
        assert found <= set(truth)
    assert all(sat_solutions(solution) == [solution] for solution in found)


@settings(max_examples=8)
@given(grids)
def test_deduction_agrees_with_the_rules_mask_for_mask(grid):
    truth, (status, masks) = deduced(grid), deduce(grid)
    assert list(masks) == (truth or 81 * [0])
    done = truth and all(mask.bit_count() == 1 for mask in truth)
    assert status == ("solved" if done else "not_solved" if truth else "unsolvable")


@pytest.mark.parametrize(("puzzle", "solving", "deducing"), TRAPS)
def test_no_trap_catches_it(puzzle, solving, deducing):
    for disguise in puzzle, reshuffled(puzzle, 1):
        assert (solve(disguise).status, deduce(disguise).status) == (solving, deducing)


@pytest.mark.parametrize("unit", [UNITS[3], UNITS[17], UNITS[22]])
def test_clashing_givens_are_named(unit):
    cells = unit[1], unit[8]
    answer = solve("".join("4" if cell in cells else "." for cell in range(81)))
    assert (answer.status, answer.clash) == ("unsolvable", cells)


def test_a_spent_budget_is_no_verdict():
    assert solve(ESCARGOT, budget=2)[:2] == ("gave_up", None)
    with pytest.raises(GaveUp):
        count(ESCARGOT, 2, budget=2)
    assert count(EMPTY, 300, budget=100) == 300  # Finding solutions is not being stuck.


def test_text_bytes_zeros_and_masks_are_the_same_puzzle():
    masks = [0x3FE if cell == "." else 1 << int(cell) for cell in BUILT_IN]
    for form in BUILT_IN.encode(), bytearray(BUILT_IN.encode()), BUILT_IN.replace(".", "0"), masks:
        assert solve(form).solution == SOLUTION


@pytest.mark.parametrize("call", [solve, deduce, count])
@pytest.mark.parametrize(
    "bad", [None, 5, "", 80 * ".", 82 * ".", "x" + 80 * ".", 80 * "." + "é", 81 * [1], 81 * ["1"]]
)
def test_malformed_input_raises_value_error(call, bad):
    with pytest.raises(ValueError):
        call(bad)


@pytest.mark.parametrize("number", [0, 1e6, None])
def test_a_limit_or_budget_is_a_whole_number(number):
    for call in solve, count:
        with pytest.raises(ValueError):
            call(BUILT_IN, number)


def test_a_long_call_keeps_calling_idle(monkeypatch):
    calls = []
    monkeypatch.setattr(nanodoku, "idle", lambda: calls.append(1))
    assert solve(ESCARGOT).guesses < len(calls)
