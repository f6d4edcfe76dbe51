"""The reference solver. It imports nothing from the firmware, so it shares none of its faults.

mask  a cell's candidates: bit d is set while digit d is possible
grid  a mask for each cell, row by row

To reduce is to play every single, and to keep each cage to the digits that can make its sum.
To probe is to strike each candidate that reducing refutes.
To search is to guess, reduce, and go back from each dead end.
"""

import functools
import math
import time
from collections.abc import Iterator, Sequence
from itertools import combinations

from nanodoku_host.checking import geometry, sat
from nanodoku_host.checking.geometry import SYMBOLS, Geometry, Grid, Group, Puzzle

PATIENCE = 500  # Dead ends in a row, after which the SAT solver takes over
SECONDS = 2.8  # For one check. Its last step may run over, and the whole must stay within 3.


class GaveUp(Exception):
    """The check cannot tell."""


class _Stuck(Exception):
    """The search has lost its patience."""


class Contradiction(Exception):
    def __init__(self, cells: Sequence[int]) -> None:
        self.cells = cells  # Where it showed


class Deadline:
    """It counts the processor's time, so that a busy computer gives the same verdicts."""

    def __init__(self) -> None:
        self._end = time.process_time() + SECONDS

    def heed(self) -> None:
        if time.process_time() > self._end:
            raise GaveUp("it would take this computer more than 3 seconds")


@functools.cache
def bits(mask: int) -> list[int]:
    return [1 << digit for digit in range(mask.bit_length()) if mask >> digit & 1]


@functools.cache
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
    keeps_givens = all(bit & mask for bit, mask in zip(grid, allowed, strict=True))
    return keeps_givens and all(_union(grid, group.cells) in group.sets for group in rules.groups)


def _union(grid: Grid, cells: list[int]) -> int:
    union = 0
    for cell in cells:
        union |= grid[cell]
    return union


def clashes(puzzle: Puzzle) -> list[list[int]]:
    """Each two cells of a unit or a cage that are given the same digit."""
    rules, grid = geometry.of(puzzle), parse(puzzle)
    pairs = (pair for group in rules.groups for pair in combinations(group.cells, 2))
    return [[a, b] for a, b in pairs if grid[a] == grid[b] and grid[a].bit_count() == 1]


def reduce(rules: Geometry, grid: Grid, changed: list[int]) -> Grid:
    """Reduce in place, starting from the cells that have changed. It may raise Contradiction."""
    dirty: set[int] = set()  # The groups to visit
    while changed:
        _leave_peers(rules, grid, changed, dirty)
        changed = []
        while dirty and not changed:
            number = dirty.pop()
            if number < len(rules.units):
                _place_needed(grid, rules.units[number], rules.any_digit, changed)
            else:
                _fit_cage(grid, rules.groups[number], changed)
    return grid


def _leave_peers(rules: Geometry, grid: Grid, changed: list[int], dirty: set[int]) -> None:
    """A decided digit leaves its peers, which may decide them in turn."""
    peers, groups_of = rules.peers, rules.groups_of
    for cell in changed:
        dirty |= groups_of[cell]
        bit = grid[cell]
        if bit.bit_count() > 1:
            continue
        if not bit:
            raise Contradiction([cell])
        for peer in peers[cell]:
            if grid[peer] & bit:
                left = grid[peer] = grid[peer] ^ bit
                if not left:
                    raise Contradiction([cell, peer])
                if left.bit_count() == 1:
                    changed.append(peer)
                dirty |= groups_of[peer]


def _place_needed(grid: Grid, cells: list[int], needed: int, changed: list[int]) -> None:
    """A needed digit with one place in these cells goes there."""
    once = twice = placed = 0
    for cell in cells:
        mask = grid[cell]
        if mask.bit_count() == 1:
            placed |= mask
        else:
            twice |= once & mask
            once |= mask
    if needed & ~(once | placed):
        raise Contradiction(cells)
    if lonely := needed & once & ~twice & ~placed:
        for cell in cells:
            if grid[cell] & lonely:
                grid[cell] &= lonely
                if grid[cell].bit_count() > 1:
                    raise Contradiction(cells)
                changed.append(cell)


def _fit_cage(grid: Grid, cage: Group, changed: list[int]) -> None:
    """Keep the digits of the sets that the cage can still hold."""
    if cage.sets and not cage.total:  # One without a sum only makes peers.
        return
    offered = _union(grid, cage.cells)
    in_some, in_all = 0, offered
    for choice in cage.sets:
        if not choice & ~offered and all(grid[cell] & choice for cell in cage.cells):
            in_some |= choice
            in_all &= choice
    if not in_some:
        raise Contradiction(cage.cells)
    for cell in cage.cells:
        if grid[cell] & ~in_some:
            grid[cell] &= in_some
            changed.append(cell)
    _place_needed(grid, cage.cells, in_all, changed)


def narrow(rules: Geometry, grid: Grid, cell: int, keep: int) -> Grid:
    """A reduced copy of the grid, in which a cell keeps only these candidates."""
    grid = grid.copy()
    grid[cell] &= keep
    return reduce(rules, grid, [cell])


def probe(rules: Geometry, grid: Grid, deadline: Deadline) -> Grid:
    """Strike each candidate that leads to a contradiction, until there is none."""
    before = None
    while grid != before:
        before = grid
        for cell in range(len(grid)):
            deadline.heed()
            for bit in bits(grid[cell]):
                try:
                    if grid[cell] & bit and grid[cell] != bit:
                        narrow(rules, grid, cell, bit)
                except Contradiction:
                    grid = narrow(rules, grid, cell, ~bit)
    return grid


def choose(grid: Grid, failures: list[int]) -> int | None:
    """The open cell with the fewest candidates for each contradiction that it has been part of."""
    open_cells = [cell for cell, mask in enumerate(grid) if mask.bit_count() > 1]
    return min(open_cells, key=lambda cell: grid[cell].bit_count() / failures[cell], default=None)


def search(rules: Geometry, root: Grid) -> Iterator[Grid | None]:
    """Every solution below a reduced grid, and None for each dead end."""
    failures = [1] * len(root)
    guesses = [(root, 0, rules.any_digit)]  # Each is a grid, a cell, and what that is to keep.
    while guesses:
        try:
            grid = narrow(rules, *guesses.pop())
        except Contradiction as dead_end:
            for member in dead_end.cells:
                failures[member] += 1
            yield None
            continue
        if (cell := choose(grid, failures)) is None:
            yield grid
        else:
            guesses += [(grid, cell, bit) for bit in bits(grid[cell])]


def _start(rules: Geometry, puzzle: Puzzle) -> Grid:
    return reduce(rules, parse(puzzle), list(range(rules.size**2)))


def _find(puzzle: Puzzle, limit: int, deadline: Deadline) -> tuple[int, Grid]:
    """How many solutions there are, up to the limit, and the last of them."""
    rules = geometry.of(puzzle, remainders=True)
    try:
        root = _start(rules, puzzle)
    except Contradiction:
        return 0, []
    patience = PATIENCE if sat.is_installed() else math.inf
    try:
        return _tally(search(rules, root), limit, deadline, patience)
    except _Stuck:
        return _tally(sat.search(rules, root), limit, deadline, math.inf)


def _tally(
    grids: Iterator[Grid | None], limit: int, deadline: Deadline, patience: float
) -> tuple[int, Grid]:
    found = in_vain = 0
    last: Grid = []
    for grid in grids:
        deadline.heed()
        if grid:
            found, in_vain, last = found + 1, 0, grid
        else:
            in_vain += 1
        if found == limit:
            break
        if in_vain > patience:
            raise _Stuck
    return found, last


def solve(puzzle: Puzzle, deadline: Deadline | None = None) -> tuple[str, str | None]:
    """The status, and the solution if there is just one."""
    found, grid = _find(puzzle, 2, deadline or Deadline())
    if found == 1:
        return "solved", "".join(map(digits, grid))
    return "multiple" if found else "unsolvable", None


def count(puzzle: Puzzle, limit: int) -> int:
    return _find(puzzle, limit, Deadline())[0]


def deduce(puzzle: Puzzle) -> tuple[str, list[str]]:
    """The status, and the candidates that reducing and probing leave in each cell."""
    rules = geometry.of(puzzle)
    try:
        grid = probe(rules, _start(rules, puzzle), Deadline())
    except Contradiction:
        return "unsolvable", [""] * rules.size**2
    status = "solved" if all(mask.bit_count() == 1 for mask in grid) else "not_solved"
    return status, [digits(mask) for mask in grid]
