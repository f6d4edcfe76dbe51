"""The classic grid, and the words that every part shares.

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


_DOT = const(46)  # ord(".")
_ZERO = const(48)  # ord("0")

ANY = 0x3FE  # The mask of all nine digits

# Nine cells for each unit: rows are units 0 to 8, columns 9 to 17 and boxes 18 to 26.
UNITS = (
    bytes(range(81))
    + bytes([9 * row + column for column in range(9) for row in range(9)])
    + bytes(
        [
            corner + offset
            for corner in (0, 3, 6, 27, 30, 33, 54, 57, 60)
            for offset in (0, 1, 2, 9, 10, 11, 18, 19, 20)
        ]
    )
)


class GaveUp(Exception):
    """The work budget ran out before there was an answer."""


def is_classic(puzzle: "Puzzle") -> bool:
    """False for text that has another length than 81, or that states rules after a +."""
    if isinstance(puzzle, str):
        return len(puzzle) == 81 and "+" not in puzzle
    if isinstance(puzzle, (bytes, bytearray)):
        return len(puzzle) == 81 and b"+" not in puzzle
    return True


def parse(puzzle: "Puzzle") -> "array[int]":
    """A new array of 81 masks, from 81 characters or from 81 masks."""
    if not isinstance(puzzle, (str, bytes, bytearray, list, tuple, array)):
        raise ValueError("a puzzle is 81 characters or 81 masks")
    if len(puzzle) != 81:
        raise ValueError("a puzzle has 81 cells, not %d" % len(puzzle))
    if isinstance(puzzle, str):
        puzzle = puzzle.encode()
    is_text = isinstance(puzzle, (bytes, bytearray))
    masks = array("H", bytes(2 * 81))
    for cell in range(81):
        value = puzzle[cell]
        if not is_text:
            if not isinstance(value, int) or value & ~ANY:
                raise ValueError(name(cell) + " is not a mask; digits go in a str")
            masks[cell] = value
        elif value == _DOT or value == _ZERO:
            masks[cell] = ANY
        elif _ZERO < value <= _ZERO + 9:
            masks[cell] = 1 << (value - _ZERO)
        else:
            raise ValueError(name(cell) + " is not 1-9, 0 or .")
    return masks


def units_of(cell: int) -> "tuple[int, int, int]":
    """The numbers of a cell's row, column and box."""
    row, column = divmod(cell, 9)
    return row, 9 + column, 18 + row // 3 * 3 + column // 3


def name(cell: int) -> str:
    return "r%dc%d" % (cell // 9 + 1, cell % 9 + 1)


def digits(mask: int) -> str:
    """A mask's candidates, such as "158"."""
    return "".join([str(digit) for digit in range(1, 10) if mask & (1 << digit)])
