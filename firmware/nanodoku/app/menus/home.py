"""The first menu."""

from ...drawing import font
from . import Menu, command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import App
    from . import Row

_HELP = """Fill each row, column and box with every digit once.
%s
%s Marks in place of digits
%s Erase
%s Undo
%s Redo
%s Hint, by degrees
%s Find one digit and its marks
%s Fill in all marks
%s Menu: it saves, and has checkpoints to go back to
In X and windoku, the shaded diagonals and windows take every digit too.
In a killer, a dotted cage adds up to its sum, with no digit twice."""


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
        writing = font.PENCIL, font.ERASER, font.UNDO, font.REDO
        others = font.BULB, font.LENS, font.DOTS, font.BARS
        self.app.tell(_HELP % ((self.app.inputs.help(),) + writing + others))
