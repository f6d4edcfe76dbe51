"""The first menu, the menu of a game under way, and questions."""

from ...drawing import font
from . import Menu, command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .. import App
    from . import Row

_HELP = (
    "Fill each row, column and box with every digit once.\n%s\n"
    "%s Marks in place of digits\n%s Erase\n%s Undo\n%s Redo\n%s Hint, by degrees\n"
    "%s Find one digit and its marks\n%s Fill in all marks\n"
    "%s Menu: it saves, and has checkpoints to go back to\n"
    "In X and windoku, the shaded diagonals and windows take every digit too. "
    "In a killer, a dotted cage adds up to its sum, with no digit twice."
)
_TOOLS = (
    font.PENCIL,
    font.ERASER,
    font.UNDO,
    font.REDO,
    font.BULB,
    font.LENS,
    font.DOTS,
    font.BARS,
)


class Home(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "nanodoku", font.GRID)
        app.keeper.hurry()
        saves = [path for path in (app.save_path, app.today_path) if app.keeper.has(path)]
        self._commands = [command("Continue", self._resume, saves[0])] if saves else []
        self._commands += [
            command("New game", app.open, "NewGame"),
            command("Today's puzzle", app.open, "Today"),
            command("Enter a puzzle", app.open, "NewEntry"),
            command("Packs", app.open, "Packs"),
            command("Best times", app.open, "BestTimes"),
            command("Settings", app.open, "Settings"),
            command("Help", self._help),
        ]

    def rows(self) -> "list[Row]":
        return self._commands

    def back(self) -> None:
        if self.app.sitting:
            self.app.open("Playing")

    def _resume(self, path: str) -> None:
        sitting = self.app.saved(path)
        if sitting:
            self.app.play(sitting)
        else:
            self.app.open("Home")

    def _help(self) -> None:
        self.app.tell(_HELP % ((self.app.inputs.help(),) + _TOOLS))


class Paused(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Paused")
        assert app.sitting
        self._sitting = app.sitting
        app.keeper.hurry()

    def rows(self) -> "list[Row]":
        app, sitting = self.app, self._sitting
        rows = [command("Continue", self.back), command("New game", app.open, "NewGame")]
        if sitting.may_checkpoint():
            rows.append(command("Checkpoint", self._play_on, sitting.game.checkpoint))
        if sitting.game.checkpoints:
            left = str(sitting.game.checkpoints)
            rows.append(command("Go back", self._play_on, sitting.game.go_back, value=left))
        answers = command("Not yet", self.back), command("Show solution", self._show_solution)
        return rows + [
            command("Restart", self._play_on, self._restart),
            command("Show solution", app.open, "Question", "Sure?", *answers),
            command("Main menu", app.open, "Home"),
        ]

    def back(self) -> None:
        self.app.open("Playing")

    def _play_on(self, move: "Callable[[], object]") -> None:
        move()
        self.back()

    def _restart(self) -> None:
        self._sitting.game.restart()
        if self.app.records.settings["Marks"] == "filled in":
            self._sitting.game.fill_marks()

    def _show_solution(self) -> None:
        game = self._sitting.game
        self._sitting.seen = True
        self.app.keeper.keep(self._sitting, at_once=True)
        self.app.open("Solution", game.puzzle, game.solution, "Playing")


class Question(Menu):
    """The first answer is the harmless one, which B gives too."""

    def __init__(self, app: "App", title: str, *answers: "Row") -> None:
        super().__init__(app, title)
        self._answers = list(answers)

    def rows(self) -> "list[Row]":
        return self._answers

    def back(self) -> None:
        self._answers[0].action(*self._answers[0].arguments)
