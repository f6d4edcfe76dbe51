"""A block of buttons on the screen, for the d-pad to move in or a finger to touch."""

from ..grid import const
from . import font
from .canvas import Area, is_in, middle
from .inputs import ARROWS
from .layout import tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from framebuf import FrameBuffer

    from .canvas import Canvas
    from .font import Font

    Label = tuple[FrameBuffer, int, int]  # Its shape, and where that starts in the button

# How a button looks
PLAIN = const(0)
ON = const(1)  # A digit that the cell has as a mark, or a tool that is in use
SPENT = const(2)  # A digit that the grid has enough of
BLANK = const(3)  # A digit left out, so that the cell's marks stand alone
_FOCUSED = const(4)  # Added to any of those


class Keys:
    """A block of buttons. `focus` is the one that the d-pad is on, or was on last."""

    def __init__(
        self,
        canvas: "Canvas",
        area: Area,
        columns: int,
        labels: "Sequence[str]",
        names: "Sequence[str]",
    ) -> None:
        """A button shows its label, and under that its name if it has one and room for it."""
        self._canvas, self._columns = canvas, columns
        self._tiles = tiles(area, columns, (len(labels) + columns - 1) // columns)[: len(labels)]
        width, height = self._tiles[0].width, self._tiles[0].height
        self._names: list[Label] = []
        if names and height >= 20 and width >= 28:
            height -= canvas.small.height
            below = Area(0, height - 2, width, canvas.small.height)
            self._names = [_label(name, below, canvas.small) for name in names]
        above = Area(0, 0, width, height)
        label_font = canvas.font_for("W", above)
        self._labels = [_label(label, above, label_font) for label in labels]
        self._dot = _label(font.DOT, above, label_font)
        self.area, self.focus = area, 0
        self.forget()

    def forget(self) -> None:
        self._drawn = [-1] * len(self._labels)

    def move(self, arrow: str) -> None:
        """Round the edges, and past any gap in the last row."""
        across, down = ARROWS[arrow]
        columns, count = self._columns, len(self._labels)
        row, column = divmod(self.focus, columns)
        in_row = min(columns, count - row * columns)
        in_column = (count - column + columns - 1) // columns
        self.focus = (row + down) % in_column * columns + (column + across) % in_row

    def at(self, x: int, y: int) -> "int | None":
        for index, tile in enumerate(self._tiles):
            if is_in(Area(tile.x - 1, tile.y - 1, tile.width + 2, tile.height + 2), x, y):
                return index
        return None

    def draw(self, looks: "list[int]", has_focus: bool) -> None:
        if has_focus:
            looks[self.focus] += _FOCUSED
        canvas, display, colours = self._canvas, self._canvas.display, self._canvas.colours
        for index, tile in enumerate(self._tiles):
            if looks[index] == self._drawn[index]:
                continue
            look, (x, y, width, height) = looks[index] % _FOCUSED, tile
            if looks[index] >= _FOCUSED:
                face, ink = colours.entry, colours.paper
            elif look == ON:
                face, ink = colours.lit, colours.ink
            else:
                face, ink = colours.shade, colours.line if look == SPENT else colours.ink
            display.fill_rect(x, y, width, height, face)
            if look == ON:
                inset = 1 if colours.mono and min(width, height) > 10 else 0
                edge = ink if colours.mono else colours.pattern
                display.rect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, edge)

            shape, across, down = self._dot if look == BLANK else self._labels[index]
            canvas.stamp(shape, x + across, y + down, ink)
            if self._names:
                shape, across, down = self._names[index]
                canvas.stamp(shape, x + across, y + down, ink)
        self._drawn = looks


def _label(text: str, area: Area, its_font: "Font") -> "Label":
    x = area.x + (area.width - its_font.width(text) + 1) // 2
    return its_font.shape(text), x, middle(area, its_font)
