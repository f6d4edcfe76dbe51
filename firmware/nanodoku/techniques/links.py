"""Two strong links on one digit: the skyscraper, the kite and the turbot fish."""

from ..kernels import load
from ..kernels.sheet import UNIT_BITS
from . import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique

scans = load("patterns")


def two_links(sheet: "Sheet", row: "Technique") -> "Findings":
    """Two strong links with ends that meet in a unit: one of the other ends holds the digit."""
    ends = UNIT_BITS + UNIT_BITS  # Only the size matters.
    best = digit = 0
    for each in range(1, 10):
        found = scans.link_pair(sheet, each, ends, scans.link_ends(sheet, each, ends))
        if found >> 16 > best >> 16:
            best, digit = found, each
    if not best:
        return
    scans.link_ends(sheet, digit, ends)
    head, tail = best >> 8 & 255, best & 255
    one, two = (ends[end - end % 3] & 31 for end in (head, tail))
    bridge = ends[head + 3 - 2 * (head % 3)] & ends[tail + 3 - 2 * (tail % 3)]
    meeting = 0
    while not bridge >> meeting & 1:
        meeting += 1
    pattern, struck = [], []
    for cell in range(81):
        if sheet[cell] >> digit & 1:
            unit_bits = UNIT_BITS[cell]
            if unit_bits & (1 << one | 1 << two):
                pattern.append((cell, digit))
            elif unit_bits & ends[head] and unit_bits & ends[tail] and not unit_bits >> meeting & 1:
                struck.append((cell, digit))
    tenths = 44 - (best >> 24)
    name = "turbot fish" if two >= 18 else "skyscraper" if one // 9 == two // 9 else "kite"
    yield Move(tenths, "grouped " * (tenths == 43) + name, pattern, (one, two, meeting), (), struck)
