"""Frames, dots and stipple, which tell in two colours, or in few pixels, what a colour would."""

from . import BLANK
from .old import blank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from framebuf import FrameBuffer

    from .geometry import Geometry
    from .old import Surface


class Frames:
    """Its shapes cover a cell with the lines on all four sides.

    The lines between cells are dotted, so that walls stand out, unless they must be `solid_lines`
    to differ from cages.
    """

    def __init__(self, surface: "Surface", geometry: "Geometry", solid_lines: bool) -> None:
        self._surface, self._geometry, self.solid_lines = surface, geometry, solid_lines
        pitch = geometry.pitch
        self._solid, self._dotted, self._stipple = [blank(pitch + 1, pitch + 1) for _ in range(3)]
        self._solid.rect(0, 0, pitch + 1, pitch + 1, 1)
        for at in range(1, pitch, 2):
            for x, y in (at, 0), (0, at), (at, pitch), (pitch, at):
                self._dotted.pixel(x, y, 1)
        for y in range(2, pitch, 2):
            for x in range(2 + y % 4, pitch, 4):
                self._stipple.pixel(x, y, 1)
        self._corner_dots = self._only_corners(1)
        self._corners = self._only_corners(3) if pitch > 8 else self._corner_dots

    def paint_inside(
        self,
        cells: "set[int]",
        lit: "set[int]",
        wrong: "set[int]",
        inverted: "set[int]",
        digits: bytes,
        marks: "Sequence[int]",
    ) -> None:
        """What lies under the digits of these cells."""
        geometry, display, colours = self._geometry, self._surface.display, self._surface.colours
        pitch, lefts, tops = geometry.pitch, geometry.lefts, geometry.tops
        if not geometry.lined:
            if pitch > 8:
                self._stamp(cells, self._corner_dots, colours.line)
            return
        if not self.solid_lines:
            self._stamp(cells, self._dotted, colours.line)

        stippled = {cell for cell in geometry.shaded & cells if not marks[cell]} - lit - inverted
        self._stamp(stippled, self._stipple, colours.ink)
        inset = pitch // 5 + 1
        for cell in stippled:
            if digits[cell] != BLANK:  # Stipple would blur it.
                x, y = lefts[cell] + inset, tops[cell] + 2
                display.fill_rect(x, y, pitch + 1 - 2 * inset, pitch - 2, colours.paper)

        for cell in (lit | wrong) & cells:
            x, y, ink = lefts[cell], tops[cell], colours.paper if cell in inverted else colours.ink
            if cell in lit:
                inset = 2 if pitch > 15 or cell in inverted else 1
                side = pitch + 1 - 2 * inset
                display.rect(x + inset, y + inset, side, side, ink)
            if cell in wrong:
                display.line(x + 1, y + pitch - 1, x + pitch - 1, y + 1, ink)

    def paint_between(self, lit: "set[int]", wrong: "set[int]", filled: "set[int]") -> None:
        """Neighbours share the pixels of frames, so all of them are drawn each time."""
        geometry, colours = self._geometry, self._surface.colours
        if geometry.lined:
            if not self.solid_lines:
                self._stamp(geometry.shaded | lit | filled, self._solid, colours.ink)
            return
        if colours.mono:
            self._stamp(geometry.shaded, self._corners, colours.ink)
            self._stamp(lit, self._dotted, colours.ink)
        else:
            self._stamp(lit, self._solid, colours.pattern)
        self._stamp(wrong, self._solid, colours.strike)
        self._stamp(filled, self._solid, colours.cursor)
        self._stamp(filled & (lit | wrong), self._dotted, colours.paper)

    def _stamp(self, cells: "set[int]", shape: "FrameBuffer", ink: int) -> None:
        for cell in cells:
            self._surface.stamp(shape, self._geometry.lefts[cell], self._geometry.tops[cell], ink)

    def _only_corners(self, arm: int) -> "FrameBuffer":
        """A frame with nothing but `arm` pixels at each end of its sides."""
        side = self._geometry.pitch + 1
        corners = blank(side, side)
        corners.blit(self._solid, 0, 0)
        corners.fill_rect(arm, 0, side - 2 * arm, side, 0)
        corners.fill_rect(0, arm, side, side - 2 * arm, 0)
        return corners
