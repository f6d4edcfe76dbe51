"""A title over a list of rows, which scrolls. A subclass says what the rows are."""

from collections import namedtuple

from . import font
from .canvas import Area, middle
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from . import App

    Option = TypeVar("Option")

Row = namedtuple("Row", "label value action turn")


def command(label: str, action: "Callable[[], object] | None", value: str = "") -> Row:
    return Row(label, value, action, None)


def choice(label: str, value: str, turn: "Callable[[int], None]") -> Row:
    """`turn` gets 1 for the next value, and -1 for the one before."""
    return Row(label, value, lambda: turn(1), turn)


def turned(options: "Sequence[Option]", option: "Option", step: int) -> "Option":
    return options[(options.index(option) + step) % len(options)]


class Menu(Scene):
    title = ""
    icon = font.LESS  # Touching the title goes back.

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        height, line = self.canvas.whole.height, self.canvas.large.height
        self._row_height = max(line + 2, min(height // 8 - 2, 2 * line))
        self._title_height = self._row_height + height % self._row_height // 2
        self._slots = (height - self._title_height) // self._row_height
        self._focus = self._first = 0  # Rows: the chosen one, and the top one on the screen

    def rows(self) -> "list[Row]":
        raise NotImplementedError

    def back(self) -> None:
        self.app.home()

    def enter(self) -> None:
        self._rows = self.rows()
        self._drawn: dict[int, tuple[str, str, bool]] = {}  # By slot

    def press(self, key: str) -> None:
        row = self._rows[self._focus]
        if key in ("up", "down"):
            self._focus = (self._focus + (1 if key == "down" else -1)) % len(self._rows)
        elif key == "b":
            self.back()
        elif key == "a" and row.action:
            row.action()
            self._rows = self.rows()
        elif key in ("left", "right") and row.turn:
            row.turn(1 if key == "right" else -1)
            self._rows = self.rows()

    def tap(self, x: int, y: int) -> None:
        whole, slot = self.canvas.whole, (y - self._title_height) // self._row_height
        if slot < 0:
            self.back()
        elif len(self._rows) > self._slots and x >= whole.width - self._row_height // 2:
            page = self._slots if y > whole.height // 2 else -self._slots  # On the scroll bar
            self._focus = max(0, min(self._focus + page, len(self._rows) - 1))
        elif slot < self._slots and self._first + slot < len(self._rows):
            self._focus = self._first + slot
            self.press("a")

    def draw(self) -> None:
        canvas = self.canvas
        if not self._drawn:
            canvas.clear()
            self._draw_title()
        self._first = max(self._focus - self._slots + 1, min(self._first, self._focus))
        for slot, row in enumerate(self._rows[self._first : self._first + self._slots]):
            focused = self._first + slot == self._focus
            if self._drawn.get(slot) != (row.label, row.value, focused):
                self._drawn[slot] = (row.label, row.value, focused)
                self._draw_row(slot, row, focused)
        if len(self._rows) > self._slots:
            self._draw_scroll_bar()

    def _draw_title(self) -> None:
        canvas, colours = self.canvas, self.canvas.colours
        area = Area(0, 0, canvas.whole.width, self._title_height - 1)
        if colours.mono:
            canvas.fill(Area(0, area.height - 1, area.width, 1), colours.ink)
        else:
            canvas.fill(area, colours.ink)
        ink = colours.ink if colours.mono else colours.paper
        top = middle(area, canvas.large) - 1 if colours.mono else middle(area, canvas.large)
        canvas.text(self.icon + " " + self.title, self._row_height // 3, top, ink, canvas.large)

    def _draw_row(self, slot: int, row: Row, focused: bool) -> None:
        canvas, colours, large = self.canvas, self.canvas.colours, self.canvas.large
        top, margin = self._title_height + slot * self._row_height, self._row_height // 8
        gap = 0 if colours.mono else margin
        width = canvas.whole.width - 2 * margin - 1  # Clear of the scroll bar
        area = Area(margin - 1, top + gap, width, self._row_height - gap)
        canvas.fill(area, colours.paper)
        if focused or row.action:
            canvas.face(area, colours.entry if focused else colours.shade)

        label, value = row.label, row.value
        if row.turn and focused:
            value = "%s %s %s" % (font.LESS, value, font.MORE)
        left, room = area.x + 2 * margin, area.width - 4 * margin
        value_width = large.width(value)
        if value and large.width(label) + value_width + 3 > room:
            label = "" if row.turn else label[:4] + "."  # A choice's value speaks for itself.
        y = middle(area, large)
        canvas.text(label, left, y, colours.paper if focused else colours.ink, large)
        ink = colours.paper if focused else colours.entry
        canvas.text(value, left + room - value_width, y, ink, large)

    def _draw_scroll_bar(self) -> None:
        canvas, count = self.canvas, len(self._rows)
        x, length = canvas.whole.width - 1, self._slots * self._row_height
        canvas.fill(Area(x, self._title_height, 1, length), canvas.colours.paper)
        top = self._title_height + length * self._first // count
        canvas.fill(Area(x, top, 1, length * self._slots // count), canvas.colours.ink)
