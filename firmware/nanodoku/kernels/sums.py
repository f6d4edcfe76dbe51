"""Signed sums, for killers that the groups alone find hard. layout.py has the other words.

term  a byte: a cell, plus _MINUS if it is taken away
sum   bytes: a total plus _BIAS, and then the terms that come to it, nine at most
"""

from array import array

from . import expect, load
from .dialect import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .layout import Layout

_CELL = const(127)  # Of a term
_MINUS = const(128)
_DIRTY = const(3)  # Both of a group's flags
_BIAS = const(128)
_LARGEST = const(9)  # A killer's digit, and the length of a sum
_ANY = const(0x3FE)
_FEW_WAYS = const(750)  # To fill a sum's open cells: so many are all tried.


class Table:
    """Up to 255 sums, numbered from 1, and what one search knows of them.

    sums, starts      sum s is sums[starts[s] : starts[s + 1]]
    uses, use_starts  in the same way, the numbers of the sums that each cell is in
    known             the grid as `tighten` last found it
    stale             for each sum, whether one of its cells has changed since its last visit

    At index mask >> 1, `lowest`, `highest` and `counts` describe a mask's digits.
    """

    def __init__(self, sums: "list[bytes]", layout: "Layout") -> None:
        self.layout = layout
        self.sums, self.starts = _flat([b""] + sums)
        uses = [bytearray() for _ in range(layout.cell_count)]
        for number, its_sum in enumerate(sums, 1):
            for cell in cells_of(its_sum):
                uses[cell].append(number)
        self.uses, self.use_starts = _flat(uses)
        self.known = layout.new_grid(0)
        self.stale = bytearray(1 + len(sums))

        self.lowest = self.highest = self.counts = b"\0"
        for digit in range(1, layout.size + 1):  # Add it to each mask of smaller digits.
            self.lowest += bytes((digit,)) + self.lowest[1:]
            self.highest += bytes((digit,)) * len(self.highest)
            self.counts += bytes([count + 1 for count in self.counts])

        # For each open cell of the sum that is being visited
        self.open_terms = bytearray(_LARGEST)
        self.rivals = array("H", bytes(2 * _LARGEST))  # Bit n if it must differ from the nth
        self.untried = self.rivals[:]  # Of its candidates
        self.chosen = self.rivals[:]  # The one that is being tried
        self.kept = self.rivals[:]  # Those that have made the total

    def cells(self, number: int) -> bytes:
        return cells_of(self.sums[self.starts[number] : self.starts[number + 1]])


def new_sum(total: int, terms: bytes) -> bytes:
    return bytes((total + _BIAS,)) + terms


def cells_of(its_sum: bytes) -> bytes:
    return bytes([term & _CELL for term in its_sum[1:]])


def _flat(rows: "Sequence[bytes | bytearray]") -> "tuple[bytes, array[int]]":
    starts = array("H", (0,))
    for row in rows:
        starts.append(starts[-1] + len(row))
    return b"".join(map(bytes, rows)), starts


@micropython.viper
def derive(its_sum: ptr8, is_inside: ptr8, cages, total: int) -> int:  # type: ignore[no-untyped-def]
    """Write what is left of an area and its total without the cages that lie mostly in it.

    The cages must cover the grid. Returns the number of terms, which may be that of all the cells.
    """
    count = 0
    for cage in cages:
        cells = ptr8(cage.cells)
        length = int(len(cage.cells))
        inside = 0
        for at in range(length):
            inside += is_inside[cells[at]]
        is_taken = 0
        if 2 * inside > length and int(cage.total):
            is_taken = 1
            total -= int(cage.total)
        for at in range(length):
            if is_inside[cells[at]] != is_taken:
                count += 1
                its_sum[count] = cells[at] + _MINUS * is_taken
    if count and its_sum[1] & _MINUS:  # Turn it round, so that the same sum always looks the same.
        total = 0 - total
        for at in range(1, count + 1):
            its_sum[at] ^= _MINUS
    its_sum[0] = total + _BIAS if total > 0 - _BIAS and total < _BIAS else 0  # Beyond all reach
    return count


@micropython.viper
def tighten(grid: ptr32, dirty: ptr8, table) -> int:  # type: ignore[no-untyped-def]
    """Visit each sum in which a cell has changed. Returns one that fails, or 0.

    If it has struck anything, `grid` differs from `table.known`, and needs `reduce`.
    """
    known = ptr32(table.known)
    stale = ptr8(table.stale)
    uses = ptr8(table.uses)
    use_starts = ptr16(table.use_starts)
    cell_count = int(len(table.known))
    for cell in range(cell_count):
        if grid[cell] != known[cell]:
            known[cell] = grid[cell]
            for at in range(use_starts[cell], use_starts[cell + 1]):
                stale[uses[at]] = 1

    sums = ptr8(table.sums)
    starts = ptr16(table.starts)
    open_terms = ptr8(table.open_terms)
    lowest = ptr8(table.lowest)
    highest = ptr8(table.highest)
    counts = ptr8(table.counts)
    for number in range(1, int(len(table.stale))):
        if not stale[number]:
            continue
        stale[number] = 0
        left = sums[starts[number]] - _BIAS  # For the open cells to make
        open_count = least = most = 0
        ways = 1
        for at in range(starts[number] + 1, starts[number + 1]):
            term = sums[at]
            index = grid[term & _CELL] >> 1
            low = lowest[index]
            high = highest[index]
            if term & _MINUS:
                low = 0 - high
                high = 0 - lowest[index]
            if low == high:
                left -= low
            else:
                least += low
                most += high
                ways *= counts[index]
                open_terms[open_count] = term
                open_count += 1
        if left < least or left > most:
            return number
        if open_count > 1 and ways <= _FEW_WAYS:
            if not _try_all(grid, table, left, open_count):
                return number
            continue

        # Each cell keeps the digits that the others' lowest and highest allow.
        for at in range(open_count):
            term = open_terms[at]
            mask = grid[term & _CELL]
            top = lowest[mask >> 1] + (most - left if term & _MINUS else left - least)
            bottom = highest[mask >> 1] - (left - least if term & _MINUS else most - left)
            if top < _LARGEST:
                mask &= (2 << top) - 1
            if bottom > 1:
                mask = (mask >> bottom) << bottom
            if not mask:
                return number
            grid[term & _CELL] = mask

    layers = ptr8(table.layout.layers)
    layers_end = int(table.layout.layers_end)
    for cell in range(cell_count):
        if grid[cell] != known[cell]:
            at = cell
            while at < layers_end:
                dirty[layers[at]] = _DIRTY
                at += cell_count
    return 0


@micropython.viper
def _try_all(grid: ptr32, table, left: int, count: int) -> bool:  # type: ignore[no-untyped-def]
    """Keep the digits of each way in which the open cells can make what is left. False for none."""
    terms = ptr8(table.open_terms)
    lowest = ptr8(table.lowest)
    rivals = ptr16(table.rivals)
    untried = ptr16(table.untried)
    chosen = ptr16(table.chosen)
    kept = ptr16(table.kept)
    layout = table.layout
    layers = ptr8(layout.layers)
    cell_count = int(layout.cell_count)
    cages_end = int(layout.units_end) + cell_count  # Remainders lie in units, and add no rivals.
    for at in range(count):
        kept[at] = rivals[at] = 0
        layer = 0
        while layer < cages_end:
            group = layers[layer + (terms[at] & _CELL)]
            for other in range(at if group else 0):
                if layers[layer + (terms[other] & _CELL)] == group:
                    rivals[at] |= 1 << other
            layer += cell_count

    last = count - 1
    last_sign = -1 if terms[last] & _MINUS else 1
    needed = _ANY  # The digits that every way has
    depth = 0  # So many cells have a chosen digit.
    while True:
        mask = grid[terms[depth] & _CELL]
        lasts = grid[terms[last] & _CELL]
        rest = left
        used = 0
        for at in range(depth):
            bit = chosen[at]
            used |= bit
            rest += lowest[bit >> 1] if terms[at] & _MINUS else 0 - lowest[bit >> 1]
            if (rivals[depth] >> at) & 1:
                mask &= bit ^ _ANY
            if (rivals[last] >> at) & 1:
                lasts &= bit ^ _ANY
        if depth + 1 == last:  # Each digit of this cell leaves just one for the last.
            sign = -1 if terms[depth] & _MINUS else 1
            are_rivals = rivals[last] >> depth
            fitting = 0
            while mask:
                digit = lowest[mask >> 1]
                mask &= mask - 1
                final = (rest - sign * digit) * last_sign
                if final > 0 and final <= _LARGEST and (lasts >> final) & 1:
                    if final != digit or not are_rivals:
                        fitting |= 1 << digit
                        kept[last] |= 1 << final
                        needed &= used | (1 << digit) | (1 << final)
            if fitting:
                kept[depth] |= fitting
                for at in range(depth):
                    kept[at] |= chosen[at]
        while depth and not mask:
            depth -= 1
            mask = untried[depth]
        if not mask:
            break
        chosen[depth] = mask & (0 - mask)
        untried[depth] = mask & (mask - 1)
        depth += 1

    if not kept[last]:
        return False
    if needed:
        _claim(grid, table, needed, count)
    for at in range(count):
        grid[terms[at] & _CELL] = kept[at]
    return True


@micropython.viper
def _claim(grid: ptr32, table, needed: int, count: int):  # type: ignore[no-untyped-def]
    """Strike a needed digit from a group that holds all its places. `kept` still has it there."""
    terms = ptr8(table.open_terms)
    kept = ptr16(table.kept)
    layout = table.layout
    layers = ptr8(layout.layers)
    members = ptr8(layout.members)
    starts = ptr16(layout.starts)
    cell_count = int(layout.cell_count)
    cages_end = int(layout.units_end) + cell_count
    layer = 0
    while layer < cages_end:
        for at in range(count):
            group = layers[layer + (terms[at] & _CELL)]
            digits = needed if group else 0
            for other in range(count):
                if layers[layer + (terms[other] & _CELL)] != group:
                    digits &= kept[other] ^ _ANY
            if digits:
                for place in range(starts[group], starts[group + 1]):
                    grid[members[place]] &= digits ^ _ANY
                break
        layer += cell_count


def _self_test() -> None:
    """In a 4 by 4: r1c1 + r1c2 = 3, r2c1 - r3c4 = 2, and five cells that make 6."""
    tables = load("layout")
    layout, cage = tables.Layout(tables.SampleRules), tables.SampleCage
    layout.set_cages([cage(bytes((0, 1)), 3)])
    written = bytearray(3)
    cages = [cage(bytes((0, 1, 2)), 6), cage(bytes((3,)), 0)]
    expect(derive(written, bytes((1, 1, 0, 1)), cages, 10) == 2)
    expect(written == new_sum(-4, bytes((2, 3 + _MINUS))))
    sums = [
        new_sum(3, bytes((0, 1))),
        new_sum(2, bytes((4, 11 + _MINUS))),
        new_sum(6, bytes((6, 7, 8, 13, 14))),
    ]
    table = Table(sums, layout)
    grid = layout.new_grid(layout.every_digit)
    dirty = bytearray(len(layout.all_dirty))
    expect(not tighten(grid, dirty, table) and dirty[1] == _DIRTY)
    expect([grid[cell] for cell in (0, 2, 4, 11, 14)] == [0b110, 0b11000, 0b11000, 0b110, 0b110])
    grid[11] = 1 << 3
    expect(tighten(grid, dirty, table) == 2)


_self_test()
del _self_test
