"""plain.py in viper: the same work in the same order. Each function is explained there.

A call would cost as much as a visit to a group, so the helpers are written out. `a ^ b` stands for
`a != b` in the busiest loops, where a comparison takes twice as long. Viper keeps only its first
two arguments in registers, so those are copied, and then serve as `mask` and as `at`, a pointer
that walks along a group's cells.
"""

import micropython
from micropython import const

from .. import expect
from ..layout import Layout, SampleCage, SampleRules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32, uint

# As in layout.py. Viper would look an imported name up each time.
_UNWRITTEN = const(1)
_NO_SUM = const(1)
_TO_REDUCE = const(1)
_TO_CROSS = const(2)
_DIRTY = const(3)

_DOT = const(46)
_ZERO = const(48)
_LOWER_A = const(97)
_UPPER_A = const(65)
_LOWER_CASE = const(32)  # The bit that a lower-case letter has


@micropython.viper
def read(grid: ptr32, text: ptr8, cell_count: int, every_digit: int) -> bool:
    for cell in range(cell_count):
        code = text[cell]
        mask = every_digit
        if code ^ _DOT and code ^ _ZERO:
            digit = code - _ZERO
            if uint(digit) > uint(9):
                digit = (code | _LOWER_CASE) - _LOWER_A + 10
                if digit < 10 or digit > 16:
                    return False
            mask &= 1 << digit
            if not mask:
                return False
        grid[cell] = mask
    return True


@micropython.viper
def spell(grid: ptr32, text: ptr8, cell_count: int) -> bool:
    is_full = True
    for cell in range(cell_count):
        mask = grid[cell]
        if mask >> 1 and not mask & (mask - 1):
            code = _ZERO
            if mask >> 10:
                code = _UPPER_A
                mask >>= 10
            while mask >> 1:
                mask >>= 1
                code += 1
            text[cell] = code
        else:
            text[cell] = _DOT
            is_full = False
    return is_full


@micropython.viper
def reduce(mask: int, at: ptr8, grid: ptr32, layout) -> int:  # type: ignore[no-untyped-def]
    changed = mask
    dirty = at
    members = int(ptr8(layout.members))
    starts = ptr16(layout.starts)
    layers = ptr8(layout.layers)
    layers_end = int(layout.layers_end)
    size = int(layout.size)
    last_unit = int(layout.last_unit)
    last_group = int(layout.last_group)
    cell_count = size * size
    every_digit = (2 << size) - 2
    columns = ptr8(int(layers) + cell_count)  # The first three layers are the same for all.
    regions = ptr8(int(columns) + cell_count)
    fourth_layer = 3 * cell_count
    last_cage = last_unit
    first_set = next_set = starts
    if last_group ^ last_unit:
        last_cage = int(layout.last_cage)
        first_set = ptr16(layout.first_set)
        next_set = ptr16(layout.next_set)

    if changed >= 0:
        while changed < layers_end:
            dirty[layers[changed]] = _DIRTY
            changed += cell_count

    group = 0
    last_visited = last_group
    while True:
        # Go round to the next dirty group. After a whole round without one, all is done.
        mask = group
        at = dirty
        while True:
            mask = mask + 1 if last_group ^ mask else 1
            if at[mask] & _TO_REDUCE:
                break
            if not last_visited ^ mask:
                return 0
        group = last_visited = mask
        start = ptr8(members + starts[group])
        end = members + starts[group + 1]

        placed = once = twice = 0
        at = start
        while True:
            mask = grid[at[0]]
            if (mask - 1) & mask:
                twice |= once & mask
                once |= mask
            elif placed & mask ^ mask:  # It has a digit, and a new one.
                placed |= mask
            else:
                return group
            at = ptr8(int(at) + 1)
            if not end ^ int(at):
                break

        allowed = needed = every_digit
        if group > last_unit:
            allowed = 0
            digits = first_set[group]
            if digits == _NO_SUM or (once & _UNWRITTEN and group > last_cage):
                allowed = every_digit
                needed = digits = 0
            while digits:
                if not (digits & placed ^ placed or digits & (once | placed) ^ digits):
                    rest = digits ^ placed
                    at = start
                    while end ^ int(at):
                        mask = grid[at[0]]
                        if not rest & mask and (mask - 1) & mask:
                            break
                        at = ptr8(int(at) + 1)
                    else:
                        allowed |= digits
                        needed &= digits
                digits = next_set[digits >> 1]
            if not allowed:
                return group
        if not once:  # All is placed, and the digits differ.
            dirty[group] = 0
            continue
        needed ^= needed & placed
        if needed & once ^ needed:
            return group
        allowed = allowed ^ placed | _UNWRITTEN
        hidden = needed & twice ^ needed
        if twice & _UNWRITTEN and (group <= 2 * size or group > 3 * size):
            hidden = 0

        again = 0
        affected = hidden | once ^ once & allowed
        if affected:
            at = start
            while True:
                mask = grid[at[0]]
                if affected & mask and (mask - 1) & mask:
                    if hidden & mask:
                        mask &= hidden
                        if (mask - 1) & mask:
                            return group
                    else:
                        mask &= allowed
                    if not (mask - 1) & mask:
                        if not mask:
                            return group
                        again = _TO_REDUCE
                    cell = at[0]
                    grid[cell] = mask
                    dirty[layers[cell]] = _DIRTY
                    dirty[columns[cell]] = _DIRTY
                    dirty[regions[cell]] = _DIRTY
                    if fourth_layer ^ layers_end:
                        cell += fourth_layer
                        while cell < layers_end:
                            dirty[layers[cell]] = _DIRTY
                            cell += cell_count
                at = ptr8(int(at) + 1)
                if not end ^ int(at):
                    break
        dirty[group] = dirty[group] & _TO_CROSS | again


@micropython.viper
def cross(at: ptr8, grid: ptr32, layout) -> bool:  # type: ignore[no-untyped-def]
    dirty = at
    members = int(ptr8(layout.members))
    starts = ptr16(layout.starts)
    layers = ptr8(layout.layers)
    layer_of = ptr16(layout.layer_of)
    layers_end = int(layout.layers_end)
    cell_count = int(layout.cell_count)
    last_unit = int(layout.last_unit)
    units_end = int(layout.units_end)
    lines_end = 2 * cell_count
    struck = False
    for unit in range(1, last_unit + 1):
        if not dirty[unit] & _TO_CROSS:
            continue
        dirty[unit] &= _TO_REDUCE
        own_layer = layer_of[unit]
        first_layer = lines_end if own_layer < lines_end else 0
        next_cell = members + starts[unit]
        end = members + starts[unit + 1]
        seen = 0
        while next_cell ^ end:
            cell = ptr8(next_cell)[0]
            next_cell += 1
            mask = grid[cell]
            first_here = mask ^ mask & seen
            seen |= mask
            if not first_here or not (mask - 1) & mask:
                continue
            layer = first_layer
            while layer ^ units_end:
                group_at = ptr8(int(layers) + layer)
                second = group_at[cell]
                if second and second ^ unit:
                    digits = first_here
                    at = ptr8(end)  # Backwards. The earlier cells have none of these digits.
                    while next_cell ^ int(at):
                        at = ptr8(int(at) - 1)
                        if group_at[at[0]] ^ second:
                            digits ^= grid[at[0]] & digits
                            if not digits:
                                break
                    else:
                        at = ptr8(members + starts[second])
                        second_end = members + starts[second + 1]
                        while second_end ^ int(at):
                            if grid[at[0]] & digits and layers[own_layer + at[0]] ^ unit:
                                other = at[0]
                                grid[other] ^= grid[other] & digits
                                struck = True
                                while other < layers_end:
                                    dirty[layers[other]] = _DIRTY
                                    other += cell_count
                            at = ptr8(int(at) + 1)
                layer += cell_count
    return struck


@micropython.viper
def choose(grid: ptr32, mask: int, weights: ptr32) -> int:
    cell_count = mask
    best = -1
    best_count = best_weight = 0
    for cell in range(cell_count):
        mask = grid[cell]
        mask &= mask - 1
        if mask:
            count = 1
            while mask:
                mask &= mask - 1
                count += 1
            if count * best_weight < best_count * weights[cell] or best < 0:
                best = cell
                best_count = count
                best_weight = weights[cell]
    return best


def _self_test() -> None:
    """A killer with diagonals, which takes every function. The masks are the plain twin's."""
    layout = Layout(SampleRules)
    layout.set_cages([SampleCage(bytes((0, 1)), 5), SampleCage(bytes((6, 7, 10)), 9)])
    grid = layout.new_grid(0)
    weights = layout.new_grid(1)
    weights[9] = 2
    dirty = bytearray(layout.all_dirty)
    text = bytearray(16)

    expect(read(grid, b"19aG.0", 6, 0x1FFFE) and not read(grid, b"15", 2, 0x1E))
    expect(not spell(grid, text, 6) and text[:6] == b"19AG..")
    expect(read(grid, b".3..............", 16, 0x1E) and not reduce(-1, dirty, grid, layout))
    expect(list(grid) == [4, 8, 18, 18, 18, 18, 28, 28, 26, 22, 24, 30, 26, 22, 30, 26])
    expect(cross(dirty, grid, layout) and choose(grid, 16, weights) == 9)
    expect(not reduce(-1, dirty, grid, layout))
    expect(spell(grid, text, 16) and text == b"2314413232411423")
    grid[0] = grid[1]
    expect(reduce(0, dirty, grid, layout) == 1)


_self_test()
del _self_test
