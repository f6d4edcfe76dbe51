"""The scans for two strong links and for small wings, on a sheet: see kernels/sheet.py.

A strong link is a unit whose places for a digit fall into two ends, each a cell or a group of
cells that share a line and a box. `links` is an array of uint32, with four for each link:

    0, 1    for each end, the bits of the units that hold all of it; so end ^ 1 is the other end
    2       the link's unit
    3       1 if an end is a group, and else 0
"""

from ...grid import UNITS, const
from ..sheet import BIT_COUNT, PLACES, UNIT_BITS, members, seen_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..sheet import Sheet

_UNIT = const(2)
_GROUPED = const(3)
_THIRDS = (0b0000001110, 0b0001110000, 0b1110000000)  # Of a unit's places


def _shared_units(unit: int, places: int) -> int:
    shared = (1 << 27) - 1
    for place in members(places):
        shared &= UNIT_BITS[UNITS[9 * unit + place - 1]]
    return shared


def list_links(sheet: "Sheet", digit: int, links: "Sheet") -> int:
    """Write the digit's strong links, and return how many entries they take."""
    used = 0
    for unit in range(27):
        places = sheet[PLACES + 9 * unit + digit]
        grouped = BIT_COUNT[places] > 2
        first_place = places & -places
        for part in _THIRDS if grouped else (first_place,):
            near, far = places & part, places & ~part
            if near and far and _shared_units(unit, far) != 1 << unit:
                links[used] = _shared_units(unit, near)
                links[used + 1] = _shared_units(unit, far)
                links[used + _UNIT] = unit
                links[used + _GROUPED] = 1 if grouped else 0
                used += 4
                break
    return used


def link_pair(
    sheet: "Sheet", digit: int, links: "Sheet", used: int
) -> "tuple[int, int, int, int] | None":
    """The easiest two links that meet in a unit, and of those the two that strike most.

    Returns the tenths that they rate above 4.0, the number of strikes, and the index in `links`
    of each one's free end.
    """
    cells_units = [UNIT_BITS[cell] for cell in range(81) if sheet[cell] & (1 << digit)]
    best = None
    least_extra, most_strikes = 9, 0
    for first in range(0, used, 4):
        for second in range(first + 4, used, 4):
            if not (links[first] | links[first + 1]) & (links[second] | links[second + 1]):
                continue
            both = (1 << links[first + _UNIT]) | (1 << links[second + _UNIT])
            if any(units & both == both for units in cells_units):  # They share a candidate.
                continue
            extra = _extra_tenths(links, first, second)
            for head in (first, first + 1):
                for tail in (second, second + 1):
                    meetings = links[head ^ 1] & links[tail ^ 1]
                    if not meetings:
                        continue
                    spared = both | (meetings & -meetings)
                    strikes = 0
                    for units in cells_units:
                        if units & links[head] and units & links[tail] and not units & spared:
                            strikes += 1
                    if strikes and (extra, -strikes) < (least_extra, -most_strikes):
                        least_extra, most_strikes = extra, strikes
                        best = extra, strikes, head, tail
    return best


def _extra_tenths(links: "Sheet", first: int, second: int) -> int:
    if links[first + _GROUPED] or links[second + _GROUPED]:
        return 3
    first_unit, second_unit = links[first + _UNIT], links[second + _UNIT]
    parallel_lines = second_unit < 18 and first_unit // 9 == second_unit // 9
    return 0 if parallel_lines else 1


def wing(sheet: "Sheet", size: int) -> "tuple[int, int, int] | None":
    """The first wing that strikes anything: a pivot of `size` candidates, and its two pincers."""
    pairs = [cell for cell in range(81) if BIT_COUNT[sheet[cell]] == 2]
    for pivot in range(81):
        mask = sheet[pivot]
        if BIT_COUNT[mask] != size:
            continue
        peers = [cell for cell in pairs if UNIT_BITS[cell] & UNIT_BITS[pivot]]
        pincers = [cell for cell in peers if BIT_COUNT[mask | sheet[cell]] == 3]
        for index, first in enumerate(pincers):
            for second in pincers[index + 1 :]:
                if (
                    sheet[first] != sheet[second]
                    and BIT_COUNT[mask | sheet[first] | sheet[second]] == 3
                ):
                    digit = members(sheet[first] & sheet[second])[0]
                    holders = (first, second) if size == 2 else (pivot, first, second)
                    if seen_by(sheet, digit, holders):
                        return pivot, first, second
    return None
