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


def images(size: int, symmetry: str) -> bytearray:
    """For each cell, the one that the symmetry takes it to."""
    table = bytearray(range(size * size))
    if symmetry != "none":
        for cell in range(size * size):
            row, column = SYMMETRIES[symmetry](cell // size, cell % size, size - 1)
            table[cell] = row * size + column
    return table
