"""A game on the screen: its grid, and beside that the keys, a hint or the finish."""

from ...grid import SYMBOLS, const
from .. import font
from ..pages import Note, Page, tiles
from ..surface import Area, frame, is_in
from .board import Board
from .geometry import marks_in_a_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Sequence
    from typing import Any

    from ...rules import Rules
    from ..screen import Screen
    from ..surface import Layer

# How a key looks
_PLAIN = const(0)
_ON = const(1)  # A digit that is chosen or that the cell has as a mark, or a tool that is in use
_SPENT = const(2)  # A digit that the grid has enough of
_LEFT_OUT = const(3)  # So that the cell's marks stand alone
_FOCUSED = const(4)  # Added to any of those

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
        self.takes_turns = screen.takes_turns
        self._grid_token = object()

        size, self._tool_names = self.board.size, [tool[0] for tool in tools]
        self._status, digits, others = _divided(self.area, screen.large.height)
        columns = size if digits.width > 4 * digits.height else marks_in_a_row(size)
        self.digits = Keys(self, digits, columns, SYMBOLS[1 : size + 1], ())
        self.digits.focus = 4 if size == 9 else 0  # From the middle, no digit is far.
        icons = [tool[1] for tool in tools]
        self.tools = Keys(self, others, _best_columns(others, len(icons)), icons, self._tool_names)
        self.focus: Keys | None = None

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
        tools_on: "Container[str]",
        chosen: int = 0,
        touched: bool = False,
    ) -> None:
        """`status` is the level, the mode and the timer. `chosen` is a digit that is held."""
        self._draw_grid(self.screen.grid, cursor, cursor)
        blocks = self.blocks()
        shown = blocks[0] is self.digits, blocks[-1] is self.tools
        self.begin(afresh=self._looks.get("blocks") != shown)
        self.changes("blocks", shown)
        self._draw_status(*status)
        if self.digits in blocks:
            self.digits.draw(self._digit_looks(cursor, "Marks" in tools_on, chosen, touched))
        if self.tools in blocks:
            self.tools.draw([_ON if name in tools_on else _PLAIN for name in self._tool_names])

    def note(self, text: str, b_does: str, a_does: str) -> Note:
        """For a hint, whose cells the board has just been told to `light`."""
        screen = self.screen
        if self.takes_turns:
            return Note(screen, self.board.lettered(text), b_does, a_does)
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
        self.begin(afresh=self._looks.get("banner") != lines)
        if not self.changes("banner", lines):
            return
        stars, cheer, time, verdict = lines
        shown = [(stars, inks.pattern), (cheer, inks.place), (time, inks.ink)]
        columns = 2 if _is_strip(self.area) else 1
        if screen.small.width(cheer) > width:
            del shown[1]
        parts = verdict.split() if screen.large.width(verdict) > width // columns else [verdict]
        shown += [(part, inks.entry) for part in parts]
        rows = (len(shown) + columns - 1) // columns
        used = min(height, 2 * screen.large.height * rows)
        places = tiles(Area(x, y + (height - used) // 2, width, used), columns, rows)
        for (text, ink), area in zip(shown, places):
            self.label(area, text, ink, self.font_for(text, area.width, area.height))

    def _place(self, area: Area) -> None:
        if area != self.board.geometry.area:
            self.board.place(area)

    def _draw_grid(self, area: Area, cursor: "int | None", followed: int) -> None:
        board = self.board
        self._place(area)
        has_moved = board.geometry.follow(followed)
        if self.screen.take(area, self._grid_token) or has_moved:
            board.forget()
        board.point(cursor, self.screen.shades)
        board.paint()

    def _draw_status(self, level: str, mode: str, timer: str) -> None:
        """The mode takes the level's place, and where room is short the timer's too."""
        if not self.changes("status", (level, mode, timer)):
            return
        caption, inks, (x, y, width, height) = mode or level, self.screen.colours.inks, self._status
        if height >= 2 * self.screen.large.height:
            timer_font = self.font_for("0:00:00", width, height // 2)
            caption_font = self.font_for("diabolical", width, height // 2)
            room = min(width, timer_font.width("0:00:00") + 2)
            timer_area = Area(x + (width - room) // 2, y + 3, room, timer_font.height)
            area = Area(x, y + 3 + timer_font.height, width, height - 3 - timer_font.height)
            self.label(area, caption, inks.mark, caption_font)
        else:
            timer_font = caption_font = self.font_for("", width, height)
            if caption_font.width(caption + " " + timer) > width:
                caption, timer = (caption, "") if mode or not timer else ("", timer)
            room = min(width, timer_font.width(timer) + 2) if timer else 0
            timer_area = Area(x + width - room, y, room, height)
            if self.changes("caption", (caption, room)):
                letters = caption_font.line(caption_font.clipped(caption, width - 1), 1, height)
                self.screen.paint((x, y, width - room, height), inks.paper, [(inks.mark, letters)])
        if self.changes("timer", timer):
            letters = timer_font.centred(timer, room, timer_area.height)
            self.screen.paint(timer_area, inks.paper, [(inks.ink, letters)])

    def _digit_looks(self, cursor: int, marking: bool, chosen: int, touched: bool) -> "list[int]":
        """The keys show the cursor's marks if the grid cannot, or if they are about to change.

        In two colours and at rest, those are then the only digits.
        """
        board, digits = self.board, range(1, self.board.size + 1)
        is_legible, is_open = board.geometry.legible_marks, self.focus is self.digits
        marks = board.marks[cursor] if marking or is_open or not is_legible else 0
        if not (is_legible or is_open or touched or chosen or self.screen.is_colour):
            return [_PLAIN if marks >> digit & 1 else _LEFT_OUT for digit in digits]
        if self.changes("digits", board.digits):
            counts = [board.digits.count(symbol.encode()) for symbol in SYMBOLS[: board.size + 1]]
            self._at_rest = [_SPENT if count >= board.size else _PLAIN for count in counts]
        lit = 1 << chosen if chosen else marks
        return [_ON if lit >> digit & 1 else self._at_rest[digit] for digit in digits]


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
        has_names = names and height >= 20 and width >= 28
        height -= small.height if has_names else 0
        its_font = page.font_for("W", width, height)
        self._labels = [its_font.centred(label, width, height) for label in labels]
        for label, name in zip(self._labels, names if has_names else ()):
            label += small.centred(name, width, small.height, height - 2)
        self._dot = its_font.centred(font.DOT, width, height)

    def at(self, x: int, y: int) -> "int | None":
        for index, tile in enumerate(self._tiles):
            if is_in(Area(tile.x - 1, tile.y - 1, tile.width + 2, tile.height + 2), x, y):
                return index
        return None

    def draw(self, looks: "list[int]") -> None:
        page = self._page
        if page.focus is self:
            looks[self.focus] += _FOCUSED
        if page.changes(self.area, looks):
            for index, tile in enumerate(self._tiles):
                if page.changes(tile, looks[index]):
                    self._paint(index, looks[index] % _FOCUSED, looks[index] >= _FOCUSED)

    def _paint(self, index: int, look: int, is_focused: bool) -> None:
        screen, tile = self._page.screen, self._tiles[index]
        inks, (_, _, width, height) = screen.colours.inks, tile
        if is_focused:
            face, ink = inks.entry, inks.paper
        elif look == _ON:
            face, ink = inks.lit, inks.ink
        else:
            face, ink = inks.shade, inks.line if look == _SPENT else inks.ink
        layers: list[Layer] = [(ink, self._dot if look == _LEFT_OUT else self._labels[index])]
        if look == _ON:
            inset = 0 if screen.is_colour or min(width, height) <= 10 else 1
            edge = frame(inset, inset, width - 2 * inset, height - 2 * inset)
            layers.append((inks.pattern if screen.is_colour else ink, edge))
        screen.paint(tile, face, layers)


def _is_strip(panel: Area) -> bool:
    return bool(panel.width >= 3 * panel.height)


def _divided(panel: Area, text_height: int) -> "tuple[Area, Area, Area]":
    """The areas of the status, the digits and the tools. The last two may have to take turns."""
    x, y, width, height = panel
    line = text_height + 2 if height > 40 else 8
    is_tall = height > 2 * width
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
