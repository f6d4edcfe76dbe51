"""How a screen is shared between the grid and the panel, which has the digits, tools and hints."""

from ..grid import const
from .canvas import Area

_LEAST_PANEL = const(29)  # Three digits or two tools wide
_LEAST_TEXT = const(56)
_CLASSIC_GRID = const(64)  # What a 9 by 9 needs. A screen with less room shows a part of it.


def divided(whole: Area) -> "tuple[Area, Area]":
    """The grid's area and the panel's: side by side, or one above the other."""
    width, height = whole.width, whole.height
    if width >= height:
        side = min(max(height, _CLASSIC_GRID), width - max(_LEAST_PANEL, width // 4))
        return Area(0, 0, side, height), Area(side + 1, 0, width - side - 1, height)
    side = min(max(width, _CLASSIC_GRID), height - max(_LEAST_PANEL, height // 4))
    return Area(0, 0, width, side), Area(0, side + 1, width, height - side - 1)


def text_area(whole: Area) -> Area:
    """For a hint: the panel, or the whole screen if the panel is too narrow for words."""
    _, panel = divided(whole)
    return panel if panel.width >= _LEAST_TEXT else whole


def largest_grid(whole: Area) -> int:
    """The side, in pixels, of the largest grid to offer."""
    area, _ = divided(whole)
    return int(max(_CLASSIC_GRID, min(area.width, area.height)))


def tiles(area: Area, columns: int, rows: int) -> "list[Area]":
    """Equal parts of an area, row by row, with a gap between them where they have room for one."""
    width, height = area.width // columns, area.height // rows
    height = min(height, width * 3 // 2)
    gap = 2 if min(width, height) > 16 else 0
    left = area.x + (area.width - columns * width + gap) // 2
    top = area.y + (area.height - rows * height + gap) // 2
    return [
        Area(left + column * width, top + row * height, width - gap, height - gap)
        for row in range(rows)
        for column in range(columns)
    ]
