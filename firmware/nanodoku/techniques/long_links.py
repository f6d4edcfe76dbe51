"""Three or four strong links on one digit, each of which meets the next in a unit.

If the first link's free end lacks the digit, the last one's has it. If those two ends meet as well,
the links form a ring, and each meeting has the digit.
"""

from ..grid import UNITS
from ..kernels.sheet import PLACES, SIZE, UNIT_BITS, candidates, members
from .deep import Chain, kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..kernels.sheet import Sheet
    from . import Findings, Technique

    # Its unit, whether it is grouped, and the units that hold its near end and its far end.
    Link = tuple[int, int, int, int]


def long_links(sheet: "Sheet", row: "Technique", count: int) -> "Findings":
    """The easiest links, and of those the ones that strike most."""
    best, rank = None, (999, 0)
    for digit in range(1, 10):
        yield None
        doomed = kernel.doomed(sheet, digit)
        if not doomed:
            continue
        links: list[Link] = []
        crossed = {}  # The units that share a place with a link's own, and so cannot be links too.
        for unit in range(27):
            places = sheet[PLACES + 9 * unit + digit]
            for near in _halves(unit, places):
                one, other = _shared(unit, near), _shared(unit, places ^ near)
                if one != 1 << unit != other:
                    links += [
                        (unit, SIZE[places] > 2, one, other),
                        (unit, SIZE[places] > 2, other, one),
                    ]
                    crossed[unit] = 0
                    for n in members(places):
                        crossed[unit] |= UNIT_BITS[UNITS[9 * unit + n - 1]]
            if unit % 9 == 8:
                yield None
        stack: list[tuple[tuple[Link, ...], int]] = [
            ((link,), crossed[link[0]])
            for link in links
            if any(
                UNIT_BITS[cell] & link[2] and not UNIT_BITS[cell] >> link[0] & 1 for cell in doomed
            )
        ]
        while stack:
            yield None
            path, barred = stack.pop()
            far = path[-1][3]
            for link in links:
                if link[2] & far and not barred >> link[0] & 1:
                    if len(path) + 1 < count:
                        stack.append((path + (link,), barred | crossed[link[0]]))
                        continue
                    struck = _struck(path + (link,), doomed)
                    if struck:
                        key = row.tenths + _extra(path + (link,)), -len(struck)
                        if key < rank:
                            best, rank = (path + (link,), digit, struck), key
    yield best and _move(sheet, rank[0], row.name, *best)


def _halves(unit: int, places: int) -> "Sequence[int]":
    """Ways to cut a unit's places in two, each given by one half.

    Like Sukaku Explainer, it cuts three places in a box only between columns.
    """
    if SIZE[places] < 3:
        return (places & places - 1,) if SIZE[places] == 2 else ()
    rows, columns = (0x00E, 0x070, 0x380), (0x092, 0x124, 0x248)
    parts = rows if unit < 18 else columns if SIZE[places] == 3 else rows + columns
    return sorted({min(places & part, places & ~part) for part in parts} - {0})


def _shared(unit: int, places: int) -> int:
    """The units that hold all these places."""
    unit_bits = -1
    for n in members(places):
        unit_bits &= UNIT_BITS[UNITS[9 * unit + n - 1]]
    return unit_bits


def _struck(path: "tuple[Link, ...]", doomed: list[int]) -> list[int]:
    spared, gaps = 0, [(path[-1][3], path[0][2])]
    for n, link in enumerate(path):
        spared |= 1 << link[0]
        if n and gaps[0][0] & gaps[0][1]:
            gaps.append((path[n - 1][3], link[2]))
        elif n:
            meeting = path[n - 1][3] & link[2]
            spared |= meeting & -meeting
    return [
        cell
        for cell in doomed
        if not UNIT_BITS[cell] & spared
        if any(UNIT_BITS[cell] & one and UNIT_BITS[cell] & other for one, other in gaps)
    ]


def _extra(path: "tuple[Link, ...]") -> int:
    """Three tenths if a link is grouped, and else one for each kind of unit beyond the first."""
    return 3 if any(link[1] for link in path) else len({link[0] // 9 for link in path}) - 1


def _move(
    sheet: "Sheet", tenths: int, name: str, path: "tuple[Link, ...]", digit: int, struck: list[int]
) -> "Any":
    """The pattern lists each link's near end and then its far end. Groups have no `links`.

    The units are those of the links, and then those in which they meet.
    """
    pattern = []
    for unit, _, near, _ in path:
        places = candidates(PLACES + 9 * unit + digit, sheet[PLACES + 9 * unit + digit])
        pattern += sorted(places, key=lambda one: (UNIT_BITS[one[0]] & near != near, one))
    grouped = _extra(path) == 3
    claims = [] if grouped else [one + (n & 1,) for n, one in enumerate(pattern)]
    name = ("ring of " if path[0][2] & path[-1][3] else "grouped " * grouped) + name
    units, lost = [link[0] for link in path], [(cell, digit) for cell in struck]
    for one, other in zip(path, path[1:]):
        units.append(min(unit for unit in range(27) if (one[3] & other[2]) >> unit & 1))
    return Chain(tenths, name, pattern, units, (), lost, list(zip(claims, claims[1:])))
