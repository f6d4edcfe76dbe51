"""Naked and hidden singles on 81 masks, for deduction. compact.reduce has the contract."""

from ...grid import ANY, UNITS, parse
from .. import expect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def self_test(reduce: "Callable[..., int]") -> None:
    # Singles of both kinds finish this puzzle, but only once r1c8 is 1.
    puzzle = b".........4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6..."
    grid = parse(puzzle)
    expect(reduce(grid, UNITS, -1) and sum(grid) != 9 * ANY)
    grid[7] = 1 << 1
    expect(reduce(grid, UNITS, 7) and sum(grid) == 9 * ANY)
    grid[7] = grid[8]
    expect(not reduce(grid, UNITS, 7))
