"""The finders that argue from a sum: of a cage, or of a remainder that the rule of 45 leaves.

A row of the table names the deductions of arithmetic.py that it tries on each sum.
"""

from .. import Move
from .arithmetic import DEDUCTIONS, digit_sets, what_is_left
from .cages import areas, cages, remainders
from .sheet import SETTLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .. import Findings, Technique
    from .arithmetic import Deduction, Left, Result
    from .cages import Sum
    from .position import Position
    from .sheet import Sheet


class Search:
    """One technique's sums, and for each the state in which it last gave nothing."""

    def __init__(self, sums: "list[Sum]") -> None:
        self.sums = sums
        self.spent = [0] * len(sums)


def in_cages(position: "Position", row: "Technique") -> "Findings":
    """The cages with the fewest ways to make their sums come first, as they do for a player."""
    if "cages" not in position.searches:
        every_digit = (2 << position.rules.size) - 2
        ranked = []
        for cage in cages(position.rules):
            ranked.append((len(digit_sets(every_digit, len(cage.cells), cage.total)), cage))
            yield None
        position.searches["cages"] = Search([cage for _, cage in sorted(ranked)])
    if row.name not in position.searches:
        position.searches[row.name] = Search(position.searches["cages"].sums)
    yield from _deduce(position.pencil, row, position.searches[row.name])


def in_remainders(position: "Position", row: "Technique") -> "Findings":
    """The remainders with the fewest cells come first."""
    if row.name not in position.searches:
        sums = []
        for area in areas(position.rules):
            sums += remainders(position.rules, area)
            yield None
        sums.sort(key=lambda one: (len(one.cells), len(one.groups), one))
        position.searches[row.name] = Search(sums)
    yield from _deduce(position.pencil, row, position.searches[row.name])


def _deduce(sheet: "Sheet", row: "Technique", search: Search) -> "Findings":
    words = sheet.words
    for number, known in enumerate(search.sums):
        state = 0  # A strike or an entry in any of the cells makes this smaller.
        for cell in known.cells:
            state += 0 if words[cell] & SETTLED else words[cell]
        if state in (0, search.spent[number]):
            continue
        left = what_is_left(sheet, known.cells, known.total)
        for name in row.arguments:
            result = DEDUCTIONS[name](sheet, left)
            if result:
                premises = _premises(sheet, DEDUCTIONS[name], left, result)
                yield _move(sheet, row, known, result, premises)
        search.spent[number] = state
        yield None


def _move(
    sheet: "Sheet", row: "Technique", known: "Sum", result: "Result", premises: "Any"
) -> Move:
    """The pattern is what stays in the sum's cells, filled ones too."""
    pattern = [one for cell in known.cells for one in sheet.choices(cell)]
    if result.placements and sum(map(sheet.is_open, known.cells)) == 1:  # Its marks play no part.
        pattern = [one for one in pattern if one in result.placements or not sheet.is_open(one[0])]
    pattern = [one for one in pattern if one not in result.eliminations]
    units = known.groups + result.units
    return Move(
        row.tenths, row.name, pattern, units, result.placements, result.eliminations, (), premises
    )


def _premises(
    sheet: "Sheet", deduce: "Deduction", left: "Left", result: "Result"
) -> "Iterator[tuple[int, int]]":
    """For each empty cell, all the candidates that it could have with the result still following.

    It is a generator, so that only a hint that runs on pays for it.
    """
    masks = left.masks
    for at, cell in enumerate(left.cells):
        for digit in sheet.struck_from(cell):
            masks[at] |= 1 << digit
            if not _includes(deduce(sheet, left), result):
                masks[at] ^= 1 << digit
        yield cell, masks[at]


def _includes(wider: "Result | None", result: "Result") -> bool:
    if not wider or wider.placements != result.placements or wider.units != result.units:
        return False
    return all(one in wider.eliminations for one in result.eliminations)
