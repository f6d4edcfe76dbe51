"""The reference's own reading of a puzzle's text: CELLS[+x][+windoku][+jigsaw=...][+killer=...].

Like the reference, it imports nothing from the firmware. The text is taken to be well formed.

unit       cells that hold every digit once: a row, a column, a box or region, a diagonal, a window
cage       cells that all differ, and add up to its sum unless that is 0
remainder  a unit's cells outside the cages that lie wholly in it, with what is left of its sum
group      any of these three
peer       another cell in one of a cell's groups
"""

import functools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

Puzzle = str | Sequence[int]  # Its text, with dots for blanks; or a classic one's 81 masks
Grid = list[int]  # A mask for each cell, with bit d for digit d
Label = Callable[[int, int, int], Hashable]  # From a row, a column and the size. "." is none.
SYMBOLS = ".123456789ABCDEFG"  # By digit

# The units that a variant adds: the cells that one of its functions gives the same label.
VARIANTS: dict[str, list[Label]] = {
    "x": [
        lambda row, column, size: "falling" if row == column else ".",
        lambda row, column, size: "rising" if row + column == size - 1 else ".",
    ],
    # Rows and columns 0, 4 and 8 lie between the windows.
    "windoku": [lambda row, column, size: (row > 4, column > 4) if row % 4 and column % 4 else "."],
    "jigsaw": [],  # These two bring their labels with them.
    "killer": [],
}
_BOX_HEIGHT = {4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 3, 16: 4}


class Group(NamedTuple):
    cells: list[int]
    total: int  # 0 for none
    sets: list[int]  # A mask for each choice of digits that it may hold


class Geometry(NamedTuple):
    size: int
    any_digit: int  # The mask of a cell about which nothing is known
    units: list[list[int]]
    groups: list[Group]  # The units, then the cages, then any remainders
    groups_of: list[set[int]]  # For each cell, the numbers of its groups
    peers: list[list[int]]  # For each cell


def cells_of(puzzle: str) -> str:
    return puzzle.partition("+")[0]


def of(puzzle: Puzzle, remainders: bool = False) -> Geometry:
    if not isinstance(puzzle, str):
        return _geometry(9, (), False)
    cells, *parts = puzzle.split("+")
    return _geometry(math.isqrt(len(cells)), tuple(parts), remainders and "+killer" in puzzle)


@functools.lru_cache(maxsize=16)
def _geometry(size: int, parts: tuple[str, ...], remainders: bool) -> Geometry:
    variants = {word: value for word, _, value in (part.partition("=") for part in parts)}
    places = [divmod(cell, size) for cell in range(size * size)]
    shapes = _alike(row for row, _ in places) + _alike(column for _, column in places)
    shapes += _alike(variants.get("jigsaw") or (_box(row, column, size) for row, column in places))
    for word in variants:
        for label in VARIANTS[word]:
            shapes += _alike(label(row, column, size) for row, column in places)
    units = [_group(size, cells, size * (size + 1) // 2) for cells in shapes]

    labels, *sums = variants.get("killer", "").split("-")
    cages = [_group(size, *cage) for cage in zip(_alike(labels), map(int, sums), strict=True)]
    groups = units + cages + (list(_remainders(size, units, cages)) if remainders else [])

    groups_of: list[set[int]] = [set() for _ in places]
    peers: list[set[int]] = [set() for _ in places]
    for number, group in enumerate(groups):
        for cell in group.cells:
            groups_of[cell].add(number)
            peers[cell].update(group.cells)
    others = [sorted(seen - {cell}) for cell, seen in enumerate(peers)]
    return Geometry(size, _mask(range(1, size + 1)), shapes, groups, groups_of, others)


def _remainders(size: int, units: list[Group], cages: list[Group]) -> Iterator[Group]:
    for unit in units:
        left, total = set(unit.cells), unit.total
        for cage in cages:
            if cage.total and left.issuperset(cage.cells):
                left.difference_update(cage.cells)
                total -= cage.total
        if 0 < len(left) < size:
            yield _group(size, sorted(left), total)


def _group(size: int, cells: list[int], total: int) -> Group:
    return Group(cells, total, _sets(size, len(cells), total))


def _box(row: int, column: int, size: int) -> tuple[int, int]:
    height = _BOX_HEIGHT[size]
    return row // height, column // (size // height)


def _alike(labels: Iterable[Hashable]) -> list[list[int]]:
    """The cells that share each label, given one for each cell."""
    groups: dict[Hashable, list[int]] = {}
    for cell, label in enumerate(labels):
        groups.setdefault(label, []).append(cell)
    return [cells for label, cells in groups.items() if label != "."]


@functools.cache
def _sets(size: int, count: int, total: int) -> list[int]:
    choices = combinations(range(1, size + 1), count)
    return [_mask(digits) for digits in choices if total in (0, sum(digits))]


def _mask(digits: Sequence[int]) -> int:
    return sum(1 << digit for digit in digits)
