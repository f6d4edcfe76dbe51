"""The search in plain Python: the host's reference, and the fallback on a board.

The tuned kernels share no code with this file, yet make the same guesses in the same order.

A grid is 27 words. Word 9 * band + digit - 1 holds that digit's places in that band:

    row 0    0  1  2 |  3  4  5 |  6  7  8
    row 1    9 10 11 | 12 13 14 | 15 16 17
    row 2   18 19 20 | 21 22 23 | 24 25 26

A segment is the three cells that a row and a box share.
"""

import nanodoku

from .grid import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grid import Puzzle

    Grid = list[int]

NAME = "plain"
_ALL = 0x7FFFFFF
_COLUMN = 0x40201

# A digit meets each row and each box of a band once: the six ways to choose its three segments.
_WAYS = [(7 << a, 7 << 9 + b, 7 << 27 - a - b) for a in (0, 3, 6) for b in (0, 3, 6) if a != b]


def load(puzzle: "Puzzle") -> "Grid":
    grid = 27 * [0]
    for cell, mask in enumerate(parse(puzzle)):
        for digit in range(9):
            grid[cell // 27 * 9 + digit] |= (mask >> digit + 1 & 1) << cell % 27
    return grid


def search(grid: "Grid", limit: int, budget: int) -> "tuple[int, int, str | None, str | None]":
    """Look for up to `limit` solutions: how many, the guesses made, the first and the last."""
    stack = [(grid[:], 27 * [0])]
    found = guesses = 0
    first = last = None
    while stack and found < limit:
        grid, settled = stack.pop()
        if not _settle(grid, settled):
            continue
        word, bit = _choose(grid)
        if bit:
            guesses += 1
            stack.append((_narrow(grid, word, ~bit), grid[:]))
            stack.append((_narrow(grid, word, ~_row(bit) | bit), grid))
            nanodoku.idle()
        else:
            found += 1
            last = _text(grid)
            first = first or last
    return found, guesses, first, last


def _narrow(grid: "Grid", word: int, keep: int) -> "Grid":
    grid = grid[:]
    grid[word] &= keep
    return grid


def _row(bit: int) -> int:
    return 511 if bit < 512 else 511 << 9 if bit < 512 << 9 else 511 << 18


def _settle(grid: "Grid", settled: "Grid") -> bool:
    """Draw every conclusion from the words that differ from `settled`. False on a contradiction."""
    if not all(grid):
        return False
    while grid != settled:
        for word in range(27):
            if grid[word] != settled[word]:
                if not _confine(grid, word):
                    return False
                settled[word] = grid[word]
        for start in (0, 9, 18):
            once, twice, _ = _tally(grid, start)
            if once != _ALL:
                return False
            for word in range(start, start + 9):
                singles = grid[word] & ~twice
                while singles:
                    bit = singles & -singles
                    singles ^= bit
                    grid[word] &= ~_row(bit) | bit
    return True


def _confine(grid: "Grid", word: int) -> bool:
    """Pointing, claiming and hidden singles for one digit in one band."""
    places = 0
    for top, middle, bottom in _WAYS:
        if grid[word] & top and grid[word] & middle and grid[word] & bottom:
            places |= grid[word] & (top | middle | bottom)
    grid[word] = places
    columns = (places | places >> 9 | places >> 18) & 511
    for box in (7, 7 << 3, 7 << 6):
        column = columns & box
        if not column & column - 1:
            column *= _COLUMN
            grid[(word + 9) % 27] &= ~column
            grid[(word + 18) % 27] &= ~column
            cell = places & column
            if not cell & cell - 1:
                for other in range(word - word % 9, word - word % 9 + 9):
                    grid[other] &= ~cell
                grid[word] = places
    return places != 0


def _tally(grid: "Grid", start: int) -> "tuple[int, int, int]":
    """The cells of a band that have at least one, two and three candidates."""
    once = twice = thrice = 0
    for places in grid[start : start + 9]:
        thrice |= twice & places
        twice |= once & places
        once |= places
    return once, twice, thrice


def _choose(grid: "Grid") -> "tuple[int, int]":
    for pairs_only in (True, False):
        for start in (0, 9, 18):
            _, twice, thrice = _tally(grid, start)
            cells = twice & ~thrice if pairs_only else twice
            bit = cells & -cells
            for word in range(start, start + 9):
                if grid[word] & bit:
                    return word, bit
    return 0, 0


def _text(grid: "Grid") -> str:
    return "".join(
        str(digit + 1)
        for cell in range(81)
        for digit in range(9)
        if grid[cell // 27 * 9 + digit] >> cell % 27 & 1
    )
