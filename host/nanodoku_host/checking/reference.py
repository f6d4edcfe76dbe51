"""The reference solver. It imports nothing from the firmware, so it shares none of its faults.

cell       0 to 80, row by row
unit       a row, a column or a box
peer       another cell in one of a cell's three units
mask       a cell's candidates, in 16 bits: bit d is set while digit d is possible
grid       81 masks, or None once it holds a contradiction

To reduce is to play every single. To probe is to strike each candidate that reducing refutes.
To search is to guess, reduce, and go back from each dead end.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

Grid = list[int]
Puzzle = str | Sequence[int]  # 81 characters with dots for blanks, or 81 masks

ANY = 0b1111111110
CELLS = range(81)
ROWS = [[cell for cell in CELLS if cell // 9 == row] for row in range(9)]
COLUMNS = [[cell for cell in CELLS if cell % 9 == column] for column in range(9)]
BOXES = [[cell for cell in CELLS if cell // 27 * 3 + cell % 9 // 3 == box] for box in range(9)]
UNITS = ROWS + COLUMNS + BOXES
PEERS = [sorted({p for unit in UNITS if cell in unit for p in unit} - {cell}) for cell in CELLS]
BITS = [[1 << digit for digit in range(1, 10) if mask >> digit & 1] for mask in range(ANY + 1)]
SIZE = [len(bits) for bits in BITS]

# Dead ends in a row, after which the search starts to probe, and after which it gives up.
PATIENCE, BUDGET = 2000, 3000


class GaveUp(Exception):
    """The reference cannot tell."""


def parse(puzzle: Puzzle) -> Grid:
    if isinstance(puzzle, str):
        return [ANY if char == "." else 1 << int(char) for char in puzzle]
    return list(puzzle)


def digits(mask: int) -> str:
    return "".join(str(bit.bit_length() - 1) for bit in BITS[mask])


def completes(solution: object, puzzle: Puzzle) -> bool:
    """The rules: whether a text has each digit once in each unit, and keeps to the puzzle."""
    return (
        isinstance(solution, str)
        and len(solution) == 81
        and all({solution[cell] for cell in unit} == set("123456789") for unit in UNITS)
        and all(mask >> int(digit) & 1 for mask, digit in zip(parse(puzzle), solution, strict=True))
    )


def clashes(puzzle: Puzzle) -> list[list[int]]:
    """Each two cells of a unit that are given the same digit."""
    grid = parse(puzzle)
    pairs = (pair for unit in UNITS for pair in combinations(unit, 2))
    return [[a, b] for a, b in pairs if grid[a] == grid[b] and SIZE[grid[a]] == 1]


def reduce(grid: Grid, decided: list[int]) -> Grid | None:
    """Play singles in place, starting from the cells that have just been decided."""
    while True:
        for cell in decided:  # A decided digit leaves its peers, which may decide them in turn.
            bit = grid[cell]
            for peer in PEERS[cell]:
                if grid[peer] & bit:
                    left = grid[peer] = grid[peer] ^ bit
                    if not left:
                        return None
                    if SIZE[left] == 1:
                        decided.append(peer)
        decided = []
        for unit in UNITS:  # A digit with one place in a unit goes there.
            once = twice = placed = 0
            for cell in unit:
                mask = grid[cell]
                if SIZE[mask] == 1:
                    placed |= mask
                else:
                    twice |= once & mask
                    once |= mask
            if once | placed != ANY:
                return None
            if lonely := once & ~twice & ~placed:
                for cell in unit:
                    if grid[cell] & lonely:
                        grid[cell] &= lonely
                        if SIZE[grid[cell]] > 1:
                            return None
                        decided.append(cell)
        if not decided:
            return grid


def start(puzzle: Puzzle) -> Grid | None:
    grid = parse(puzzle)
    return reduce(grid, [cell for cell in CELLS if SIZE[grid[cell]] == 1]) if all(grid) else None


def narrow(grid: Grid, cell: int, keep: int) -> Grid | None:
    """A reduced copy of the grid, in which a cell keeps only these candidates."""
    grid = grid.copy()
    grid[cell] &= keep
    return reduce(grid, [cell] if SIZE[grid[cell]] == 1 else [])


def probe(grid: Grid | None) -> Grid | None:
    """Strike each candidate that leads to a contradiction, until there is none."""
    before = None
    while grid and grid != before:
        before = grid
        for cell in CELLS:
            for bit in BITS[before[cell]]:
                if grid and grid[cell] & bit and grid[cell] != bit and not narrow(grid, cell, bit):
                    grid = narrow(grid, cell, ~bit)
    return grid


def choose(grid: Grid) -> int | None:
    """The cell to guess at: of those with the fewest candidates, the one that peers share most."""
    fewest = min((SIZE[mask] for mask in grid if SIZE[mask] > 1), default=None)

    def shared(cell: int) -> int:
        mask = grid[cell]
        return len([peer for peer in PEERS[cell] if grid[peer] & mask])

    return max((cell for cell in CELLS if SIZE[grid[cell]] == fewest), key=shared, default=None)


def search(puzzle: Puzzle) -> Iterator[Grid]:
    """Every solution. Guessing can stay for hours below a grid that one probe refutes."""
    stack, dead_ends = [start(puzzle)], 0
    while stack:
        grid = stack.pop() if dead_ends < PATIENCE else probe(stack.pop())
        if not grid:
            dead_ends += 1
            if dead_ends > BUDGET:
                raise GaveUp("the reference gave up")
        elif (cell := choose(grid)) is None:
            dead_ends = 0
            yield grid
        else:
            stack += [narrow(grid, cell, bit) for bit in BITS[grid[cell]]]


def solve(puzzle: Puzzle) -> tuple[str, str | None]:
    """The status, and the solution if there is just one."""
    found = list(islice(search(puzzle), 2))
    solution = "".join(map(digits, found[0])) if len(found) == 1 else None
    return ("unsolvable", "solved", "multiple")[len(found)], solution


def count(puzzle: Puzzle, limit: int) -> int:
    return sum(1 for _ in islice(search(puzzle), limit))


def deduce(puzzle: Puzzle) -> tuple[str, list[str]]:
    """The status, and the candidates that reducing and probing leave in each cell."""
    grid = probe(start(puzzle))
    status = "unsolvable" if not grid else "solved" if choose(grid) is None else "not_solved"
    return status, [digits(mask) for mask in grid or 81 * [0]]
