"""What cells are painted from, at one size."""

from ...grid import ABOVE, BELOW, LEFT, RIGHT, const
from ..surface import blank, block, stamp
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

_ROOMY_PITCH = const(9)  # From here on, something fits between a digit and its neighbour.
_SUM_AT = const(2)  # Pixels from the cell's corner, just clear of a wall
_CAGE_TAKES = 4, _SUM_AT + SMALL_HEIGHT, 2, 2  # From the left, top, right and bottom of a cell


class Pieces:
    """For each of `SHIFTS`, `shifted_marks` has every mark by its digit's bit.

    A mark can be painted alone with so many pixels of `mark_margin`: 1 if its patch touches
    nothing, 0 if only the mark itself does not, and -1 if not at all.
    """

    def __init__(self, geometry: "Geometry", terse: bool) -> None:
        self.geometry = geometry
        size, across, down, wall = geometry.size, geometry.across, geometry.down, geometry.wall
        self._walls = solid_sides(across, down, wall, beyond=wall)
        self.joints = [block(x, y, wall, wall) for y in (0, down) for x in (0, across)]
        self.outline: list[Piece] = []  # Of shading, where there is no hue for it
        self.known_edges: dict[int, tuple[Piece, ...]] = {}
        self._cages: dict[int, tuple[Piece, ...]] = {}
        self._dotted_lines: dict[int, FrameBuffer] = {}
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
            self._make_marks()

    def edges(self, edges: int) -> "tuple[Piece, ...]":
        pieces = chosen(self._walls, edges) + chosen(self.outline, edges >> OUTLINE)
        known = self.known_edges[edges] = tuple(pieces + chosen(self.joints, edges >> JOINTS))
        return known

    def cage(self, walls: int) -> "tuple[Piece, ...]":
        """Dots inside the cell. Where the cage goes on, they run on to meet the neighbour's."""
        if walls not in self._cages:
            left, top = [3 if walls & side else 1 for side in (LEFT, ABOVE)]
            right = self.geometry.across - (2 if walls & RIGHT else 1)
            bottom = self.geometry.down - (2 if walls & BELOW else 1)
            level, upright = self.dots(right - left + 1, 1), self.dots(1, bottom - top + 1)
            sides = [stamp(level, left, top), stamp(level, left, bottom)]
            sides += [stamp(upright, left, top), stamp(upright, right, top)]
            self._cages[walls] = tuple(chosen(sides, walls))
        return self._cages[walls]

    def dots(self, width: int, height: int) -> "FrameBuffer":
        """A dotted line. One of the two is 1."""
        length = width - height  # Less one, and negative if it is upright
        if length not in self._dotted_lines:
            shape = self._dotted_lines[length] = blank(width, height)
            for at in range(0, max(width, height), 2):
                shape.pixel(at % width, at % height, 1)
        return self._dotted_lines[length]

    def total(self, total: int) -> "tuple[list[Piece], list[Piece]]":
        """A gap in a cage's outline, and its sum to go there."""
        digits, step = str(total), SMALL_WIDTH + 1
        figures = [
            stamp(self._small[int(digit)], _SUM_AT + step * place, _SUM_AT)
            for place, digit in enumerate(digits)
        ]
        return [block(_SUM_AT, _SUM_AT, step * len(digits), SMALL_HEIGHT + 1)], figures

    def _make_marks(self) -> None:
        geometry = self.geometry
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
        if geometry.pitch > TIGHT_PITCH and not geometry.scrolls:
            self.mark_margin = min(1, room)


def solid_sides(across: int, down: int, thickness: int, beyond: int) -> "list[Piece]":
    """Above, below, left and right of a cell. They run so far `beyond` its far corners."""
    level = [block(0, y, across + beyond, thickness) for y in (0, down)]
    return level + [block(x, 0, thickness, down + beyond) for x in (0, across)]


def chosen(pieces: "list[Piece]", bits: int) -> "list[Piece]":
    """Of four, such as a cell's sides in the order of their bits."""
    return [piece for place, piece in enumerate(pieces) if bits >> place & 1]


def _sign(width: int, height: int) -> "FrameBuffer":
    """A block in the middle of three pixels by three."""
    shape = blank(3, 3)
    shape.fill_rect((3 - width) // 2, (3 - height) // 2, width, height, 1)
    return shape
