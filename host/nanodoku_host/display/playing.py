"""The screen of `nanodoku play`: the grid, and a panel of text below or beside it."""

import itertools
import math
import textwrap
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta

from rich.text import Text

from nanodoku.game import Game
from nanodoku.grid import SYMBOLS
from nanodoku.hints import Step
from nanodoku.rules import Rules
from nanodoku_host.display import frame, grid
from nanodoku_host.records import Candidate, digits_in

_GIVEN, _ENTRY, _CONFLICT = "bold", "cyan", "red underline"
_CURSOR, _FOUND, _SOLUTION = "reverse", "bold italic underline white on blue", "green italic"
_LIT, _LIT_WITHOUT_COLOUR = "on bright_black", "underline"
_ROLES = (  # A step's field, and the style of its candidates. Later rows win.
    ("pattern", "bold black on yellow"),
    ("eliminations", "bold strike white on red"),
    ("placements", "bold underline black on green"),
)
_SMALL = str.maketrans("0123456789ABCDEFGHIJKLMNOP", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ")
_NARROWEST_CELL, _USUAL_CELL = 3, 5
_NARROWEST_PANEL, _GUTTER = 20, 2
_FEWEST_MESSAGE_LINES = _FEWEST_LEGEND_LINES = 2


@dataclass
class View:
    """All that is on the screen."""

    game: Game
    rules: Rules
    cursor: int
    marking: bool = False
    message: str = ""
    page: int = 0  # Of a message that does not fit
    lit: Collection[int] = ()  # The cells that a hint points at
    candidates: Sequence[int] | None = None  # What it argues from, shown in place of the marks
    step: Step | None = None  # The hint, once it is shown in full
    games: Sequence[str] = ()  # The saved games, while they are listed in place of the grid
    chosen: int = 0  # Of those
    found: int = 0  # The digit that is highlighted
    seconds: int | None = None  # On the timer, unless it is hidden
    shows_solution: bool = False


def describe(game: Game, played: float) -> str:
    """A line in a list of games."""
    rules = game.rules
    kind = f"{game.size}x{game.size} {rules.variant if rules else ''}".strip()
    blanks = game.puzzle[: len(game.digits)].count(".")
    filled = blanks - game.digits.count(".")
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(played))
    return f"{when}  {kind}, {filled} of {blanks} cells filled"


def draw(view: View, legend: Sequence[str], rows: int, columns: int, coloured: bool) -> list[Text]:
    """The screen's lines. `legend` says what each key does.

    The panel goes below the grid. In a window too low for that it goes beside a narrower grid, and
    in one too narrow as well, the grid scrolls.
    """
    if view.games:
        return _games(view, rows)
    cells = _Cells(view, _LIT if coloured else _LIT_WITHOUT_COLOUR)
    width = cells.width_within(columns)
    lines = cells.draw(width)
    panel_rows = len(_panel(view, [], legend, 0, columns))  # At its lowest
    if len(lines) + panel_rows > rows:
        room = columns - _GUTTER - _NARROWEST_PANEL
        if cells.grid_width(_NARROWEST_CELL) <= room:
            width = cells.width_within(room)
            lines = cells.draw(width)
            beside = columns - cells.grid_width(width) - _GUTTER
            panel = _panel(view, cells.cut_short(width), legend, rows, beside)
            return _side_by_side(_scrolled(view, lines, rows), panel)
        lines = _scrolled(view, lines, rows - panel_rows)
    return lines + _panel(view, cells.cut_short(width), legend, rows - len(lines), columns)


class _Cells:
    """What each cell holds, to be laid out at any width."""

    def __init__(self, view: View, lit_style: str) -> None:
        self.view = view
        self.lit_style = lit_style
        self.roles: dict[Candidate, str] = {}
        if view.found and not view.lit:
            self.roles = {(cell, view.found): _FOUND for cell in range(view.game.size**2)}
        for field, style in _ROLES if view.step else ():
            self.roles |= dict.fromkeys(getattr(view.step, field), style)
        self.conflicts = view.game.conflicts()
        self.marks = [digits_in(mask) for mask in view.candidates or view.game.marks]
        self.marks_text = [self.small(cell, marks) for cell, marks in enumerate(self.marks)]

        rules = view.rules
        # Where no line parts two cells, a gap must part their marks.
        self.gap = 1 if rules.box and not rules.cages else 0
        blanks = [[Text(" ")]] * len(self.marks)
        self.frame_width = _width(frame.draw(rules, blanks, numbered=True)[1:]) - rules.size

    def grid_width(self, width: int) -> int:
        return self.frame_width + self.view.rules.size * width

    def width_within(self, columns: int) -> int:
        """A cell's: as much as the marks need, if the grid then fits in so many columns."""
        needed = max(_width(self.marks_text) + self.gap, _USUAL_CELL)
        allowed = (columns - self.frame_width) // self.view.rules.size
        return max(min(needed, allowed), _NARROWEST_CELL)

    def draw(self, width: int) -> list[Text]:
        cells = [[self.cell(cell, width)] for cell in range(len(self.marks))]
        return frame.draw(self.view.rules, cells, numbered=True)

    def cut_short(self, width: int) -> list[str]:
        """The candidates, in full, of each cell of the hint that is too narrow for them."""
        cells = sorted({cell for cell, _ in self.roles}) if self.view.step else []
        too_long = [cell for cell in cells if len(self.marks_text[cell]) + self.gap > width]
        return [_marks_in_words(self.view, cell) for cell in too_long]

    def cell(self, cell: int, width: int) -> Text:
        game = self.view.game
        if self.view.shows_solution and game.digits[cell] != game.solution[cell]:
            content = grid.face(self.view.rules, SYMBOLS.index(game.solution[cell]), _SOLUTION)
        elif game.digit(cell):
            content = self.digit(cell)
        elif self.marks[cell]:
            content = self.fitting_marks(cell, width - self.gap)
        else:
            content = Text(grid.BLANK)
        ground = ""
        if cell == self.view.cursor:
            ground = _CURSOR
        elif cell in self.view.lit:
            ground = self.lit_style
        spare = width - len(content)
        return Text.assemble(" " * (spare // 2), content, " " * (spare - spare // 2), style=ground)

    def digit(self, cell: int) -> Text:
        game = self.view.game
        digit = game.digit(cell)
        style = _ENTRY if game.puzzle[cell] == "." else _GIVEN
        if cell in self.conflicts:
            style += f" {_CONFLICT}"
            if not self.view.step:  # A conflict matters more than being found.
                return grid.face(self.view.rules, digit, style)
        return grid.face(self.view.rules, digit, self.roles.get((cell, digit), style))

    def fitting_marks(self, cell: int, room: int) -> Text:
        """Where they do not all fit, those of the hint are the last to go."""
        text = self.marks_text[cell]
        if len(text) > room and self.view.candidates and cell not in self.view.lit:
            return Text("…")  # The first few would only distract from the hint.
        kept = sorted(self.marks[cell], key=lambda digit: (cell, digit) not in self.roles)
        while len(text) > room:
            kept.pop()
            text = self.small(cell, sorted(kept)).append("…")
        return text

    def small(self, cell: int, digits: Sequence[int]) -> Text:
        rules = self.view.rules
        separator = Text("˙" if grid.symbol_width(rules) > 1 else "")
        return separator.join(
            Text.assemble(
                (rules.symbols[digit].translate(_SMALL), self.roles.get((cell, digit), ""))
            )
            for digit in digits
        )


def _panel(
    view: View, notes: Sequence[str], legend: Sequence[str], rows: int, columns: int
) -> list[Text]:
    """The status, the message and the legend, which gives way to a message that needs the room."""
    width = max(columns - 1, 1)
    status = _wrapped(_status(view), width)
    keys = _wrapped([*legend, *frame.key(view.rules)], width)
    message = textwrap.wrap(view.message, width) + _wrapped(notes, width)
    if rows and len(message) > _FEWEST_MESSAGE_LINES:
        keys = keys[: max(rows - len(status) - len(message), _FEWEST_LEGEND_LINES)]
    room = max(rows - len(status) - len(keys), _FEWEST_MESSAGE_LINES)
    message = _page(message, view.page, room)
    message += [""] * (_FEWEST_MESSAGE_LINES - len(message))
    return [
        *(Text(line) for line in status),
        *(Text(line, "bold") for line in message),
        *(Text(line, frame.FRAME) for line in keys),
    ]


def _status(view: View) -> list[str]:
    """The cursor's marks are spelled out, as its cell may be too narrow for them."""
    game, symbols = view.game, view.rules.symbols
    where = _marks_in_words(view, view.cursor)
    left = [f"{symbols[digit]}:{game.remaining(digit)}" for digit in range(1, game.size + 1)]
    phrases = [where, "MARKS " if view.marking else "digits", f"left {' '.join(left)}"]
    if view.seconds is not None:
        phrases.append(str(timedelta(seconds=view.seconds)).removeprefix("0:"))
    if game.checkpoints:
        phrases.append(f"checkpoint {game.checkpoints}")
    return phrases


def _marks_in_words(view: View, cell: int) -> str:
    masks = view.candidates or view.game.marks
    marks = " ".join(view.rules.symbols[digit] for digit in digits_in(masks[cell]))
    name = view.rules.cell_name(cell)
    return f"{name}: {marks}" if marks else name


def _wrapped(phrases: Sequence[str], width: int) -> list[str]:
    """A line breaks between phrases, and inside one only if it is too long."""
    lines: list[str] = []
    for phrase in phrases:
        if lines and len(f"{lines[-1]}   {phrase}") <= width:
            lines[-1] += f"   {phrase}"
        else:
            lines += textwrap.wrap(phrase, width, drop_whitespace=len(phrase) > width)
    return lines


def _page(lines: list[str], page: int, room: int) -> list[str]:
    if len(lines) <= room:
        return lines
    each = room - 1
    first = page % math.ceil(len(lines) / each) * each
    return [*lines[first : first + each], "(Space for more)"]


def _games(view: View, rows: int) -> list[Text]:
    lines = [
        Text(f"{place + 1:3}  {game}", _CURSOR if place == view.chosen else "")
        for place, game in enumerate(view.games)
    ]
    return [*_around(lines, view.chosen, rows - 2), Text(), Text(view.message, "bold")]


def _scrolled(view: View, lines: list[Text], rows: int) -> list[Text]:
    """As much of the grid as fits, around the cursor, under the columns' numbers."""
    heading, *body = lines
    label = f"r{view.cursor // view.rules.size + 1} "
    cursor_line = next(place for place, line in enumerate(body) if line.plain.startswith(label))
    return [heading, *_around(body, cursor_line, rows - 1)]


def _around(lines: list[Text], middle: int, rows: int) -> list[Text]:
    rows = max(rows, 1)
    first = max(min(middle - rows // 2, len(lines) - rows), 0)
    return lines[first : first + rows]


def _side_by_side(left: list[Text], right: list[Text]) -> list[Text]:
    column = _width(left) + _GUTTER
    return [
        Text.assemble(one, " " * (column - len(one)), other)
        for one, other in itertools.zip_longest(left, right, fillvalue=Text())
    ]


def _width(lines: Sequence[Text]) -> int:
    return max(map(len, lines))
