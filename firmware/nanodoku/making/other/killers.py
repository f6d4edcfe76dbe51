"""A killer's cages: grown over a filled grid, and redrawn until the puzzle has its level."""

from ...grid import const
from ...rules import Cage, Rules
from ...searching import Layout, spell
from .proofs import PROBES, Prover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence
    from typing import Any

    from ...jobs import Work
    from ..chance import Chance

    Grid = array[int]

# For each level, the numbers of cells that its cages aim at. One is drawn for each cage.
_LENGTHS = {
    "beginner": (2, 2, 3),
    "easy": (2, 2, 3),
    "medium": (2, 2, 2, 2, 2, 2, 2, 3, 3, 4),
    "hard": (2, 3, 3, 4, 4, 5),
    "diabolical": (2, 3, 3, 4, 4, 5),
    None: (2, 2, 3, 3, 4),
}
_SHORT = (2,)
_LONG = (4, 5)
_LONGEST_TO_JOIN = const(4)  # A cell that is left alone joins no cage longer than this.
_UNSURE_FOR_A_REDRAW = const(16)
_MOST_ROUNDS = const(40)


class _Cage:
    """Its `cells` are in the order in which it grew. `held` is the mask of their digits."""

    def __init__(self) -> None:
        self.cells = bytearray()
        self.total = self.held = 0


class Cages:
    """Cages that cover a solution's digits. `beside` has each cell's neighbours."""

    def __init__(
        self,
        units: Layout,
        solution: "Grid",
        level: "str | None",
        beside: "list[bytes]",
        chance: "Chance",
    ) -> None:
        self._units = units.rules
        self._layout = Layout(units.rules)
        self._solution, self._level, self._beside, self._chance = solution, level, beside, chance
        self._digits = [int(symbol) for symbol in spell(solution, units)]
        self._cages: list[_Cage] = []
        self._cage_of: list[Any] = [None] * units.cell_count

    def grow(self) -> None:
        self._cover(range(len(self._digits)), _LENGTHS[self._level])

    def finished(self) -> Layout:
        """The layout of the killer, with its rules."""
        variant = self._units.variant + "+killer" if self._units.variant else "killer"
        self._layout.rules = self._new_rules(variant, self._listed())
        self._layout.set_cages(self._cages)
        return self._layout

    def _new_rules(self, variant: str, cages: "list[Cage]") -> Rules:
        size = self._units.size
        return Rules(size, variant, self._units.units[2 * size : 3 * size], cages)

    def _listed(self) -> "list[Cage]":
        return [Cage(bytes(sorted(cage.cells)), cage.total) for cage in self._cages]

    def fit(self, givens: "Grid", method: int) -> "Work[bool]":
        """Redraw them until these givens make a puzzle of the level. False if none comes soon."""
        prover, level = Prover(self._layout, self._solution), self._level
        for rounds in range(_MOST_ROUNDS):
            yield 30 + 65 * rounds // (rounds + 4)  # Nobody knows how many it will take.
            self._layout.set_cages(self._cages)
            if prover.proves(givens, method):
                if not level or not (method == PROBES or prover.is_too_easy(givens, method)):
                    return True
                self._make_harder()
            elif method != PROBES or not (yield from prover.probe()):
                yield None
                self._make_easier(self._unsure(prover.grid))
            else:
                yield None
                self._tell_the_rules()
                least = "hard" if level == "diabolical" else "medium"
                found = yield from prover.ladder_level(givens, least)
                if found == level:
                    return True
                if found == least:
                    self._make_harder()
                else:
                    prover.proves(givens, method)
                    self._make_easier([self._chance.pick(self._unsure(prover.grid))])
        return False

    def _tell_the_rules(self) -> None:
        """The ladder reads the cages there. Puzzles share their rules, so these are a copy."""
        if self._layout.rules is self._units:
            self._layout.rules = self._new_rules(self._units.variant, [])
        self._layout.rules.cages = self._listed()

    def _unsure(self, grid: "Grid") -> "list[int]":
        solution = self._solution
        return [cell for cell in range(len(grid)) if grid[cell] != solution[cell]]

    def _make_easier(self, unsure: "list[int]") -> None:
        """Give some of these cells a new cage of two, with a neighbour that is sure if any is."""
        cage_of, pick = self._cage_of, self._chance.pick
        for _ in range(1 + len(unsure) // _UNSURE_FOR_A_REDRAW):
            cell = pick(unsure)
            for other in pick(unsure), pick(unsure):
                if len(cage_of[other].cells) > len(cage_of[cell].cells):  # Long cages say least.
                    cell = other
            outside = [near for near in self._beside[cell] if cage_of[near] is not cage_of[cell]]
            if outside:
                partner = pick([near for near in outside if near not in unsure] or outside)
                freed = self._remove(cell) + self._remove(partner)
                self._add(partner, self._add(cell))
                self._cover(freed, _SHORT)

    def _make_harder(self) -> None:
        """Grow long cages where a cell's cage and those beside it were."""
        cell = self._chance.below(len(self._digits))
        freed = self._remove(cell)
        for near in self._beside[cell]:
            if self._cage_of[near]:
                freed += self._remove(near)
        self._cover(freed, _LONG)

    def _add(self, cell: int, cage: "_Cage | None" = None) -> _Cage:
        """Put a cell in this cage, or else in a new one."""
        if cage is None:
            cage = _Cage()
            self._cages.append(cage)
        cage.cells.append(cell)
        cage.total += self._digits[cell]
        cage.held |= self._solution[cell]
        self._cage_of[cell] = cage
        return cage

    def _remove(self, cell: int) -> bytearray:
        """Take away this cell's cage, and return its cells."""
        cage_of = self._cage_of
        cage: _Cage = cage_of[cell]
        self._cages.remove(cage)
        for member in cage.cells:
            cage_of[member] = None
        return cage.cells

    def _cover(self, cells: "Sequence[int]", lengths: "Sequence[int]") -> None:
        cage_of = self._cage_of
        for cell in cells:
            if not cage_of[cell]:
                self._grow(cell, self._chance.pick(lengths))
        for cell in cells:
            if len(cage_of[cell].cells) == 1:
                self._join_a_neighbour(cell)

    def _grow(self, cell: int, length: int) -> None:
        solution, cage_of = self._solution, self._cage_of
        cage = self._add(cell)
        border: list[int] = []
        for _ in range(length - 1):
            border += self._beside[cell]
            held = cage.held
            border = [near for near in border if not (cage_of[near] or solution[near] & held)]
            if not border:
                return
            cell = self._chance.pick(border)
            self._add(cell, cage)

    def _join_a_neighbour(self, cell: int) -> None:
        """A cage of one cell gives its digit away, so add it to the shortest that can take it."""
        best = None
        longest = _LONGEST_TO_JOIN
        for near in self._beside[cell]:
            cage = self._cage_of[near]
            if len(cage.cells) <= longest and not cage.held & self._solution[cell]:
                best, longest = cage, len(cage.cells) - 1
        if best:
            self._remove(cell)
            self._add(cell, best)
