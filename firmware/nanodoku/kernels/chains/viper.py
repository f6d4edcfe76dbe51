"""deep.py in viper; each function is explained there, and scans_viper.py lists what to avoid."""

from array import array

import micropython
from micropython import const

from ...grid import UNITS
from .. import expect, load
from ..sheet import SEATS, SIZE, UNIT_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32

_ANY = const(0x3FE)
_PLACES = const(80)
_PARTNER = const(1 << 20)
_DYNAMIC = const(256)
_EIGHTEENTH = const(3641)  # n * _EIGHTEENTH >> 16 is n // 18 for every claim.

_scratch = array("I", bytes(4 * 96))


@micropython.viper
def doomed(sheet: ptr16, digit: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    size = ptr8(SIZE)
    # For each row: its places left to try, the units taken, its choice, and its places in use.
    rows = ptr32(_scratch)
    found = []
    for row in range(9):
        rows[30 + row] = 0
    for home in range(9):
        while True:
            unused = sheet[_PLACES + 9 * home + digit] & _ANY & (rows[30 + home] ^ _ANY)
            if not unused:
                break
            n = size[unused ^ unused - 1]
            rows[30 + home] = rows[30 + home] | 1 << n
            rows[10] = unit_bits[9 * home + n - 1]
            row = 0
            rows[0] = 1 if home == 0 else sheet[_PLACES + digit]
            while row >= 0 and row < 9:
                places = rows[row]
                if not places:
                    row -= 1
                    continue
                choice = places & (0 - places)
                rows[row] = places ^ choice
                taken = rows[10 + row]
                if choice > 1:  # A row that is settled, or the home row, has nothing to choose.
                    more = unit_bits[9 * row + size[choice - 1]]
                    if taken & more:
                        continue
                    taken |= more
                rows[20 + row] = choice
                row += 1
                rows[10 + row] = taken
                rows[row] = 1 if home == row else sheet[_PLACES + 9 * row + digit]
            if row < 0:
                found.append(9 * home + n - 1)
            while row > 0:
                row -= 1
                rows[30 + row] = rows[30 + row] | rows[20 + row]
    return found


@micropython.viper
def wings(sheet: ptr16, unit: int, count: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    size = ptr8(SIZE)
    cells = ptr8(int(ptr8(UNITS)) + 9 * unit - 1)
    pairs = ptr8(_scratch)
    found = []
    paired = usable = chosen = 0
    for cell in range(81):
        if size[sheet[cell]] == 2 and not unit_bits[cell] >> unit & 1:
            pairs[paired] = cell
            paired += 1
    for n in range(1, 10):
        if sheet[cells[n]] > 1 and size[sheet[cells[n]]] <= count:
            usable |= 1 << n
    while chosen != usable:
        chosen = (chosen - usable) & usable  # The next subset.
        if size[chosen] != count - 1:
            continue
        union = 0
        bits = chosen
        while bits:
            union |= sheet[cells[size[bits ^ bits - 1]]]
            bits &= bits - 1
        if size[union] != count:
            continue
        for n in range(paired):
            pincer = pairs[n]
            pair = sheet[pincer]
            if pair | union != union:
                continue
            # The pincer's own view comes first, as cell -1, and then each other cell's.
            near = far = 0
            cell = -1
            while cell < 81:
                viewer, digits = pincer, pair
                if cell >= 0:
                    viewer = cell
                    digits = sheet[cell] & near
                    if digits and (cell == pincer or not unit_bits[cell] & unit_bits[pincer]):
                        digits &= far
                bits = chosen
                while digits and bits:
                    other = cells[size[bits ^ bits - 1]]
                    bits &= bits - 1
                    if other == viewer or not unit_bits[other] & unit_bits[viewer]:
                        digits &= sheet[other] ^ _ANY
                if cell < 0:
                    if not digits:
                        break
                    near = pair ^ digits
                    if not near:
                        near, far = union, union ^ pair
                    lost = []
                elif digits:
                    lost.append((cell, digits))
                cell += 1
            if cell > 0 and lost:
                found.append((chosen, pincer, lost))
    return found


@micropython.viper
def exclusion(sheet: ptr16, second: int, count: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    size = ptr8(SIZE)
    # Cells of few candidates: all, the second's peers, and the first's too. Then the masks of
    # those that the third sees as well.
    small = ptr8(_scratch)
    near = ptr8(int(small) + 84)
    both = ptr8(int(small) + 104)
    peers = ptr16(int(small) + 124)
    smalls = nears = 0
    cell = second
    two, ys = unit_bits[cell], sheet[cell]
    for cell in range(81):
        if sheet[cell] > 1 and size[sheet[cell]] <= count:
            small[smalls] = cell
            smalls += 1
            if cell != second and unit_bits[cell] & two:
                near[nears] = cell
                nears += 1
    if count == 2:
        small[0] = 81
        smalls = 1
    for first in range(second):
        xs = sheet[first]
        one = unit_bits[first]
        boths = 0
        for n in range(nears if xs > 1 else 0):
            cell = near[n]
            if cell != first and unit_bits[cell] & one:
                both[boths] = cell
                boths += 1
        for m in range(smalls if boths > 1 else 0):
            third = small[m]
            three = 0
            zs = 1
            if third < 81:
                three, zs = unit_bits[third], sheet[third]
                if third == first or third == second or not three & (one | two):
                    continue
            known = 0
            for n in range(boths):
                cell = both[n]
                if not three or cell != third and unit_bits[cell] & three:
                    peers[known] = sheet[cell]
                    known += 1
            a = b = c = 0
            left = xs if known > 1 else 0
            while left:
                x = left & (0 - left)
                left ^= x
                right = ys & (x ^ _ANY) if one & two else ys
                while right:
                    y = right & (0 - right)
                    right ^= y
                    barred = (x if one & three else 0) | (y if two & three else 0)
                    for n in range(known):
                        mask = peers[n] & ((x | y) ^ _ANY)
                        if not mask & mask - 1:
                            barred |= mask or 0x3FF
                    z = zs & (barred ^ 0x3FF)
                    if z:
                        a |= x
                        b |= y
                        c |= z
            if known > 1 and (a != xs or b != ys or c != zs):
                return (first, a), (second, b), (third, c)
    return None


@micropython.viper
def spread(record: ptr32, sheet: ptr16, queue: ptr32, start: int, rules: int, limit: int) -> int:
    size = ptr8(SIZE)
    units = ptr8(int(ptr8(UNITS)) - 1)
    seats = ptr8(SEATS)
    tail = queue[0]
    while tail > 1:
        tail -= 1
        record[queue[tail]] = 0
    queue[1] = start
    record[start] = 1 << 21
    tail = 2
    early = late = 1  # Two walks of the queue: for the claims that hold, and for the others.
    while late < tail:
        if early < tail:
            claim = queue[early]
            early += 1
            holds = 1
        else:
            claim = queue[late]
            late += 1
            holds = 0
        if claim & 1 != holds:
            continue
        depth = record[claim] >> 21
        if depth >= limit:
            continue
        entry = depth + 1 << 21 | claim
        cell = (claim - 2) * _EIGHTEENTH >> 16
        digit = claim - 18 * cell >> 1
        # The word's nth choice is the claim `scale * places[n] + base`. Row 1 counts from 0 to 8.
        word, own = cell, digit
        places = units
        scale, base = 2, 18 * cell + 3 - holds
        kind = 1
        while True:
            bits = sheet[word] & (_ANY ^ 1 << own)
            if not holds:
                if rules & _DYNAMIC:
                    sheet[word] = bits
                if bits & bits - 1 or not rules & kind:
                    bits = 0
            elif not rules & kind << 4:
                bits = 0
            if bits:
                strong = size[bits]
                while bits:
                    effect = scale * places[size[bits ^ bits - 1]] + base
                    bits &= bits - 1
                    if not record[effect]:
                        record[effect] = entry | word << 11
                        queue[tail] = effect
                        tail += 1
                        if rules & _DYNAMIC and record[effect ^ 1]:
                            queue[0] = tail
                            return effect
                if depth == 1 and strong == 1 and rules & kind:
                    record[effect] = record[effect] | _PARTNER
            if kind == 8:
                break
            kind += kind
            seat = 6 * cell + (4 if kind == 2 else kind >> 2 & 2)
            first = seats[seat]
            word = _PLACES + first + digit
            own = seats[seat + 1]
            places = ptr8(int(units) + first)
            scale = 18
            base = 2 * digit + 1 - holds
    queue[0] = tail
    return 0


@micropython.viper
def cycle(record: ptr32, sheet: ptr16, queue: ptr32, rules: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    size = ptr8(SIZE)
    units = ptr8(UNITS)
    seats = ptr8(SEATS)
    # 1 to 9: the units in which the cycle holds each digit. 10 to 15: its cells, as bits.
    marks = ptr32(_scratch)
    partners = 16
    n = 2
    while n < queue[0] and record[queue[n]] >> 21 == 2:
        if record[queue[n]] & _PARTNER:
            marks[partners] = queue[n]
            partners += 1
        n += 1
    struck = []
    while n < queue[0] and partners > 16:
        last = queue[n]
        n += 1
        a = (last - 2) * _EIGHTEENTH >> 16
        for m in range(16, partners if last & 1 else 0):
            partner = marks[m]
            b = (partner - 2) * _EIGHTEENTH >> 16
            if last - 18 * a == partner + 1 - 18 * b:
                if a == b or not unit_bits[a] & unit_bits[b]:
                    continue
            elif a != b or not rules & 16:
                continue
            for cell in range(16):
                marks[cell] = 0
            # Twice round: to fill in the marks, and to look from each claim that does not hold.
            for lap in range(2):
                claim, cause = partner, last
                while claim:
                    cell = (claim - 2) * _EIGHTEENTH >> 16
                    digit = claim - 18 * cell >> 1
                    marks[10 + (cell >> 4)] = marks[10 + (cell >> 4)] | 1 << (cell & 15)
                    if claim & 1:
                        marks[digit] = marks[digit] | unit_bits[cell]
                    elif lap:
                        for seat in range(6 * cell, 6 * cell + 6, 2):
                            bits = sheet[_PLACES + seats[seat] + digit]
                            while bits:
                                cell = units[seats[seat] + size[bits ^ bits - 1] - 1]
                                bits &= bits - 1
                                if unit_bits[cell] & marks[digit]:
                                    if not marks[10 + (cell >> 4)] >> (cell & 15) & 1:
                                        struck.append((cell, digit))
                    claim = cause
                    cause = record[claim] & 2047
                    if claim == partner:
                        break
                if claim:
                    break
            if struck:
                return last, partner, sorted(set(struck))
    return None


@micropython.viper
def sift(record: ptr32, source: ptr32, kept: ptr32, clash: int, most: int) -> int:
    count = 0
    for n in range(1, source[0]):
        entry = source[n]
        depth = record[entry & 2047] >> 21
        if depth and entry & 2047 != clash and (entry >> 11) + depth <= most:
            count += 1
            kept[count] = entry + (depth << 11)
    kept[0] = count + 1
    return count


def _self_test() -> None:
    """The number is what the plain loops make of this."""
    sheet = array("H", bytes(702))
    load("scans").load(
        sheet, b"..8..4367..58379.1....165.8..1685793.8.3..41.9.347128......8132....6.8548.21.3679"
    )
    record, queue = array("I", bytes(4 * 1460)), array("I", bytes(4 * 300))
    found = [doomed(sheet, 2), wings(sheet, 4, 4), exclusion(sheet, 10, 3)]
    spread(record, sheet, queue, 739, 0xFF, 99)
    found.append(cycle(record, sheet, queue, 0xFF))
    clash = spread(record, sheet, queue, 739, 0x1FF, 99)
    found.append((clash, record[clash], sift(record, queue, queue, clash, 5)))
    expect(sum(repr(found).encode()) == 5242)


_self_test()
del _self_test
