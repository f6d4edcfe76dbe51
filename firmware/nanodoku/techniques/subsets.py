"""Cells with as many digits, digits with as many cells, and lines with as many places.

Those are naked subsets, hidden subsets and fish. A row's arguments are the kind, the size, and
whether it is direct. A direct move strikes nothing, but places the single that it would leave.
"""

from ..kernels.sheet import FISH, candidates, candidates_in, group_words, members, unit_of
from . import placing, striking
from .singles import scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Move, Technique
    from .classic import Position


def subset(position: "Position", row: "Technique") -> "Findings":
    (start, stop), size, direct = row.arguments
    found = scans.subset(position.sheet, start, stop, size, direct)
    return (_move(position.sheet, row, found),) if found else ()


def _move(sheet: "Sheet", row: "Technique", found: tuple[int, int, int]) -> "Move":
    kind, _, direct = row.arguments
    group, chosen, loser_number = found
    nine = group_words(group)
    words = [nine[number - 1] for number in members(chosen)]
    union = 0
    for word in words:
        union |= sheet[word]
    pattern = candidates_in(sheet, words)
    units = _fish_lines(words, union) if kind == FISH else [group % 27]
    premises = [(word, union) for word in words]
    if direct:
        loser = nine[loser_number - 1]
        premises.append((loser, sheet[loser] | union))
        return placing(row, pattern, units, candidates(loser, sheet[loser] & ~union), premises)
    losers = [word for word in nine if sheet[word] & union and word not in words]
    struck = candidates_in(sheet, losers, union)
    return striking(row.tenths, row.name, pattern, units, struck, premises)


def _fish_lines(words: list[int], places: int) -> list[int]:
    """The fish's own lines, and then those that cross them."""
    bases = [unit_of(word) for word in words]
    first_cover = 9 if bases[0] < 9 else 0
    return bases + [first_cover + place - 1 for place in members(places)]
