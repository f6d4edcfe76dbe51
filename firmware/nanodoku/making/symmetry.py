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
    image = SYMMETRIES[symmetry]
    table = bytearray()
    for row in range(size):
        for column in range(size):
            new_row, new_column = image(row, column, size - 1)
            table.append(new_row * size + new_column)
    return table
