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
    from ...kernels.layout import UNWRITTEN as UNWRITTEN
    from ...kernels.layout import Layout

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

_CELLS_IN_A_STEP = const(220)  # Probing pauses when it has tried grids of so many cells.

# A killer's cells. To try those that are far apart in turn takes fewer trials than row by row.
_SPREAD = bytes([11 * number % 81 for number in range(81)])


class Prover:
    """Proofs about one solution. `grid` is where the latest has got to.

    They share their work areas, since to allocate those takes a board as long as a small proof.
    """

    def __init__(self, layout: "Layout", solution: "Grid") -> None:
        self.layout, self.solution = layout, solution
        self.grid, self._trial = solution[:], solution[:]
        self._dirty = bytearray()

    def proves(self, givens: "Grid", method: int) -> bool:
        """Whether the givens lead to the solution by this method, short of its probes."""
        grid, dirty, layout = self.grid, self._dirty, self.layout
        grid[:] = givens
        dirty[:] = layout.all_dirty
        kernel.reduce(-1, dirty, grid, layout)
        if method >= CROSSINGS and grid != self.solution:
            while kernel.cross(dirty, grid, layout):
                kernel.reduce(-1, dirty, grid, layout)
        return grid == self.solution

    def is_too_easy(self, givens: "Grid", method: int) -> bool:
        """Whether the method before this one proves them too."""
        if method - 1 == EASY:
            empty = self.layout.every_digit
            givens = array("I", [mask | UNWRITTEN if mask == empty else mask for mask in givens])
        return self.proves(givens, method - 1)

    def force(self, cells: "Iterable[int]", method: int) -> "Work[bool]":
        """Go on to show, by PROBES or SEARCH, that each cell in turn has the solution's digit."""
        for cell in cells:
            while bit := self._lowest_wrong(cell):
                yield None
                if not self._refutes(cell, bit):
                    if method == PROBES or (yield from _has_solution(self._trial, self.layout)):
                        return False
                self._strike(cell, bit)
        return True

    def probe(self) -> "Work[bool]":
        """Go on to strike each cell's lowest wrong candidate, while singles refute it."""
        grid, solution = self.grid, self.solution
        cells = [cell for cell in _SPREAD if cell < len(grid) and grid[cell] != solution[cell]]
        at = calm = trials = 0  # `calm` counts the cells since the last strike.
        has_survived = False  # If the last trial did, so would any digit that it placed.
        while calm < len(cells):
            cell = cells[at]
            bit = self._lowest_wrong(cell)
            if bit and not (has_survived and bit == self._trial[cell]):
                trials += 1
                if trials % (_CELLS_IN_A_STEP // len(grid)) == 0:
                    yield None
                has_survived = not self._refutes(cell, bit)
                if not has_survived:
                    self._strike(cell, bit)
                    if grid == solution:
                        return True
                    calm = 0
                    continue
            at = (at + 1) % len(cells)
            calm += 1
        return False

    def ladder_level(self, givens: "Grid", least: str) -> "Work[str]":
        """The level of a puzzle, or `least`, medium or hard, if that is higher.

        Between crossings and probes lie subsets, fish and more of sums, which only the ladder
        knows. It starts where the kernel stalls, and makes no moves of steps that cannot matter.
        """
        self.proves(givens, SINGLES if least == "medium" else CROSSINGS)
        yield "rating"
        floor = rating.TENTHS[least][1]
        tenths = yield from rating.grade_grid(self.layout.rules, self.grid, floor=floor)
        return least if tenths == floor else "hard" if tenths else "diabolical"

    def _lowest_wrong(self, cell: int) -> int:
        wrong = self.grid[cell] ^ self.solution[cell]
        return wrong & -wrong

    def _refutes(self, cell: int, bit: int) -> bool:
        self._trial[:] = self.grid
        self._trial[cell] = bit
        return bool(kernel.reduce(cell, self._dirty, self._trial, self.layout))

    def _strike(self, cell: int, bit: int) -> None:
        self.grid[cell] ^= bit
        self._dirty[:] = bytes(len(self._dirty))  # The trials' flags say nothing of this grid.
        settle(self.grid, self._dirty, self.layout, cell)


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
