"""What all pages share, and two that are always at hand: a note, and progress."""

from ..grid import const
from . import font
from .font import CENTRED
from .surface import Area, block, frame, is_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .font import Font
    from .screen import Screen
    from .surface import Piece

_LEAST_LARGE_TEXT = const(96)  # Pixels: ten large letters
_LEAST_WITH_BUTTONS = const(60)  # The height of a note
_LINE = const(8)  # The height of small letters
_SIGN = const(6)  # The width of the arrow that a lower note has in their place


class Page:
    """Something that has an area of the screen. It remembers how each of its places looks."""

    def __init__(self, screen: "Screen", area: Area) -> None:
        self.screen, self.area = screen, area
        self.looks: dict[object, Any] = {}

    def begin(self) -> None:
        """Call this before painting. It clears the area if something else has been there."""
        if self.screen.take(self.area, self.looks):
            self.looks.clear()

    def begin_anew(self, look: object) -> bool:
        """The same for a page that is painted all at once. False if it looks so already."""
        if self.looks.get("all") != look:
            self.looks = {}
        self.begin()
        return self.changes("all", look)

    def changes(self, place: object, look: object) -> bool:
        """Whether that place must be painted, to look so."""
        is_new = self.looks.get(place) != look
        self.looks[place] = look
        return is_new

    def write(self, area: Area, text: str, ink: int, its_font: "Font", x: int = CENTRED) -> None:
        letters = its_font.line(text, x, area.width - max(x, 0), area.height)
        self.screen.paint(area, self.screen.colours.inks.paper, [(ink, letters)])

    def font_for(self, text: str, width: int, height: int) -> "Font":
        """The larger one that fits."""
        large = self.screen.large
        fits = large.height <= height and large.width(text) + 2 <= width
        return large if fits else self.screen.small


class Note(Page):
    """A text, page by page, over the names of what B and A will do."""

    def __init__(
        self, screen: "Screen", text: str, b_does: str, a_does: str, area: "Area | None" = None
    ) -> None:
        super().__init__(screen, area or screen.whole)
        self._does, large = (b_does, a_does), screen.large
        x, y, width, height = self.area
        has_buttons = height >= _LEAST_WITH_BUTTONS and a_does
        footer = max(large.height * 11 // 8 - 2, height // 7) if has_buttons else 0
        self._footer = Area(x, y + height - footer, width, footer)
        margin = 0 if large is screen.small else 3
        width, height = width - 2 * margin - 1 - (0 if footer else _SIGN), height - footer - margin

        # E-paper is slow to turn a page, so there a hint that is too long for one is small.
        is_short = len(text) * large.height**2 < width * height
        may_turn = screen.animates or self.area == screen.whole
        is_large = width >= _LEAST_LARGE_TEXT and (is_short or may_turn)
        self._font = large if is_large else screen.small
        self._line = Area(x + margin + 1, y + margin, width, self._font.height + (margin + 1) // 2)
        self._lines = self._font.wrapped(text, width)
        self._rows = height // self._line.height
        self._first = 0  # The top line of the page

    def has_more(self) -> bool:
        return bool(self._first + self._rows < len(self._lines))

    def turn(self, key: str) -> bool:
        """Turn the page, if the key does that. A goes on for as long as there is more."""
        if key in ("a", "down", "next") and self.has_more():
            self._first += self._rows
        elif key in ("up", "previous") and self._first:
            self._first -= self._rows
        else:
            return False
        return True

    def key_at(self, x: int, y: int) -> str:
        """What a touch means. The upper third of a later page turns back."""
        if is_in(self._footer, x, y):
            return "b" if self._does[0] and x < self.area.x + self.area.width // 2 else "a"
        if not is_in(self.area, x, y):
            return "b"
        if self._first and y < self.area.y + self.area.height // 3:
            return "up"
        return "down" if self._footer.height else "a"

    def draw(self) -> None:
        screen, inks, area = self.screen, self.screen.colours.inks, self.area
        if not self.begin_anew(self._first):
            return
        x, y, width, height = self._line
        for line in self._lines[self._first : self._first + self._rows]:
            self.write(Area(x, y, width, self._font.height), line, inks.ink, self._font, 0)
            y += height
        if not self._footer.height:
            sign = self._sign()
            room = max(_SIGN, screen.small.width(sign) + 2)
            corner = Area(area.x + area.width - room, area.y + area.height - _LINE, room, _LINE)
            self.write(corner, sign, inks.entry, screen.small)
            return
        b_does, a_does = self._does
        buttons = tiles(self._footer, 2 if b_does else 1, 1)
        if b_does:
            self._paint_button(b_does, buttons[0], inks.shade, inks.ink)
        a_does = font.DOWN if self.has_more() else a_does
        self._paint_button(a_does, buttons[-1], inks.entry, inks.paper)

    def _sign(self) -> str:
        """In place of buttons: an arrow, after what A will do if the last row has room for that."""
        if self.has_more():
            return font.DOWN
        sign = self._does[1] + " " + font.MORE
        last_row = "".join(self._lines[self._first + self._rows - 1 :])
        used = self._font.width(last_row + " ")
        return sign if used + self.screen.small.width(sign) < self._line.width else font.MORE

    def _paint_button(self, text: str, area: Area, face: int, ink: int) -> None:
        _, _, width, height = area
        letters = self.font_for("Apply", width, height).centred(text, width, height)
        rounding = self.screen.colours.inks.paper, corners(width, height)
        self.screen.paint(area, face, [rounding, (ink, letters)])


class ProgressPage(Page):
    def __init__(self, screen: "Screen", title: str, footer: str) -> None:
        super().__init__(screen, screen.whole)
        self._title, self._footer = title, footer

    def draw(self, percent: int) -> None:
        screen, inks, large = self.screen, self.screen.colours.inks, self.screen.large
        width, middle, line = screen.width, screen.height // 2, large.height
        if self.begin_anew(self._title):
            below = self.font_for(self._footer, width, line)
            self.write(Area(0, middle - 2 * line, width, line), self._title, inks.ink, large)
            self.write(Area(0, middle + line, width, line), self._footer, inks.mark, below)
        bar = Area(width // 8, middle - line // 2, width * 3 // 4, line)
        filled = bar.width * min(percent, 100) // 100
        if self.changes("bar", filled):
            pieces = frame(0, 0, bar.width, line) + [block(0, 0, filled, line)]
            screen.paint(bar, inks.paper, [(inks.entry, pieces)])


def tiles(area: Area, columns: int, rows: int) -> "list[Area]":
    """Equal parts of an area, row by row, with a gap between them where they have room for one."""
    width, height = area.width // columns, area.height // rows
    height = min(height, max(width * 3 // 2, _LINE))
    gap = 2 if min(width, height) > 16 else 0
    left = area.x + (area.width - columns * width + gap) // 2
    top = area.y + (area.height - rows * height + gap) // 2
    return [
        Area(left + column * width, top + row * height, width - gap, height - gap)
        for row in range(rows)
        for column in range(columns)
    ]


def corners(width: int, height: int) -> "list[Piece]":
    """To round off a button."""
    return [block(x, y, 1, 1) for x in (0, width - 1) for y in (0, height - 1)]
