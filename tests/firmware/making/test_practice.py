"""Puzzles made for a technique, and the positions at which it is needed."""

import pytest

from nanodoku import Generation, explain, generate, hint, rate
from nanodoku_host.connect import ports
from oracle import sat_solutions
from samples import on_board

TECHNIQUES = [
    *("last cell", "naked single", "pointing", "naked pair", "hidden pair", "naked triple"),
    *("X-Wing", "Swordfish", "skyscraper", "XY-Wing", "XYZ-Wing", "unique rectangle type 1"),
    *("WXYZ-Wing", "mixed chain"),
]


def made_on_a_board(**options):
    [made] = on_board(ports.VIRTUAL, f"give(list(nanodoku.generate(**{options!r})))")
    return made


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_the_hardest_step_is_the_one_asked_for(technique):
    puzzle, solution, _ = made_on_a_board(seed=2, technique=technique)
    assert sat_solutions(puzzle) == [solution]
    assert rate(puzzle, deep=True).technique == technique
    assert max(explain(puzzle, deep=True), key=lambda step: step.rating or 0).technique == technique


@pytest.mark.parametrize("technique", ["pointing", "X-Wing", "XY-Wing", "mixed chain"])
def test_practice_starts_where_the_technique_is_needed(technique):
    puzzle, solution, _, masks = made_on_a_board(seed=2, technique=technique, practice=True)
    assert sat_solutions(puzzle) == sat_solutions(masks) == [solution]
    assert hint(puzzle, marks=masks, deep=True, run_on=False).technique == technique
    for cell, mask in zip(puzzle, masks, strict=True):
        assert mask.bit_count() > 1 if cell == "." else mask == 1 << int(cell)


def test_givens_that_go_back_keep_the_symmetry():
    for seed in range(5):
        puzzle, _, _ = made_on_a_board(seed=seed, technique="naked pair", symmetry="rotate180")
        blanks = [cell == "." for cell in puzzle]
        assert blanks == blanks[::-1]


def test_a_name_may_be_typed_in_any_way():
    ways = "XY-Wing", "xy wing", "XYWING", " xy_wing "
    assert len({made_on_a_board(seed="today", technique=name)[0] for name in ways}) == 1
    with pytest.raises(ValueError, match="Did you mean unique rectangle type 1 or"):
        Generation(technique="unique rectangle")
    with pytest.raises(ValueError, match="Jellyfish are too rare"):
        Generation(technique="jellyfish")


def test_the_default_budget_meets_a_rare_rating():
    puzzle, _, _ = made_on_a_board(seed=0, ratings=(3.2, 3.2))  # It takes 580 attempts.
    assert rate(puzzle).technique == "X-Wing"


def test_a_seed_keeps_its_puzzle():
    """Seeds are stored data: never change these."""
    options = {"seed": "2027-01-01", "technique": "pointing"}
    puzzle = ".5...8.4....14.8...7..........3.429.5.9......3...2....2....91...94..1..57...3...8"
    assert generate(**options).puzzle == made_on_a_board(**options)[0] == puzzle
