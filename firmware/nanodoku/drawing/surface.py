"""The one way that pixels reach a display: a tile at a time.

A tile is an area, the colour of its ground, and layers over that. A layer is a colour and pieces:
blocks and shapes, placed from the tile's corner. A tile is painted in place on a framebuf, and
through a small buffer on a `Panel`. Only a panel cuts off what sticks out, so nothing may.
"""

from collections import namedtuple

from framebuf import GS8, MONO_HLSB, RGB565, FrameBuffer

from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from .colours import Colours

    Rectangle = tuple[int, int, int, int]  # Left, top, width, height
    Piece = tuple[int, int, int, int, FrameBuffer | None]
    Layer = tuple[int, Sequence[Piece]]
    Tile = Sequence[Any]  # Left, top, width, height, ground, layers

Area = namedtuple("Area", "x y width height")

BY_COLUMNS = -1  # A format that framebuf lacks: a bit a pixel, column by column, the top bit first

_PANEL_PIXELS = const(1280)  # A cell or a key of a 320 by 240 screen, or four rows


def is_in(area: Area, x: int, y: int) -> bool:
    return bool(0 <= x - area.x < area.width and 0 <= y - area.y < area.height)


def blank(width: int, height: int) -> FrameBuffer:
    """A new shape, with no pixel set."""
    return FrameBuffer(bytearray((width + 7) // 8 * height), width, height, MONO_HLSB)


def stamp(shape: FrameBuffer, x: int, y: int) -> "Piece":
    return x, y, 0, 0, shape


def block(x: int, y: int, width: int, height: int) -> "Piece":
    return x, y, width, height, None


def frame(x: int, y: int, width: int, height: int) -> "list[Piece]":
    sides = [block(x, y, 1, height), block(x + width - 1, y, 1, height)]
    return sides + [block(x, y, width, 1), block(x, y + height - 1, width, 1)]


class Panel:
    """A colour display with no frame buffer.

    `send(x, y, width, height, data)` gets a rectangle's pixels, row by row, as big-endian RGB565.
    """

    def __init__(
        self, width: int, height: int, send: "Callable[[int, int, int, int, memoryview], object]"
    ) -> None:
        self.width, self.height, self.send = width, height, send
        self._pixels = max(width, _PANEL_PIXELS)
        self._buffer = memoryview(bytearray(2 * self._pixels))
        self._width = self._rows = 0  # Of the strip

    def prepare(self, width: int, rows: int) -> int:
        """Make `strip` as many of these rows as fit, and `data` its bytes. Gives their number."""
        if width * rows > self._pixels:
            rows = self._pixels // width
        if width != self._width or rows != self._rows:
            self._width = 0  # Until both are made
            self.data = self._buffer[: 2 * width * rows]
            self.strip = FrameBuffer(self.data, width, rows, RGB565)
            self._width, self._rows = width, rows
        return rows


class Buffer(FrameBuffer):
    """Another library's pixels as a display. `calls` are more of its methods, such as `ready`."""

    def __init__(
        self,
        buffer: "bytearray | memoryview",
        width: int,
        height: int,
        format: int,
        show: "Callable[[], object]",
        **calls: "Callable[[], object]",
    ) -> None:
        turned = None
        if format == BY_COLUMNS:
            turned = FrameBuffer(buffer, height, width, MONO_HLSB)
            buffer, format = bytearray((width + 7) // 8 * height), MONO_HLSB
        super().__init__(buffer, width, height, format)
        self.width, self.height, self._show, self._turned = width, height, show, turned
        for name, call in calls.items():
            setattr(self, name, call)

    def show(self) -> None:
        if self._turned:  # At a byte a pixel, the same bytes make a column or a row.
            line = bytearray(self.height)
            column = FrameBuffer(line, 1, self.height, GS8)
            row = FrameBuffer(line, self.height, 1, GS8)
            for x in range(self.width):
                column.blit(self, -x, 0)
                self._turned.blit(row, 0, x)
        self._show()


class Surface:
    """A display and its colours.

    So that no key is missed, `poll` is called after each rectangle that a panel is sent, and
    `during` makes each call to a driver that may take long.
    """

    def __init__(self, display: "Any", colours: "Colours") -> None:
        self.display, self.colours = display, colours
        self.poll: Callable[[], object] = lambda: None
        self.during: Callable[[Callable[[], object]], object] = lambda call: call()
        self.is_unshown = False
        self._palettes: dict[int, FrameBuffer] = {}

    def paint(self, area: "Rectangle", ground: int, layers: "Sequence[Layer]" = ()) -> None:
        x, y, width, height = area
        self.paint_all([(x, y, width, height, ground, layers)])

    def paint_all(self, tiles: "Iterable[Tile]") -> None:
        """It is one loop, since on a board a call for each tile costs more than its pixels."""
        target, palettes = self.display, self._palettes
        panel = target if isinstance(target, Panel) else None
        self.is_unshown = not panel
        for x, y, width, height, ground, layers in tiles:
            left, top, rows, done = x, y, height, 0
            while done < height and width:
                if panel:
                    rows = panel.prepare(width, height - done)
                    target, left, top = panel.strip, 0, -done
                target.fill_rect(left, top, width, height, ground)
                for colour, pieces in layers:
                    for right, down, wide, high, shape in pieces:
                        if shape is None:
                            target.fill_rect(left + right, top + down, wide, high, colour)
                        else:
                            palette = palettes.get(colour) or self._new_palette(colour)
                            target.blit(shape, left + right, top + down, colour ^ 1, palette)
                if panel:
                    panel.send(x, y + done, width, rows, panel.data)
                    self.poll()
                done += rows

    def _new_palette(self, colour: int) -> FrameBuffer:
        """It gives a shape's set pixels that colour, and the rest another, for `blit` to skip."""
        palette = self._palettes[colour] = FrameBuffer(bytearray(4), 2, 1, RGB565)
        palette.pixel(0, 0, colour ^ 1)
        palette.pixel(1, 0, colour)
        return palette
