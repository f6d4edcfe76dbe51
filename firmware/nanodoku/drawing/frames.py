"""Frames and stipple, which tell in two colours, or in few pixels, what a colour would."""

from .colours import blank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer


class Frames:
    """Shapes that cover a cell with the lines on all its sides."""

    def __init__(self, pitch: int) -> None:
        self._side = side = pitch + 1
        self.solid = blank(side, side)
        self.solid.rect(0, 0, side, side, 1)
        self.dotted = blank(side, side)
        for at in range(1, pitch, 2):
            for x, y in (at, 0), (0, at), (at, pitch), (pitch, at):
                self.dotted.pixel(x, y, 1)
        self.stipple = blank(side, side)
        for y in range(2, pitch, 2):
            for x in range(2 + y % 4, pitch, 4):
                self.stipple.pixel(x, y, 1)
        self.corner_dots = self._corners(1)
        self.corners = self._corners(3) if pitch > 8 else self.corner_dots

    def _corners(self, arm: int) -> "FrameBuffer":
        """A frame with nothing but `arm` pixels at each end of its sides."""
        side = self._side
        corners = blank(side, side)
        corners.blit(self.solid, 0, 0)
        corners.fill_rect(arm, 0, side - 2 * arm, side, 0)
        corners.fill_rect(0, arm, side, side - 2 * arm, 0)
        return corners
