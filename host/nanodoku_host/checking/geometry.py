"""The reference's own reading of a puzzle's text: CELLS[+x][+windoku][+jigsaw=...][+killer=...].

Like the reference, it imports nothing from the firmware. The text is taken to be well formed.

unit  cells that hold every digit once: a row, a column, a box or region, a diagonal, a window
cage  cells that all differ and add up to a sum
peer  another cell in one of a cell's units, or in its cage
"""

import functools
import math
from collections.abc import Callable, Hashable, Sequence
from itertools import combinations
from typing import NamedTuple

Puzzle = str | Sequence[int]  # Its text, with dots for blanks; or a classic one's 81 masks
SYMBOLS = ".123456789ABCDEFG"  # By digit

_BOX_HEIGHT = {4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 3, 16: 4}


class Cage(NamedTuple):
    cells: list[int]
    sets: list[int]  # A mask for each choice of digits that makes its sum


class Geometry(NamedTuple):
    size: int
    any_digit: int  # The mask of a cell about which nothing is known
    units: list[list[int]]
    cages: list[Cage]
    peers: list[list[int]]  # For each cell


def cells_of(puzzle: str) -> str:
    return puzzle.partition("+")[0]


def of(puzzle: Puzzle) -> Geometry:
    if not isinstance(puzzle, str):
        return _geometry(9, ())
    cells, *parts = puzzle.split("+")
    return _geometry(math.isqrt(len(cells)), tuple(parts))


@functools.lru_cache(maxsize=16)
def _geometry(size: int, parts: tuple[str, ...]) -> Geometry:
    variants = {word: value for word, _, value in (part.partition("=") for part in parts)}

    def alike(label: Callable[[int, int], Hashable]) -> list[list[int]]:
        """The cells that share each label, which is a function of row and column. "." is none."""
        groups: dict[Hashable, list[int]] = {}
        for cell in range(size * size):
            groups.setdefault(label(cell // size, cell % size), []).append(cell)
        return [cells for name, cells in groups.items() if name != "."]

    units = alike(lambda row, column: row) + alike(lambda row, column: column)
    if "jigsaw" in variants:
        units += alike(lambda row, column: variants["jigsaw"][row * size + column])
    else:
        height = _BOX_HEIGHT[size]
        units += alike(lambda row, column: (row // height, column // (size // height)))
    if "x" in variants:
        units += alike(lambda row, column: "falling" if row == column else ".")
        units += alike(lambda row, column: "rising" if row + column == size - 1 else ".")
    if "windoku" in variants:  # Rows and columns 0, 4 and 8 lie between the windows.
        units += alike(lambda row, column: (row > 4, column > 4) if row % 4 and column % 4 else ".")

    cages = []
    if "killer" in variants:
        labels, *sums = variants["killer"].split("-")
        shapes = alike(lambda row, column: labels[row * size + column])
        for cells, total in zip(shapes, map(int, sums), strict=True):
            choices = combinations(range(1, size + 1), len(cells))
            cages.append(Cage(cells, [_mask(digits) for digits in choices if sum(digits) == total]))

    peers: list[set[int]] = [set() for _ in range(size * size)]
    for group in units + [cage.cells for cage in cages]:
        for cell in group:
            peers[cell].update(other for other in group if other != cell)
    return Geometry(size, _mask(range(1, size + 1)), units, cages, [sorted(p) for p in peers])


def _mask(digits: Sequence[int]) -> int:
    return sum(1 << digit for digit in digits)
