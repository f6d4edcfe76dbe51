"""A killer's cages, grown over a filled grid."""

from ..grid import const
from .shapes import neighbours, pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .chance import Chance
    from .shapes import Shape

_UNSURE_FOR_A_REDRAW = const(12)
_LONGEST_TO_JOIN = const(4)  # A cell that is left alone joins no cage longer than this.


class Cages:
    """Cages over a solution's digits. Each aims at a number of cells drawn from `lengths`."""

    def __init__(
        self, size: int, digits: "Sequence[int]", lengths: "Sequence[int]", chance: "Chance"
    ) -> None:
        self._digits = digits
        self._chance = chance
        self._beside = neighbours(size)
        self._shapes: list[Shape] = []
        self._shape_of: list[Shape] = [[]] * (size * size)  # Empty while the cell is in no cage
        self._cover(range(size * size), lengths)

    def with_sums(self) -> "list[tuple[bytes, int]]":
        """Each cage's cells, in no order, and its sum."""
        cages = []
        for shape in self._shapes:
            total = 0
            for cell in shape:
                total += self._digits[cell]
            cages.append((bytes(shape), total))
        return cages

    def redraw(self, unsure: "list[int]") -> None:
        """Make the puzzle easier around some of the cells that its cages leave unsure.

        Such a cell leaves its cage for a new one with a neighbour, if possible a sure one.
        """
        for _ in range(1 + len(unsure) // _UNSURE_FOR_A_REDRAW):
            cell = pick(unsure, self._chance)
            outside = [near for near in self._beside[cell] if near not in self._shape_of[cell]]
            sure = [near for near in outside if near not in unsure]
            if outside:
                self._pair(cell, pick(sure or outside, self._chance))

    def _pair(self, cell: int, neighbour: int) -> None:
        freed = self._remove(self._shape_of[cell]) + self._remove(self._shape_of[neighbour])
        shape = self._shape_of[cell] = self._shape_of[neighbour] = [cell, neighbour]
        self._shapes.append(shape)
        self._cover(freed, (2,))

    def _remove(self, shape: "Shape") -> "Shape":
        self._shapes.remove(shape)
        for cell in shape:
            self._shape_of[cell] = []
        return shape

    def _cover(self, cells: "Sequence[int]", lengths: "Sequence[int]") -> None:
        for cell in cells:
            if not self._shape_of[cell]:
                self._grow(cell, pick(lengths, self._chance))
        for cell in cells:
            if len(self._shape_of[cell]) == 1:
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
            cell = pick(border, self._chance)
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
            self._remove(self._shape_of[cell])
            best.append(cell)
            self._shape_of[cell] = best
