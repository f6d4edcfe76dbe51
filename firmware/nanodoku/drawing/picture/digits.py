"""The digits 0 to 9 and A to G, as shapes of any height.

Each is one stroke of a pen. A point of it is two hex digits, x and y, counted from the top left.
"""

from ...grid import const
from ..surface import blank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

SMALL_WIDTH = const(4)
SMALL_HEIGHT = const(5)
_SMALL: "tuple[str, ...]" = (  # Pixel for pixel
    "10 20 31 33 24 14 03 01 10",
    "11 20 24",
    "00 20 31 22 12 03 04 34",
    "00 20 31 22 12 22 33 24 04",
    "00 02 32 30 34",
    "30 00 02 22 33 24 04",
    "20 10 01 03 14 24 33 22 02",
    "00 30 31 13 14",
    "10 20 31 22 12 03 14 24 33 22 12 01 10",
    "14 24 33 31 20 10 01 12 32",
    "04 01 10 20 31 34 32 02",
    "02 22 31 20 00 04 24 33 22",
    "30 10 01 03 14 34",
    "00 20 31 33 24 04 00",
    "30 00 02 22 02 04 34",
    "30 00 02 22 02 04",
    "30 10 01 03 14 34 32 22",
    "00 04 02 32 30 34",
    "30 33 24 14 03",
    "00 04 02 12 30 12 34",
    "00 04 34",
    "04 00 33 34 30",
    "04 00 20 31 22 02",
    "04 00 20 31 22 02 22 33 34",
    "00 20 10 14",
    "00 03 14 24 33 30",
)
FIRST_LETTER = const(12)  # A and B are buttons.
LETTERS = "CDEFGHJKLNPRTU"  # The small shapes from there on

_LAST_X = const(8)
_LAST_Y = const(12)
_LARGE = (  # To be scaled
    "30 50 71 84 88 7b 5c 3c 1b 08 04 11 30",
    "13 50 5c",
    "02 20 60 82 84 0b 0c 8c",
    "02 20 60 82 84 66 36 66 88 8a 6c 2c 0a",
    "6c 60 50 07 08 88",
    "80 00 05 65 87 8a 6c 2c 0a",
    "70 30 03 0a 2c 6c 8a 87 65 25 07",
    "00 80 82 3a 3c",
    "26 04 02 20 60 82 84 66 26 08 0a 2c 6c 8a 88 66",
    "1c 5c 89 82 60 20 02 05 27 67 85",
    "0c 04 40 84 8c 88 08",
    "06 66 84 82 60 00 0c 6c 8a 88 66",
    "82 60 20 02 0a 2c 6c 8a",
    "00 50 83 89 5c 0c 00",
    "80 00 06 66 06 0c 8c",
    "80 00 06 66 06 0c",
    "82 60 20 02 0a 2c 6c 8a 87 47",
)


class Digits:
    """`shapes[digit]` for 0 to `highest`, all `width` by `height`. Below 7, the height is 5."""

    def __init__(self, highest: int, height: int, bold: bool = False) -> None:
        pen_height = 1 + height // 13
        pen_width = pen_height + 1 if bold else pen_height
        if height < 7:
            strokes, last_x, last_y = _SMALL, SMALL_WIDTH - 1, SMALL_HEIGHT - 1
            across, down = last_x, last_y
        else:
            strokes, last_x, last_y = _LARGE, _LAST_X, _LAST_Y
            down = height - pen_height
            across = (3 * down + 2) // 5
        self.width, self.height = across + pen_width, down + pen_height
        self.half_width, self.half_height = (self.width - 1) // 2, (self.height - 1) // 2
        columns = [(x * across + last_x // 2) // last_x for x in range(last_x + 1)]
        rows = [(y * down + last_y // 2) // last_y for y in range(last_y + 1)]

        self.shapes: list[FrameBuffer] = []
        thin = blank(self.width, self.height)
        for stroke in strokes[: highest + 1]:
            thin.fill(0)
            _trace(thin, stroke, columns, rows)
            shape = blank(self.width, self.height)
            for x in range(pen_width):
                for y in range(pen_height):
                    shape.blit(thin, x, y, 0)
            self.shapes.append(shape)


def _trace(shape: "FrameBuffer", stroke: str, columns: "list[int]", rows: "list[int]") -> None:
    points = bytes.fromhex(stroke.replace(" ", ""))  # MicroPython 1.23 takes no spaces.
    for start, end in zip(points, points[1:]):
        shape.line(columns[start // 16], rows[start % 16], columns[end // 16], rows[end % 16], 1)
