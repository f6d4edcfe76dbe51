"""The scenes that show a grid, and what those share in which the player writes in it."""

from collections import namedtuple

from ...drawing import font
from ...grid import SYMBOLS
from ..inputs import moved
from ..scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ...drawing.picture.page import GridPage
    from .. import App

Tool = namedtuple("Tool", "name icon key")  # The key is a keyboard's.

ERASE = Tool("Erase", font.ERASER, "0")
UNDO = Tool("Undo", font.UNDO, "u")
MENU = Tool("Menu", font.BARS, "q")


class Writing(Scene):
    """The arrows move in the grid, or in the block of digits or of tools that has the focus."""

    def __init__(self, app: "App", page: "GridPage", size: int, tools: "Sequence[Tool]") -> None:
        super().__init__(app)
        self.page, self.size, self._tools = page, size, tools
        self.symbols = SYMBOLS[1 : size + 1]
        self.cursor = 0
        page.focus = None

    def choose_cell(self) -> None:
        """A, in the grid."""
        self.page.focus = self.page.digits

    def touch_cell(self) -> None:
        """The cursor has been moved to a cell by a touch."""

    def turn_focus(self) -> None:
        """B."""
        self.page.focus = None if self.page.focus else self.page.tools

    def use_digit(self, digit: int) -> None:
        raise NotImplementedError

    def use_tool(self, name: str) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        block = self.page.focus
        if block:
            place = moved(block.focus, key, block.columns, block.count)
        else:
            place = moved(self.cursor, key, self.size, self.size * self.size)
        tools = [tool.name for tool in self._tools if tool.key == key]
        if place is not None and block:
            block.focus = place
        elif place is not None:
            self.cursor = place
        elif key == "a" and block:
            self._use(block, block.focus)
        elif key == "a":
            self.choose_cell()
        elif key == "b":
            self.turn_focus()
        elif tools:
            self.use_tool(tools[0])
        elif len(key) == 1 and key.upper() in self.symbols:
            self.use_digit(SYMBOLS.find(key.upper()))

    def tap(self, x: int, y: int) -> None:
        page = self.page
        cell, blocks, page.focus = page.cell_at(x, y), page.blocks(), None
        if cell is not None:
            self.cursor = cell
            self.touch_cell()
            return
        for block in blocks:
            index = block.at(x, y)
            if index is not None:
                self._use(block, index)
                return
        if blocks == (page.digits,):  # Where the two take turns, the status leads to the tools.
            page.focus = page.tools

    def focused_tool(self) -> str:
        """Its name, for the status line."""
        page = self.page
        return str(self._tools[page.tools.focus].name) if page.focus is page.tools else ""

    def _use(self, block: "Any", index: int) -> None:
        if block is self.page.digits:
            self.use_digit(index + 1)
        else:
            self.use_tool(self._tools[index].name)
