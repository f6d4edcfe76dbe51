"""A killer's cages: grown over a filled grid, and redrawn until the puzzle has its level."""

from ...grid import const
from ...kernels.groups.layout import Layout
from ...rules import Cage, Rules
from ...searching import spell
from .proofs import CROSSINGS, PROBES, TOO_EASY, TOO_HARD, deduced, misses_level, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Generator, Sequence

    from ..chance import Chance

    Shape = list[int]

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
        self._rules = units.rules
        self._layout = Layout(units.rules)
        self._solution, self._level, self._beside, self._chance = solution, level, beside, chance
        self._digits = [int(symbol) for symbol in spell(solution, units)]
        self._shapes: list[Shape] = []
        self._shape_of: list[Shape] = [[]] * units.cell_count  # Empty while a cell is in no cage
        self._cover(range(units.cell_count), _LENGTHS[level])

    def finished(self) -> Layout:
        """The layout of the killer, with its rules."""
        rules, sums = self._rules, self.with_sums()
        variant = rules.variant + "+killer" if rules.variant else "killer"
        regions = rules.units[2 * rules.size : 3 * rules.size]
        cages = [Cage(bytes(sorted(cells)), total) for cells, total in sums]
        self._layout.rules = Rules(rules.size, variant, regions, cages)
        self._layout.set_cages(sums)
        return self._layout

    def fit(self, givens: "Grid", method: int) -> "Generator[int | None, None, bool]":
        """Redraw them until these givens make a puzzle of the level. False if none comes soon."""
        layout, solution, level = self._layout, self._solution, self._level
        for rounds in range(_MOST_ROUNDS):
            yield 30 + 65 * rounds // (rounds + 4)  # Nobody knows how many it will take.
            layout.set_cages(self.with_sums())
            yield None
            grid = deduced(givens, layout, method)
            if method == PROBES:
                yield from probe(grid, solution, layout)
            if grid != solution:
                self.make_easier(_unsure(grid, solution))
                continue
            yield None
            miss = yield from misses_level(givens, self.finished(), level, method)
            if miss == TOO_EASY:
                self.make_harder()
            elif miss == TOO_HARD:
                hard_cells = _unsure(deduced(givens, layout, CROSSINGS), solution)
                self.make_easier([self._chance.pick(hard_cells)])
            else:
                return True
        return False

    def with_sums(self) -> "list[tuple[bytes, int]]":
        """Each cage's cells, in no order, and its sum."""
        cages = []
        for shape in self._shapes:
            total = 0
            for cell in shape:
                total += self._digits[cell]
            cages.append((bytes(shape), total))
        return cages

    def make_easier(self, unsure: "list[int]") -> None:
        """Give some of these cells a new cage of two, with a neighbour that is sure if any is."""
        for _ in range(1 + len(unsure) // _UNSURE_FOR_A_REDRAW):
            some = [self._chance.pick(unsure) for _ in range(3)]
            cell = max(some, key=self._length)  # Long cages say the least.
            outside = self._outside(cell)
            if outside:
                sure = [near for near in outside if near not in unsure]
                partner = self._chance.pick(sure or outside)
                freed = self._remove(cell) + self._remove(partner)
                shape = self._shape_of[cell] = self._shape_of[partner] = [cell, partner]
                self._shapes.append(shape)
                self._cover(freed, _SHORT)

    def make_harder(self) -> None:
        """Grow long cages where a cell's cage and those beside it were."""
        cell = self._chance.below(len(self._digits))
        freed = self._remove(cell)
        for near in self._beside[cell]:
            if self._shape_of[near]:
                freed += self._remove(near)
        self._cover(freed, _LONG)

    def _length(self, cell: int) -> int:
        return len(self._shape_of[cell])

    def _outside(self, cell: int) -> "list[int]":
        """Its neighbours in other cages."""
        return [near for near in self._beside[cell] if near not in self._shape_of[cell]]

    def _remove(self, cell: int) -> "Shape":
        """Take away this cell's cage, and return it."""
        shape = self._shape_of[cell]
        self._shapes.remove(shape)
        for member in shape:
            self._shape_of[member] = []
        return shape

    def _cover(self, cells: "Sequence[int]", lengths: "Sequence[int]") -> None:
        for cell in cells:
            if not self._shape_of[cell]:
                self._grow(cell, self._chance.pick(lengths))
        for cell in cells:
            if self._length(cell) == 1:
                self._join_a_neighbour(cell)

    def _grow(self, cell: int, length: int) -> None:
        digits, shape_of = self._digits, self._shape_of
        shape = shape_of[cell] = [cell]
        self._shapes.append(shape)
        border: list[int] = []
        while len(shape) < length:
            border += self._beside[cell]
            held = [digits[member] for member in shape]
            border = [near for near in border if not shape_of[near] and digits[near] not in held]
            if not border:
                return
            cell = self._chance.pick(border)
            shape.append(cell)
            shape_of[cell] = shape

    def _join_a_neighbour(self, cell: int) -> None:
        """A cage of one cell gives its digit away, so add it to the shortest that can take it."""
        best: Shape = []
        for near in self._beside[cell]:
            shape = self._shape_of[near]
            if len(shape) <= _LONGEST_TO_JOIN and (not best or len(shape) < len(best)):
                if self._digits[cell] not in [self._digits[member] for member in shape]:
                    best = shape
        if best:
            self._remove(cell)
            best.append(cell)
            self._shape_of[cell] = best


def _unsure(grid: "Grid", solution: "Grid") -> "list[int]":
    return [cell for cell, mask in enumerate(grid) if mask != solution[cell]]
