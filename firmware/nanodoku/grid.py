"""The grid that every part shares.

cell       0 to 80, row by row
unit       a row, a column or a box
peer       another cell in one of a cell's three units
band       three rows that share boxes; a stack is three such columns
given      a digit that the puzzle starts with
candidate  a digit that is still possible in a cell
mask       a cell's candidates: bit d is set while digit d is possible
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Puzzle = str | bytes | bytearray | Sequence[int]


def const(value: int) -> int:
    """MicroPython's compiler folds `_NAME = const(...)` into the code. CPython needs a function."""
    return value


ANY = 0x3FE

# Nine cells for each unit: rows are units 0 to 8, columns 9 to 17 and boxes 18 to 26.
UNITS = bytes(
    (n, n % 9 * 9 + n // 9, n + 6 * (n // 3 % 3 - n // 9 % 3))[kind]
    for kind in range(3)
    for n in range(81)
)


class GaveUp(Exception):
    """The work budget ran out before there was an answer."""


def parse(puzzle: "Puzzle") -> "array[int]":
    """A new array of 81 masks, from 81 characters or from 81 masks."""
    if not isinstance(puzzle, (str, bytes, bytearray, list, tuple, array)):
        raise ValueError("a puzzle is 81 characters or 81 masks")
    if len(puzzle) != 81:
        raise ValueError("a puzzle has 81 cells, not %d" % len(puzzle))
    text = isinstance(puzzle, (str, bytes, bytearray))
    masks = array("H", bytes(162))
    cell = 0
    for mask in puzzle.encode() if isinstance(puzzle, str) else puzzle:
        if text:
            mask = ANY if mask == 46 or mask == 48 else 1 << mask - 48 if 48 < mask < 58 else 1
        if not isinstance(mask, int) or mask & ~ANY:
            raise ValueError(
                name(cell)
                + (" is not 1-9, 0 or ." if text else " is not a mask; digits go in a str")
            )
        masks[cell] = mask
        cell += 1
    return masks


def name(cell: int) -> str:
    return "r%dc%d" % (cell // 9 + 1, cell % 9 + 1)


def digits(mask: int) -> str:
    text = ""
    for digit in range(1, 10):  # A generator's code would take more heap.
        text += str(digit) * (mask >> digit & 1)
    return text
