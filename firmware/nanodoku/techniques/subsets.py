"""Naked sets, hidden sets and fish, of any size."""

from ..kernels.sheet import FISH, candidates, members, unit_of, words_of
from . import Move, scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique


def subset(
    sheet: "Sheet", row: "Technique", groups: tuple[int, int], size: int, direct: int
) -> "Findings":
    """Cells with as many digits, digits with as many cells, or lines with as many places."""
    found = scans.subset(sheet, groups[0], groups[1], size, direct)
    if found:
        group = found >> 20
        words = words_of(group)
        chosen = [words[n - 1] for n in members(found)]
        union = 0
        for word in chosen:
            union |= sheet[word]
        pattern = [one for word in chosen for one in candidates(word, sheet[word])]
        units = [group % 27]
        if groups is FISH:  # Its own lines, then those that cross them.
            units = [unit_of(word) for word in chosen]
            units += [(8 if units[0] < 9 else -1) + n for n in members(union)]
        if direct:
            loser = words[(found >> 16 & 15) - 1]
            yield Move(
                row.tenths, row.name, pattern, units, candidates(loser, sheet[loser] & ~union), ()
            )
        else:
            losers = [word for word in words if sheet[word] & union and word not in chosen]
            struck = [one for word in losers for one in candidates(word, sheet[word] & union)]
            yield Move(row.tenths, row.name, pattern, units, (), struck)
