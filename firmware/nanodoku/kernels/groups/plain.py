"""The general kernel in plain Python. ../layout.py has the words and the tables.

viper.py does the same work in the same order. `dirty` has a byte of flags for each group.
"""

from ...grid import SYMBOLS
from ..layout import NO_SUM, TO_CROSS, TO_REDUCE, UNWRITTEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from ..layout import Layout

    Grid = array[int]


def read(grid: "Grid", text: "str | bytes", cell_count: int, every_digit: int) -> bool:
    """Fill the grid from the start of the text. False if a cell is neither a digit nor a blank."""
    codes = text.encode() if isinstance(text, str) else text
    for cell, code in enumerate(codes[:cell_count].upper().replace(b"0", b".")):
        digit = SYMBOLS.find(chr(code))
        if digit < 0 or 1 << digit > every_digit:
            return False
        grid[cell] = 1 << digit if digit else every_digit
    return True


def spell(grid: "Grid", text: bytearray, cell_count: int) -> bool:
    """Write a character for each cell: its digit, or a dot while it is open. True if none is."""
    symbols = {1 << digit: ord(symbol) for digit, symbol in enumerate(SYMBOLS)}
    for cell in range(cell_count):
        text[cell] = symbols.get(grid[cell], ord("."))
    return b"." not in bytes(text)


def reduce(changed: int, dirty: bytearray, grid: "Grid", layout: "Layout") -> int:
    """Apply singles and sums until they strike no more. Returns a group that fails, or 0.

    `changed` is a cell that was narrowed since its groups were last visited, or -1.
    """
    if changed >= 0:
        _touch(dirty, layout, changed)
    busy = True
    while busy:
        busy = False
        for group in range(1, layout.last_group + 1):
            if dirty[group] & TO_REDUCE:
                busy = True
                if not _visit(grid, dirty, layout, group):
                    return group
    return 0


def _visit(grid: "Grid", dirty: bytearray, layout: "Layout", group: int) -> bool:
    """Strike the digits that the group cannot use, and place those that have one cell left."""
    cells = layout.cells(group)
    placed = once = twice = 0  # Digits placed; in one open cell or more; in two or more
    for cell in cells:
        mask = grid[cell]
        if mask & (mask - 1):
            twice |= once & mask
            once |= mask
        elif mask & placed or not mask:
            return False
        else:
            placed |= mask

    if group <= layout.last_unit:
        allowed = needed = layout.every_digit
    elif layout.first_set[group] == NO_SUM:
        allowed, needed = layout.every_digit, 0
    elif once & UNWRITTEN and group > layout.last_cage:  # The rule of 45 is not easy.
        allowed, needed = layout.every_digit, 0
    else:
        allowed, needed = _digit_sets(grid, layout, group, placed, once)
    if not allowed or needed & ~(once | placed):
        return False
    allowed = allowed & ~placed | UNWRITTEN
    hidden = needed & ~placed & ~twice
    is_region = 2 * layout.size < group <= 3 * layout.size
    if twice & UNWRITTEN and not is_region:  # Elsewhere, only a last cell is easy.
        hidden = 0

    again = 0
    for cell in cells:
        mask = grid[cell]
        if mask & (mask - 1):
            narrowed = mask & hidden or mask & allowed
            if not narrowed or mask & hidden and narrowed & (narrowed - 1):
                return False
            if narrowed != mask:
                grid[cell] = narrowed
                _touch(dirty, layout, cell)
                if not narrowed & (narrowed - 1):
                    again = TO_REDUCE
    dirty[group] = dirty[group] & TO_CROSS | again
    return True


def _digit_sets(
    grid: "Grid", layout: "Layout", group: int, placed: int, candidates: int
) -> "tuple[int, int]":
    """The digits in some set that can still make the group's sum, and those in every such set."""
    open_masks = [grid[cell] for cell in layout.cells(group) if grid[cell] & (grid[cell] - 1)]
    in_some, in_all = 0, layout.every_digit
    digits = layout.first_set[group]
    while digits:
        rest = digits & ~placed
        if not placed & ~digits and not rest & ~candidates:
            if all(mask & rest for mask in open_masks):
                in_some |= digits
                in_all &= digits
        digits = layout.next_set[digits >> 1]
    return in_some, in_all


def cross(dirty: bytearray, grid: "Grid", layout: "Layout") -> bool:
    """Where a unit holds a digit only inside a second unit, strike it from the rest of that one.

    True if anything was struck, and then the grid needs `reduce`.
    """
    struck = False
    for unit in range(1, layout.last_unit + 1):
        if not dirty[unit] & TO_CROSS:
            continue
        dirty[unit] &= ~TO_CROSS
        cells = layout.cells(unit)
        is_line = unit <= 2 * layout.size  # Two lines share one cell at most.
        first_layer = 2 * layout.cell_count if is_line else 0
        seen = 0
        for cell in cells:
            mask = grid[cell]
            first_here = mask & ~seen  # The second unit must hold a digit's first cell.
            seen |= mask
            if not first_here or not mask & (mask - 1):
                continue
            for layer in range(first_layer, layout.units_end, layout.cell_count):
                second = layout.layers[layer + cell]
                if second and second != unit:
                    if _cross_pair(grid, dirty, layout, unit, second, first_here):
                        struck = True
    return struck


def _cross_pair(
    grid: "Grid", dirty: bytearray, layout: "Layout", unit: int, second: int, digits: int
) -> bool:
    for cell in layout.cells(unit):
        if layout.layers[layout.layer_of[second] + cell] != second:
            digits &= ~grid[cell]
            if not digits:
                return False
    struck = False
    for cell in layout.cells(second):
        if grid[cell] & digits and layout.layers[layout.layer_of[unit] + cell] != unit:
            grid[cell] &= ~digits
            _touch(dirty, layout, cell)
            struck = True
    return struck


def choose(grid: "Grid", cell_count: int, weights: "array[int]") -> int:
    """The first open cell with the fewest candidates for its weight, or -1 if none is open.

    Seeds depend on what this gives when all weights are the same.
    """
    best = -1
    best_count = best_weight = 0
    for cell in range(cell_count):
        mask = grid[cell]
        if mask & (mask - 1):
            count = bin(mask).count("1")
            if best < 0 or count * best_weight < best_count * weights[cell]:
                best, best_count, best_weight = cell, count, weights[cell]
    return best


def _touch(dirty: bytearray, layout: "Layout", cell: int) -> None:
    for at in range(cell, layout.layers_end, layout.cell_count):
        dirty[layout.layers[at]] = TO_REDUCE | TO_CROSS
