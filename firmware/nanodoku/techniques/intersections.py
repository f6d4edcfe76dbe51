"""Pointing and claiming."""

from ..kernels.sheet import CROSSINGS, PLACES, candidates, unit_of
from . import Move, scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique


def locked(sheet: "Sheet", row: "Technique", crossings: tuple[int, int], direct: int) -> "Findings":
    """A digit that a box has only in one line, or a line only in one box."""
    found = scans.locked(sheet, crossings[0], crossings[1], direct)
    if found:
        word, loser = found >> 9 & 511, found & 511
        inside, cover = CROSSINGS[4 * (found >> 18) + 2 : 4 * (found >> 18) + 4]
        pattern = candidates(word, sheet[word])
        if direct:
            placed = candidates(loser, sheet[loser] & ~inside)
            yield Move(
                row.tenths, row.name, pattern, (unit_of(word), cover, unit_of(loser)), placed, ()
            )
        else:
            across = PLACES + 9 * cover + pattern[0][1]
            struck = [one for one in candidates(across, sheet[across]) if one not in pattern]
            yield Move(row.tenths, row.name, pattern, (unit_of(word), cover), (), struck)
