"""Two strong links on one digit: the skyscraper, the kite and the turbot fish.

An end of one link shares a unit with an end of the other, so they cannot both hold the digit.
Hence one of the two free ends does. kernels/patterns/plain.py has the layout of `links`.
"""

from array import array

from ..grid import const
from ..kernels import load
from ..kernels.sheet import BOX, PLACES, UNIT_BITS
from . import as_they_stand, striking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Move, Technique
    from .classic import Position

_LINKS_SIZE = const(4 * 27)
_UNIT = const(2)
_GROUPED = const(3)

# The tuned scans take 3 KB more than the plain ones. On a nearly full heap, hints need that.
patterns = load("patterns", least_heap=32 * 1024)
_links = array("I", bytes(4 * _LINKS_SIZE))  # Kept, for the same reason as the spare sheet


def two_links(position: "Position", row: "Technique") -> "Findings":
    """The easiest two, and of those the two that strike most."""
    sheet = position.sheet
    pairs = []
    for digit in range(1, 10):
        used = patterns.list_links(sheet, digit, _links)
        found = patterns.link_pair(sheet, digit, _links, used)
        if found:
            extra_tenths, strikes, head, tail = found
            pairs.append((extra_tenths, -strikes, digit, head, tail))
    if pairs:
        extra_tenths, _, digit, head, tail = min(pairs)
        patterns.list_links(sheet, digit, _links)
        yield _move(sheet, row.tenths + extra_tenths, digit, _links, head, tail)


def _move(sheet: "Sheet", tenths: int, digit: int, links: "Sheet", head: int, tail: int) -> "Move":
    """`head` and `tail` are the free ends. The units are the two links' and their meeting."""
    first, second = head - head % 4, tail - tail % 4
    first_unit, second_unit = links[first + _UNIT], links[second + _UNIT]
    meeting = first_unit_of(links[head ^ 1] & links[tail ^ 1])
    link_units = (1 << first_unit) | (1 << second_unit)
    pattern, struck = [], []
    for cell in range(81):
        if sheet[cell] & (1 << digit):
            units = UNIT_BITS[cell]
            if units & link_units:
                pattern.append((cell, digit))
            elif units & links[head] and units & links[tail] and not units & (1 << meeting):
                struck.append((cell, digit))

    if second_unit // 9 == BOX:
        name = "turbot fish"
    elif first_unit // 9 == second_unit // 9:
        name = "skyscraper"
    else:
        name = "kite"
    if links[first + _GROUPED] or links[second + _GROUPED]:
        name = "grouped " + name
    words = (PLACES + 9 * first_unit + digit, PLACES + 9 * second_unit + digit)
    named_units = (first_unit, second_unit, meeting)
    return striking(tenths, name, pattern, named_units, struck, as_they_stand(sheet, words))


def first_unit_of(unit_bits: int) -> int:
    unit = 0
    while not unit_bits & (1 << unit):
        unit += 1
    return unit
