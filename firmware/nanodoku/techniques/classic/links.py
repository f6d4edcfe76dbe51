"""Two strong links on one digit, and the XY-Wing and the XYZ-Wing."""

from array import array

from ...kernels import load
from .. import as_they_stand, striking
from . import BOX, PLACES, UNIT_BITS, candidates_in, members, seen_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...kernels import patterns
    from .. import Findings, Move, Technique
    from . import Sheet
    from .position import ClassicPosition
else:
    patterns = load("patterns")

_links = array("I", bytes(4 * patterns.LINKS_SIZE))  # A nearly full heap may have no block for it.


def two_links(position: "ClassicPosition", row: "Technique") -> "Findings":
    """The skyscraper, the kite or the turbot fish that is easiest, and then strikes most.

    An end of one link shares a unit with an end of the other, so they cannot both hold the digit.
    Hence one of the two free ends does.
    """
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
    first_unit, second_unit = links[first + patterns.UNIT], links[second + patterns.UNIT]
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
    if links[first + patterns.GROUPED] or links[second + patterns.GROUPED]:
        name = "grouped " + name
    words = (PLACES + 9 * first_unit + digit, PLACES + 9 * second_unit + digit)
    named_units = (first_unit, second_unit, meeting)
    return striking(tenths, name, pattern, named_units, struck, as_they_stand(sheet, words))


def wing(position: "ClassicPosition", row: "Technique") -> "Findings":
    """A pivot of two or three candidates, the row's size, sees two pincers of two.

    Whichever digit it takes, one of the three cells has the digit that the pincers share.
    """
    sheet = position.sheet
    cells = patterns.wing(sheet, row.size)
    if cells:
        _, first, second = cells
        digit = members(sheet[first] & sheet[second])[0]
        holders = [cell for cell in cells if sheet[cell] & (1 << digit)]
        struck = seen_by(sheet, digit, holders)
        pattern = candidates_in(sheet, cells)
        yield striking(row.tenths, row.name, pattern, (), struck, as_they_stand(sheet, cells))


def first_unit_of(unit_bits: int) -> int:
    unit = 0
    while not unit_bits & (1 << unit):
        unit += 1
    return unit
