"""Cells with as many digits, digits with as many cells, and lines with as many places.

Those are naked subsets, hidden subsets and fish. A row's arguments are the kind and the size.
"""

from ..kernels.sheet import FISH, candidates, candidates_in, group_words, members, unit_of
from . import placing, striking
from .singles import scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique
    from .classic import Position


def subset(position: "Position", row: "Technique") -> "Findings":
    sheet = position.sheet
    groups, size = row.arguments
    found = scans.subset(sheet, groups[0], groups[1], size, False)
    if found:
        group, chosen, _ = found
        words, union = _words_and_union(sheet, group, chosen)
        units = _fish_lines(words, union) if groups == FISH else [group % 27]
        losers = [word for word in group_words(group) if sheet[word] & union and word not in words]
        pattern = candidates_in(sheet, words)
        struck = candidates_in(sheet, losers, union)
        premises = [(word, union) for word in words]
        yield striking(row.tenths, row.name, pattern, units, struck, premises)


def direct_subset(position: "Position", row: "Technique") -> "Findings":
    """It strikes nothing, but places the single that its strikes would leave."""
    sheet = position.sheet
    groups, size = row.arguments
    found = scans.subset(sheet, groups[0], groups[1], size, True)
    if found:
        group, chosen, loser_number = found
        words, union = _words_and_union(sheet, group, chosen)
        loser = group_words(group)[loser_number - 1]
        placed = candidates(loser, sheet[loser] & ~union)
        premises = [(word, union) for word in words]
        premises.append((loser, sheet[loser] | union))
        yield placing(row, candidates_in(sheet, words), (group % 27,), placed, premises)


def _words_and_union(sheet: "Sheet", group: int, chosen: int) -> tuple[list[int], int]:
    nine = group_words(group)
    words = [nine[number - 1] for number in members(chosen)]
    union = 0
    for word in words:
        union |= sheet[word]
    return words, union


def _fish_lines(words: list[int], places: int) -> list[int]:
    """The fish's own lines, and then those that cross them."""
    bases = [unit_of(word) for word in words]
    first_cover = 9 if bases[0] < 9 else 0
    return bases + [first_cover + place - 1 for place in members(places)]
