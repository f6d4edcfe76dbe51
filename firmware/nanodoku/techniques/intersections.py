"""Pointing and claiming: a digit that a box has only in one line, or a line only in one box.

A row's arguments are the range of crossings in which to look, and whether it is direct. A
direct move strikes nothing, but places the hidden single that its strikes would leave.
"""

from ..kernels.sheet import CROSSINGS, PLACES, candidates, unit_of
from . import placing, striking
from .singles import scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Move, Technique
    from .classic import Position


def locked(position: "Position", row: "Technique") -> "Findings":
    (start, stop), direct = row.arguments
    found = scans.locked(position.sheet, start, stop, direct)
    return (_move(position.sheet, row, found, direct),) if found else ()


def _move(sheet: "Sheet", row: "Technique", found: tuple[int, int, int], direct: bool) -> "Move":
    crossing, word, loser = found
    _, _, inside, cover = CROSSINGS[4 * crossing : 4 * crossing + 4]
    pattern = candidates(word, sheet[word])
    units = [unit_of(word), cover]
    premises = [(word, inside)]
    if direct:
        units.append(unit_of(loser))
        premises.append((loser, sheet[loser] | inside))
        return placing(row, pattern, units, candidates(loser, sheet[loser] & ~inside), premises)
    _, digit = pattern[0]
    cover_word = PLACES + 9 * cover + digit
    struck = [one for one in candidates(cover_word, sheet[cover_word]) if one not in pattern]
    return striking(row.tenths, row.name, pattern, units, struck, premises)
