"""A jigsaw's regions. They start as blocks, and trade cells until they have lost that look."""

from ...grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from ..chance import Chance

    Shape = list[int]

_TRADES_EACH = const(3)


def draw_regions(
    size: int, beside: "list[bytes]", chance: "Chance"
) -> "Generator[None, None, list[bytes]]":
    """Each region's cells. Not every such jigsaw can be filled."""
    shapes = _blocks(size)
    owner = bytearray(size * size)
    for region, shape in enumerate(shapes):
        for cell in shape:
            owner[cell] = region
    trades = 0
    while trades < _TRADES_EACH * size or _rectangles(shapes) > 1:
        cell = chance.below(size * size)
        neighbour = chance.pick(beside[cell])
        if owner[cell] == owner[neighbour]:
            continue
        yield None
        ours = [other for other in shapes[owner[cell]] if other != cell]
        theirs = shapes[owner[neighbour]]
        partners = [near for other in ours for near in beside[other] if near in theirs]
        if not partners:
            continue
        partner = chance.pick(partners)
        ours.append(partner)
        theirs = [other for other in theirs if other != partner] + [cell]
        if _is_shapely(theirs, beside) and _is_shapely(ours, beside):
            shapes[owner[cell]], shapes[owner[partner]] = ours, theirs
            owner[cell], owner[partner] = owner[partner], owner[cell]
            trades += 1
    return [bytes(sorted(shape)) for shape in shapes]


def _blocks(size: int) -> "list[Shape]":
    """Regions much like boxes: a snake of cells through each band of rows, cut into lengths."""
    bands = 2 if size < 7 else 3
    snake = []
    for band in range(bands):
        rows = range(size * band // bands, size * (band + 1) // bands)
        columns = range(size - 1, -1, -1) if band % 2 else range(size)
        for column in columns:
            snake += [row * size + column for row in rows]
    return [snake[start : start + size] for start in range(0, size * size, size)]


def _is_shapely(shape: "Shape", beside: "list[bytes]") -> bool:
    """Whether it is in one piece, no straight line, and not too thin for its size."""
    size = len(shape)
    reached = shape[:1]
    sides = 0  # That its cells have in common, each counted from both cells
    for cell in reached:  # The list grows as we go.
        for other in beside[cell]:
            if other in shape:
                sides += 1
                if other not in reached:
                    reached.append(other)
    squares = sides // 2 - (size - 1)  # Blocks of 2 by 2 cells in it
    return len(reached) == size and squares >= (size - 3) // 4 and 1 not in _extent(shape)


def _rectangles(shapes: "list[Shape]") -> int:
    extents = [_extent(shape) for shape in shapes]
    return len([rows for rows, columns in extents if rows * columns == len(shapes)])


def _extent(shape: "Shape") -> "tuple[int, int]":
    """How many rows and columns it takes."""
    size = len(shape)
    return len({cell // size for cell in shape}), len({cell % size for cell in shape})
