"""A game on the screen: its grid, and beside that the keys, a hint or the finish."""

from ...grid import SYMBOLS, const
from .. import font
from ..font import CENTRED
from ..pages import Note, Page, tiles
from ..surface import Area, frame, is_in
from . import marks_in_a_row
from .board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from ...rules import Rules
    from ..screen import Screen
    from ..surface import Layer, Piece, Tile

    Looks = tuple[int, int, int]  # As `Keys.draw` takes them

_LONGEST_TIME = "00:00:00"
_LEAST_TALL = const(95)  # The height of digits above tools, under two lines of status
_LEAST_FOR_BOTH = const(44)  # The width of digits and tools side by side


class GridPage(Page):
    """`focus` is the `digits` or the `tools`, or None while the arrows move in the grid.

    Each of the `tools` starts with its name and its icon.
    """

    def __init__(
        self, screen: "Screen", puzzle: str, rules: "Rules | None", tools: "Sequence[Any]"
    ) -> None:
        super().__init__(screen, screen.panel)
        self.board = Board(screen, puzzle, rules, terse=True)
        self.board.place(screen.grid)
        self._grid_token = object()

        size, self._tool_names = self.board.size, [tool[0] for tool in tools]
        self._status, digits, others = _divided(screen)
        columns = marks_in_a_row(size)
        if digits.height < screen.small.height * columns or _is_strip(self.area):
            columns = _best_columns(digits, size)
        self.digits = Keys(self, digits, columns, SYMBOLS[1 : size + 1], ())
        self.digits.focus = 4 if size == 9 else 0  # From the middle, no digit is far.
        icons = [tool[1] for tool in tools]
        self.tools = Keys(self, others, _best_columns(others, len(icons)), icons, self._tool_names)
        self.focus: Keys | None = None
        self._tools_alone = False  # Where they take turns with the digits

        x, y, width, height = self._status
        self._status_font = its_font = self.font_for("diabolical", width, height)
        self._timer_area: Area | None = None  # Its place over the caption, unless it goes beside
        if height >= 2 * screen.large.height:
            room, line = min(width, its_font.width(_LONGEST_TIME)), its_font.height
            self._timer_area = Area(x + (width - room) // 2, y + 3, room, line)
            self._status = Area(x, y + 3 + line, width, height - 3 - line)

    def blocks(self) -> "tuple[Keys, ...]":
        """Those that are on the screen."""
        if self.digits.area != self.tools.area:
            return self.digits, self.tools
        return (self.focus or self.digits,)

    def cell_at(self, x: int, y: int) -> "int | None":
        return self.board.geometry.cell_at(x, y)

    def draw(
        self,
        cursor: int,
        status: "tuple[str, str, str]",
        tools_on: "Sequence[str]",
        chosen: int = 0,
        touched: bool = False,
    ) -> None:
        """`status` is the level, the mode and the timer. `chosen` is a digit that is held."""
        self._draw_grid(self.screen.grid, cursor, cursor)
        if self._tools_alone != (self.focus is self.tools) and self.digits.area == self.tools.area:
            self._tools_alone, self.looks = not self._tools_alone, {}
        self.begin()
        if self.changes("status", status):
            self._draw_status(*status)
        if not self._tools_alone:
            self.digits.draw(*self._digit_looks(cursor, "Marks" in tools_on, chosen, touched))
        if self._tools_alone or self.digits.area != self.tools.area:
            on = 0
            for name in tools_on:
                on |= 1 << self._tool_names.index(name)
            self.tools.draw(on, 0, 0)

    def note(self, text: str, b_does: str, a_does: str) -> Note:
        """For a hint, whose cells the board has just been told to `light`."""
        screen = self.screen
        if screen.takes_turns:
            return Note(screen, self.board.lettered(text), b_does, "Show")  # The grid comes next.
        self._place(screen.grid_by_text)
        return Note(screen, self.board.lettered(text), b_does, a_does, screen.text)

    def draw_note(self, note: Note, followed: int) -> None:
        screen = self.screen
        if note.area != screen.whole:
            area = screen.grid if note.area == screen.panel else screen.grid_by_text
            self._draw_grid(area, None, followed)
        note.draw()

    def draw_banner(self, lines: "list[str]", followed: int) -> None:
        """The lines are the stars, a cheer, the time and a verdict."""
        screen, inks, (x, y, width, height) = self.screen, self.screen.colours.inks, self.area
        self._draw_grid(screen.grid, None, followed)
        if not self.begin_anew(lines):
            return
        stars, cheer, time, verdict = lines
        shown = [(stars, inks.pattern), (cheer, inks.place), (time, inks.ink)]
        columns = 2 if _is_strip(self.area) else 1
        parts = verdict.split() if screen.large.width(verdict) > width // columns else [verdict]
        shown += [(part, inks.entry) for part in parts]
        if screen.small.width(cheer) > width or len(shown) * screen.small.height > height * columns:
            del shown[1]
        rows = (len(shown) + columns - 1) // columns
        used = min(height, 2 * screen.large.height * rows)
        places = tiles(Area(x, y + (height - used) // 2, width, used), columns, rows)
        for (text, ink), area in zip(shown, places):
            self.write(area, text, ink, self.font_for(text, area.width, area.height))

    def _place(self, area: Area) -> None:
        if area is not self.board.geometry.area:
            self.board.place(area)

    def _draw_grid(self, area: Area, cursor: "int | None", followed: int) -> None:
        board = self.board
        self._place(area)
        has_moved = board.geometry.scrolls and board.geometry.follow(followed)
        if self.screen.take(area, self._grid_token) or has_moved:
            board.forget()
        board.point(cursor, self.screen.shades)
        board.paint()

    def _draw_status(self, level: str, mode: str, timer: str) -> None:
        """The mode takes the level's place, and where room is short the timer's too."""
        caption, inks, its_font = mode or level, self.screen.colours.inks, self._status_font
        area, timer_area, margin = self._status, self._timer_area, CENTRED
        if not timer_area:
            x, y, width, height = area
            margin = 2 * its_font.scale - 1
            room = min(width, its_font.width(timer) + 2 * margin) if timer else 0
            if margin + its_font.width(caption) + room > width:
                caption, timer, room = (caption, "", 0) if mode or not timer else ("", timer, room)
            area = Area(x, y, width - room, height)
            timer_area = Area(x + width - room, y, room, height)
        if self.changes("caption", (area, caption)):
            self.write(area, caption, inks.mark, its_font, margin)
        if self.changes("timer", timer):
            self.write(timer_area, timer, inks.ink, its_font)

    def _digit_looks(self, cursor: int, marking: bool, chosen: int, touched: bool) -> "Looks":
        """The keys show the cursor's marks if the grid cannot, or if they are about to change.

        In two colours and at rest, those are then the only digits.
        """
        board, is_open = self.board, self.focus is self.digits
        is_legible = board.geometry.legible_marks
        shows_marks = not is_legible or is_open or (marking and touched)
        marks = board.marks[cursor] >> 1 if shows_marks else 0
        if board.is_mono and not (is_legible or is_open or touched or chosen):
            return 0, 0, ~marks
        spent = 0 if board.is_mono else board.spent >> 1
        return 1 << chosen >> 1 if chosen else marks, spent, 0


class Keys:
    """A block of `count` keys in `columns`. `focus` is where the arrows are, or last were."""

    def __init__(
        self,
        page: GridPage,
        area: Area,
        columns: int,
        labels: "Sequence[str]",
        names: "Sequence[str]",
    ) -> None:
        """A key shows its label, and under that its name if it has one and room for it."""
        self._page, self.area, self.columns, self.count = page, area, columns, len(labels)
        self.focus = 0
        self._tiles = tiles(area, columns, (self.count + columns - 1) // columns)[: self.count]
        small, (_, _, width, height) = page.screen.small, self._tiles[0]
        inset = 0 if page.screen.is_colour or min(width, height) <= 10 else 1
        self._edge = frame(inset, inset, width - 2 * inset, height - 2 * inset)
        has_names = names and height >= 20 and width >= 28
        height -= small.height if has_names else 0
        self._font = its_font = page.font_for("W", width, height)
        self._texts, self._names = labels, names if has_names else ()
        self._size = width, height  # Of a label
        # Labels with names are made when they are painted, as they would take 3 KB to keep.
        self._labels = [] if has_names else [self._label(index) for index in range(self.count)]
        self._dot = its_font.centred(font.DOT, width, height)

    def at(self, x: int, y: int) -> "int | None":
        for index, tile in enumerate(self._tiles):
            if is_in(Area(tile.x - 1, tile.y - 1, tile.width + 2, tile.height + 2), x, y):
                return index
        return None

    def draw(self, on: int, spent: int, left_out: int) -> None:
        """Each has a bit for each key: those in use, those of no more use, and mere dots."""
        page = self._page
        focused = 1 << self.focus if page.focus is self else 0
        looks = on, spent, left_out, focused
        old = page.looks.get(self._texts[0])
        if looks == old:
            return
        changed = 0 if old else -1
        for now, before in zip(looks, old or looks):
            changed |= now ^ before
        page.screen.paint_all(self._painted(changed, looks))
        page.looks[self._texts[0]] = looks

    def _painted(self, changed: int, looks: "Sequence[int]") -> "Iterator[Tile]":
        screen, (on, spent, left_out, focused) = self._page.screen, looks
        inks = screen.colours.inks
        for index in range(self.count):
            if not changed >> index & 1:
                continue
            x, y, width, height = self._tiles[index]
            face, ink = inks.shade, inks.line if spent >> index & 1 else inks.ink
            if focused >> index & 1:
                face, ink = inks.entry, inks.paper
            elif on >> index & 1:
                face, ink = inks.lit, inks.ink
            label = self._labels[index] if self._labels else self._label(index)
            layers: list[Layer] = [(ink, self._dot if left_out >> index & 1 else label)]
            if on >> index & 1:
                layers.append((inks.pattern if screen.is_colour else ink, self._edge))
            yield x, y, width, height, face, layers

    def _label(self, index: int) -> "list[Piece]":
        small, (width, height) = self._page.screen.small, self._size
        label = self._font.centred(self._texts[index], width, height)
        if self._names:
            label += small.centred(self._names[index], width, small.height, height - 2)
        return label


def _is_strip(panel: Area) -> bool:
    return bool(panel.width >= 3 * panel.height)


def _divided(screen: "Screen") -> "tuple[Area, Area, Area]":
    """The areas of the status, the digits and the tools. The last two may have to take turns."""
    x, y, width, height = panel = screen.panel
    line = screen.large.height + 2 if height > 40 else screen.small.height
    is_tall = height > max(2 * width, _LEAST_TALL)
    status = Area(x, y, width, 2 * line if is_tall else line)
    y, height = y + status.height, height - status.height
    if is_tall or _is_strip(panel):
        upper = min(width, height * 5 // 12) if is_tall else height // 2
        return status, Area(x, y, width, upper), Area(x, y + upper, width, height - upper)
    if width >= _LEAST_FOR_BOTH and height >= 32:
        left = width * 4 // 7
        return status, Area(x, y, left, height), Area(x + left, y, width - left, height)
    return status, Area(x, y, width, height), Area(x, y, width, height)


def _best_columns(area: Area, count: int) -> int:
    """Those that give the largest square on each of so many keys."""

    def side(columns: int) -> int:
        rows = (count + columns - 1) // columns
        return int(min(area.width // columns, area.height // rows))

    return max(range(1, count + 1), key=side)
