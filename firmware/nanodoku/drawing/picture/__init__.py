"""The picture of a game. This file says where things lie in a grid that fills an area.

    page  ->  board  ->  painter  ->  pieces  ->  digits
    keys      changes    tiles        lines       shapes

A cell starts at the line to its left and above it, and the next ones `across` and `down` pixels on.

    A lined grid has a line between all          A compact one has thin walls, and
    cells, and walls two pixels thick.           a frame lies between the cells.

        #############                                ########
        #############                                #......:
        ##..........|                                #......:
        ##..........|                                #:::::::
        ##-----------
"""

from ...grid import const
from .. import least_pitch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..surface import Area

_LINED_PITCH = const(12)  # And up
_SUM_HEIGHT = const(6)  # What a cage's sum takes from the top of a cell
_LEGIBLE_GAP = const(6)  # Marks that lie this far below each other have room to be digits
_LEGIBLE_STEP = const(5)  # And this far to the side


class Geometry:
    """If the area is too small, it shows `columns` by `rows`, from `first_column`, `first_row`."""

    def __init__(self, area: "Area", size: int, is_killer: bool) -> None:
        self.area, self.size, self.is_killer = area, size, is_killer
        self.lined = is_killer or (min(area.width, area.height) - 2) // size >= _LINED_PITCH
        self.wall = wall = 2 if self.lined else 1
        least = least_pitch(size, is_killer)
        across, down = [max(least, (room - wall) // size) for room in (area.width, area.height)]
        across, down = min(across, down * 4 // 3), min(down, across * 4 // 3)  # Nearly square
        self.across, self.down, self.pitch = across, down, min(across, down)

        self.columns = min(size, (area.width - wall) // across)
        self.rows = min(size, (area.height - wall) // down)
        self.first_column = self.first_row = 0
        self.scrolls = min(self.columns, self.rows) < size
        self.left = area.x + (area.width - self.columns * across - wall) // 2
        self.top = area.y + (area.height - self.rows * down - wall) // 2

        taken = _SUM_HEIGHT if is_killer else 0
        self.middle_x, self.middle_y = (across + 1) // 2, (down + 1) // 2 + taken // 2
        third = min(across, down - taken) // 3
        self.digit_height = max(5, 2 * third + 1)  # Odd, so that a 3 or an 8 has a middle row

        # Marks lie as on a telephone, about the middle.
        columns = marks_in_a_row(size)
        rows = (size + columns - 1) // columns
        gap_x = max(2, (across - 2 - taken // 2) // columns)
        gap_y = max(2, (down - 2 - taken) // max(rows, columns - 1))
        self.mark_gap = min(gap_x, gap_y)
        self.legible_marks = gap_x >= _LEGIBLE_STEP and gap_y >= _LEGIBLE_GAP
        lift = 1 if is_killer else 0  # Off the foot of a cage
        self.mark_places = [
            ((2 * column - columns + 1) * gap_x // 2, (2 * row - rows + 1) * gap_y // 2 - lift)
            for row in range(rows)
            for column in range(columns)
        ][:size]

    def follow(self, cell: int) -> bool:
        """Have a cell as near the middle as can be. True if that has moved the view."""
        row, column = divmod(cell, self.size)
        before = self.first_column, self.first_row
        self.first_column = max(0, min(column - self.columns // 2, self.size - self.columns))
        self.first_row = max(0, min(row - self.rows // 2, self.size - self.rows))
        return before != (self.first_column, self.first_row)

    def cell_at(self, x: int, y: int) -> "int | None":
        column, row = (x - self.left) // self.across, (y - self.top) // self.down
        if 0 <= column < self.columns and 0 <= row < self.rows:
            return int((self.first_row + row) * self.size + self.first_column + column)
        return None


def marks_in_a_row(size: int) -> int:
    if size == 4:
        return 2
    return 3 if size <= 9 else 4
