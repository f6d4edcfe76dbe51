"""What cells are painted from, at one size. In two colours, pieces tell what a hue would."""

from ...grid import ABOVE, BELOW, LEFT, RIGHT, const
from ..surface import blank, block, frame, stamp
from .digits import SMALL_HEIGHT, SMALL_WIDTH, Digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from ..surface import Piece
    from .geometry import Geometry

# A cell's `edges` are three sets of four bits. Its walls are the lowest, and the others start here:
OUTLINE = const(4)  # The sides on which shading begins or ends
JOINTS = const(8)  # The corners where walls meet: top left, top right, bottom left, bottom right

_SIDES = ABOVE, BELOW, LEFT, RIGHT
_ROOMY_PITCH = const(9)  # From here on, something fits between a digit and its neighbour.
_ARM = const(2)  # Of the brackets round a lit cell
_SUM_AT = const(2)  # Pixels from the cell's corner, just clear of a wall


class Pieces:
    def __init__(self, geometry: "Geometry", is_mono: bool, is_killer: bool) -> None:
        self._geometry = geometry
        size, across, down = geometry.size, geometry.across, geometry.down
        self._corners = [(x, y) for y in (0, down) for x in (0, across)]
        self._edges: dict[int, list[Piece]] = {}
        self._cages: dict[int, list[Piece]] = {}
        self.is_roomy = geometry.pitch >= _ROOMY_PITCH

        self.given = Digits(size, geometry.digit_height, bold=True)
        self.entry = Digits(size, geometry.digit_height)
        self._small = Digits(9, SMALL_HEIGHT).shapes if is_killer else []
        if geometry.legible_marks:
            font = Digits(size, max(SMALL_HEIGHT, geometry.mark_gap * 2 // 3))
            shapes, self.mark_width, self.mark_height = font.shapes, font.width, font.height
        else:
            self.mark_width = self.mark_height = geometry.mark_gap // 2
            shapes = [blank(self.mark_width, self.mark_height)] * (size + 1)
            shapes[0].fill(1)
        self.marks = {  # By a digit's bit: its shape, and where that starts from a cell's middle
            1 << digit: (shapes[digit], x - self.mark_width // 2, y - self.mark_height // 2)
            for digit, (x, y) in enumerate(geometry.mark_places, 1)
        }

        self.lines = [block(0, 0, across, 1), block(0, 0, 1, down)] if self.is_roomy else []
        self._outline: list[Piece] = []
        if is_mono:
            self._make_mono(is_killer)

    def edges(self, edges: int) -> "list[Piece]":
        if edges not in self._edges:
            geometry = self._geometry
            across, down, wall = geometry.across, geometry.down, geometry.wall
            walls = _sides(across, down, wall, beyond=wall)
            joints = [block(x, y, wall, wall) for x, y in self._corners]
            self._edges[edges] = (
                _chosen(walls, edges)
                + _chosen(self._outline, edges >> OUTLINE)
                + [joint for corner, joint in enumerate(joints) if edges >> JOINTS + corner & 1]
            )
        return self._edges[edges]

    def cage(self, walls: int) -> "list[Piece]":
        """Dots inside the cell. Where the cage goes on, they run on to meet the neighbour's."""
        if walls not in self._cages:
            left, top = [3 if walls & side else 1 for side in (LEFT, ABOVE)]
            right = self._geometry.across - (2 if walls & RIGHT else 1)
            bottom = self._geometry.down - (2 if walls & BELOW else 1)
            level, upright = _dots(right - left + 1, 1), _dots(1, bottom - top + 1)
            sides = [stamp(level, left, top), stamp(level, left, bottom)]
            sides += [stamp(upright, left, top), stamp(upright, right, top)]
            self._cages[walls] = _chosen(sides, walls)
        return self._cages[walls]

    def total(self, total: int) -> "tuple[list[Piece], list[Piece]]":
        """A gap in a cage's outline, and its sum to go there."""
        digits, step = str(total), SMALL_WIDTH + 1
        figures = [
            stamp(self._small[int(digit)], _SUM_AT + step * place, _SUM_AT)
            for place, digit in enumerate(digits)
        ]
        return [block(_SUM_AT, _SUM_AT, step * len(digits), SMALL_HEIGHT + 1)], figures

    def _make_mono(self, is_killer: bool) -> None:
        geometry = self._geometry
        across, down = geometry.across, geometry.down
        level, upright = _dots(across - 1, 1), _dots(1, down - 1)
        dotted = [stamp(level, 1, 0), stamp(level, 1, down)]
        dotted += [stamp(upright, 0, 1), stamp(upright, across, 1)]
        if geometry.lined:
            if not is_killer:  # Whose dots are its cages
                self.lines = _chosen(dotted, ABOVE | LEFT)
            self._outline = _sides(across, down, 1, beyond=0)
            inset = 2 if geometry.pitch > 15 else 1
            self.lit = frame(inset, inset, across + 1 - 2 * inset, down + 1 - 2 * inset)
            slash, stipple = blank(across, down), blank(across, down)
            slash.line(1, down - 1, across - 1, 1, 1)
            for y in range(2, down, 2):
                for x in range(2 + y % 4, across, 4):
                    stipple.pixel(x, y, 1)
            self.wrong, self.stipple = [stamp(slash, 0, 0)], [stamp(stipple, 0, 0)]
            left = geometry.middle_x - self.given.half_width - 1
            self.halo = [block(left, 1, self.given.width + 2, down - 1)]  # Stipple blurs a digit.
        else:
            self.lines = [block(x, y, 1, 1) for x, y in self._corners] if self.is_roomy else []
            self._outline = self.dotted = dotted
            brackets = blank(across + 1, down + 1)
            brackets.rect(0, 0, across + 1, down + 1, 1)
            brackets.fill_rect(_ARM, 0, across + 1 - 2 * _ARM, down + 1, 0)
            self.lit, self.wrong = [stamp(brackets, 0, 0)], frame(0, 0, across + 1, down + 1)

        width, height = self.mark_width + 2, self.mark_height + 2
        self.crossing_out = blank(width, height)
        self.crossing_out.line(0, height - 1, width - 1, 0, 1)
        if not geometry.legible_marks:
            self.crossing_out.line(0, 0, width - 1, height - 1, 1)


def _sides(across: int, down: int, thickness: int, beyond: int) -> "list[Piece]":
    """Solid lines round a cell, which run so far `beyond` its far corners."""
    level = [block(0, y, across + beyond, thickness) for y in (0, down)]
    return level + [block(x, 0, thickness, down + beyond) for x in (0, across)]


def _chosen(pieces: "list[Piece]", sides: int) -> "list[Piece]":
    return [piece for side, piece in zip(_SIDES, pieces) if sides & side]


def _dots(width: int, height: int) -> "FrameBuffer":
    """A dotted line. One of the two is 1."""
    shape = blank(width, height)
    for at in range(0, max(width, height), 2):
        shape.pixel(at % width, at % height, 1)
    return shape
