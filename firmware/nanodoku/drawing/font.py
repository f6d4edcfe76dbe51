"""Letters eight pixels high, each as wide as it needs, and the icons. Large ones are doubled.

It has ASCII and the accented letters of western Europe. Any other character shows as a box.
"""

from array import array

from framebuf import GS8, MONO_VLSB, RGB565, FrameBuffer

from .. import parts
from ..grid import const
from .surface import stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .surface import Piece

# The icons stand for control characters, which no text has.
ICONS = [chr(code) for code in range(14, 30)]
PENCIL, ERASER, UNDO, REDO, BULB, LENS, DOTS, BARS = ICONS[:8]
GRID, STAR, LESS, MORE, DOWN, DOT, NO_STAR, TICK = ICONS[8:]
UNKNOWN = "\x7f"

_HEIGHT = const(8)
_SPACE = const(3)  # Pixels
_CODES = const(256)  # Those of Latin-1
_TO_SMALL = const(32)  # From the code of a capital to that of its small letter
# Four bits, each twice
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


class Letters:
    """All characters lie side by side in `_pixels`, a byte a column. A gap ends each."""

    def __init__(self) -> None:
        pixels = bytearray(_SPACE)
        self._starts, self.widths = array("H", bytes(2 * _CODES)), bytearray(_CODES)
        self.widths[ord(" ")] = _SPACE
        for characters, art in parts.load("drawing.letters").ART:
            for character, shape in zip(characters, _shapes(art)):
                self._starts[ord(character)] = len(pixels)
                self.widths[ord(character)] = len(shape) + 1
                pixels += shape + b"\0"
        parts.release("letters")
        self._pixels = memoryview(pixels)

    def codes(self, text: str) -> bytes:
        """A byte for each character, to look it up by."""
        codes = text.encode()
        if not codes or ord(ICONS[0]) <= min(codes) and max(codes) < ord(UNKNOWN):
            return codes
        return bytes([self._code(character) for character in text])

    def _code(self, character: str) -> int:
        """Above a capital there is no room for an accent, so the small letter stands for it."""
        code = ord(character) + (_TO_SMALL if "À" <= character <= "Þ" else 0)
        return code if code < _CODES and self.widths[code] else ord(UNKNOWN)

    def columns(self, text: str) -> bytearray:
        pixels, starts, widths, columns = self._pixels, self._starts, self.widths, bytearray()
        for code in self.codes(text):
            columns.extend(pixels[starts[code] : starts[code] + widths[code]])
        return columns


class Font:
    scale = 1
    height = _HEIGHT

    def __init__(self, letters: Letters) -> None:
        self._letters = letters

    def width(self, text: str) -> int:
        widths, total = self._letters.widths, -1  # No gap follows the last character.
        for code in self._letters.codes(text):
            total += widths[code]
        return total * self.scale

    def fitting(self, text: str, width: int) -> int:
        """How many of the first characters fit in so many pixels."""
        widths, room = self._letters.widths, width // self.scale + 1
        for count, code in enumerate(self._letters.codes(text)):
            room -= widths[code]
            if room < 0:
                return count
        return len(text)

    def clipped(self, text: str, width: int) -> str:
        if self.width(text) <= width:
            return text
        room = width - self.width("..") - self.scale
        return text[: self.fitting(text, room)] + ".." if room > 0 else ""

    def wrapped(self, text: str, width: int) -> "list[str]":
        """Lines of at most that many pixels. A word is cut only if it is too long for a line."""
        lines = []
        space = (_SPACE + 1) * self.scale
        for paragraph in text.split("\n"):
            line, used = "", -space
            for word in paragraph.split():
                length = self.width(word)
                if line and used + space + length > width:
                    lines.append(line)
                    line, used = "", -space
                while length > width:
                    count = max(1, self.fitting(word, width))
                    lines.append(word[:count])
                    word = word[count:]
                    length = self.width(word)
                line = line + " " + word if line else word
                used += space + length
            lines.append(line)
        return lines

    def line(self, text: str, x: int, height: int, top: int = 0) -> "list[Piece]":
        """The text half way down that height. Its own last eighth is for tails."""
        down = min((height - self.height * 7 // 8) // 2, height - self.height)
        return [stamp(self._shape(self._letters.columns(text)), x, top + down)] if text else []

    def centred(self, text: str, width: int, height: int, top: int = 0) -> "list[Piece]":
        text = self.clipped(text, width)
        return self.line(text, (width - self.width(text) + 1) // 2, height, top)

    def _shape(self, columns: bytearray) -> FrameBuffer:
        return FrameBuffer(columns, len(columns), _HEIGHT, MONO_VLSB)


class LargeFont(Font):
    """It doubles a line by `blit`, since a loop over the columns would take twenty times as long.

    Read as a row of 8-bit pixels, the columns index a palette of 16-bit ones. Each of those is two
    equal columns: the upper four rows doubled, or the lower four.
    """

    scale = 2
    height = 2 * _HEIGHT

    def __init__(self, letters: Letters) -> None:
        super().__init__(letters)
        pairs = [bytes((column, column)) for column in _DOUBLED]
        halves = b"".join(pairs) * 16, b"".join([pair * 16 for pair in pairs])
        self._palettes = [FrameBuffer(bytearray(half), 256, 1, RGB565) for half in halves]

    def _shape(self, columns: bytearray) -> FrameBuffer:
        count = len(columns)
        pixels = bytearray(4 * count)
        small, halves = FrameBuffer(columns, count, 1, GS8), FrameBuffer(pixels, count, 2, RGB565)
        for half, palette in enumerate(self._palettes):
            halves.blit(small, 0, half, -1, palette)
        return FrameBuffer(pixels, 2 * count, self.height, MONO_VLSB)


def _shapes(art: bytes) -> "list[bytes]":
    """Each character's columns. Read as a picture of a byte a pixel, the art needs no loop."""
    rows = art.lstrip().replace(b" ", b".")
    width = rows.index(b"\n")
    picture = FrameBuffer(bytearray(rows), width, rows.count(b"\n"), GS8, width + 1)
    columns = bytearray(width)
    FrameBuffer(columns, width, _HEIGHT, MONO_VLSB).blit(picture, 0, 0, ord("."))
    return bytes(columns).split(b"\0")
