"""Letters eight pixels high, each as wide as it needs, and the icons. Large ones are doubled."""

from array import array

from framebuf import GS8, MONO_VLSB, FrameBuffer

from ..grid import const

# The icons stand for characters that no text has.
ICONS = [chr(code) for code in range(14, 28)]
PENCIL, ERASER, UNDO, REDO, BULB, LENS, DOTS, BARS, GRID, STAR, LESS, MORE, DOWN, DOT = ICONS

_HEIGHT = const(8)
# Four bits, each twice
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


class Font:
    """All characters lie side by side in `_bands`: a byte a column, for each eight rows."""

    def __init__(self, scale: int = 1) -> None:
        from .letters import ART

        self.height = _HEIGHT * scale
        self._scale = scale
        columns = bytearray(3)  # A space
        # By a text's byte. One that has no character here has no width.
        self._starts, self._widths = array("H", bytes(2 * 256)), bytearray(256)
        self._widths[ord(" ")] = 3 * scale
        for characters, art in ART:
            for character, shape in zip(characters, _shapes(art)):
                self._starts[ord(character)] = len(columns) * scale
                self._widths[ord(character)] = (len(shape) + 1) * scale
                columns += shape + b"\0"
        if scale == 1:
            self._bands = [memoryview(columns)]
        else:
            self._bands = [_doubled(columns, 0), _doubled(columns, 4)]

    def width(self, text: str) -> int:
        widths, total = self._widths, -self._scale  # No gap follows the last character.
        for code in text.encode():
            total += widths[code]
        return total

    def shape(self, text: str) -> FrameBuffer:
        starts, widths, codes = self._starts, self._widths, text.encode()
        width = self.width(text) + self._scale
        pixels, end = bytearray(width * self._scale), 0
        for band in self._bands:
            for code in codes:
                start, length = starts[code], widths[code]
                pixels[end : end + length] = band[start : start + length]
                end += length
        return FrameBuffer(pixels, width, self.height, MONO_VLSB)


def _shapes(art: bytes) -> "list[bytes]":
    """Each character's columns. Read as a picture of a byte a pixel, the art needs no loop."""
    rows = art.lstrip().replace(b" ", b".")
    width = rows.index(b"\n")
    picture = FrameBuffer(bytearray(rows), width, rows.count(b"\n"), GS8, width + 1)
    columns = bytearray(width)
    FrameBuffer(columns, width, _HEIGHT, MONO_VLSB).blit(picture, 0, 0, ord("."))
    return bytes(columns).split(b"\0")


def _doubled(columns: bytearray, first_row: int) -> memoryview:
    """Four rows of each column, twice as high and twice as wide."""
    band = bytearray(2 * len(columns))
    for at, column in enumerate(columns):
        band[2 * at] = band[2 * at + 1] = _DOUBLED[column >> first_row & 15]
    return memoryview(band)
