"""A simulated display's glass, as the board's messages change it.

{"at": 640, "bytes": "..."}                               some pixels, in base64
{"size": [128, 64], "layout": "1 bit", "palette": [...]}  they are the whole frame: show it
{"size": [320, 240], "area": [x, y, width, height]}       they are a rectangle, in RGB565
{"brightness": 0}                                         the light has changed, from 0 to 1
"""

import base64
from array import array
from collections.abc import Callable
from typing import Any

from PIL import Image, ImageEnhance

from nanodoku_host.errors import BoardError

_STRANGE = (255, 0, 255)  # For a value that has no colour in the palette
_COLOURS = 256  # In a picture with a palette

Size = tuple[int, int]


class Screen:
    """It calls `see` with each new picture."""

    def __init__(self, see: Callable[[Image.Image], None]) -> None:
        self.has_shown = False
        self._see, self._pixels = see, bytearray()
        self._picture: Image.Image | None = None
        self._brightness, self._has_changed = 1.0, False

    def take(self, message: dict[str, Any]) -> None:
        if "bytes" in message:
            part, at = base64.b64decode(message["bytes"]), message["at"]
            self._pixels[at : at + len(part)] = part
        elif "brightness" in message:
            self._has_changed |= message["brightness"] != self._brightness
            self._brightness = message["brightness"]
        elif "area" in message:
            self._paint(tuple(message["size"]), *message["area"])
        else:
            size, palette = tuple(message["size"]), dict(message["palette"])
            self._picture = _frame(bytes(self._pixels), size, message["layout"], palette)
            self._has_changed = True
            self.flush()

    def flush(self) -> None:
        """Rectangles come in runs, and are shown together when the program next asks for a key."""
        if self._picture and self._has_changed:
            self.has_shown, self._has_changed = True, False
            picture = self._picture.copy()
            if self._brightness < 1:
                picture = ImageEnhance.Brightness(picture.convert("RGB")).enhance(self._brightness)
            self._see(picture)

    def _paint(self, size: Size, x: int, y: int, width: int, height: int) -> None:
        if min(width, height) < 0 or len(self._pixels) < 2 * width * height:
            raise BoardError(f"the program sent too few pixels for {width} by {height}")
        words = array("H", self._pixels[: 2 * width * height])
        words.byteswap()  # Pillow reads the low byte first.
        rectangle = Image.frombytes("RGB", (width, height), words.tobytes(), "raw", "BGR;16")
        if not self._picture or self._picture.size != size:
            self._picture = Image.new("RGB", size)
        self._picture.paste(rectangle, (x, y))
        self._pixels, self._has_changed = bytearray(), True


def _frame(pixels: bytes, size: Size, layout: str, palette: dict[int, list[int]]) -> Image.Image:
    values = list(range(len(palette)))
    if layout == "16 bits":  # Any values at all, of which a picture uses few
        words = array("H", pixels)
        values = sorted(set(words) | set(palette))[:_COLOURS]
        places = {value: place for place, value in enumerate(values)}
        pixels = bytes(places.get(word, 0) for word in words)
    picture = _LAYOUTS[layout](pixels, size)
    picture.putpalette([part for value in values for part in palette.get(value, _STRANGE)])
    return picture


def _rows(mode: str) -> Callable[[bytes, Size], Image.Image]:
    """One row runs on into the next, even in the middle of a byte."""

    def unpacked(pixels: bytes, size: Size) -> Image.Image:
        line = Image.frombytes("P", (size[0] * size[1], 1), pixels, "raw", mode)
        return Image.frombytes("P", size, line.tobytes())

    return unpacked


def _columns(pixels: bytes, size: Size) -> Image.Image:
    """A bit for each pixel, down one column after another."""
    return _rows("P;1")(pixels, size[::-1]).transpose(Image.Transpose.TRANSPOSE)


def _pages(pixels: bytes, size: Size) -> Image.Image:
    """framebuf's MONO_VLSB: a byte is eight pixels downwards, from its lowest bit."""
    width, height = size
    pages = (pixels[y // 8 * width :][:width] for y in range(height))
    bits = bytes(byte >> y % 8 & 1 for y, page in enumerate(pages) for byte in page)
    return _rows("P")(bits.ljust(width * height, b"\0"), size)


_LAYOUTS = {
    "1 bit": _rows("P;1"),
    "4 bits": _rows("P;4"),
    "8 bits": _rows("P"),
    "16 bits": _rows("P"),
    "columns": _columns,
    "pages": _pages,
}
