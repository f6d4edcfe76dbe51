"""What a jigsaw's regions and a killer's cages share: they are shapes, lists of adjoining cells."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .chance import Chance

    Shape = list[int]


def neighbours(size: int) -> "list[bytes]":
    """For each cell, those that share a side with it."""
    table = []
    for cell in range(size * size):
        beside = []
        if cell >= size:
            beside.append(cell - size)
        if cell % size:
            beside.append(cell - 1)
        if (cell + 1) % size:
            beside.append(cell + 1)
        if cell + size < size * size:
            beside.append(cell + size)
        table.append(bytes(beside))
    return table


def pick(items: "Sequence[int]", chance: "Chance") -> int:
    return items[chance.below(len(items))]
