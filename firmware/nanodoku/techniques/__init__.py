"""One file for each family of techniques, and here what they share.

A finder takes the sheet, its row of the ladder, and that row's arguments. It yields None to pause,
or a Move, of which only the first is used.
"""

from array import array
from collections import namedtuple

from ..grid import parse
from ..kernels import load
from ..kernels.sheet import SIZE, WORDS, strike

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..grid import Puzzle
    from ..kernels.sheet import Sheet

    Findings = Iterator["Move | None"]

Technique = namedtuple("Technique", "tenths name finder arguments sentence")
Move = namedtuple("Move", "tenths technique pattern units placements eliminations")

scans = load("scans")


def play(sheet: "Sheet", move: Move) -> None:
    for cell, digit in move.eliminations:
        strike(sheet, cell, digit)
    for cell, digit in move.placements:
        scans.place(sheet, cell, digit)


def read(puzzle: "Puzzle") -> "tuple[bytes, Sheet | None]":
    """A puzzle's digits as 81 characters, and its masks if it is a candidate grid."""
    if isinstance(puzzle, (str, bytes, bytearray)):
        text = puzzle.encode() if isinstance(puzzle, str) else bytes(puzzle)
        if len(text) == 81 and not text.strip(b".0123456789"):  # Far quicker than parse.
            return text, None
    masks = parse(puzzle)
    return bytes(49 + SIZE[mask - 1] if SIZE[mask] == 1 else 46 for mask in masks), masks


def new_sheet(givens: "bytes | bytearray", masks: "Sheet | None" = None) -> "Sheet":
    sheet = array("H", bytes(2 * WORDS))
    if masks:
        sheet[:81] = masks
    scans.load(sheet, givens)
    return sheet
