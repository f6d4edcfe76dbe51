"""patterns.py in viper; each function is explained there."""

from array import array

import micropython
from micropython import const

from ...grid import UNITS
from .. import expect, load
from ..sheet import SIZE, UNIT_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32

_PLACES = const(80)
_SPOTS = const(81)  # Where link_pair lists the units of a digit's candidates in `ends`.


@micropython.viper
def link_ends(sheet: ptr16, digit: int, ends: ptr32) -> int:
    size = ptr8(SIZE)
    units = ptr8(UNITS)
    unit_bits = ptr32(UNIT_BITS)
    used = 0
    for unit in range(27):
        places = sheet[_PLACES + 9 * unit + digit]
        if size[places] < 2:
            continue
        part = 0x00E
        ends[used] = unit + 32
        if size[places] == 2:
            part = places ^ places - 1
            ends[used] = unit
        while part < 0x400:
            near = (1 << 27) - 1
            far = near
            rest = places
            while rest:
                n = size[rest ^ rest - 1]
                rest &= rest - 1
                shared = unit_bits[units[9 * unit + n - 1]]
                if part >> n & 1:
                    near &= shared
                else:
                    far &= shared
            if places & part and (places & part) != places and far != 1 << unit:
                ends[used + 1] = near
                ends[used + 2] = far
                used += 3
                break
            part <<= 3
    return used


@micropython.viper
def link_pair(sheet: ptr16, digit: int, ends: ptr32, used: int) -> int:
    unit_bits = ptr32(UNIT_BITS)
    count = _SPOTS
    for cell in range(81):
        if sheet[cell] >> digit & 1:
            ends[count] = unit_bits[cell]
            count += 1
    best = 0
    for a in range(0, used, 3):
        for b in range(a + 3, used, 3):
            if not (ends[a + 1] | ends[a + 2]) & (ends[b + 1] | ends[b + 2]):
                continue
            one = ends[a]
            two = ends[b]
            both = 1 << (one & 31) | 1 << (two & 31)
            if ends[a + 1] & both == both or ends[a + 2] & both == both:  # They share a cell.
                continue
            ease = 3
            if (one | two) & 32:
                ease = 1
            elif two < 9 or one >= 9 and two < 18:
                ease = 4
            for turn in range(4):
                i = 1 + (turn >> 1)
                j = 1 + (turn & 1)
                bridge = ends[a + 3 - i] & ends[b + 3 - j]
                if not bridge:
                    continue
                spared = both | bridge & (0 - bridge)
                head = ends[a + i]
                tail = ends[b + j]
                strikes = 0
                n = _SPOTS
                while n < count:
                    spot = ends[n]
                    n += 1
                    if spot & both == both:
                        strikes = 0
                        break
                    if spot & head and spot & tail and not spot & spared:
                        strikes += 1
                if strikes and ease << 8 | strikes > best >> 16:
                    best = ease << 24 | strikes << 16 | a + i << 8 | b + j
    return best


@micropython.viper
def wing(sheet: ptr16, size: int) -> int:
    sizes = ptr8(SIZE)
    unit_bits = ptr32(UNIT_BITS)
    for pivot in range(81):
        mask = sheet[pivot]
        if sizes[mask] ^ size:
            continue
        near = unit_bits[pivot]
        for one in range(81):
            a = sheet[one]
            if not unit_bits[one] & near or sizes[a] ^ 2 or sizes[mask | a] ^ 3:
                continue
            for two in range(one + 1, 81):
                b = sheet[two]
                if not unit_bits[two] & near or sizes[b] ^ 2 or sizes[mask | b] ^ 3:
                    continue
                if a ^ b and not sizes[mask | a | b] ^ 3:
                    for cell in range(81):
                        seen = unit_bits[cell]
                        if sheet[cell] & a & b and seen & unit_bits[one] and seen & unit_bits[two]:
                            if cell ^ one and cell ^ two and cell ^ pivot:
                                if size ^ 3 or seen & near:
                                    return pivot << 16 | one << 8 | two
    return 0


# The numbers are what the plain twins make of this.
_sheet, _ends, _scans = array("H", bytes(702)), UNIT_BITS + UNIT_BITS, load("scans")
_scans.load(
    _sheet, b"......365.659.1..7.......9...7.3..5865.....732...........5....618.7....9....89..2"
)
_scans.fill(_sheet, 0, 351)
expect(link_pair(_sheet, 1, _ends, link_ends(_sheet, 1, _ends)) == 50399001)
expect(wing(_sheet, 3) == 328452)
del _sheet, _ends, _scans
