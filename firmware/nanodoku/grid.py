"""The words that every part shares, and the classic grid. rules.py has the other grids.

To the glossary of compact.py it adds:

peer   another cell in one of a cell's units
band   three rows that share boxes; a stack is three such columns
given  a digit that the puzzle starts with
wall   a side of a cell on which its box, region or cage ends
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Puzzle = str | bytes | bytearray | Sequence[int]
    Written = Puzzle | Sequence[Sequence[int | str | None]]  # As `tidied` takes it


def const(value: int) -> int:
    """MicroPython's compiler folds `_NAME = const(...)` into the code. CPython needs a function."""
    return value


_DOT = const(46)  # ord(".")
_ZERO = const(48)  # ord("0")

ANY = 0x3FE  # The mask of all nine digits
SYMBOLS = ".123456789ABCDEFG"  # By digit. 0 is a blank.
LEVELS = ("beginner", "easy", "medium", "hard", "diabolical")

# A cell's walls
ABOVE = const(1)
BELOW = const(2)
LEFT = const(4)
RIGHT = const(8)


# Nine cells for each unit: rows are units 0 to 8, columns 9 to 17 and boxes 18 to 26.
# compact.py has its own, since it stands alone, and `solve` should not pay for loading it.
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
    """False for another length than 81, for several lines, and for rules stated after a +."""
    if isinstance(puzzle, str):
        return len(puzzle) == 81 and "+" not in puzzle and "\n" not in puzzle
    if isinstance(puzzle, (bytes, bytearray)):
        return len(puzzle) == 81 and b"+" not in puzzle and b"\n" not in puzzle
    return not isinstance(puzzle, (list, tuple)) or len(puzzle) == 81


def tidied(puzzle: "Written") -> "Puzzle":
    """Rows, as lists or as lines, become one line with no spaces. Anything else stays as it is."""
    if isinstance(puzzle, str):
        if is_classic(puzzle):  # Here a space stands for a blank, which `parse` refuses.
            return puzzle
        if "\n" not in puzzle and " " not in puzzle and "\r" not in puzzle:
            return puzzle
        cells, plus, rules = puzzle.partition("+")
        lines = [line for line in cells.split("\n") if line.strip()]
        line = _joined(lines) if len(lines) > 1 else "".join(cells.split())
        return line + plus + rules.rstrip()
    if isinstance(puzzle, (bytes, bytearray)):
        if b"\n" in puzzle or b" " in puzzle or b"\r" in puzzle:
            return tidied(str(puzzle, "utf-8"))
    if isinstance(puzzle, (list, tuple)) and len(puzzle) != 81:
        return _joined(puzzle)
    return puzzle  # type: ignore[return-value]


def _joined(rows: "Sequence[Any]") -> str:
    cells: list[str] = []
    for number, row in enumerate(rows, 1):
        if isinstance(row, str):
            row = "".join(row.split())
        elif not isinstance(row, (list, tuple)):
            raise ValueError("a list has the rows of a grid, or 81 masks, not %d" % len(rows))
        if len(row) != len(rows):
            raise ValueError("row %d of %d has %d cells" % (number, len(rows), len(row)))
        for cell in row:
            symbol = cell or "."
            if isinstance(symbol, int) and 0 < symbol < len(SYMBOLS):
                symbol = SYMBOLS[symbol]
            if not isinstance(symbol, str) or len(symbol) != 1 or symbol in "+ \r\n":
                raise ValueError("%s is no digit: %r" % (cell_name(len(cells), len(rows)), cell))
            cells.append(symbol)
    return "".join(cells)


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
                raise ValueError(
                    cell_name(cell) + " is not a mask. A flat list holds masks:"
                    " give digits as nine lists of nine, or as text"
                )
            masks[cell] = value
        elif value == _DOT or value == _ZERO:
            masks[cell] = ANY
        elif _ZERO < value <= _ZERO + 9:
            masks[cell] = 1 << (value - _ZERO)
        else:
            raise ValueError(cell_name(cell) + " is not 1-9, 0 or .")
    return masks


def units_of(cell: int) -> "tuple[int, int, int]":
    """The numbers of a cell's row, column and box."""
    row, column = divmod(cell, 9)
    return row, 9 + column, 18 + row // 3 * 3 + column // 3


def walls(cell: int, size: int = 9, areas: "Sequence[int] | None" = None) -> int:
    """The sides on which a cell's area ends. `areas` has each cell's; without it they are boxes."""
    row, column = cell // size, cell % size
    if areas is None:
        return (ABOVE, 0, BELOW)[row % 3] | (LEFT, 0, RIGHT)[column % 3]
    area, found = areas[cell], 0
    if row == 0 or areas[cell - size] != area:
        found |= ABOVE
    if row == size - 1 or areas[cell + size] != area:
        found |= BELOW
    if column == 0 or areas[cell - 1] != area:
        found |= LEFT
    if column == size - 1 or areas[cell + 1] != area:
        found |= RIGHT
    return found


def cell_name(cell: int, size: int = 9) -> str:
    return "r%dc%d" % (cell // size + 1, cell % size + 1)


def unit_name(unit: int) -> str:
    """A classic unit's. `Rules.unit_name` has those of other grids."""
    return "%s %d" % (("row", "column", "box")[unit // 9], unit % 9 + 1)


def digits(mask: int) -> str:
    """A mask's candidates, such as "158"."""
    return "".join([str(digit) for digit in range(1, 10) if mask & (1 << digit)])
