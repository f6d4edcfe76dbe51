"""Pencil marks: digits where there is room for them, and else dots."""

from ..grid import const
from .digits import SMALL_HEIGHT, Digits
from .old import blank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .geometry import Geometry
    from .old import Surface

# What a hint says of a candidate
PATTERN = const(1)
STRIKE = const(2)
PLACE = const(3)


class Marks:
    def __init__(self, surface: "Surface", geometry: "Geometry", one_dot: bool) -> None:
        self._surface, self._geometry, self._one_dot = surface, geometry, one_dot
        size = len(geometry.mark_places)
        if geometry.legible_marks:
            font = Digits(size, max(SMALL_HEIGHT, geometry.mark_gap * 2 // 3))
            shapes, self._width, self._height = font.shapes, font.width, font.height
        else:
            self._width = self._height = geometry.mark_gap // 2
            dot = blank(self._width, self._height)
            dot.fill(1)
            shapes = [dot] * (size + 1)
        places = [(0, 0)] * size if one_dot else geometry.mark_places
        self._marks = {  # By a digit's bit: its shape, and where that starts from a cell's middle
            1 << digit: (shapes[digit], x - self._width // 2, y - self._height // 2)
            for digit, (x, y) in enumerate(places, 1)
        }

    def paint(self, cells: "set[int]", masks: "Sequence[int]", inverted: "set[int]") -> None:
        surface, marks, one_dot = self._surface, self._marks, self._one_dot
        display, xs, ys = surface.display, self._geometry.xs, self._geometry.ys
        usual_ink, inverted_ink = surface.colours.mark, surface.colours.paper
        for cell in cells:
            mask = masks[cell]
            if not mask:
                continue
            ink = inverted_ink if cell in inverted else usual_ink
            x, y, left_out, palette = xs[cell], ys[cell], ink ^ 1, surface.palettes[ink]
            while mask:
                lowest = mask & -mask
                shape, across, down = marks[lowest]
                display.blit(shape, x + across, y + down, left_out, palette)
                mask = 0 if one_dot else mask ^ lowest

    def paint_role(
        self, role: int, candidates: "Sequence[tuple[int, int]]", inverted: "set[int]"
    ) -> None:
        """Each on a patch of the role's colour. Without colour, a strike is crossed out."""
        surface, geometry = self._surface, self._geometry
        colours, display = surface.colours, surface.display
        width, height = self._width + 2, self._height + 2
        patch = {PATTERN: colours.pattern, STRIKE: colours.strike, PLACE: colours.place}[role]
        ink = colours.ink if role == PATTERN and not colours.mono else colours.paper
        crosses_out = colours.mono and role == STRIKE
        for cell, digit in candidates:
            shape, across, down = self._marks[1 << digit]
            x, y = geometry.xs[cell] + across - 1, geometry.ys[cell] + down - 1
            ground, figure = (ink, patch) if cell in inverted else (patch, ink)
            if crosses_out:
                display.line(x, y + height - 1, x + width - 1, y, ground)
                if not geometry.legible_marks:
                    display.line(x, y, x + width - 1, y + height - 1, ground)
            else:
                display.fill_rect(x, y, width, height, ground)
                if geometry.legible_marks:
                    display.blit(shape, x + 1, y + 1, figure ^ 1, surface.palettes[figure])
