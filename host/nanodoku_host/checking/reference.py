"""The reference solver. It imports nothing from the firmware, so it shares none of its faults.

mask  a cell's candidates: bit d is set while digit d is possible
grid  a mask for each cell, row by row; or None once it holds a contradiction

To reduce is to play every single, and to keep each cage to the digits that can make its sum.
To probe is to strike each candidate that reducing refutes.
To search is to guess, reduce, and go back from each dead end.
"""

import functools
from collections.abc import Iterator
from itertools import combinations, islice

from nanodoku_host.checking import geometry
from nanodoku_host.checking.geometry import SYMBOLS, Cage, Geometry, Puzzle

Grid = list[int]

# Dead ends in a row, after which the search starts to probe, and after which it gives up.
PATIENCE, BUDGET = 2000, 3000


class GaveUp(Exception):
    """The reference cannot tell."""


@functools.cache
def bits(mask: int) -> list[int]:
    return [1 << digit for digit in range(mask.bit_length()) if mask >> digit & 1]


def digits(mask: int) -> str:
    return "".join(SYMBOLS[bit.bit_length() - 1] for bit in bits(mask))


def parse(puzzle: Puzzle) -> Grid:
    if not isinstance(puzzle, str):
        return list(puzzle)
    blank = geometry.of(puzzle).any_digit
    return [
        blank if char == "." else 1 << SYMBOLS.index(char) for char in geometry.cells_of(puzzle)
    ]


def completes(solution: object, puzzle: Puzzle) -> bool:
    """The rules: each digit once in each unit, each cage's sum, and all that the puzzle gives."""
    rules, allowed = geometry.of(puzzle), parse(puzzle)
    if not isinstance(solution, str) or len(solution) != len(allowed):
        return False
    if not set(solution) <= set(SYMBOLS):
        return False
    grid = [1 << SYMBOLS.index(char) for char in solution]
    return (
        all(bit & mask for bit, mask in zip(grid, allowed, strict=True))
        and all(_union(grid, unit) == rules.any_digit for unit in rules.units)
        and all(_union(grid, cage.cells) in cage.sets for cage in rules.cages)
    )


def _union(grid: Grid, cells: list[int]) -> int:
    union = 0
    for cell in cells:
        union |= grid[cell]
    return union


def clashes(puzzle: Puzzle) -> list[list[int]]:
    """Each two cells of a unit or a cage that are given the same digit."""
    rules, grid = geometry.of(puzzle), parse(puzzle)
    groups = rules.units + [cage.cells for cage in rules.cages]
    pairs = (pair for group in groups for pair in combinations(group, 2))
    return [[a, b] for a, b in pairs if grid[a] == grid[b] and grid[a].bit_count() == 1]


def reduce(rules: Geometry, grid: Grid, decided: list[int]) -> Grid | None:
    """Reduce in place, starting from the cells that have just been decided."""
    while True:
        if not _leave_peers(rules, grid, decided):
            return None
        decided = []
        for unit in rules.units:
            if not _place_needed(grid, unit, rules.any_digit, decided):
                return None
        before = grid.copy()
        for cage in rules.cages:
            if not _fit_cage(grid, cage, decided):
                return None
        if not decided and grid == before:
            return grid


def _leave_peers(rules: Geometry, grid: Grid, decided: list[int]) -> bool:
    """A decided digit leaves its peers, which may decide them in turn. False on a contradiction."""
    for cell in decided:
        bit = grid[cell]
        for peer in rules.peers[cell]:
            if grid[peer] & bit:
                left = grid[peer] = grid[peer] ^ bit
                if not left:
                    return False
                if left.bit_count() == 1:
                    decided.append(peer)
    return True


def _place_needed(grid: Grid, cells: list[int], needed: int, decided: list[int]) -> bool:
    """A needed digit with one place in these cells goes there. False on a contradiction."""
    once = twice = placed = 0
    for cell in cells:
        mask = grid[cell]
        if mask.bit_count() == 1:
            placed |= mask
        else:
            twice |= once & mask
            once |= mask
    if needed & ~(once | placed):
        return False
    if lonely := needed & once & ~twice & ~placed:
        for cell in cells:
            if grid[cell] & lonely:
                grid[cell] &= lonely
                if grid[cell].bit_count() > 1:
                    return False
                decided.append(cell)
    return True


def _fit_cage(grid: Grid, cage: Cage, decided: list[int]) -> bool:
    """Keep the digits of the sets that the cage can still hold. False on a contradiction."""
    offered = _union(grid, cage.cells)
    in_some, in_all = 0, offered
    for choice in cage.sets:
        if not choice & ~offered and all(grid[cell] & choice for cell in cage.cells):
            in_some |= choice
            in_all &= choice
    if not in_some:
        return False
    for cell in cage.cells:
        if grid[cell] & ~in_some:
            grid[cell] &= in_some
            if grid[cell].bit_count() == 1:
                decided.append(cell)
    return _place_needed(grid, cage.cells, in_all, decided)


def start(puzzle: Puzzle) -> Grid | None:
    grid = parse(puzzle)
    givens = [cell for cell, mask in enumerate(grid) if mask.bit_count() == 1]
    return reduce(geometry.of(puzzle), grid, givens) if all(grid) else None


def narrow(rules: Geometry, grid: Grid, cell: int, keep: int) -> Grid | None:
    """A reduced copy of the grid, in which a cell keeps only these candidates."""
    grid = grid.copy()
    grid[cell] &= keep
    return reduce(rules, grid, [cell] if grid[cell].bit_count() == 1 else [])


def probe(rules: Geometry, grid: Grid | None) -> Grid | None:
    """Strike each candidate that leads to a contradiction, until there is none."""
    before = None
    while grid and grid != before:
        before = grid
        for cell, mask in enumerate(before):
            for bit in bits(mask):
                if grid and grid[cell] & bit and grid[cell] != bit:
                    if not narrow(rules, grid, cell, bit):
                        grid = narrow(rules, grid, cell, ~bit)
    return grid


def choose(rules: Geometry, grid: Grid) -> int | None:
    """The cell to guess at: of those with the fewest candidates, the one that peers share most."""
    counts = [mask.bit_count() for mask in grid]
    fewest = min((count for count in counts if count > 1), default=None)

    def shared(cell: int) -> int:
        mask = grid[cell]
        return len([peer for peer in rules.peers[cell] if grid[peer] & mask])

    best = (cell for cell, count in enumerate(counts) if count == fewest)
    return max(best, key=shared, default=None)


def search(puzzle: Puzzle) -> Iterator[Grid]:
    """Every solution. Guessing can stay for hours below a grid that one probe refutes."""
    rules, stack, dead_ends = geometry.of(puzzle), [start(puzzle)], 0
    while stack:
        grid = stack.pop() if dead_ends < PATIENCE else probe(rules, stack.pop())
        if not grid:
            dead_ends += 1
            if dead_ends > BUDGET:
                raise GaveUp("the reference gave up")
        elif (cell := choose(rules, grid)) is None:
            dead_ends = 0
            yield grid
        else:
            stack += [narrow(rules, grid, cell, bit) for bit in bits(grid[cell])]


def solve(puzzle: Puzzle) -> tuple[str, str | None]:
    """The status, and the solution if there is just one."""
    match list(islice(search(puzzle), 2)):
        case []:
            return "unsolvable", None
        case [grid]:
            return "solved", "".join(map(digits, grid))
        case _:
            return "multiple", None


def count(puzzle: Puzzle, limit: int) -> int:
    return sum(1 for _ in islice(search(puzzle), limit))


def deduce(puzzle: Puzzle) -> tuple[str, list[str]]:
    """The status, and the candidates that reducing and probing leave in each cell."""
    rules = geometry.of(puzzle)
    grid = probe(rules, start(puzzle))
    if not grid:
        return "unsolvable", [""] * rules.size**2
    status = "solved" if choose(rules, grid) is None else "not_solved"
    return status, [digits(mask) for mask in grid]
