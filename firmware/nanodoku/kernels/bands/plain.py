"""The search in plain Python: the fallback on a board, and what runs under CPython.

A grid is 27 words: word 9 * band + digit - 1 has that digit's places in that band. The search
draws every conclusion that it can, guesses a digit, and goes on with both outcomes. The tuned
kernels make the same guesses in the same order.
"""

import nanodoku

from ...grid import const, is_classic, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...grid import Puzzle

    Grid = list[int]
    Stack = list[tuple[Grid, Grid]]  # Each grid, beside itself as it was when last settled
    Outcome = tuple[int, int, str | None, str | None]

_PATIENCE = const(256)  # Guesses without a solution, after which the search turns to probing
_ENDLESS = const(0x3FFFFFFF)

_ALL_CELLS = const(0o777_777_777)  # In octal, a digit is a segment and a group is a row.
_FIRST_ROW = const(0o000_000_777)
_FIRST_COLUMN = const(0o001_001_001)
_FIRST_BOX = const(0o007_007_007)

# The six ways, each as its segments in the top, the middle and the bottom row
_WAYS = (
    (0o007, 0o070_000, 0o700_000_000),
    (0o007, 0o700_000, 0o070_000_000),
    (0o070, 0o007_000, 0o700_000_000),
    (0o070, 0o700_000, 0o007_000_000),
    (0o700, 0o007_000, 0o070_000_000),
    (0o700, 0o070_000, 0o007_000_000),
)


def search(puzzle: "Puzzle", limit: int, budget: int) -> "Outcome | None":
    """Look for up to `limit` solutions. None if the puzzle is not a classic one.

    Returns how many there are, the guesses made, and the first two solutions or None. The count is
    -1 if `budget` guesses in a row found nothing.
    """
    if not is_classic(puzzle):
        return None
    return _search(_grid_of(puzzle), limit, budget)


def complete(givens: bytearray, solution: bytearray) -> int:
    """How many solutions 81 sound characters have, up to 2. The first is copied into `solution`."""
    found, _, first, _ = _search(_grid_of(givens), 2, _ENDLESS)
    if first:
        solution[:] = first.encode()
    return found


def has_rival(givens: bytearray, cell: int, digit: int) -> bool:
    """Whether these givens have a solution without this digit in this blank cell."""
    grid = _grid_of(givens)
    grid[cell // 27 * 9 + digit - 1] &= ~(1 << cell % 27)
    return _search(grid, 1, _ENDLESS)[0] == 1


def _grid_of(puzzle: "Puzzle") -> "Grid":
    grid = 27 * [0]
    for cell, mask in enumerate(parse(puzzle)):
        band, place = divmod(cell, 27)
        for digit in range(1, 10):
            if mask & (1 << digit):
                grid[9 * band + digit - 1] |= 1 << place
    return grid


def _search(grid: "Grid", limit: int, budget: int) -> "Outcome":
    stack = [(grid, 27 * [-1])]
    solutions: list[str | None] = [None, None]
    found = guesses = fruitless = probed = 0
    while stack and found < limit:
        nanodoku.idle()
        grid, settled = stack.pop()
        if not _settle(grid, settled):
            continue
        word, bit = _choose(grid)
        if not bit:
            if found < 2:
                solutions[found] = _spell(grid)
            found += 1
            fruitless = 0
            continue
        stack.append((_without(grid, word, bit), grid[:]))
        stack.append((_placing(grid, word, bit), grid))
        guesses += 1
        fruitless += 1
        if fruitless >= budget:
            return -1, guesses, None, None
        if fruitless % _PATIENCE == 0:
            probed = _unwind(stack, probed)
    return found, guesses, solutions[0], solutions[1]


def _unwind(stack: "Stack", cell: int) -> int:
    """Drop the grids that probing refutes, from the top down, and return the last cell probed.

    Guessing can stay for hours below a grid that one probe refutes. The cell that refuted a grid
    is likely to refute its parent too, so each round starts where the last one ended.
    """
    left = 81
    while stack and left:
        grid, settled = stack[-1]
        if _probe(grid, settled, cell):
            cell = (cell + 1) % 81
            left -= 1
        else:
            stack.pop()
            left = 81
    return cell


def _probe(grid: "Grid", settled: "Grid", cell: int) -> bool:
    """Strike the cell's candidates that lead to a contradiction. False if the grid has one."""
    band, place = divmod(cell, 27)
    bit = 1 << place
    for word in range(9 * band, 9 * band + 9):
        nanodoku.idle()
        if not _settle(grid, settled):
            return False
        if grid[word] & bit and not _settle(_placing(grid, word, bit), grid[:]):
            grid[word] ^= bit
    return _settle(grid, settled)


def _without(grid: "Grid", word: int, places: int) -> "Grid":
    grid = grid[:]
    grid[word] &= ~places
    return grid


def _placing(grid: "Grid", word: int, bit: int) -> "Grid":
    """A copy in which the digit has no other place in that row. Settling does the rest."""
    return _without(grid, word, _row_of(bit) ^ bit)


def _row_of(bit: int) -> int:
    row = _FIRST_ROW
    while not row & bit:
        row <<= 9
    return row


def _settle(grid: "Grid", settled: "Grid") -> bool:
    """Draw every conclusion from the words that differ from `settled`. False on a contradiction."""
    while grid != settled:
        for word in range(27):
            if grid[word] != settled[word]:
                if not _confine(grid, word):
                    return False
                settled[word] = grid[word]
        for start in (0, 9, 18):
            if not _place_naked_singles(grid, start):
                return False
    return True


def _confine(grid: "Grid", word: int) -> bool:
    """Pointing, claiming and hidden singles for one digit in one band. False if it has no way."""
    before = grid[word]
    places = 0
    for top, middle, bottom in _WAYS:
        if before & top and before & middle and before & bottom:
            places |= before & (top | middle | bottom)
    columns = (places | (places >> 9) | (places >> 18)) & _FIRST_ROW
    start = word - word % 9
    for box in (0o007, 0o070, 0o700):
        column = columns & box
        if not column & (column - 1):  # The box is down to one column, which the other bands lose.
            column *= _FIRST_COLUMN
            grid[(word + 9) % 27] &= ~column
            grid[(word + 18) % 27] &= ~column
            cell = places & column
            if not cell & (cell - 1):  # It is down to one cell, which the other digits lose.
                for other in range(start, start + 9):
                    grid[other] &= ~cell
    grid[word] = places
    return places != 0


def _place_naked_singles(grid: "Grid", start: int) -> bool:
    """For the band whose words start here. False if one of its cells has no candidate."""
    once, twice, _ = _tally(grid, start)
    if once != _ALL_CELLS:
        return False
    for word in range(start, start + 9):
        singles = grid[word] & ~twice
        while singles:
            bit = singles & -singles
            singles ^= bit
            grid[word] &= ~_row_of(bit) | bit
    return True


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
    open_cells, pairs = [], []
    for start in (0, 9, 18):
        _, twice, thrice = _tally(grid, start)
        open_cells.append(twice)
        pairs.append(twice ^ thrice)
    best = word = choice = 0
    for band in range(3):
        if open_cells[band] and not best:
            word, choice = 9 * band, open_cells[band] & -open_cells[band]
        for place in range(27):
            if pairs[band] & (1 << place):
                score = _open_peers(open_cells, band, place)
                if score > best:
                    best, word, choice = score, 9 * band, 1 << place
    while choice and not grid[word] & choice:
        word += 1
    return word, choice


def _open_peers(open_cells: "list[int]", band: int, place: int) -> int:
    """How many open cells share a unit with this one, itself among them."""
    column = _FIRST_COLUMN << (place % 9)
    box = _FIRST_BOX << (place % 9 // 3 * 3)
    near = open_cells[band] & (_row_of(1 << place) | box)
    above, below = open_cells[band - 1] & column, open_cells[band - 2] & column
    return _size(near) + _size(above) + _size(below)


def _size(cells: int) -> int:
    return bin(cells).count("1")


def _spell(grid: "Grid") -> str:
    digits = []
    for cell in range(81):
        band, place = divmod(cell, 27)
        for digit in range(1, 10):
            if grid[9 * band + digit - 1] & (1 << place):
                digits.append(str(digit))
    return "".join(digits)
