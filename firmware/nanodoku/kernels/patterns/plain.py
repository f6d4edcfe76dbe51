"""The scans for strong links and wings. patterns_viper.py gives the same answers, faster."""

from ...grid import UNITS
from ..sheet import PLACES, SIZE, UNIT_BITS, members, seen_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..sheet import Sheet


def _shared(unit: int, places: int) -> int:
    unit_bits = (1 << 27) - 1
    for n in members(places):
        unit_bits &= UNIT_BITS[UNITS[9 * unit + n - 1]]
    return unit_bits


def link_ends(sheet: "Sheet", digit: int, ends: "Sheet") -> int:
    """List the digit's strong links, and return how much of `ends` that took.

    A link is a unit whose places fall into two ends, each a cell or cells that share a line and
    a box. It takes three entries: its unit (plus 32 if an end has several cells), and for each
    end the units that hold all of it.
    """
    used = 0
    for unit in range(27):
        places = sheet[PLACES + 9 * unit + digit]
        grouped = SIZE[places] > 2
        for part in (0x00E, 0x070, 0x380) if grouped else (places ^ places - 1,):
            near, far = places & part, places & ~part
            if near and far and _shared(unit, far) != 1 << unit:
                ends[used] = unit + 32 * grouped
                ends[used + 1] = _shared(unit, near)
                ends[used + 2] = _shared(unit, far)
                used += 3
                break
    return used


def link_pair(sheet: "Sheet", digit: int, ends: "Sheet", used: int) -> int:
    """The easiest two links that meet in a unit, and of those the two that strike most.

    Returns (4 - tenths above 4.0) << 24 | strikes << 16 | one free end << 8 | the other, the
    ends as indexes into `ends`, of which the second 81 entries are scratch.
    """
    spots = [UNIT_BITS[cell] for cell in range(81) if sheet[cell] >> digit & 1]
    best = 0
    for a in range(0, used, 3):
        for b in range(a + 3, used, 3):
            one, two = ends[a], ends[b]
            both = 1 << (one & 31) | 1 << (two & 31)
            ease = 1 if (one | two) & 32 else 4 if two < 9 or one >= 9 and two < 18 else 3
            for i, j in ((1, 1), (1, 2), (2, 1), (2, 2)):
                bridge = ends[a + 3 - i] & ends[b + 3 - j]
                if not bridge or any(spot & both == both for spot in spots):
                    continue
                spared = both | bridge & -bridge
                strikes = sum(
                    1 for s in spots if s & ends[a + i] and s & ends[b + j] and not s & spared
                )
                if strikes and ease << 8 | strikes > best >> 16:
                    best = ease << 24 | strikes << 16 | a + i << 8 | b + j
    return best


def wing(sheet: "Sheet", size: int) -> int:
    """The first wing that strikes a candidate: pivot << 16 | one peer << 8 | the other, or 0."""
    pairs = [cell for cell in range(81) if SIZE[sheet[cell]] == 2]
    for pivot in [cell for cell in range(81) if SIZE[sheet[cell]] == size]:
        mask, unit_bits = sheet[pivot], UNIT_BITS[pivot]
        peers = [c for c in pairs if UNIT_BITS[c] & unit_bits and SIZE[mask | sheet[c]] == 3]
        for one in peers:
            for two in peers:
                a, b = sheet[one], sheet[two]
                if one < two and a != b and SIZE[mask | a | b] == 3:
                    if seen_by(sheet, members(a & b)[0], (pivot, one, two)[3 - size :]):
                        return pivot << 16 | one << 8 | two
    return 0
