"""The text form of every size and variant."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sat_grids
from each_kind import KINDS
from nanodoku import grid
from nanodoku.rules import Cage, Rules, canonical, read

FOUR = "." * 16
JIGSAW = "+jigsaw=aabbaabbccddccdd"
KILLER = "+killer=aab.ccb.........-3-7-7"
PUZZLES = [*KINDS.values(), "." * 100 + "+x", "." * 81 + "+x+windoku", FOUR + JIGSAW + KILLER]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=range(len(PUZZLES)))
def test_the_rules_are_those_of_an_independent_reading(puzzle):
    digits, rules = read(puzzle)
    size, cells, units, cages = sat_grids.model(puzzle)
    assert rules.size == size
    assert list(digits) == [int(symbol.replace(".", "0"), 17) for symbol in cells]
    assert [list(unit) for unit in rules.units] == units
    assert [(list(cage.cells), cage.total) for cage in rules.cages] == cages
    for cell in range(0, size * size, 7):
        assert cell in rules.units[2 * size + rules.regions[cell]]
        groups = [group for group in units + [cage for cage, _ in cages] if cell in group]
        assert list(rules.peers(cell)) == sorted(set().union(*groups) - {cell})
    assert rules.write(digits) == canonical(puzzle.encode()) == puzzle


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("0" * 15 + "4", "." * 15 + "4"),
        ("ag" + "0" * 254, "AG" + "." * 254),
        (FOUR + KILLER + JIGSAW + "+x", FOUR + "+x" + JIGSAW + KILLER),
        (FOUR + "+jigsaw=4433443311221122", FOUR + JIGSAW),
        (FOUR + "+killer=AAC.XXC.........-03-7-7", FOUR + KILLER),
    ],
)
def test_a_puzzle_has_one_spelling(typed, spelling):
    assert canonical(typed) == spelling


def test_rules_that_a_program_builds_are_put_in_order():
    shapes = [
        bytes(cells) for cells in ((10, 11, 14, 15), (0, 1, 4, 5), (8, 9, 12, 13), (2, 3, 6, 7))
    ]
    cages = [Cage(bytes((4, 5)), 7), Cage(bytes((0, 1)), 3), Cage(bytes((2, 6)), 7)]
    assert Rules(4, "killer+jigsaw", shapes, cages).text == JIGSAW + KILLER


def test_units_and_cages_have_names_that_a_player_can_find():
    _, rules = read("." * 81 + "+x+windoku+killer=" + "." * 79 + "aa-3")
    assert [rules.unit_name(unit) for unit in (0, 17, 22, 27, 28, 32, 33)] == [
        "row 1",
        "column 9",
        "box 5",
        "the diagonal from r1c1",
        "the diagonal from r1c9",
        "window 4",
        "the cage at r9c8",
    ]
    assert read(FOUR + JIGSAW)[1].unit_name(11) == "the region at r3c3"


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        ("." * 625, "no size 25"),
        ("." * 9, "no size 3"),
        ("." * 80, "81 cells, not 80"),
        ("", "81 cells, not 0"),
        ("." * 49, "7 by 7 grid has no boxes"),
        ("." * 35 + "7", "r6c6 is not 1-6"),
        ("." * 143 + "D", "r12c12 is not 1-9, A-C"),
        ("." * 15 + "é", "ASCII"),
        (FOUR + "+anti", "no variant 'anti'"),
        (FOUR + "+", "no variant"),
        (FOUR + "+x+x", "x is given twice"),
        (FOUR + "+x=1", "+x takes no ="),
        (FOUR + "+windoku", "windoku has size 9 only"),
        ("." * 256 + "+jigsaw=a", "jigsaw has size 12 at most"),
        ("." * 100 + "+killer=a", "killer has size 9 at most"),
        (FOUR + "+jigsaw", "each of 16 cells, and has 0"),
        (FOUR + "+jigsaw=aabbabbbccddccdd", "region a, at r1c1, has 3 cells, not 4"),
        (FOUR + "+jigsaw=aabbaabbccddccd.", "r4c4 is in no region"),
        (FOUR + "+jigsaw=aabbaabb??dd??dd", "label for r3c1"),
        (FOUR + KILLER[:-2], "cage c, at r2c1, has no sum"),
        (FOUR + KILLER.replace("-3", "-"), "cage a, at r1c1, has no sum"),
        (FOUR + KILLER + "-4", "4 sums for 3 cages"),
        (FOUR + KILLER + ".5", "cage c, at r2c1, has a sum that is not a whole number"),
        (FOUR + "+killer=bba.............-3-4", "cage a, at r1c3, is out of order"),
        ([0] * 16, "the rows of a grid, or 81 masks"),
        ([0] * 81, "is text"),
    ],
)
def test_bad_input_gets_its_cause(puzzle, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        read(puzzle)


@settings(max_examples=300)
@given(st.integers(0, 70), st.integers(0, 2), st.text("+=-.0159abdx é", max_size=2))
def test_a_damaged_text_is_refused_or_read_as_the_model_reads_it(start, length, inserted):
    whole = FOUR + "+x" + JIGSAW + KILLER
    damaged = whole[:start] + inserted + whole[start + length :]
    try:
        spelling = canonical(damaged)
    except ValueError:
        return
    assert sat_grids.model(spelling)[2:] == sat_grids.model(damaged.replace(" ", ""))[2:]


def test_a_cell_has_a_wall_wherever_its_neighbour_is_in_another_area_or_in_none():
    boxes = read(81 * ".")[1].regions
    _, both = read(FOUR + JIGSAW + KILLER)
    for size, areas in (9, boxes), (4, both.regions), (4, both.cage_numbers()):
        area_at = {divmod(cell, size): area for cell, area in enumerate(areas)}
        sides = {(-1, 0): grid.ABOVE, (1, 0): grid.BELOW, (0, -1): grid.LEFT, (0, 1): grid.RIGHT}
        for cell, ((row, column), area) in enumerate(area_at.items()):
            others = [
                step for step in sides if area_at.get((row + step[0], column + step[1])) != area
            ]
            assert grid.walls(cell, size, areas) == sum(sides[step] for step in others)
    assert [grid.walls(cell) for cell in range(81)] == [grid.walls(c, 9, boxes) for c in range(81)]
