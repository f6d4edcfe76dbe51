"""What cells are painted from, at one size. In two colours, pieces tell what a hue would."""

from ...grid import ABOVE, BELOW, LEFT, RIGHT, const
from ..surface import blank, block, frame, stamp
from .digits import SMALL_HEIGHT, SMALL_WIDTH, Digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from ..surface import Piece
    from .geometry import Geometry

# A cell's `edges` are its walls, and above those two sets of four bits, each a bit for a corner:
# top left, top right, bottom left, bottom right.
JOINTS = const(4)  # Walls meet there.
SHADED_CORNERS = const(8)  # A shaded cell touches it.

_ROOMY_PITCH = const(9)  # From here on, something fits between a digit and its neighbour.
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
        if is_mono:
            self._make_mono(is_killer)

    def edges(self, edges: int) -> "list[Piece]":
        """The walls, and in two colours a cross at each corner of a shaded cell."""
        if edges not in self._edges:
            geometry = self._geometry
            across, down, wall = geometry.across, geometry.down, geometry.wall
            arm = wall + 1 if geometry.lined else int(self.is_roomy)
            sides = (
                (ABOVE, block(0, 0, across + wall, wall)),
                (BELOW, block(0, down, across + wall, wall)),
                (LEFT, block(0, 0, wall, down + wall)),
                (RIGHT, block(across, 0, wall, down + wall)),
            )
            pieces = [piece for side, piece in sides if edges & side]
            for corner, (x, y) in enumerate(self._corners):
                if edges >> JOINTS + corner & 1:
                    pieces.append(block(x, y, wall, wall))
                if edges >> SHADED_CORNERS + corner & 1:
                    pieces += [block(x - arm, y, 2 * arm + 1, 1), block(x, y - arm, 1, 2 * arm + 1)]
            self._edges[edges] = pieces
        return self._edges[edges]

    def cage(self, walls: int) -> "list[Piece]":
        """Dots inside the cell. Where the cage goes on, they run on to meet the neighbour's."""
        if walls not in self._cages:
            left, top = [3 if walls & side else 1 for side in (LEFT, ABOVE)]
            right = self._geometry.across - (2 if walls & RIGHT else 1)
            bottom = self._geometry.down - (2 if walls & BELOW else 1)
            level, upright = _dots(right - left + 1, 1), _dots(1, bottom - top + 1)
            sides = (
                (ABOVE, stamp(level, left, top)),
                (BELOW, stamp(level, left, bottom)),
                (LEFT, stamp(upright, left, top)),
                (RIGHT, stamp(upright, right, top)),
            )
            self._cages[walls] = [piece for side, piece in sides if walls & side]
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
        dotted = [stamp(level, 1, 0), stamp(upright, 0, 1)]
        if geometry.lined:
            self.lines = self.lines if is_killer else dotted  # A killer's dots are its cages.
            inset = 2 if geometry.pitch > 15 else 1
            self.lit = frame(inset, inset, across + 1 - 2 * inset, down + 1 - 2 * inset)
            slash = blank(across, down)
            slash.line(1, down - 1, across - 1, 1, 1)
            self.wrong = [stamp(slash, 0, 0)]
        else:
            self.lines = [block(x, y, 1, 1) for x, y in self._corners] if self.is_roomy else []
            self.lit = dotted + [stamp(level, 1, down), stamp(upright, across, 1)]
            self.wrong = frame(0, 0, across + 1, down + 1)

        stipple = blank(across, down)
        for y in range(2, down if self.is_roomy else 0, 2):
            for x in range(2 + y % 4, across, 4):
                stipple.pixel(x, y, 1)
        self.stipple = [stamp(stipple, 0, 0)]
        halo = self.given.half_width + 1  # Stipple would blur a digit.
        self.halo = [block(geometry.middle_x - halo, 1, self.given.width + 2, down - 1)]

        width, height = self.mark_width + 2, self.mark_height + 2
        self.crossing_out = blank(width, height)
        self.crossing_out.line(0, height - 1, width - 1, 0, 1)
        if not geometry.legible_marks:
            self.crossing_out.line(0, 0, width - 1, height - 1, 1)


def _dots(width: int, height: int) -> "FrameBuffer":
    """A dotted line. One of the two is 1."""
    shape = blank(width, height)
    for at in range(0, max(width, height), 2):
        shape.pixel(at % width, at % height, 1)
    return shape
