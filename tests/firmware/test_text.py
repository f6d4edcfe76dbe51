"""Grids as plain text."""

import pytest

from nanodoku.text import framed
from other_grids import JIGSAW, KILLER, SIX, X
from samples import BUILT_IN


def test_boxes_are_drawn_to_their_shape():
    assert framed(SIX).splitlines()[:4] == [
        " . 1 3 | 4 . .",
        " 4 . . | . . .",
        "-------+-------",
        " . 5 . | . 2 6",
    ]
    assert framed(BUILT_IN).splitlines()[2:4] == [
        " . . . | . . 6 | . 1 .",
        "-------+-------+-------",
    ]


def test_a_jigsaws_walls_are_those_of_its_regions():
    cells, labels = JIGSAW.split("+jigsaw=")
    lines = framed(JIGSAW).splitlines()
    for cell, label in enumerate(labels):
        row, column = divmod(cell, 9)
        line, at = 2 * row + 1, 4 * column + 2
        assert lines[line][at] == cells[cell]
        assert (lines[line][at - 2] == "|") == (not column or labels[cell - 1] != label)
        assert (lines[line - 1][at] == "-") == (not row or labels[cell - 9] != label)


def cells_drawn(puzzle):
    rows = [line for line in framed(puzzle).splitlines() if line.startswith("|")]
    return " ".join(rows).replace("|", " ").split()


def test_a_killer_shows_each_cells_cage_and_each_cages_sum():
    labels, *sums = KILLER.split("=")[1].split("-")
    assert cells_drawn(KILLER) == [f"{label}:." for label in labels]
    for label, total in zip(dict.fromkeys(labels), sums, strict=True):
        assert f"{label}={total}" in framed(KILLER).split()


@pytest.mark.parametrize("variant", ["+x", "+windoku", "+x+windoku"])
def test_diagonals_and_windows_have_their_signs(variant):
    for cell, drawn in enumerate(cells_drawn(X[:81] + variant)):
        row, column = divmod(cell, 9)
        assert drawn[0] == X[cell]
        assert ("*" in drawn) == ("x" in variant and row in (column, 8 - column))
        assert ("#" in drawn) == ("windoku" in variant and row % 4 > 0 and column % 4 > 0)
    assert cell == 80
