"""Text and buttons on the display."""

from collections import namedtuple

from ..drawing.old import Colours, Surface
from .font import Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Area = namedtuple("Area", "x y width height")


def is_in(area: Area, x: int, y: int) -> bool:
    return bool(0 <= x - area.x < area.width and 0 <= y - area.y < area.height)


class Canvas(Surface):
    """`large` is the font of menus, which on a little screen is the `small` one."""

    def __init__(self, display: "Any", colours: "Any") -> None:
        if min(display.width, display.height) < 32 or max(display.width, display.height) < 64:
            raise ValueError("the display needs at least 64 by 32 pixels")
        super().__init__(
            display, Colours(*(colours.inks[:11] + (colours.inks.place, colours.is_mono)))
        )
        self.whole = Area(0, 0, display.width, display.height)
        self.small = Font()
        self.large = Font(2) if display.width >= 200 and display.height >= 120 else self.small
        self.grid: object = None  # The view whose grid is on the display

    def clear(self) -> None:
        self.display.fill(self.colours.paper)
        self.grid = None

    def fill(self, area: Area, colour: int) -> None:
        self.display.fill_rect(area.x, area.y, area.width, area.height, colour)

    def face(self, area: Area, colour: int) -> None:
        """A button's face, with its corners rounded off."""
        x, y, width, height = area
        self.display.fill_rect(x + 1, y, width - 2, height, colour)
        self.display.fill_rect(x, y + 1, width, height - 2, colour)

    def text(self, text: str, x: int, y: int, colour: int, font: Font) -> None:
        if text:
            self.stamp(font.shape(text), x, y, colour)

    def centred(self, text: str, area: Area, colour: int, font: Font) -> None:
        x = area.x + (area.width - font.width(text) + 1) // 2
        self.text(text, x, middle(area, font), colour, font)

    def font_for(self, text: str, area: Area) -> Font:
        """The larger font that fits."""
        fits = self.large.height <= area.height and self.large.width(text) + 2 <= area.width
        return self.large if fits else self.small


def middle(area: Area, font: Font) -> int:
    """The top of a line of text in the middle of an area. Its last eighth is for tails."""
    return int(area.y + (area.height - font.height * 7 // 8) // 2)
