"""A game in play: the cursor, the digits and the tools."""

from ..drawing.board import SYMBOLS
from .inputs import ARROWS
from .keys import BLANK, ON, PLAIN, SPENT
from .layout import divided
from .pad import TOOLS, Pad, Status
from .records import clock
from .scene import Scene
from .view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import App
    from .keys import Keys
    from .sitting import Sitting


class Playing(Scene):
    is_timed = True

    def __init__(self, app: "App", sitting: "Sitting") -> None:
        super().__init__(app)
        self.sitting, self.game = sitting, sitting.game
        grid_area, self.panel = divided(self.canvas.whole)
        self.view = View(self.canvas, grid_area, self.game)
        self._pad = Pad(self.canvas, self.panel, self.game.size)
        self._finding = False  # The next digit from the pad is the one to highlight.
        self._timer: int | None = None  # As drawn

    def enter(self) -> None:
        self._pad.forget()
        self._pad.focus = None
        self.view.board.highlight(self.sitting.highlighted)
        self._read_game()

    def press(self, key: str) -> None:
        pad = self._pad
        self.sitting.changed = True
        if key in ARROWS:
            if pad.focus:
                pad.focus.move(key)
            else:
                self.move_cursor(key)
        elif key == "a":
            if pad.focus:
                self._use(pad.focus, pad.focus.focus)
            else:
                self._open_digits()
        elif key == "b":
            pad.focus = None if pad.focus else pad.tools
            self._finding = False
        elif len(key) == 1 and 0 < SYMBOLS.find(key) <= self.game.size:
            self._use_digit(SYMBOLS.find(key))
        else:
            for tool in TOOLS:
                if key == tool.key:
                    self._use_tool(tool.name)

    def tap(self, x: int, y: int) -> None:
        pad, cell = self._pad, self.view.cell_at(x, y)
        self.sitting.changed = True
        blocks, pad.focus = pad.blocks(), None
        if cell is not None:
            self.sitting.cursor = cell
            if self._digits[cell] != ".":
                self._toggle_highlight(self.game.digit(cell))
            return
        for block in blocks:
            index = block.at(x, y)
            if index is not None:
                self._use(block, index)
                return
        if blocks == (pad.digits,):  # Where the two take turns, the status line leads to the tools.
            pad.focus = pad.tools

    def work(self) -> bool:
        if self._timer_seconds() != self._timer:
            self.app.redraw()
        return False

    def draw(self) -> None:
        self.view.board.point(self.sitting.cursor)
        self.view.draw(self.sitting.cursor)
        self._timer = self._timer_seconds()
        in_use = {"Marks": self.sitting.marking, "Find": self._finding or self.sitting.highlighted}
        tools = [ON if in_use.get(tool.name) else PLAIN for tool in TOOLS]
        status = Status(self.sitting.level, self._mode(), self._timer_text())
        self._pad.draw(status, self._digit_looks(), tools)

    def move_cursor(self, arrow: str) -> None:
        size, (across, down) = self.game.size, ARROWS[arrow]
        row, column = divmod(self.sitting.cursor, size)
        self.sitting.cursor = (row + down) % size * size + (column + across) % size

    def _read_game(self) -> None:
        """Once for each move, and not for each picture."""
        game, warning = self.game, self.app.records.settings["Warn"]
        self._digits, self._marks = game.digits, game.marks
        if warning == "conflicts":
            wrong = game.conflicts()
        else:
            wrong = game.mistakes() if warning == "mistakes" else []
        self.view.board.show(self._digits, self._marks, wrong)
        self._counts = [self._digits.count(symbol) for symbol in SYMBOLS[: game.size + 1]]
        if self._digits == game.solution:
            from .finish import finish

            finish(self)

    def _open_digits(self) -> None:
        """A given takes no digit, so there A highlights its like."""
        cursor, pad = self.sitting.cursor, self._pad
        if self.game.puzzle[cursor] != ".":
            self._toggle_highlight(self.game.digit(cursor))
            return
        pad.focus = pad.digits
        likely = self.game.digit(cursor) or self.sitting.highlighted
        if likely:
            pad.digits.focus = likely - 1

    def _use(self, block: "Keys", index: int) -> None:
        if block is self._pad.digits:
            self._use_digit(index + 1)
        else:
            self._use_tool(TOOLS[index].name)

    def _use_digit(self, digit: int) -> None:
        game, cursor = self.game, self.sitting.cursor
        if self._finding or game.puzzle[cursor] != ".":
            self._finding, self._pad.focus = False, None
            self._toggle_highlight(digit)
        elif self.sitting.marking and not game.digit(cursor):  # The pad stays open for more marks.
            game.mark(cursor, digit)
            self._read_game()
        else:
            self._pad.focus = None
            game.enter(cursor, 0 if game.digit(cursor) == digit else digit)
            self._read_game()

    def _use_tool(self, name: str) -> None:
        game, pad = self.game, self._pad
        if name not in ("Undo", "Redo"):  # Those are often wanted again.
            pad.focus = None
        if name == "Marks":
            self.sitting.marking = not self.sitting.marking
        elif name == "Find":
            self._finding = not self._finding and not self.sitting.highlighted
            self._toggle_highlight(self.sitting.highlighted)
            if self._finding and not self.app.touched:
                pad.focus = pad.digits
        elif name == "Hint":
            from .thinking import Thinking

            self.app.open(Thinking(self.app, game))
        elif name == "Menu":
            self.app.home()
        else:
            moves = {
                "Erase": self._erase,
                "Undo": game.undo,
                "Redo": game.redo,
                "Fill": game.fill_marks,
            }
            moves[name]()
            self._read_game()

    def _erase(self) -> None:
        if self.game.puzzle[self.sitting.cursor] == ".":
            self.game.enter(self.sitting.cursor, 0)

    def _toggle_highlight(self, digit: int) -> None:
        self.sitting.highlighted = 0 if digit == self.sitting.highlighted else digit
        self.view.board.highlight(self.sitting.highlighted)

    def _digit_looks(self) -> "list[int]":
        """Where marks are mere dots in two colours, the pad at rest shows the cursor's alone."""
        marks, size = self._marks[self.sitting.cursor], self.game.size
        is_at_rest = self._pad.focus is not self._pad.digits and not self.app.touched
        if is_at_rest and self.canvas.colours.mono and not self.view.board.geometry.legible_marks:
            return [PLAIN if marks >> digit & 1 else BLANK for digit in range(1, size + 1)]
        looks = []
        for digit in range(1, size + 1):
            if marks >> digit & 1:
                looks.append(ON)
            else:
                looks.append(SPENT if self._counts[digit] >= size else PLAIN)
        return looks

    def _mode(self) -> str:
        pad = self._pad
        if pad.focus is pad.tools:
            return str(TOOLS[pad.tools.focus].name)
        if self._finding:
            return "Find"
        if self.sitting.marking:
            return "Marks"
        if pad.focus:
            return "Digit"
        return "" if "." in self._digits else "Wrong"

    def _timer_seconds(self) -> "int | None":
        """On e-paper, it moves once a minute."""
        if self.app.records.settings["Timer"] == "hidden":
            return None
        seconds = self.sitting.milliseconds // 1000
        return seconds - seconds % 60 if self.app.epaper else seconds

    def _timer_text(self) -> str:
        if self._timer is None:
            return ""
        return "%d min" % (self._timer // 60) if self.app.epaper else clock(self._timer)
