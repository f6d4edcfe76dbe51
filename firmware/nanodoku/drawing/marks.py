"""A cell's pencil marks: digits where there is room for them, and else dots."""

from ..grid import const
from .colours import blank
from .digits import SMALL_HEIGHT, Digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .colours import Surface
    from .geometry import Geometry

# What a hint says of a candidate
PATTERN = const(1)
STRIKE = const(2)
PLACE = const(3)


class Marks:
    """`x` and `y` are always the middle of a cell."""

    def __init__(self, surface: "Surface", geometry: "Geometry", one_dot: bool) -> None:
        self._surface, self._one_dot = surface, one_dot
        self._legible, size = geometry.legible_marks, len(geometry.mark_places)
        if self._legible:
            font = Digits(size, max(SMALL_HEIGHT, geometry.mark_gap * 2 // 3))
            shapes, self._width, self._height = font.shapes, font.width, font.height
        else:
            self._width = self._height = geometry.mark_gap // 2
            dot = blank(self._width, self._height)
            dot.fill(1)
            shapes = [dot] * (size + 1)
        places = [(0, 0)] * size if one_dot else geometry.mark_places
        self._marks = {  # By a digit's bit: its shape, and where that starts
            1 << digit: (shapes[digit], x - self._width // 2, y - self._height // 2)
            for digit, (x, y) in enumerate(places, 1)
        }

    def draw(self, mask: int, x: int, y: int, ink: int) -> None:
        """A grid can have hundreds of marks, so this stamps them without a call of its own."""
        blit, marks = self._surface.display.blit, self._marks
        left_out, palette = ink ^ 1, self._surface.palettes[ink]
        while mask:
            lowest = mask & -mask
            shape, across, down = marks[lowest]
            blit(shape, x + across, y + down, left_out, palette)
            mask = 0 if self._one_dot else mask ^ lowest

    def draw_role(self, digit: int, role: int, x: int, y: int, inverted: bool) -> None:
        """A mark on a patch of its role's colour. Without colour, a strike is crossed out."""
        colours, display = self._surface.colours, self._surface.display
        shape, across, down = self._marks[1 << digit]
        left, top = x + across - 1, y + down - 1
        right, bottom = left + self._width + 1, top + self._height + 1
        if colours.mono:
            patch, ink = (colours.paper, colours.ink) if inverted else (colours.ink, colours.paper)
        elif role == PATTERN:
            patch, ink = colours.pattern, colours.ink
        else:
            patch, ink = colours.strike if role == STRIKE else colours.place, colours.paper

        if colours.mono and role == STRIKE:
            display.line(left, bottom, right, top, patch)
            if not self._legible:
                display.line(left, top, right, bottom, patch)
        else:
            display.fill_rect(left, top, self._width + 2, self._height + 2, patch)
            if self._legible:
                self._surface.stamp(shape, left + 1, top + 1, ink)
