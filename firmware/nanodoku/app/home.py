"""The first menu."""

import time

from ..grid import const
from . import font
from .menu import Menu, command
from .records import exists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .menu import Row

_FIRST_YEAR = const(2025)  # A clock that nobody has set starts in 2000 or 2021.
_DAILY_LEVELS = (
    "beginner",
    "easy",
    "medium",
    "medium",
    "hard",
    "hard",
    "diabolical",
)  # From Monday
_HELP = (
    "Fill each row, column and box with every digit once.\n"
    "A picks a digit, and B opens the tools:\n"
    "%s Marks in place of digits\n%s Erase\n%s Undo\n%s Redo\n%s Hint: A tells more\n"
    "%s Find one digit and its marks\n%s Fill in all marks\n%s Menu, which saves\n"
    "In X and windoku, the shaded diagonals and windows take every digit too. "
    "In a killer, a dotted cage adds up to its sum, with no digit twice."
) % (font.PENCIL, font.ERASER, font.UNDO, font.REDO, font.BULB, font.LENS, font.DOTS, font.BARS)


class Home(Menu):
    title = "nanodoku"
    icon = font.GRID

    def rows(self) -> "list[Row]":
        rows = []
        if self.app.sitting or exists(self.app.save_path):
            rows.append(command("Continue", self._resume))
        rows.append(command("New game", self._new_game))
        if time.localtime()[0] >= _FIRST_YEAR:
            rows.append(command("Today's puzzle", self._daily))
        rows.append(command("Best times", self._best_times))
        rows.append(command("Settings", self._settings))
        rows.append(command("Help", lambda: self.app.tell(_HELP)))
        return rows

    def enter(self) -> None:
        super().enter()
        self._focus = min(self._focus, len(self._rows) - 1)

    def work(self) -> bool:
        self.app.save()  # Here, so that the menu need not wait for the flash
        return False

    def back(self) -> None:
        if self.app.sitting:
            self._resume()

    def _resume(self) -> None:
        if self.app.load():
            self.app.open(self.app.play())

    def _new_game(self) -> None:
        from .choosing import NewGame

        self.app.open(NewGame(self.app))

    def _daily(self) -> None:
        """As in examples/daily.py, so that every gadget has the same one."""
        from .making import start
        from .records import Kind

        today = time.localtime()
        start(self.app, Kind(9, "", _DAILY_LEVELS[today[6]]), "%d-%02d-%02d" % today[:3])

    def _best_times(self) -> None:
        from .choosing import BestTimes

        self.app.open(BestTimes(self.app))

    def _settings(self) -> None:
        from .choosing import Settings

        self.app.open(Settings(self.app))
