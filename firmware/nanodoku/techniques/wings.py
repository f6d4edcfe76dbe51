"""The XY-Wing and the XYZ-Wing."""

from ..kernels import load
from ..kernels.sheet import candidates, members, seen_by
from . import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique

_scan = load("patterns").wing


def wing(sheet: "Sheet", row: "Technique", size: int) -> "Findings":
    """A pivot of `size` candidates and two peers, one of which it forces to their common digit."""
    found = _scan(sheet, size)
    if found:
        cells = _, one, two = found >> 16, found >> 8 & 255, found & 255
        struck = seen_by(sheet, members(sheet[one] & sheet[two])[0], cells[3 - size :])
        pattern = [x for cell in cells for x in candidates(cell, sheet[cell])]
        yield Move(row.tenths, row.name, pattern, (), (), struck)
