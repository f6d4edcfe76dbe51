"""`deduce` for other grids: reduce, then probe. It never nests and never backtracks."""

import nanodoku

from ..kernels.groups.layout import Layout
from . import kernel, read, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from ..rules import Text

    Grid = array[int]


def deduce(puzzle: "Text") -> "tuple[str, Grid]":
    """The status, and the candidates that are left once all that `reduce` refutes are struck."""
    grid, layout = read(puzzle)
    if layout.last_group > layout.last_cage:  # This method knows nothing of the rule of 45.
        layout = Layout(layout.rules)
        layout.set_cages(layout.rules.cages, with_remainders=False)
    trial = grid[:]
    dirty = bytearray(layout.all_dirty)
    failed = kernel.reduce(-1, dirty, grid, layout)
    cell = 0
    calm = 0  # Cells since the last strike
    while not failed and calm < layout.cell_count:
        calm += 1
        bit = 2
        while not failed and bit <= grid[cell] and grid[cell] & (grid[cell] - 1):
            if grid[cell] & bit:
                trial[:] = grid
                trial[cell] = bit
                if kernel.reduce(cell, dirty, trial, layout):
                    grid[cell] ^= bit
                    failed = kernel.reduce(cell, dirty, grid, layout)
                    calm = 0
            bit <<= 1
        cell = (cell + 1) % layout.cell_count
        nanodoku.idle()
    if failed:
        return "unsolvable", layout.new_grid(0)
    return "not_solved" if "." in spell(grid, layout) else "solved", grid
