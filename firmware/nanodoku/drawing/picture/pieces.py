"""What cells are painted from, at one size. In two colours, pieces tell what a hue would."""

from ...grid import ABOVE, BELOW, LEFT, RIGHT, const
from ..surface import blank, block, frame, stamp
from .digits import SMALL_HEIGHT, SMALL_WIDTH, Digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from ..surface import Piece
    from . import Geometry

# A cell's `edges` are three sets of four bits. Its walls are the lowest, and the others start here:
OUTLINE = const(4)  # The sides on which shading begins or ends
JOINTS = const(8)  # The corners where walls meet: top left, top right, bottom left, bottom right

# In a cell this tight, what stands there moves a pixel left, up or both, unless a line is there.
TIGHT_PITCH = const(7)
SHIFTS = (0, 0), (1, 0), (0, 1), (1, 1)

_SIDES = ABOVE, BELOW, LEFT, RIGHT
_ROOMY_PITCH = const(9)  # From here on, something fits between a digit and its neighbour.
_ARM = const(2)  # Of the brackets round a lit cell
_SUM_AT = const(2)  # Pixels from the cell's corner, just clear of a wall
_CAGE_TAKES = 4, _SUM_AT + SMALL_HEIGHT, 2, 2  # From the left, top, right and bottom of a cell


class Pieces:
    """For each of `SHIFTS`, `shifted_marks` has every mark by its digit's bit.

    A mark can be painted alone with so many pixels of `mark_margin`: 1 if its patch touches
    nothing, 0 if only the mark itself does not, and -1 if not at all.
    """

    def __init__(self, geometry: "Geometry", is_mono: bool, terse: bool) -> None:
        self._geometry = geometry
        size, across, down = geometry.size, geometry.across, geometry.down
        self._corners = [(x, y) for y in (0, down) for x in (0, across)]
        self.known_edges: dict[int, list[Piece]] = {}
        self._cages: dict[int, list[Piece]] = {}
        self._outline: list[Piece] = []
        is_roomy = geometry.pitch >= _ROOMY_PITCH
        self.lines = [block(0, 0, across, 1), block(0, 0, 1, down)] if is_roomy else []

        self.given = Digits(size, geometry.digit_height, bold=True)
        self.entry = Digits(size, geometry.digit_height)
        self._small = Digits(9, SMALL_HEIGHT).shapes if geometry.is_killer else []
        self.signs: list[FrameBuffer] = []  # In place of marks: for none, some, a highlighted one
        self.mark_margin = -1
        if terse and geometry.pitch < _ROOMY_PITCH + (size > 9):  # Those have more marks.
            self.signs = [_sign(1, 1), _sign(3, 1), _sign(3, 3)]
        else:
            self._make_marks(is_mono)
        if is_mono:
            self._make_mono(is_roomy)

    def edges(self, edges: int) -> "list[Piece]":
        if edges not in self.known_edges:
            geometry = self._geometry
            across, down, wall = geometry.across, geometry.down, geometry.wall
            walls = _sides(across, down, wall, beyond=wall)
            joints = [block(x, y, wall, wall) for x, y in self._corners]
            self.known_edges[edges] = (
                _chosen(walls, edges)
                + _chosen(self._outline, edges >> OUTLINE)
                + [joint for corner, joint in enumerate(joints) if edges >> JOINTS + corner & 1]
            )
        return self.known_edges[edges]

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

    def _make_marks(self, is_mono: bool) -> None:
        geometry = self._geometry
        if geometry.legible_marks:
            font = Digits(geometry.size, max(SMALL_HEIGHT, geometry.mark_gap * 2 // 3))
            shapes, width, height = font.shapes, font.width, font.height
        else:
            width = height = geometry.mark_gap // 2
            shapes = [blank(width, height)] * (geometry.size + 1)
            shapes[0].fill(1)
        self.mark_width, self.mark_height = width, height
        left, top = geometry.middle_x - width // 2, geometry.middle_y - height // 2
        places = [(left + x, top + y) for x, y in geometry.mark_places]
        self.shifted_marks = [
            {1 << at: stamp(shapes[at], x - dx, y - dy) for at, (x, y) in enumerate(places, 1)}
            for dx, dy in SHIFTS[: 1 if geometry.pitch > TIGHT_PITCH else None]
        ]

        # The least room beside a mark, to each line or sum, and half that to the next mark
        (first_x, first_y), (last_x, _), (_, last_y) = places[0], max(places), places[-1]
        taken = _CAGE_TAKES if geometry.is_killer else (geometry.wall, geometry.wall, 0, 0)
        room = min(
            first_x - taken[0],
            first_y - taken[1],
            geometry.across - taken[2] - last_x - width,
            geometry.down - taken[3] - last_y - height,
            (geometry.mark_gap - max(width, height)) // 2,
        )
        if geometry.pitch > TIGHT_PITCH:
            self.mark_margin = min(1, room)
        if is_mono:
            self.crossing_out = blank(width + 2, height + 2)
            self.crossing_out.line(0, height + 1, width + 1, 0, 1)
            if not geometry.legible_marks:
                self.crossing_out.line(0, 0, width + 1, height + 1, 1)

    def _make_mono(self, is_roomy: bool) -> None:
        geometry = self._geometry
        across, down = geometry.across, geometry.down
        level, upright = _dots(across - 1, 1), _dots(1, down - 1)
        dotted = [stamp(level, 1, 0), stamp(level, 1, down)]
        dotted += [stamp(upright, 0, 1), stamp(upright, across, 1)]
        if geometry.lined:
            if not geometry.is_killer:  # Whose dots are its cages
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
            self.lines = [block(x, y, 1, 1) for x, y in self._corners] if is_roomy else []
            self._outline = self.dotted = dotted
            brackets = blank(across + 1, down + 1)
            brackets.rect(0, 0, across + 1, down + 1, 1)
            brackets.fill_rect(_ARM, 0, across + 1 - 2 * _ARM, down + 1, 0)
            self.lit, self.wrong = [stamp(brackets, 0, 0)], frame(0, 0, across + 1, down + 1)


def _sides(across: int, down: int, thickness: int, beyond: int) -> "list[Piece]":
    """Solid lines round a cell, which run so far `beyond` its far corners."""
    level = [block(0, y, across + beyond, thickness) for y in (0, down)]
    return level + [block(x, 0, thickness, down + beyond) for x in (0, across)]


def _chosen(pieces: "list[Piece]", sides: int) -> "list[Piece]":
    return [piece for side, piece in zip(_SIDES, pieces) if sides & side]


def _sign(width: int, height: int) -> "FrameBuffer":
    """A block in the middle of three pixels by three."""
    shape = blank(3, 3)
    shape.fill_rect((3 - width) // 2, (3 - height) // 2, width, height, 1)
    return shape


def _dots(width: int, height: int) -> "FrameBuffer":
    """A dotted line. One of the two is 1."""
    shape = blank(width, height)
    for at in range(0, max(width, height), 2):
        shape.pixel(at % width, at % height, 1)
    return shape
