"""The symmetries that the places of a puzzle's givens may have, in a grid of any size."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Where each symmetry takes a row and a column. `last` is the number of the last of either.
SYMMETRIES: "dict[str, Callable[[int, int, int], tuple[int, int]]]" = {
    "none": lambda row, column, last: (row, column),
    "rotate180": lambda row, column, last: (last - row, last - column),
    "rotate90": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "flip": lambda row, column, last: (last - row, column),
    "diagonal": lambda row, column, last: (column, row),
}


def orbit(cell: int, size: int, symmetry: str) -> "list[int]":
    """The cell, and then the others that the symmetry takes it to."""
    image = SYMMETRIES[symmetry]
    cells = [cell]
    row, column = divmod(cell, size)
    while True:
        row, column = image(row, column, size - 1)
        if row * size + column == cell:
            return cells
        cells.append(row * size + column)
