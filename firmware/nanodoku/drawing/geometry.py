"""Where things lie in a grid of so many pixels.

A cell starts at the line to its left and above it, and the next one `pitch` pixels further on.

    A lined grid has a line between all          A compact one has only the walls of its
    cells, and walls two pixels thick.           boxes, and frames lie between the cells.

        #############                                ########
        #############                                #......:
        ##..........|                                #......:
        ##..........|                                #:::::::
        ##-----------
"""

from array import array

from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..rules import Rules

    Rectangle = tuple[int, int, int, int]  # Left, top, width, height

_LINED_PITCH = const(12)  # And up
_SUM_HEIGHT = const(6)  # What a cage's sum takes from the top of a cell
_LEGIBLE_GAP = const(6)  # Marks that lie this far apart have room to be digits


class Geometry:
    """Classic `rules` are None. The walls are counted from the grid's corner.

    Once it has a `place`, `lefts` and `tops` have each cell's corner on the display, and `xs` and
    `ys` its middle.
    """

    def __init__(self, pixels: int, size: int, rules: "Rules | None") -> None:
        self.lined = (pixels - 2) // size >= _LINED_PITCH
        wall = 2 if self.lined else 1
        self.pitch = pitch = (pixels - wall) // size
        self.length = size * pitch + wall

        regions = rules.regions if rules else _classic_boxes()
        self.walls = [(0, 0, self.length, wall), (0, 0, wall, self.length)]
        for line in range(size):
            beyond = (line + 1) * pitch
            for start, end in _runs(regions, size, line, 1, size):
                self.walls.append((beyond, start * pitch, wall, (end - start) * pitch + wall))
            for start, end in _runs(regions, size, line, size, 1):
                self.walls.append((start * pitch, beyond, (end - start) * pitch + wall, wall))

        self.shaded: set[int] = set()  # The cells of diagonals and windows
        for unit in rules.units[3 * size :] if rules else ():
            self.shaded.update(unit)

        # The middle of each column and row. In a compact grid it keeps a little off a box's wall.
        box_rows, box_columns = (rules.box or (1, 1)) if rules else (3, 3)
        taken = _SUM_HEIGHT if rules and rules.cages else 0
        self._middle_x = [self._middle(column, box_columns) for column in range(size)]
        self._middle_y = [self._middle(row, box_rows) + taken // 2 for row in range(size)]
        third = (pitch - taken) // 3
        self.digit_height = max(5, 2 * third + 1)  # Odd, so that a 3 or an 8 has a middle row

        # Marks lie as on a telephone, about the middle.
        columns = marks_in_a_row(size)
        rows = (size + columns - 1) // columns
        gap_x = max(2, (pitch - 2 - taken // 2) // columns)
        gap_y = max(2, (pitch - 2 - taken) // max(rows, columns - 1))
        self.mark_gap = min(gap_x, gap_y)
        self.legible_marks = self.mark_gap >= _LEGIBLE_GAP
        self.mark_places = [
            ((2 * column - columns + 1) * gap_x // 2, (2 * row - rows + 1) * gap_y // 2)
            for row in range(rows)
            for column in range(columns)
        ][:size]

    def place(self, left: int, top: int) -> None:
        self.left, self.top = left, top
        lefts = [left + column * self.pitch for column in range(len(self._middle_x))]
        tops = [top + row * self.pitch for row in range(len(self._middle_y))]
        xs = [start + middle for start, middle in zip(lefts, self._middle_x)]
        ys = [start + middle for start, middle in zip(tops, self._middle_y)]
        self.lefts, self.xs = array("h", lefts * len(tops)), array("h", xs * len(ys))
        self.tops = array("h", [y for y in tops for _ in lefts])
        self.ys = array("h", [y for y in ys for _ in xs])

    def _middle(self, line: int, box_lines: int) -> int:
        behind_wall = self.lined or line % box_lines == 0
        return (self.pitch + 1) // 2 if behind_wall else self.pitch // 2


def marks_in_a_row(size: int) -> int:
    if size == 4:
        return 2
    return 3 if size <= 9 else 4


def _classic_boxes() -> "list[int]":
    return [row // 3 * 3 + column // 3 for row in range(9) for column in range(9)]


def _runs(
    regions: "Sequence[int]", size: int, line: int, across: int, along: int
) -> "Iterator[tuple[int, int]]":
    """Each stretch of a row or column that has a wall beyond it, as its start and its end.

    `along` leads from a cell to the next of the line, and `across` to its neighbour in the next.
    """
    if line == size - 1:
        yield 0, size
        return
    start = 0
    for at in range(size):
        cell = line * across + at * along
        if regions[cell] == regions[cell + across]:
            if start < at:
                yield start, at
            start = at + 1
    if start < size:
        yield start, size
