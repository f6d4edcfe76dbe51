"""A killer's cages: a dotted outline inside their cells, and the sum in the first one's corner."""

from ..grid import const
from .digits import SMALL_HEIGHT, SMALL_WIDTH, Digits
from .old import blank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from ..rules import Rules
    from .geometry import Geometry
    from .old import Surface

    Outline = list[tuple[FrameBuffer, int, int]]  # Dotted lines, and where they start in a cell

# The sides on which a cell's cage ends
_LEFT = const(1)
_RIGHT = const(2)
_TOP = const(4)
_BOTTOM = const(8)

_SUM_AT = const(2)  # Pixels from the cell's corner, just clear of a box's wall


class Cages:
    def __init__(self, surface: "Surface", geometry: "Geometry", rules: "Rules") -> None:
        self._surface, self._geometry = surface, geometry
        self._digits = Digits(9, SMALL_HEIGHT).shapes
        self._sums = {cage.cells[0]: cage.total for cage in rules.cages}
        self._sides = _sides(rules)
        self._outlines = {sides: _outline(sides, geometry.pitch) for sides in set(self._sides)}

    def paint(self, cells: "set[int]", grounds: "dict[int, int]", inverted: "set[int]") -> None:
        surface, colours = self._surface, self._surface.colours
        for cell in cells:
            left, top = self._geometry.lefts[cell], self._geometry.tops[cell]
            ink = colours.paper if cell in inverted else colours.cage
            for dots, x, y in self._outlines[self._sides[cell]]:
                surface.stamp(dots, left + x, top + y, ink)
            if cell in self._sums:
                total, ground = self._sums[cell], grounds.get(cell, colours.paper)
                x, y = left + _SUM_AT, top + _SUM_AT
                for digit in divmod(total, 10) if total > 9 else (total,):
                    surface.display.fill_rect(x, y, SMALL_WIDTH + 1, SMALL_HEIGHT + 1, ground)
                    surface.stamp(self._digits[digit], x, y, ink)
                    x += SMALL_WIDTH + 1


def _sides(rules: "Rules") -> bytearray:
    size = rules.size
    sides = bytearray(size * size)
    for cage in rules.cages:
        mates = set(cage.cells)
        for cell in mates:
            if cell % size == 0 or cell - 1 not in mates:
                sides[cell] |= _LEFT
            if cell % size == size - 1 or cell + 1 not in mates:
                sides[cell] |= _RIGHT
            if cell - size not in mates:
                sides[cell] |= _TOP
            if cell + size not in mates:
                sides[cell] |= _BOTTOM
    return sides


def _outline(sides: int, pitch: int) -> "Outline":
    """Where the cage goes on, a line runs to the cell's edge, to meet the neighbour's."""
    left = 3 if sides & _LEFT else 1
    top = 3 if sides & _TOP else 1
    right = pitch - 2 if sides & _RIGHT else pitch - 1
    bottom = pitch - 2 if sides & _BOTTOM else pitch - 1
    across, down = blank(right - left + 1, 1), blank(1, bottom - top + 1)
    for at in range(0, pitch, 2):
        across.pixel(at, 0, 1)
        down.pixel(0, at, 1)
    lines = (
        (_LEFT, down, left, top),
        (_RIGHT, down, right, top),
        (_TOP, across, left, top),
        (_BOTTOM, across, left, bottom),
    )
    return [(dots, x, y) for side, dots, x, y in lines if sides & side]
