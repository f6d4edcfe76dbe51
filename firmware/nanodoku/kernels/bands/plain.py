"""The search in plain Python: the fallback on a board, and what runs under CPython.

The tuned kernels make the same guesses in the same order.

A grid is 27 words. Word 9 * band + digit - 1 holds that digit's places in that band:

    row 0    0  1  2 |  3  4  5 |  6  7  8
    row 1    9 10 11 | 12 13 14 | 15 16 17
    row 2   18 19 20 | 21 22 23 | 24 25 26

A segment is the three cells that a row and a box share.
"""

import nanodoku

from ...grid import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...grid import Puzzle

    Grid = list[int]
    Outcome = tuple[int, int, str | None, str | None]

_PATIENCE = 256  # Guesses without a solution, after which the search turns to probing.
_ALL = 0x7FFFFFF
_COLUMN = 0x40201

# A digit meets each row and each box of a band once: the six ways to choose its three segments.
_WAYS = [(7 << a, 7 << 9 + b, 7 << 27 - a - b) for a in (0, 3, 6) for b in (0, 3, 6) if a != b]


def search(puzzle: "Puzzle", limit: int, budget: int) -> "Outcome":
    """Look for up to `limit` solutions.

    Returns how many there are, the guesses made, and the first two solutions or None. The count is
    -1 if `budget` guesses in a row found nothing.
    """
    grid = 27 * [0]
    for cell, mask in enumerate(parse(puzzle)):
        for digit in range(1, 10):
            if mask >> digit & 1:
                grid[cell // 27 * 9 + digit - 1] |= 1 << cell % 27
    stack = [(grid, 27 * [-1])]
    texts: list[str | None] = [None, None]
    found = guesses = barren = cell = 0
    while stack and found < limit:
        nanodoku.idle()
        grid, settled = stack.pop()
        if not _settle(grid, settled):
            continue
        word, bit = _choose(grid)
        if not bit:
            if found < 2:
                texts[found] = _spell(grid)
            found += 1
            barren = 0
            continue
        stack.append((_narrow(grid, word, ~bit), grid[:]))
        stack.append((_narrow(grid, word, ~_row(bit) | bit), grid))
        guesses += 1
        barren += 1
        if barren >= budget:
            return -1, guesses, None, None
        if barren % _PATIENCE == 0:
            cell = _unwind(stack, cell)
    return found, guesses, texts[0], texts[1]


def rival(givens: bytearray, cell: int, digit: int) -> int:
    """1 if these givens have a solution without this digit in this blank cell, or else 0."""
    masks = parse(givens)
    masks[cell] ^= 1 << digit
    return search(masks, 1, 0x3FFFFFFF)[0]


def _unwind(stack: "list[tuple[Grid, Grid]]", cell: int) -> int:
    """Drop the grids that probing refutes, from the top down, and return the last cell probed.

    Guessing can stay for hours below a grid that one probe refutes. The cell that refuted a grid
    is likely to refute its parent too, so each round starts where the last one ended.
    """
    left = 81
    while stack and left:
        if _probe(stack[-1][0], stack[-1][1], cell):
            cell = (cell + 1) % 81
            left -= 1
        else:
            stack.pop()
            left = 81
    return cell


def _probe(grid: "Grid", settled: "Grid", cell: int) -> bool:
    """Strike the cell's candidates that lead to a contradiction. False if the grid has one."""
    bit = 1 << cell % 27
    for word in range(cell // 27 * 9, cell // 27 * 9 + 9):
        nanodoku.idle()
        if not _settle(grid, settled):
            return False
        if grid[word] & bit and not _settle(_narrow(grid, word, ~_row(bit) | bit), grid[:]):
            grid[word] ^= bit
    return _settle(grid, settled)


def _narrow(grid: "Grid", word: int, keep: int) -> "Grid":
    grid = grid[:]
    grid[word] &= keep
    return grid


def _row(bit: int) -> int:
    return 511 if bit < 512 else 511 << 9 if bit < 512 << 9 else 511 << 18


def _settle(grid: "Grid", settled: "Grid") -> bool:
    """Draw every conclusion from the words that differ from `settled`. False on a contradiction."""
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
    """The word and the bit to guess, or no bit if the grid is full.

    Take the first of the two-candidate cells with the most open peers, or if there is none, the
    first open cell of the last band that has one. Guess its lowest digit.
    """
    tallies = [_tally(grid, start) for start in (0, 9, 18)]
    best = word = choice = 0
    for band, (_, unsolved, thrice) in enumerate(tallies):
        if unsolved and not best:
            word, choice = 9 * band, unsolved & -unsolved
        for at in range(27):
            if (unsolved & ~thrice) >> at & 1:
                score = _size(unsolved & (_row(1 << at) | 7 * _COLUMN << at % 9 // 3 * 3))
                score += sum(_size(tallies[band - n][1] & _COLUMN << at % 9) for n in (1, 2))
                if score > best:
                    best, word, choice = score, 9 * band, 1 << at
    while choice and not grid[word] & choice:
        word += 1
    return word, choice


def _size(cells: int) -> int:
    return bin(cells).count("1")


def _spell(grid: "Grid") -> str:
    return "".join(
        str(digit + 1)
        for cell in range(81)
        for digit in range(9)
        if grid[cell // 27 * 9 + digit] >> cell % 27 & 1
    )
