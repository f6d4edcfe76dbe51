"""A jigsaw's regions. They start as blocks, and trade cells until they have lost that look."""

from ...grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...jobs import Work
    from ..chance import Chance

    Shape = list[int]

_TRADES_EACH = const(3)


def draw_regions(size: int, beside: "list[bytes]", chance: "Chance") -> "Work[list[bytes]]":
    """Each region's cells. Not every such jigsaw can be filled."""
    shapes = _blocks(size)
    owner = bytearray(size * size)
    for region, shape in enumerate(shapes):
        for cell in shape:
            owner[cell] = region
    trades = 0
    while trades < _TRADES_EACH * size or _rectangles(shapes) > 1:
        cell = chance.below(size * size)
        ours, theirs = owner[cell], owner[chance.pick(beside[cell])]
        if ours == theirs:
            continue
        rest = shapes[ours][:]
        rest.remove(cell)
        partners = [near for other in rest for near in beside[other] if owner[near] == theirs]
        if not partners:
            continue
        partner = chance.pick(partners)
        owner[cell], owner[partner] = theirs, ours
        if _is_shapely(cell, size, owner, beside) and _is_shapely(partner, size, owner, beside):
            shapes[ours] = rest + [partner]
            shapes[theirs].remove(partner)
            shapes[theirs].append(cell)
            trades += 1
        else:
            owner[cell], owner[partner] = ours, theirs
        yield None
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


def _is_shapely(start: int, size: int, owner: bytearray, beside: "list[bytes]") -> bool:
    """Whether a cell's region is in one piece, no straight line, and not too thin for its size."""
    region = owner[start]
    reached = [start]
    is_reached = bytearray(len(owner))
    is_reached[start] = True
    sides = 0  # That its cells have in common, each counted from both cells
    for cell in reached:  # The list grows as we go.
        for other in beside[cell]:
            if owner[other] == region:
                sides += 1
                if not is_reached[other]:
                    is_reached[other] = True
                    reached.append(other)
    squares = sides // 2 - (size - 1)  # Blocks of 2 by 2 cells in it
    if len(reached) < size or squares < (size - 3) // 4:
        return False
    return squares > 0 or 1 not in _extent(reached)


def _rectangles(shapes: "list[Shape]") -> int:
    extents = [_extent(shape) for shape in shapes]
    return len([rows for rows, columns in extents if rows * columns == len(shapes)])


def _extent(shape: "Shape") -> "tuple[int, int]":
    """How many rows and columns it takes."""
    size = len(shape)
    return len({cell // size for cell in shape}), len({cell % size for cell in shape})
