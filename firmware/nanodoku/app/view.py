"""The grid in its area of the screen. Where it is too large for that, it follows the cursor."""

from ..drawing import pixels_needed
from ..drawing.board import Board
from ..drawing.old import MONO, Surface, blank
from .canvas import Area, is_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..game import Game
    from .canvas import Canvas


class View:
    def __init__(self, canvas: "Canvas", area: Area, game: "Game") -> None:
        self._canvas, self._area, self._size = canvas, area, game.size
        needed = pixels_needed(game.size, game.rules.variant if game.rules else "")
        pixels = min(area.width, area.height)
        self._sheet = None  # The whole grid, where only a part of it can be shown
        if pixels < needed:
            self._sheet, self._window = blank(needed, needed), blank(area.width, area.height)
            surface = Surface(self._sheet, MONO)
            self.board = Board(surface, needed, game.puzzle, game.rules, terse=True)
        else:
            self.board = Board(canvas, pixels, game.puzzle, game.rules, terse=True)
        length = self.board.geometry.length
        self._left = area.x + (area.width - length) // 2  # Of the grid, on the screen
        self._top = area.y + (area.height - length) // 2
        if self._sheet:
            self.board.geometry.place(0, 0)
        else:
            self.board.geometry.place(self._left, self._top)

    def cell_at(self, x: int, y: int) -> "int | None":
        pitch = self.board.geometry.pitch
        column, row = (x - self._left) // pitch, (y - self._top) // pitch
        if is_in(self._area, x, y) and 0 <= column < self._size and 0 <= row < self._size:
            return int(row * self._size + column)
        return None

    def draw(self, followed: int) -> None:
        """If another scene has had the screen, this clears it: draw the panel afterwards."""
        canvas, area = self._canvas, self._area
        if canvas.grid is not self:
            canvas.clear()
            canvas.grid = self
            if not self._sheet:
                self.board.forget()
        self.board.paint()
        if self._sheet:
            row, column = divmod(followed, self._size)
            x, y = self._shift(column, area.width), self._shift(row, area.height)
            self._left, self._top = area.x + x, area.y + y
            self._window.fill(0)
            self._window.blit(self._sheet, x, y)
            canvas.fill(area, canvas.colours.paper)
            canvas.stamp(self._window, area.x, area.y, canvas.colours.ink)

    def _shift(self, line: int, room: int) -> int:
        """Where the grid starts, so that a row or column is as near the middle as can be."""
        geometry = self.board.geometry
        centred = (room - geometry.pitch) // 2 - line * geometry.pitch
        return min(0, max(centred, room - geometry.length))
