"""A game on any framebuf, from 64 pixels square up.

docs/game.md says how it shows givens, marks, conflicts, the cursor and lit cells at each size.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from framebuf import FrameBuffer

    from . import Game

    Font = tuple[int, list[array[int]]]  # A scale, and each digit's polygon

# Each digit is one stroke of a pen, through points xy of a grid 4 wide and 5 high.
_STROKES = (
    b"112024 0020312212030434 002031221222332404 0002323034 30000222332404 201001031424332202 "
    b"0030311314 10203122120314243322120110 142433312010011232"
)


def draw(
    display: "FrameBuffer",
    size: int,
    game: "Game",
    cursor: "int | None" = None,
    lit: "Sequence[int]" = (),
    left: int = 0,
    top: int = 0,
    ink: int = 1,
    paper: int = 0,
) -> None:
    """Draw in a square of `size` pixels, which the caller has cleared to `paper`."""
    if size < 64:
        raise ValueError("the grid needs 64 pixels")
    roomy = size >= 146  # For a line between all cells, and thicker ones between boxes
    pitch = (size - 1 - roomy) // 9
    length = 9 * pitch + 1 + roomy
    for line in range(0, 10, 1 if roomy else 3):
        weight = 1 + (roomy and line % 3 == 0)
        display.fill_rect(left + line * pitch, top, weight, length, ink)
        display.fill_rect(left, top + line * pitch, length, weight, ink)

    scale, gap = (pitch + 1) // 7, max(2, (pitch - 2) // 3)
    light = (scale + 3) // 4
    bold = light + max(1, scale // 2)
    large, small = _font(scale), _font(max(1, gap // 7)) if gap > 5 else None
    conflicts, marks = game.conflicts(), game.marks
    for cell, digit in enumerate(game.digits):
        x, y, colour = left + cell % 9 * pitch, top + cell // 9 * pitch, ink
        if cell == cursor:
            display.fill_rect(x, y, pitch + 1, pitch + 1, ink)
            colour = paper
        if cell in conflicts and roomy:
            display.line(x, y + pitch, x + pitch, y, colour)
        elif cell in conflicts:
            display.rect(x, y, pitch + 1, pitch + 1, colour)
        if cell in lit and roomy:
            display.rect(x + 2, y + 2, pitch - 3, pitch - 3, colour)
        elif cell in lit:
            for at in range(1, pitch, 2):
                for across, down in (at, 0), (0, at), (at, pitch), (pitch, at):
                    display.fill_rect(x + across, y + down, 1, 1, colour)

        x += (pitch + (roomy or cell % 3 == 0)) // 2  # The centre, a little off a box's line
        y += (pitch + (roomy or cell // 9 % 3 == 0)) // 2
        if digit != ".":
            wide = light if game.puzzle[cell] == "." else bold
            _write(display, large, int(digit), x, y, wide, wide if scale > 1 else 1, colour)
        for mark in range(9) if marks[cell] else ():
            if marks[cell] >> mark & 2:
                across, down = x + (mark % 3 - 1) * gap, y + (mark // 3 - 1) * gap
                if small:
                    _write(display, small, mark + 1, across, down, 1, 1, colour)
                else:
                    dot = gap // 2
                    display.fill_rect(across - dot // 2, down - dot // 2, dot, dot, colour)


def _write(
    display: "FrameBuffer", font: "Font", digit: int, x: int, y: int, wide: int, high: int, ink: int
) -> None:
    """A digit about a centre, with a pen of wide by high pixels."""
    scale, strokes = font
    x, y = x - (3 * scale + wide - 1) // 2, y - (4 * scale + high - 1) // 2
    for at in range(wide * high):
        display.poly(x + at % wide, y + at // wide, strokes[digit - 1], ink)


def _font(scale: int) -> "Font":
    """The strokes as polygons. Each goes back the way it came, since a polygon closes itself."""
    strokes = []
    for stroke in _STROKES.split():
        points = list(range(0, len(stroke), 2))
        points += points[-2:0:-1]
        strokes.append(array("h", [(stroke[at + n] - 48) * scale for at in points for n in (0, 1)]))
    return scale, strokes
