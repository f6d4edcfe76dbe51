"""Ways to show that some givens have just the one solution that is known, and how hard that is.

Their verdicts do not depend on the kernel, or on the order of its work. They yield to pause.
"""

from array import array

from ... import kernels, parts
from ...grid import const
from ...searching import Search, kernel, settle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ... import rating
    from ...jobs import Work
    from ...kernels.layout import UNWRITTEN, Layout

    Grid = array[int]
else:
    rating = parts.late("rating")
    UNWRITTEN = kernels.load("layout").UNWRITTEN

# How much reasoning a proof may take, from the least to the most
EASY = 0  # Last cells, hidden singles in regions, and the sets that make a cage's sum
SINGLES = 1  # Every single, and the rule of 45
CROSSINGS = 2
PROBES = 3  # A wrong digit is assumed, and singles refute it.
SEARCH = 4

_TRIALS_IN_A_STEP = const(6)

# A killer's cells. To try those that are far apart in turn takes fewer trials than row by row.
_SPREAD = bytes([11 * number % 81 for number in range(81)])


def blank(layout: "Layout", method: int) -> int:
    """The mask of a cell with no given."""
    return layout.every_digit | UNWRITTEN if method == EASY else layout.every_digit


def deduced(givens: "Grid", layout: "Layout", method: int) -> "Grid":
    """A copy of the givens, with all that follows from them short of probes."""
    grid = givens[:]
    dirty = bytearray(layout.all_dirty)
    if method < CROSSINGS:
        kernel.reduce(-1, dirty, grid, layout)
    else:
        settle(grid, dirty, layout)
    return grid


def force(
    grid: "Grid", cells: "Iterable[int]", solution: "Grid", layout: "Layout", method: int
) -> "Work[bool]":
    """Show, by PROBES or SEARCH, that each cell in turn has the solution's digit, and place it."""
    dirty = bytearray(len(layout.all_dirty))
    for cell in cells:
        bit = 2
        while grid[cell] != solution[cell]:
            if bit > grid[cell]:
                return False
            if bit & grid[cell] & ~solution[cell]:
                yield None
                trial = grid[:]
                trial[cell] = bit
                if not kernel.reduce(cell, dirty, trial, layout):
                    if method == PROBES or (yield from _has_solution(trial, layout)):
                        return False
                grid[cell] ^= bit
                settle(grid, dirty, layout, cell)
            bit <<= 1
    return True


def probe(grid: "Grid", solution: "Grid", layout: "Layout") -> "Work[None]":
    """Strike each cell's lowest wrong candidate for as long as singles refute it."""
    cell_count = layout.cell_count
    clean = bytes(len(layout.all_dirty))
    dirty = bytearray(clean)
    trial, survivor = grid[:], solution[:]  # The last trial that singles did not refute
    cells = [cell for cell in _SPREAD if cell < cell_count and grid[cell] != solution[cell]]
    at = calm = trials = 0  # `calm` counts the cells since the last strike.
    while calm < len(cells):
        cell = cells[at]
        wrong = grid[cell] ^ solution[cell]
        bit = wrong & -wrong
        if bit and bit != survivor[cell]:
            trials += 1
            if trials % _TRIALS_IN_A_STEP == 0:
                yield None
            trial[:] = grid
            trial[cell] = bit
            if kernel.reduce(cell, dirty, trial, layout):
                dirty[:] = clean
                grid[cell] ^= bit
                settle(grid, dirty, layout, cell)
                if grid == solution:
                    return
                survivor[:] = solution
                calm = 0
                continue
            trial, survivor = survivor, trial
        at = (at + 1) % len(cells)
        calm += 1


def is_too_easy(givens: "Grid", solution: "Grid", layout: "Layout", method: int) -> bool:
    """Whether the method before this one proves them too."""
    if method - 1 == EASY:
        empty = layout.every_digit
        givens = array("I", [mask | UNWRITTEN if mask == empty else mask for mask in givens])
    return deduced(givens, layout, method - 1) == solution


def ladder_level(givens: "Grid", layout: "Layout", least: str) -> "Work[str]":
    """The level of a puzzle, or `least`, medium or hard, if that is higher.

    Between crossings and probes lie subsets, fish and more of sums, which only the ladder knows.
    It starts where the kernel stalls, and makes no moves of the steps that cannot matter.
    """
    grid = deduced(givens, layout, SINGLES if least == "medium" else CROSSINGS)
    yield "rating"
    floor = rating.TENTHS[least][1]
    tenths = yield from rating.grade_grid(layout.rules, grid, floor=floor)
    return least if tenths == floor else "hard" if tenths else "diabolical"


def _has_solution(grid: "Grid", layout: "Layout") -> "Work[bool]":
    tree = Search(grid, layout)
    while True:
        cell = tree.best_cell()
        if cell < 0:
            return True
        mask = tree.grid[cell]
        if not tree.guess(cell, mask & -mask):
            return False
        yield None
