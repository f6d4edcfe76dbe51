"""The pages of the menus: a list of rows, and a cross for calibrating a touch panel."""

from ..grid import const
from . import font
from .pages import Page, corners
from .surface import Area, block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .screen import Screen
    from .surface import Layer

# The kinds of a menu's rows
TEXT = const(0)
COMMAND = const(1)
CHOICE = const(2)


class MenuPage(Page):
    """A title over rows that scroll. A row starts with its label, its value and its kind."""

    def __init__(self, screen: "Screen", title: str, icon: str = font.LESS) -> None:
        super().__init__(screen, screen.whole)
        self._title = icon + " " + title
        height, line = screen.height, screen.large.height
        self._row_height = max(line + 2, min(height // 8 - 2, 2 * line))
        self._top = self._row_height + height % self._row_height // 2  # Of the rows
        self._slots = (height - self._top) // self._row_height
        self._first = self._focus = self._count = 0  # Rows: the top one, the chosen one, all
        self._back_arrow = 0  # Where the chosen row has it, if that is a choice

    def draw(self, rows: "Sequence[Any]", focus: int) -> None:
        self.begin()
        self._focus, self._count = focus, len(rows)
        last_first = max(0, self._count - self._slots)
        self._first = max(focus - self._slots + 1, min(self._first, focus, last_first))
        if self.changes("title", True):
            self._paint_title()
        for slot in range(self._slots):
            index = self._first + slot
            label, value, kind = rows[index][:3] if index < self._count else ("", "", TEXT)
            if self.changes(slot, (label, value, kind, index == focus)):
                self._paint_row(slot, label, value, kind, index == focus)
        if self.changes("bar", (self._first, self._count)):
            self._paint_scroll_bar()

    def at(self, x: int, y: int) -> "tuple[int, str]":
        """What a touch means: the row to choose, and the key to press there, if any."""
        slot, screen = (y - self._top) // self._row_height, self.screen
        row = self._first + slot
        if slot < 0:
            return self._focus, "b"
        if self._count > self._slots and x >= screen.width - self._row_height // 2:
            page = self._slots if y > screen.height // 2 else -self._slots  # On the scroll bar
            return max(0, min(self._focus + page, self._count - 1)), ""
        if slot >= self._slots or row >= self._count:
            return self._focus, ""
        is_near = self._back_arrow and abs(x - self._back_arrow) < self._row_height * 2 // 3
        return row, "left" if row == self._focus and is_near else "a"

    def _paint_title(self) -> None:
        screen, inks, large = self.screen, self.screen.colours.inks, self.screen.large
        area, margin = Area(0, 0, screen.width, self._top - 1), self._row_height // 3
        title, room = self._title, area.width - 2 * margin
        if screen.is_colour and not screen.colours.is_dark:
            letters = large.line(title, margin, room, area.height)
            screen.paint(area, inks.ink, [(inks.paper, letters)])
        else:
            rule = block(0, area.height - 1, area.width, 1)
            letters = large.line(title, margin, room, area.height - 1)
            screen.paint(area, inks.paper, [(inks.ink, letters + [rule])])

    def _paint_row(self, slot: int, label: str, value: str, kind: int, is_chosen: bool) -> None:
        screen, inks, large = self.screen, self.screen.colours.inks, self.screen.large
        margin = self._row_height // 8
        gap = margin if screen.is_colour else 0
        width, height = screen.width - 2 * margin - 1, self._row_height - gap  # Clear of the bar
        area = Area(margin - 1, self._top + slot * self._row_height + gap, width, height)

        room = width - 4 * margin
        if kind == CHOICE and is_chosen:
            value = "%s %s %s" % (font.LESS, value, font.MORE)
        value = large.clipped(value, room)
        value_x = 2 * margin + room - large.width(value)
        room_for_label = value_x - 2 * margin - large.width("  ") // 2 if value else room
        if kind == CHOICE and large.width(label) > room_for_label:
            label = ""  # A choice's value speaks for itself.
        if is_chosen:
            self._back_arrow = value_x if kind == CHOICE else 0
            face, label_ink, value_ink = inks.entry, inks.paper, inks.paper
        else:
            face = inks.paper if kind == TEXT else inks.shade
            label_ink, value_ink = inks.ink, inks.entry
        layers = [
            (inks.paper, corners(width, height)),
            (label_ink, large.line(label, 2 * margin, room_for_label, height)),
            (value_ink, large.line(value, value_x, room, height)),
        ]
        screen.paint(area, face, layers)

    def _paint_scroll_bar(self) -> None:
        screen, inks, length = self.screen, self.screen.colours.inks, self._slots * self._row_height
        thumb = []
        if self._count > self._slots:
            size = max(self._row_height // 2, length * self._slots // self._count)
            top = (length - size) * self._first // (self._count - self._slots)
            thumb = [block(0, top, 1, size)]
        screen.paint((screen.width - 1, self._top, 1, length), inks.paper, [(inks.ink, thumb)])


class CrossPage(Page):
    """A cross to touch, under a line of text."""

    def __init__(self, screen: "Screen", text: str) -> None:
        super().__init__(screen, screen.whole)
        self._text = text

    def draw(self, x: int, y: int) -> None:
        screen, inks, line = self.screen, self.screen.colours.inks, self.screen.large.height
        if self.begin_anew((x, y)):
            its_font = self.font_for(self._text, screen.width, line)
            letters = its_font.centred(self._text, screen.width, line, screen.height // 3)
            cross = [block(x - line, y, 2 * line + 1, 1), block(x, y - line, 1, 2 * line + 1)]
            layers: list[Layer] = [(inks.ink, letters), (inks.strike, cross)]
            screen.paint(screen.whole, inks.paper, layers)
