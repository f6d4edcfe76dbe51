"""plain.py in viper. Each function is explained there, and scans/viper.py lists what to avoid."""

from array import array

import micropython
from micropython import const

from ...grid import UNITS
from .. import expect, load
from ..sheet import BIT_COUNT, SPARE, UNIT_BITS, WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32

_ANY = const(0x3FE)
_PLACES = const(80)
_ALL_UNITS = const((1 << 27) - 1)
_FIRST_THIRD = const(0b1110)  # Of a unit's places

_UNIT = const(2)
_GROUPED = const(3)


@micropython.viper
def list_links(sheet: ptr16, digit: int, links: ptr32) -> int:
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    unit_bits = ptr32(UNIT_BITS)
    used = 0
    for unit in range(27):
        places = sheet[_PLACES + 9 * unit + digit]
        if bit_count[places] < 2:
            continue
        part = _FIRST_THIRD
        grouped = 1
        if bit_count[places] == 2:
            part = places & (0 - places)
            grouped = 0
        while part <= _ANY:
            near = far = _ALL_UNITS
            rest = places
            while rest:
                place = bit_count[rest ^ (rest - 1)]
                rest &= rest - 1
                shared = unit_bits[units[9 * unit + place - 1]]
                if (part >> place) & 1:
                    near &= shared
                else:
                    far &= shared
            if places & part and (places & part) != places and far != 1 << unit:
                links[used] = near
                links[used + 1] = far
                links[used + _UNIT] = unit
                links[used + _GROUPED] = grouped
                used += 4
                break
            part <<= 3
    return used


@micropython.viper
def link_pair(sheet: ptr16, digit: int, links: ptr32, used: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    cells_units = ptr32(SPARE)  # For each of the digit's candidates
    stop = 0
    for cell in range(81):
        if (sheet[cell] >> digit) & 1:
            cells_units[stop] = unit_bits[cell]
            stop += 1
    least_extra = 9
    most_strikes = best_head = best_tail = 0
    for first in range(0, used, 4):
        for second in range(first + 4, used, 4):
            if not (links[first] | links[first + 1]) & (links[second] | links[second + 1]):
                continue
            first_unit = links[first + _UNIT]
            second_unit = links[second + _UNIT]
            both = (1 << first_unit) | (1 << second_unit)
            if links[first] & both == both or links[first + 1] & both == both:
                continue  # They share a whole end.
            extra = 1
            if links[first + _GROUPED] | links[second + _GROUPED]:
                extra = 3
            elif second_unit < 9 or (first_unit >= 9 and second_unit < 18):
                extra = 0
            for turn in range(4):
                head = first + (turn >> 1)
                tail = second + (turn & 1)
                meetings = links[head ^ 1] & links[tail ^ 1]
                if not meetings:
                    continue
                spared = both | (meetings & (0 - meetings))
                head_units = links[head]
                tail_units = links[tail]
                strikes = 0
                index = 0
                while index < stop:
                    units = cells_units[index]
                    index += 1
                    if units & both == both:  # They share a candidate.
                        strikes = 0
                        break
                    if units & head_units and units & tail_units and not units & spared:
                        strikes += 1
                if strikes and extra <= least_extra:
                    if extra < least_extra or strikes > most_strikes:
                        least_extra = extra
                        most_strikes = strikes
                        best_head = head
                        best_tail = tail
    if most_strikes:
        return least_extra, most_strikes, best_head, best_tail
    return None


@micropython.viper
def wing(sheet: ptr16, pivot_size: int) -> object:
    bit_count = ptr8(BIT_COUNT)
    unit_bits = ptr32(UNIT_BITS)
    for pivot in range(81):
        mask = sheet[pivot]
        if bit_count[mask] != pivot_size:
            continue
        pivot_units = unit_bits[pivot]
        for first in range(81):
            first_mask = sheet[first]
            if not unit_bits[first] & pivot_units:
                continue
            if bit_count[first_mask] != 2 or bit_count[mask | first_mask] != 3:
                continue
            for second in range(first + 1, 81):
                if not unit_bits[second] & pivot_units:
                    continue
                second_mask = sheet[second]
                if bit_count[second_mask] != 2 or bit_count[mask | second_mask] != 3:
                    continue
                if first_mask == second_mask or bit_count[mask | first_mask | second_mask] != 3:
                    continue
                for cell in range(81):
                    if not sheet[cell] & first_mask & second_mask:
                        continue
                    units = unit_bits[cell]
                    if units & unit_bits[first] and units & unit_bits[second]:
                        if cell != first and cell != second and cell != pivot:
                            if pivot_size == 2 or units & pivot_units:
                                return pivot, first, second
    return None


def _self_test() -> None:
    """The right answers are plain.py's."""
    sheet = array("H", bytes(2 * WORDS))
    links = array("I", bytes(4 * 4 * 27))
    scans = load("scans")
    scans.load(
        sheet, b"......365.659.1..7.......9...7.3..5865.....732...........5....618.7....9....89..2"
    )
    scans.fill(sheet, 0)
    expect(link_pair(sheet, 1, links, list_links(sheet, 1, links)) == (1, 1, 8, 32))
    expect(wing(sheet, 3) == (5, 3, 4))


_self_test()
del _self_test
