"""Pointing and claiming: a digit that a box has only in one line, or a line only in one box.

A row's arguments are the range of crossings in which to look.
"""

from ..kernels.sheet import CROSSINGS, PLACES, candidates, unit_of
from . import placing, striking
from .singles import scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Findings, Technique
    from .classic import Position


def locked(position: "Position", row: "Technique") -> "Findings":
    sheet = position.sheet
    start, stop = row.arguments
    found = scans.locked(sheet, start, stop, False)
    if found:
        crossing, word, _ = found
        _, _, inside, cover = CROSSINGS[4 * crossing : 4 * crossing + 4]
        pattern = candidates(word, sheet[word])
        _, digit = pattern[0]
        cover_word = PLACES + 9 * cover + digit
        struck = [one for one in candidates(cover_word, sheet[cover_word]) if one not in pattern]
        units = (unit_of(word), cover)
        yield striking(row.tenths, row.name, pattern, units, struck, ((word, inside),))


def direct_locked(position: "Position", row: "Technique") -> "Findings":
    """It strikes nothing, but places the hidden single that its strikes would leave."""
    sheet = position.sheet
    start, stop = row.arguments
    found = scans.locked(sheet, start, stop, True)
    if found:
        crossing, word, loser = found
        _, _, inside, cover = CROSSINGS[4 * crossing : 4 * crossing + 4]
        units = (unit_of(word), cover, unit_of(loser))
        placed = candidates(loser, sheet[loser] & ~inside)
        premises = ((word, inside), (loser, sheet[loser] | inside))
        yield placing(row, candidates(word, sheet[word]), units, placed, premises)
