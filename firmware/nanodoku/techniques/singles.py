"""Singles: a question of the sheet that has one answer left."""

from ..kernels.sheet import unit_of
from . import Move, scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique


def single(sheet: "Sheet", row: "Technique", start: int, stop: int) -> "Findings":
    found = scans.single(sheet, start, stop)
    if found:
        placed = ((found >> 4 & 127, found & 15),)
        yield Move(
            row.tenths, row.name, placed, (unit_of(found >> 11),) if start else (), placed, ()
        )
