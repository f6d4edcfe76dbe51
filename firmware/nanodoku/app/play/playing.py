"""A game in play: the cursor, the digits and the tools."""

from ...drawing import font
from ...drawing.picture.page import GridPage
from ..records import clock
from . import ERASE, MENU, UNDO, Tool, Writing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import App

_TOOLS = (
    Tool("Marks", font.PENCIL, "m"),
    ERASE,
    UNDO,
    Tool("Redo", font.REDO, "r"),
    Tool("Hint", font.BULB, "h"),
    Tool("Find", font.LENS, "/"),
    Tool("Fill", font.DOTS, "f"),
    MENU,
)


def page_of(app: "App") -> GridPage:
    """The picture of the game under way, which its scenes hand on."""
    assert app.game
    if not app.page:
        app.page = GridPage(app.screen, app.game.puzzle, app.game.rules, _TOOLS)
        app.page.board.show(app.game.position.digits, app.game.position.marks, ())
    return app.page


class Playing(Writing):
    """With the digit first, the highlighted digit goes into each cell chosen."""

    is_timed = True

    def __init__(self, app: "App", then: str = "") -> None:
        """`then` is a scene to open once the grid is on the screen."""
        assert app.sitting
        super().__init__(app, page_of(app), app.sitting.game.size, _TOOLS)
        self._sitting, self._game, self._then = app.sitting, app.sitting.game, then
        self.cursor = app.sitting.cursor
        self._is_digit_first = app.records.settings["Input"] == "digit first"
        self._finding = False  # The next digit from the pad is the one to highlight.
        self._timer = ""  # As drawn
        self.page.board.light()
        self._highlight(app.sitting.highlighted)
        self._read_game()

    def press(self, key: str) -> None:
        if key == "k" and self._sitting.may_checkpoint():
            self._game.checkpoint()
        elif key == "j":
            self._game.go_back()
        else:
            super().press(key)

    def choose_cell(self) -> None:
        """A given takes no digit, so there A highlights its like."""
        digit, held = self._game.digit(self.cursor), self._sitting.highlighted
        if self._is_given():
            self._toggle_highlight(digit)
        elif self._is_digit_first and held:
            self._write(held)
        else:
            self.page.focus = self.page.digits
            if digit or held:
                self.page.digits.focus = (digit or held) - 1

    def touch_cell(self) -> None:
        digit, held = self._game.digit(self.cursor), self._sitting.highlighted
        if self._is_digit_first and held and not self._is_given():
            self._write(held)
        elif digit:
            self._toggle_highlight(digit)

    def turn_focus(self) -> None:
        page, self._finding = self.page, False
        if self._is_digit_first and page.focus is not page.tools:
            page.focus = page.tools if page.focus else page.digits
        else:
            super().turn_focus()

    def use_digit(self, digit: int) -> None:
        if self._finding or self._is_digit_first or self._is_given():
            self._finding, self.page.focus = False, None
            self._toggle_highlight(digit)
        else:
            self._write(digit)

    def use_tool(self, name: str) -> None:
        game, page, sitting = self._game, self.page, self._sitting
        if name not in ("Undo", "Redo"):  # Those are often wanted again.
            page.focus = None
        if name == "Marks":
            sitting.marking = not sitting.marking
        elif name == "Find":
            self._finding = not self._finding and not sitting.highlighted
            self._highlight(0)
            if self._finding and not self.app.touched:
                page.focus = page.digits
        elif name in ("Hint", "Menu"):
            self.app.open("Thinking" if name == "Hint" else "Paused")
        elif name != "Erase":
            {"Undo": game.undo, "Redo": game.redo, "Fill": game.fill_marks}[name]()
        elif not self._is_given():
            game.enter(self.cursor, 0)

    def work(self) -> bool:
        if self._then:
            self.app.open(self._then)
        elif self._game.revision != self._revision:  # The maker's program has made a move.
            self.app.redraw()
        elif self._timer_text() != self._timer and not self.app.screen.is_asleep:
            self.app.redraw()
        return False

    def draw(self) -> None:
        sitting = self._sitting
        sitting.cursor = self.cursor
        if self._game.revision != self._revision:
            self._read_game()
        self._timer = self._timer_text()
        tools_on = ["Marks"] if sitting.marking else []
        held = sitting.highlighted if self._is_digit_first else 0
        if self._finding or sitting.highlighted != held:
            tools_on.append("Find")
        level = "check %d" % self._game.checkpoints if self._game.checkpoints else sitting.level
        status = (level, self._mode(), self._timer)
        self.page.draw(self.cursor, status, tools_on, held, self.app.touched)

    def _read_game(self) -> None:
        """Once for each move, and not for each picture."""
        game, warning = self._game, self.app.records.settings["Warn"]
        self._revision = game.revision
        if warning == "conflicts":
            wrong = game.conflicts()
        else:
            wrong = game.mistakes() if warning == "mistakes" else []
        self.page.board.show(game.position.digits, game.position.marks, wrong)
        if game.solved:
            self.app.open("Finish", self._sitting)

    def _is_given(self) -> bool:
        return self._game.puzzle[self.cursor] != "."

    def _write(self, digit: int) -> None:
        game, cursor = self._game, self.cursor
        if self._sitting.marking and not game.digit(cursor):  # The pad stays open for more marks.
            game.mark(cursor, digit)
        else:
            self.page.focus = None
            game.enter(cursor, 0 if game.digit(cursor) == digit else digit)

    def _toggle_highlight(self, digit: int) -> None:
        self._highlight(0 if digit == self._sitting.highlighted else digit)

    def _highlight(self, digit: int) -> None:
        self._sitting.highlighted = digit
        self.page.board.highlight(digit)

    def _mode(self) -> str:
        if self.page.focus is self.page.tools:
            return self.focused_tool()
        if self._finding:
            return "Find"
        if self._sitting.marking:
            return "Marks"
        if self.page.focus:
            return "Digit"
        if self.app.keeper.has_failed:
            return "Unsaved"
        return "Wrong" if all(self._game.position.digits) else ""

    def _timer_text(self) -> str:
        """It moves once a minute on e-paper, and where showing it could lose a press."""
        app, seconds = self.app, self._sitting.milliseconds // 1000
        if app.records.settings["Timer"] == "hidden":
            return ""
        if app.screen.animates and not app.inputs.misses_presses:
            return clock(seconds)
        return "%d min" % (seconds // 60)
