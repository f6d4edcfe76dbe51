"""What a hue would tell, told in two colours: by dots, frames and stipple."""

from ...grid import ABOVE, LEFT, const
from ..surface import blank, block, frame, stamp
from .painter import BRIGHT, FILLED, WRONG
from .pieces import Pieces, chosen, solid_sides

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..surface import Layer, Piece
    from . import Geometry
    from .board import Board

_ARM = const(2)  # Of the brackets round a lit cell
_CELL_BITS = const(8)


class MonoPieces(Pieces):
    def __init__(self, geometry: "Geometry", terse: bool) -> None:
        super().__init__(geometry, terse)
        across, down = geometry.across, geometry.down
        level, upright = self.dots(across - 1, 1), self.dots(1, down - 1)
        self._dotted = [stamp(level, 1, 0), stamp(level, 1, down)]
        self._dotted += [stamp(upright, 0, 1), stamp(upright, across, 1)]
        if geometry.lined:
            self._make_lined()
        else:
            self.lines = self.joints if self.lines else []  # A dot at each corner
            self.outline = self._dotted
            brackets = blank(across + 1, down + 1)
            brackets.rect(0, 0, across + 1, down + 1, 1)
            brackets.fill_rect(_ARM, 0, across + 1 - 2 * _ARM, down + 1, 0)
            self._lit, self._wrong = [stamp(brackets, 0, 0)], frame(0, 0, across + 1, down + 1)

    def add_stipple(self, board: "Board", layers: "list[Layer]", cell: int) -> None:
        """In a shaded cell, unless it would hide something. It keeps clear of a digit."""
        inks, state = board.surface.colours.inks, board.states[cell]
        if self.geometry.lined and not (state & (FILLED | BRIGHT) or board.marks[cell]):
            layers.append((inks.ink, self._stipple))
            if board.digits[cell]:
                layers.append((inks.paper, self._halo))

    def add_frames(self, board: "Board", layers: "list[Layer]", state: int) -> None:
        inks = board.surface.colours.inks
        ink = inks.paper if state & FILLED else inks.ink
        if state & FILLED and board.overlaps:  # A whole frame in paper would only shrink the cell.
            layers.append((ink, self._dotted))
            return
        if state & BRIGHT:
            layers.append((ink, self._lit))
        if state & WRONG:
            layers.append((ink, self._wrong))

    def crossing_out(self, left: int, top: int) -> "Piece":
        """For a mark whose patch would start there."""
        width, height = self.mark_width + 2, self.mark_height + 2
        shape = blank(width, height)
        shape.line(0, height - 1, width - 1, 0, 1)
        if not self.geometry.legible_marks:
            shape.line(0, 0, width - 1, height - 1, 1)
        return stamp(shape, left, top)

    def in_order(self, board: "Board", stale: "set[int]", framed: "set[int]") -> "list[int]":
        """A frame lies over its neighbours, so it is painted after them, in a fixed order."""
        size, states = board.size, board.states
        order = list(stale - framed)
        around = 0, -1, 1, -size, size, -size - 1, -size + 1, size - 1, size + 1
        for rank in sorted([states[cell] << _CELL_BITS | cell for cell in framed]):
            cell = rank % (1 << _CELL_BITS)
            for step in around:
                if cell + step in stale:
                    stale.add(cell)
                    order.append(cell)
                    break
        return order

    def _make_lined(self) -> None:
        geometry = self.geometry
        across, down = geometry.across, geometry.down
        if not geometry.is_killer:  # Whose dots are its cages
            self.lines = chosen(self._dotted, ABOVE | LEFT)
        self.outline = solid_sides(across, down, 1, beyond=0)
        inset = 2 if geometry.pitch > 15 else 1
        self._lit = frame(inset, inset, across + 1 - 2 * inset, down + 1 - 2 * inset)
        slash, stipple = blank(across, down), blank(across, down)
        slash.line(1, down - 1, across - 1, 1, 1)
        for y in range(2, down, 2):
            for x in range(2 + y % 4, across, 4):
                stipple.pixel(x, y, 1)
        self._wrong, self._stipple = [stamp(slash, 0, 0)], [stamp(stipple, 0, 0)]
        left = geometry.middle_x - self.given.half_width - 1
        self._halo = [block(left, 1, self.given.width + 2, down - 1)]
