"""Three or four strong links on one digit, each of which meets the next in a unit.

If the first link's free end lacks the digit, the last one's has it. If those two ends meet as well,
the links form a ring, and each meeting has the digit.
"""

from collections import namedtuple

from ...grid import UNITS, const
from .. import Move, as_they_stand
from ..classic import BIT_COUNT, BOX, PLACES, UNIT_BITS, candidates, members
from ..classic.links import first_unit_of
from .claims import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from .. import Findings, Technique
    from ..classic import Sheet
    from ..classic.position import ClassicPosition

# A strong link, taken in one direction.
# near, far  the bits of the units that hold all of that end
# crossed    the bits of the units that share a place with it, and so cannot be links too
Link = namedtuple("Link", "unit near far crossed grouped")

_GROUPED_TENTHS = const(3)
# A unit's places, three at a time: those that lie side by side, and in a box its columns
_THIRDS = (0b0000001110, 0b0001110000, 0b1110000000)
_BOX_COLUMNS = (0b0010010010, 0b0100100100, 0b1001001000)


def long_links(position: "ClassicPosition", row: "Technique") -> "Findings":
    """The easiest links, and of those the ones that strike most."""
    sheet = position.sheet
    best = None
    best_rank = (999, 0)
    for digit in range(1, 10):
        yield None
        doomed = kernel.doomed(sheet, digit)  # Nothing else can be struck.
        if not doomed:
            continue
        links = yield from _links(sheet, digit)
        # Each entry is a path, and the units that it bars.
        stack: list[tuple[tuple[Link, ...], int]]
        stack = [((link,), link.crossed) for link in links if _could_strike(link, doomed)]
        while stack:
            yield None
            path, barred = stack.pop()
            far = path[-1].far
            for link in links:
                if link.near & far and not barred & (1 << link.unit):
                    longer = path + (link,)
                    if len(longer) < row.size:
                        stack.append((longer, barred | link.crossed))
                        continue
                    struck = _struck(longer, doomed)
                    if struck:
                        rank = (row.tenths + _extra_tenths(longer), -len(struck))
                        if rank < best_rank:
                            best, best_rank = (longer, digit, struck), rank
    if best:
        yield _move(sheet, best_rank[0], row.name, *best)


def _links(sheet: "Sheet", digit: int) -> "Generator[None, None, list[Link]]":
    """The digit's strong links, each in both directions."""
    links = []
    for unit in range(27):
        places = sheet[PLACES + 9 * unit + digit]
        for half in _halves(unit, places):
            one, one_crosses = _units_of(unit, half)
            other, other_crosses = _units_of(unit, places ^ half)
            if one != 1 << unit and other != 1 << unit:  # Else an end can meet nothing.
                crossed, grouped = one_crosses | other_crosses, BIT_COUNT[places] > 2
                links.append(Link(unit, one, other, crossed, grouped))
                links.append(Link(unit, other, one, crossed, grouped))
        if unit % 9 == 8:
            yield None
    return links


def _halves(unit: int, places: int) -> "Sequence[int]":
    """Ways to cut a unit's places in two, each given by one half."""
    if BIT_COUNT[places] < 2:
        return ()
    if BIT_COUNT[places] == 2:
        return (places & (places - 1),)
    parts: Sequence[int] = _THIRDS
    if unit // 9 == BOX:  # Sukaku Explainer cuts three places in a box only between columns.
        parts = _BOX_COLUMNS if BIT_COUNT[places] == 3 else _THIRDS + _BOX_COLUMNS
    halves = {min(places & part, places & ~part) for part in parts}
    halves.discard(0)
    return sorted(halves)


def _units_of(unit: int, places: int) -> tuple[int, int]:
    """The bits of the units that hold all these places, and of those that hold any."""
    hold_all, hold_any = -1, 0
    for place in members(places):
        unit_bits = UNIT_BITS[UNITS[9 * unit + place - 1]]
        hold_all &= unit_bits
        hold_any |= unit_bits
    return hold_all, hold_any


def _could_strike(first: Link, doomed: list[int]) -> bool:
    for cell in doomed:
        if UNIT_BITS[cell] & first.near and not UNIT_BITS[cell] & (1 << first.unit):
            return True
    return False


def _is_ring(path: "Sequence[Link]") -> bool:
    return bool(path[0].near & path[-1].far)


def _struck(path: "Sequence[Link]", doomed: list[int]) -> list[int]:
    """The doomed cells that see both free ends, or in a ring both sides of any meeting."""
    is_ring = _is_ring(path)
    gaps = [(path[-1].far, path[0].near)]
    spared = 1 << path[0].unit
    for index in range(1, len(path)):
        before, link = path[index - 1], path[index]
        spared |= 1 << link.unit
        if is_ring:
            gaps.append((before.far, link.near))
        else:
            meetings = before.far & link.near
            spared |= meetings & -meetings
    struck = []
    for cell in doomed:
        units = UNIT_BITS[cell]
        if not units & spared:
            for one_side, other_side in gaps:
                if units & one_side and units & other_side:
                    struck.append(cell)
                    break
    return struck


def _is_grouped(path: "Sequence[Link]") -> bool:
    return any(link.grouped for link in path)


def _extra_tenths(path: "Sequence[Link]") -> int:
    """Without groups, a tenth for each kind of unit beyond the first."""
    if _is_grouped(path):
        return _GROUPED_TENTHS
    return len({link.unit // 9 for link in path}) - 1


def _move(
    sheet: "Sheet", tenths: int, name: str, path: "Sequence[Link]", digit: int, struck: list[int]
) -> Move:
    """The pattern lists each link's near end and then its far end. Groups have no `links`.

    The units are those of the links, and then those in which they meet.
    """
    words = [PLACES + 9 * link.unit + digit for link in path]
    pattern = []
    for link, word in zip(path, words):
        places = candidates(word, sheet[word])
        near = [place for place in places if not link.near & ~UNIT_BITS[place[0]]]
        pattern += near + [place for place in places if place not in near]
    units = [link.unit for link in path]
    units += [first_unit_of(link.far & after.near) for link, after in zip(path, path[1:])]

    claims = []
    if not _is_grouped(path):  # Each near end lacks the digit, and each far end holds it.
        claims = [(cell, digit, index % 2) for index, (cell, _) in enumerate(pattern)]
    if _is_ring(path):
        name = "ring of " + name
    elif _is_grouped(path):
        name = "grouped " + name
    eliminations = [(cell, digit) for cell in struck]
    links = list(zip(claims, claims[1:]))
    return Move(tenths, name, pattern, units, (), eliminations, links, as_they_stand(sheet, words))
