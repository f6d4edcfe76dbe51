"""digging.py for other grids: fill a grid at random, and dig a puzzle out of it.

An orbit is a cell with those that the symmetry takes it to. Its givens stay or go together.
"""

from ..grid import const
from ..kernels.groups.search import Search, kernel
from .proofs import PROBES, blank, deduced, force

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Generator, Sequence

    from ..kernels.groups.layout import Layout
    from .chance import Chance

    Grid = array[int]

FILLED = 20  # The percentage that stands for a filled grid

_CELLS_IN_A_STEP = const(400)  # Work pauses when it has gone through grids of this many cells.
_PUT_BACK = const(3)


def fill(layout: "Layout", chance: "Chance") -> "Generator[None, None, Grid | None]":
    """A solution at random, or None if as many guesses as there are cells find none."""
    cell_count = layout.cell_count
    tree = Search(layout.new_grid(layout.every_digit), layout)
    same_weights = layout.new_grid(1)
    for guesses in range(cell_count):
        if guesses % (_CELLS_IN_A_STEP // cell_count) == 0:
            yield None
        cell = kernel.choose(tree.grid, cell_count, same_weights)
        if cell < 0:
            return tree.grid
        mask = tree.grid[cell]
        for _ in range(chance.below(bin(mask).count("1"))):  # Pass over that many candidates.
            mask &= mask - 1
        if not tree.guess(cell, mask & -mask):
            break
    return None


class Digger:
    """Its `givens` start as the solution. `method` is to prove them, and `floor` are to stay."""

    def __init__(
        self, layout: "Layout", solution: "Grid", method: int, images: bytearray, floor: int
    ) -> None:
        self.givens = solution[:]
        self._left = layout.cell_count
        self._layout = layout
        self._solution = solution
        self._method = method
        self._images = images
        self._floor = floor
        self._blank = blank(layout, method)

    def dig(self, chance: "Chance") -> "Generator[int | None, None, None]":
        """Take out each orbit, in a random order, unless the proof needs it. Yields percentages."""
        order = chance.order(self._layout.cell_count)
        # The first orbits nearly always go. If they can go together, each could go in its turn.
        self._take_untested(order, max(self._floor, len(order) * 5 // 9))
        if deduced(self.givens, self._layout, self._method) != self._solution:
            self.givens, self._left = self._solution[:], len(order)
        return self._take_tested(order)

    def dig_again(self, chance: "Chance") -> "Generator[int | None, None, None]":
        """Put back a few orbits, so that others can go. It is quicker than to start afresh."""
        kept = []
        put_back: list[int] = []
        for cell in chance.order(self._layout.cell_count):
            if self.givens[cell] != self._blank:
                kept.append(cell)
            elif len(put_back) < _PUT_BACK:
                put_back.append(cell)
        for cell in put_back:
            self._put_back(cell)
        return self._take_tested(kept + put_back)

    def dig_to_floor(self, chance: "Chance") -> None:
        """Take out all that the floor allows, with no proof. It is for cages to make up for."""
        if self._floor:
            self._take_untested(chance.order(self._layout.cell_count), self._floor)
        else:
            self.givens, self._left = self._layout.new_grid(self._blank), 0

    def _take_untested(self, order: bytearray, floor: int) -> None:
        for cell in order:
            if self._left == floor:
                return
            self._take(cell)
            if self._left < floor:
                self._put_back(cell)
                return

    def _take_tested(self, order: "Sequence[int]") -> "Generator[int | None, None, None]":
        layout, givens, solution, method = self._layout, self.givens, self._solution, self._method
        tested = bytearray(layout.cell_count)
        work = 0
        for done, cell in enumerate(order):
            if tested[cell] or givens[cell] == self._blank:
                continue
            orbit = self._take(cell)
            for member in orbit:
                tested[member] = True
            can_go = False
            if self._left >= self._floor:
                grid = deduced(givens, layout, method)
                can_go = grid == solution
                if not can_go and method >= PROBES:
                    can_go = yield from force(grid, orbit, solution, layout, method)
            if not can_go:
                self._put_back(cell)
            work += layout.cell_count
            if work >= _CELLS_IN_A_STEP:
                work = 0
                yield FILLED + (100 - FILLED) * done // len(order)

    def _take(self, cell: int) -> "list[int]":
        """Take out the givens of this cell's orbit, and return their cells."""
        orbit = []
        while self.givens[cell] != self._blank:
            self.givens[cell] = self._blank
            orbit.append(cell)
            cell = self._images[cell]
        self._left -= len(orbit)
        return orbit

    def _put_back(self, cell: int) -> None:
        while self.givens[cell] == self._blank:
            self.givens[cell] = self._solution[cell]
            self._left += 1
            cell = self._images[cell]
