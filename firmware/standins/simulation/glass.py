"""A display's pictures, on their way to the host."""

from binascii import b2a_base64, crc32

from . import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

_PART = 640  # Bytes in one message

PAPER, INK = (232, 230, 220), (24, 24, 24)  # Of e-paper
UNLIT = 0.15  # How bright an LCD is without its backlight


class Glass:
    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self._sums: dict[int, int] = {}
        host.has_display = True

    def show(self, pixels: "Any", layout: str, palette: "Sequence[Sequence[int]]" = ()) -> None:
        """`palette` has the red, green and blue of each value that a pixel can have."""
        view = memoryview(pixels)
        parts = (view[at : at + _PART] for at in range(0, len(view), _PART))
        self.show_parts(parts, layout, dict(enumerate(palette)))

    def show_parts(self, parts: "Iterable[Any]", layout: str, palette: "dict[int, Any]") -> None:
        """Only the parts that have changed are sent."""
        at = 0
        for part in parts:
            checksum = crc32(part)
            if self._sums.get(at) != checksum:
                self._sums[at] = checksum
                host.tell(at=at, bytes=b2a_base64(part).decode())
            at += len(part)
        host.tell(size=self.size, layout=layout, palette=list(palette.items()))

    def paint(self, x: int, y: int, width: int, height: int, data: "Any") -> None:
        """A rectangle of big-endian RGB565."""
        view = memoryview(data)
        for at in range(0, len(view), _PART):
            host.tell(at=at, bytes=b2a_base64(view[at : at + _PART]).decode())
        host.tell(size=self.size, area=(x, y, width, height))


def light(brightness: float) -> None:
    host.tell(brightness=brightness)


def color565(red: int, green: int, blue: int) -> int:
    return (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3


def from_wire(value: int) -> "tuple[int, int, int]":
    """The colour of a table's entry: RGB565 with its bytes swapped, as it goes down the wire."""
    rgb565 = (value & 0xFF) << 8 | value >> 8
    return (rgb565 >> 11) * 255 // 31, (rgb565 >> 5 & 63) * 255 // 63, (rgb565 & 31) * 255 // 31


def accepted(name: str, names: str) -> "Any":
    """For a driver's __getattr__: the real one has these calls, which here only give 0."""
    if name not in names.split():
        raise AttributeError(name)
    return lambda *arguments, **options: 0
