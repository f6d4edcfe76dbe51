"""Two notations for a killer in one line: sums and arrows, and numbers."""

import re
import string

from nanodoku.grid import cell_name

from .. import layouts
from ..cells import CLASSIC

# J<KFB<<CE^>^^…: each cell has its cage's sum, or an arrow to another cell of its cage.

ARROWS = re.compile(
    r"""(?<![\w<>^])
        (?= (?:[\w`',.]{0,80}[<>^]){15} )              # Many arrows
        (?= (?:[<>^v`',.]{0,80}[0-9A-Za-j]){3} )       # and some sums
        (?: [0-9A-Za-jv>] [0-9A-Za-jv<>^`',.]{80}      # Since a comma may also end it,
          | [0-9A-Za-jv<>^]{60,200} (?![`',.][\w<>^])  # a wrong length shows only without those.
        )
        (?![\w<>^])
    """,
    re.VERBOSE,
)
_SUMS = string.digits + string.ascii_uppercase + "abcdefghij"
_MOVES = {  # Rows and columns
    **{"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)},
    **{"`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1)},
}


def from_arrows(match: re.Match[str]) -> str:
    text = match[0]
    if len(text) != 81:
        raise ValueError(f"this killer has {len(text)} sums and arrows, not 81")
    sums = [0 if char in _MOVES else _SUMS.index(char) for char in text]
    return "." * 81 + layouts.with_sums_in_cells([_head(text, cell) for cell in range(81)], sums)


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
    raise ValueError(f"the arrows from {cell_name(start)} of this killer lead to no sum")


# 3x3::k:3328:3328:6146:…: each cell has 256 times its cage's sum, plus the cage's number.
# A d between the first two colons adds the diagonals.

NUMBERS = re.compile(r"\b3x3:(?P<options>[a-z]*):k:(?P<numbers>[\d:]*)")


def from_numbers(match: re.Match[str]) -> str:
    numbers = [int(number) for number in re.findall(r"\d{1,9}", match["numbers"])]
    if match["options"] not in ("", "d"):
        raise ValueError(f"this killer has options that are not known: {match['options']}")
    if len(numbers) != 81:
        raise ValueError(f"this killer has {len(numbers)} numbers, not 81")
    # 0 is a cell in no cage, unless it is the number of a first cage that has no sum.
    has_cage_0 = numbers[0] == 0 and numbers.count(0) <= CLASSIC
    cages = [number if number or has_cage_0 else None for number in numbers]
    killer = layouts.killer(cages, {number: number // 256 for number in numbers})
    return "." * 81 + ("+x" if match["options"] else "") + layouts.spelled(killer)
