"""Filling a grid of another size or variant at random, and digging a puzzle out of it.

An orbit is a cell with those that the symmetry takes it to. Its givens stay or go together.
"""

from ...grid import const
from ...searching import Search, kernel, settle
from ..symmetry import images
from .proofs import EASY, PROBES, UNWRITTEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from ...jobs import Work
    from ...kernels.layout import Layout
    from ..chance import Chance
    from .proofs import Prover

    Grid = array[int]
    Orbit = tuple[int, ...]

FILLED = 20  # The percentage that stands for a filled grid

# Work pauses when it has gone through grids of so many cells. A guess may take several rounds.
_GUESSED_IN_A_STEP = const(400)
_TESTED_IN_A_STEP = const(800)
_PUT_BACK = const(3)


def fill(layout: "Layout", chance: "Chance") -> "Work[Grid | None]":
    """A solution at random, or None if as many guesses as there are cells find none."""
    cell_count = layout.cell_count
    grid = layout.new_grid(layout.every_digit)
    for cell, number in enumerate(chance.order(layout.size)):  # One first row is as good as any.
        grid[cell] = 2 << number
    if settle(grid, bytearray(layout.all_dirty), layout):
        return None
    tree = Search(grid, layout)
    same_weights = layout.new_grid(1)
    for guesses in range(cell_count):
        if guesses % (_GUESSED_IN_A_STEP // cell_count) == 0:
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


def list_orbits(size: int, symmetry: str) -> "list[Orbit]":
    image_of = images(size, symmetry)
    orbits = []
    for first in range(size * size):
        cells = [first]
        while image_of[cells[-1]] > first:
            cells.append(image_of[cells[-1]])
        if image_of[cells[-1]] == first:  # Or else it is in the orbit of an earlier cell.
            orbits.append(tuple(cells))
    return orbits


class Digger:
    """Its `givens` start as the solution. `method` is to prove them, and `floor` are to stay."""

    def __init__(self, prover: "Prover", method: int, orbits: "list[Orbit]", floor: int) -> None:
        self._prover, self._method, self._orbits = prover, method, orbits
        self._solution = prover.solution
        self._blank = prover.layout.every_digit | (UNWRITTEN if method == EASY else 0)
        self._spare = len(self._solution) - floor  # How many more givens may go
        self.givens = self._solution[:]
        self.never_empty: list[bytes] = []  # Units that are to keep a given

    def dig(self, chance: "Chance") -> "Work[None]":
        """Take out each orbit, in a random order, unless the proof needs it. Yields percentages."""
        orbits = self._shuffled(chance)
        # The first orbits nearly always go. If they can go together, each could go in its turn.
        spare = self._spare
        taken = self._take_untested(orbits, min(spare, len(self.givens) * 4 // 9))
        if not self._prover.proves(self.givens, self._method) or self._has_emptied_a_unit():
            self.givens, self._spare, taken = self._solution[:], spare, 0
        return self._take_tested(orbits[taken:])

    def dig_again(self, chance: "Chance") -> "Work[None]":
        """Put back a few orbits, so that others can go. It is quicker than to start afresh."""
        kept = []
        gone = []
        for orbit in self._shuffled(chance):
            if self.givens[orbit[0]] == self._blank:
                gone.append(orbit)
            else:
                kept.append(orbit)
        for orbit in gone[:_PUT_BACK]:
            self._spare += len(orbit)
            for cell in orbit:
                self.givens[cell] = self._solution[cell]
        return self._take_tested(kept + gone[:_PUT_BACK])

    def dig_to_floor(self, chance: "Chance") -> None:
        """Take out all that the floor allows, with no proof. It is for cages to make up for."""
        self._take_untested(self._shuffled(chance), self._spare)

    def _has_emptied_a_unit(self) -> bool:
        for unit in self.never_empty:
            if all([self.givens[cell] == self._blank for cell in unit]):
                return True
        return False

    def _shuffled(self, chance: "Chance") -> "list[Orbit]":
        orbits = self._orbits
        return [orbits[index] for index in chance.order(len(orbits))]

    def _take_untested(self, orbits: "list[Orbit]", most_cells: int) -> int:
        """Take out the first orbits, and return how many."""
        givens, empty = self.givens, self._blank
        for taken, orbit in enumerate(orbits):
            most_cells -= len(orbit)
            if most_cells < 0:
                return taken
            self._spare -= len(orbit)
            for cell in orbit:
                givens[cell] = empty
        return len(orbits)

    def _take_tested(self, orbits: "list[Orbit]") -> "Work[None]":
        prover, givens, solution, method = self._prover, self.givens, self._solution, self._method
        empty = self._blank
        tests_in_a_step = _TESTED_IN_A_STEP // len(givens)
        for done, orbit in enumerate(orbits):
            if done % tests_in_a_step == 0:
                yield FILLED + (100 - FILLED) * done // len(orbits)
            if len(orbit) > self._spare:
                continue
            for cell in orbit:
                givens[cell] = empty
            can_go = prover.proves(givens, method)
            if not can_go and method >= PROBES:
                can_go = yield from prover.force(orbit, method)
            if can_go and not self._has_emptied_a_unit():
                self._spare -= len(orbit)
            else:
                for cell in orbit:
                    givens[cell] = solution[cell]
