"""Three notations for a killer with no givens: sums and arrows, numbers, and a list of cages."""

import math
import re
import string
from collections.abc import Mapping, Sequence

from ..cells import labelled
from ..items import Entry, Found, Problem
from ..parts import Row
from ..symbols import CLASSIC, SMALLEST


def cages_text(cages: Sequence[int | None], sums: Mapping[int, int]) -> str:
    """The part of a puzzle's text, from each cell's cage (None for none) and each cage's sum."""
    in_order = [str(sums[cage]) for cage in dict.fromkeys(cages) if cage is not None]
    return "+killer=" + "-".join([labelled(cages), *in_order])


# J<KFB<<CE^>^^…: each cell has its cage's sum, or an arrow to another cell of its cage.

ARROWS = re.compile(
    r"""(?<![\w<>^])
        (?= (?:\w*[<>^]){15} )       # Many arrows
        [0-9A-Za-jv<>^]{60,200}
        (?![\w<>^])
    """,
    re.VERBOSE,
)
_SUMS = string.digits + string.ascii_uppercase + "abcdefghij"  # 0 is a cell in no cage.
_MOVES = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)}  # Rows and columns


def from_arrows(match: re.Match[str]) -> str:
    text = match[0]
    if len(set(text) - set(_MOVES)) < 3:
        return text  # A line drawn with arrows
    if len(text) != 81:
        raise ValueError(f"this killer has {len(text)} sums and arrows, not 81")
    sums = {cell: _SUMS.index(char) for cell, char in enumerate(text) if char not in _MOVES}
    heads = [_head(text, cell) for cell in range(81)]
    return "." * 81 + cages_text([head if sums[head] else None for head in heads], sums)


def _head(text: str, start: int) -> int:
    """The cell with the sum that the arrows from this cell lead to."""
    row, column = divmod(start, 9)
    for _ in text:
        if not (0 <= row < 9 and 0 <= column < 9):
            break
        if (char := text[row * 9 + column]) not in _MOVES:
            return row * 9 + column
        down, across = _MOVES[char]
        row, column = row + down, column + across
    raise ValueError(f"the arrows from {_name(*divmod(start, 9))} of this killer lead to no sum")


def _name(row: int, column: int) -> str:
    return f"r{row + 1}c{column + 1}"


# 3x3::k:3328:3328:6146:…: each cell has 256 times its cage's sum, plus the cage's number.
# A d between the first two colons adds the diagonals.

NUMBERS = re.compile(r"\b3x3:(?P<diagonals>d?):k:(?P<numbers>[\d:]*)")


def from_numbers(match: re.Match[str]) -> str:
    numbers = [int(number) for number in re.findall(r"\d{1,9}", match["numbers"])]
    if len(numbers) != 81:
        raise ValueError(f"this killer has {len(numbers)} numbers, not 81")
    sums = {number: number // 256 for number in numbers}
    cages = [number if sums[number] else None for number in numbers]
    return "." * 81 + ("+x" if match["diagonals"] else "") + cages_text(cages, sums)


# 23 00 10 11: a line for each cage, with its sum and then each cell's row and column.

_CAGE = re.compile(r"\s*\d\d?(?:[\s,;:=]+\d\d){1,9}[\s,;]*")
NAMED_CAGE = re.compile(r"(?i)^\s*\d\d?(?:[\s,;:=]+r\dc\d){1,9}[\s,;]*$")  # 23 r1c1 r2c1 r2c2


def without_letters(cage: re.Match[str]) -> str:
    return re.sub("[rcRC]", "", cage[0])


def _numbers(row: Row) -> list[str]:
    return re.findall(r"\d+", row.text)


def is_cage_list(rows: Sequence[Row]) -> bool:
    if len(rows) < SMALLEST or not all(_CAGE.fullmatch(row.text) for row in rows):
        return False
    lengths = {len(_numbers(row)) for row in rows}
    return lengths != {len(rows)}  # Which is a square grid of numbers


def from_cage_list(rows: Sequence[Row]) -> Found:
    """Rows and columns count from 0 if any is 0, and else from 1."""
    sums, cage_at = {}, {}
    for cage, row in enumerate(rows):
        total, *places = _numbers(row)
        sums[cage] = int(total)
        for place in places:
            if place in cage_at:
                return Problem(row.where, f"the cell {place} is in two cages")
            cage_at[place] = cage
    first = 0 if "0" in "".join(cage_at) else 1
    size = max(int(max("".join(cage_at))) - first + 1, math.isqrt(len(cage_at)))
    lines = range(first, first + min(size, CLASSIC))
    places = [f"{row}{column}" for row in lines for column in lines]
    where = rows[0].where
    # A lost line would pass for cells that have no cage.
    if odd := sorted(cage_at.keys() ^ set(places)):
        fault = "is outside the grid" if odd[0] in cage_at else "is in no cage"
        return Problem(where, f"in this list of cages, the cell {odd[0]} {fault}")
    try:
        cages = cages_text([cage_at[place] for place in places], sums)
    except ValueError as error:
        return Problem(where, str(error))
    return Entry("." * len(places) + cages, where=where, is_cage_list=True)
