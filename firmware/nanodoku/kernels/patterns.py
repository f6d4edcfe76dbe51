"""The scans for two strong links and for small wings, on the sheet of scans.py.

A strong link is a unit whose places for a digit fall into two ends, each a cell or a group of
cells that share a line and a box. `links` is an array of uint32, with four for each link:

    0, 1    for each end, the bits of the units that hold all of it; so end ^ 1 is the other end
    2       the link's unit
    3       1 if an end is a group, and else 0
"""

from array import array

from ..grid import UNITS
from . import expect, load
from .dialect import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # Viper has only this word for a value of any type.

    from . import scans
else:
    scans = load("scans")

BIT_COUNT, UNIT_BITS = scans.BIT_COUNT, scans.UNIT_BITS

# As in scans.py. Viper would look a shared name up at every use.
_ANY = const(0x3FE)
_PLACES = const(80)

_ALL_UNITS = const((1 << 27) - 1)
_FIRST_THIRD = const(0b1110)  # Of a unit's places

UNIT = const(2)
GROUPED = const(3)
LINKS_SIZE = const(4 * 27)

# The tenths that two links rate above those in parallel lines
_CROSSED_TENTHS = const(1)
_GROUPED_TENTHS = const(3)

_cells_units = array("I", bytes(4 * 81))  # For `link_pair`: the units of each place of the digit


@micropython.viper
def list_links(sheet: ptr16, digit: int, links: ptr32) -> int:
    """Write the digit's strong links, and return how many entries they take."""
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    unit_bits = ptr32(UNIT_BITS)
    used = 0
    for unit in range(27):
        places = sheet[_PLACES + 9 * unit + digit]
        if bit_count[places] < 2:
            continue
        # The near end is the first place of two, or else a third of the unit.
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
                links[used + UNIT] = unit
                links[used + GROUPED] = grouped
                used += 4
                break
            part <<= 3
    return used


@micropython.viper
def link_pair(sheet: ptr16, digit: int, links: ptr32, used: int) -> object:
    """The easiest two links that meet in a unit, and of those the two that strike most.

    Returns the tenths that they rate above 4.0, the number of strikes, and the index in `links`
    of each one's free end.
    """
    unit_bits = ptr32(UNIT_BITS)
    cells_units = ptr32(_cells_units)
    stop = 0
    for cell in range(81):
        if (sheet[cell] >> digit) & 1:
            cells_units[stop] = unit_bits[cell]
            stop += 1
    least_extra = _GROUPED_TENTHS
    most_strikes = best_head = best_tail = 0
    for first in range(0, used, 4):
        for second in range(first + 4, used, 4):
            if not (links[first] | links[first + 1]) & (links[second] | links[second + 1]):
                continue
            first_unit = links[first + UNIT]
            second_unit = links[second + UNIT]
            both = (1 << first_unit) | (1 << second_unit)
            if (links[first] & both) == both or (links[first + 1] & both) == both:
                continue  # They share a whole end.
            extra = _CROSSED_TENTHS
            if links[first + GROUPED] | links[second + GROUPED]:
                extra = _GROUPED_TENTHS
            elif second_unit < 9 or (first_unit >= 9 and second_unit < 18):  # Rows, or columns
                extra = 0
            for turn in range(4):  # Either end of each may be the free one.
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
                    if (units & both) == both:  # They share a candidate.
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
    """The first wing that strikes anything: a pivot of so many candidates, and its pincers."""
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
                # Look for a cell that has the pincers' shared digit, and sees all that hold it.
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
    sheet = array("H", bytes(2 * scans.WORDS))
    links = array("I", bytes(4 * LINKS_SIZE))
    scans.lay_out(
        sheet, b"......365.659.1..7.......9...7.3..5865.....732...........5....618.7....9....89..2"
    )
    scans.fill(sheet, 0)
    expect(link_pair(sheet, 1, links, list_links(sheet, 1, links)) == (1, 1, 8, 32))
    expect(wing(sheet, 3) == (5, 3, 4))


_self_test()
del _self_test
