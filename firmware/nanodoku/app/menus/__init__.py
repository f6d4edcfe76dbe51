"""A menu: a title over a list of rows. A subclass says what the rows are."""

from collections import namedtuple

from ...drawing import font
from ...drawing.menus import CHOICE, COMMAND, TEXT, MenuPage
from ..inputs import moved
from ..scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    from .. import App

    Option = TypeVar("Option")

Row = namedtuple("Row", "label value kind action arguments")


def text(label: str, value: str = "") -> Row:
    return Row(label, value, TEXT, None, ())


def command(
    label: str, action: "Callable[..., object]", *arguments: object, value: str = ""
) -> Row:
    return Row(label, value, COMMAND, action, arguments)


def choice(label: str, value: str, turn: "Callable[..., None]", *arguments: object) -> Row:
    """After those arguments, `turn` gets 1 for the next value and -1 for the one before."""
    return Row(label, value, CHOICE, turn, arguments)


def turned(options: "Sequence[Option]", option: "Option", step: int) -> "Option":
    return options[(options.index(option) + step) % len(options)]


class Menu(Scene):
    def __init__(self, app: "App", title: str, icon: str = font.LESS) -> None:
        """Touching the title goes back."""
        super().__init__(app)
        self._page = MenuPage(app.screen, title, icon)
        self._rows: list[Row] = []  # As drawn
        self._focus = 0

    def rows(self) -> "list[Row]":
        raise NotImplementedError

    def back(self) -> None:
        self.app.open("Home")

    def replace_game(self, path: str, action: "Callable[..., None]", *arguments: "Any") -> None:
        """Do what starts a new game in that file. If one is under way there, ask first."""
        old = self.app.saved(path)
        if old and old.is_begun():
            keep, give_up = (
                command("Keep it", self.app.play, old),
                command("Give it up", action, *arguments),
            )
            self.app.open("Question", "Old game?", keep, give_up)
        else:
            action(*arguments)

    def press(self, key: str) -> None:
        row = self._rows[self._focus]
        focus = moved(self._focus, key, 1, len(self._rows))
        if key == "b":
            self.back()
        elif row.kind == CHOICE and key in ("a", "left", "right"):
            row.action(*row.arguments + (-1 if key == "left" else 1,))
        elif row.kind == COMMAND and key == "a":
            row.action(*row.arguments)
        elif focus is not None:
            self._focus = focus

    def tap(self, x: int, y: int) -> None:
        self._focus, key = self._page.at(x, y)
        self.press(key)

    def draw(self) -> None:
        self._rows = self.rows()
        self._focus = min(self._focus, len(self._rows) - 1)
        self._page.draw(self._rows, self._focus)
