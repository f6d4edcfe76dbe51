"""Singles, intersections, subsets and fish.

A direct technique strikes nothing, but places the single that its strikes would leave.
"""

from ...grid import UNITS, const
from .. import placing, striking
from . import LINES, MISSING, PLACES, candidates, candidates_in, members, scans, unit_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .. import Candidate, Findings, Move, Technique
    from . import Sheet
    from .position import ClassicPosition

# How scans.single packs its answer
_WORD_SHIFT = const(11)
_CELL_SHIFT = const(4)
_CELL_MASK = const(127)
_DIGIT_MASK = const(15)


def single(position: "ClassicPosition", row: "Technique") -> "Findings":
    """A question of the sheet that has one answer left, among a range of words."""
    start, stop = row.among
    found = scans.single(position.sheet, start, stop)
    return (_single_move(position.sheet, row, found),) if found else ()


def _single_move(sheet: "Sheet", row: "Technique", found: int) -> "Move":
    word = found >> _WORD_SHIFT
    placed = (candidate_of(found),)
    units = (unit_of(word),) if word >= LINES else ()
    premises = ((word, sheet[word]),) if word < MISSING else ()
    return placing(row, placed, units, placed, premises)


def candidate_of(found: int) -> "Candidate":
    return (found >> _CELL_SHIFT) & _CELL_MASK, found & _DIGIT_MASK


def locked(position: "ClassicPosition", row: "Technique", direct: bool = False) -> "Findings":
    """A digit that a box has only in one line, or a line in one box, among a range of crossings."""
    start, stop = row.among
    found = scans.locked(position.sheet, start, stop, direct)
    return (_locked_move(position.sheet, row, found, direct),) if found else ()


def direct_locked(position: "ClassicPosition", row: "Technique") -> "Findings":
    return locked(position, row, True)


def _locked_move(sheet: "Sheet", row: "Technique", found: "Any", direct: bool) -> "Move":
    crossing, word, loser = found
    _, _, inside, cover = scans.CROSSINGS[4 * crossing : 4 * crossing + 4]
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


def subset(position: "ClassicPosition", row: "Technique", direct: bool = False) -> "Findings":
    """Cells with as many digits, digits with as many cells, or lines with as many places.

    Those are naked subsets, hidden subsets and fish, and each has its range of groups.
    """
    start, stop = row.among
    found = scans.subset(position.sheet, start, stop, row.size, direct)
    return (_subset_move(position.sheet, row, found, direct),) if found else ()


def direct_subset(position: "ClassicPosition", row: "Technique") -> "Findings":
    return subset(position, row, True)


def _subset_move(sheet: "Sheet", row: "Technique", found: "Any", direct: bool) -> "Move":
    group, chosen, loser_number = found
    nine = _words_of_group(group)
    words, union = [], 0
    for number in members(chosen):
        words.append(nine[number - 1])
        union |= sheet[nine[number - 1]]
    pattern = candidates_in(sheet, words)
    units = _fish_lines(words, union) if group >= scans.FIRST_FISH else [group % 27]
    premises = [(word, union) for word in words]
    if direct:
        loser = nine[loser_number - 1]
        premises.append((loser, sheet[loser] | union))
        return placing(row, pattern, units, candidates(loser, sheet[loser] & ~union), premises)
    losers = [word for word in nine if sheet[word] & union and word not in words]
    struck = candidates_in(sheet, losers, union)
    return striking(row.tenths, row.name, pattern, units, struck, premises)


def _words_of_group(group: int) -> "Sequence[int]":
    if group < scans.FIRST_HIDDEN:
        return UNITS[9 * group : 9 * group + 9]
    if group < scans.FIRST_FISH:
        first = LINES + 9 * (group - scans.FIRST_HIDDEN)
        return range(first, first + 9)
    kind, digit = divmod(group - scans.FIRST_FISH, 9)
    first = LINES + 81 * kind + digit
    return range(first, first + 81, 9)


def _fish_lines(words: list[int], places: int) -> list[int]:
    """The fish's own lines, and then those that cross them."""
    bases = [unit_of(word) for word in words]
    first_cover = 9 if bases[0] < 9 else 0
    return bases + [first_cover + place - 1 for place in members(places)]
