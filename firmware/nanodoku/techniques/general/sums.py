"""The finders that argue from a sum: of a cage, or of a remainder that the rule of 45 leaves.

A cage without a sum takes no part here. kernels/cages.py does the arithmetic.
"""

from array import array
from collections import namedtuple

from ...grid import const
from ...kernels import load
from .. import SETTLED, Move
from . import members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence
    from typing import Any

    from ...kernels import cages
    from ...rules import Rules
    from .. import Findings, Technique
    from .position import GeneralPosition
else:
    cages = load("cages")

Result = namedtuple("Result", "placements eliminations units")

_MOST_LINES = const(3)  # The rule of 45 takes up to so many lines side by side,
_MOST_LEFT = const(3)  # and then, as for cells that stick out, leaves no more cells than this.
_AREAS_IN_A_STEP = const(16)
_NO_TOTAL = const(255)  # It stands for any that no cells can make.


class Sums:
    """Sets of cells that all differ and have a known total, in the order in which to try them."""

    def __init__(self, records: "list[bytes]") -> None:
        self.table = b"".join(sorted(records))
        self.count = len(records)
        self._area = _new_area(())
        self._verdicts = array("H", bytes(4 * self.count))

    def record(self, number: int) -> bytes:
        return self.table[cages.RECORD * number : cages.RECORD * (number + 1)]

    def first(self, position: "GeneralPosition", deductions: int) -> int:
        """The number of the first sum to which one of these deductions applies, or -1."""
        return cages.first_useful(
            position.sheet, self.table, self._area, self._verdicts, self.count, deductions
        )

    def pass_over(self, number: int, deductions: int) -> None:
        """Until its cells change, these deductions give nothing for this sum."""
        self._verdicts[2 * number + 1] &= ~deductions

    def narrow(self, position: "GeneralPosition") -> bool:
        """Strike all that the first useful sum rules out, with no Move. False if there is none."""
        number = self.first(position, cages.ANY_STRIKE)
        if number < 0:
            return False
        sheet, index = position.sheet, cages.KEPT
        cages.weigh_sum(sheet, self.table, self._area, number)
        for cell in _cells_of(self.record(number)):
            if not sheet[cell] & SETTLED:
                position.strike(cell, ~self._area[index])
                index += 1
        return True


def _record(rank: int, cells: "Sequence[int]", total: int, groups: range) -> bytes:
    """As kernels/cages.py has it. The groups are a cage, or the units of a rule of 45."""
    total = total if 0 <= total < _NO_TOTAL else _NO_TOTAL
    nine = sorted(cells) + [0] * (9 - len(cells))
    return bytes([rank] + nine + [len(cells), total, groups.start, groups.stop])


def _cells_of(record: bytes) -> bytes:
    return record[cages.CELLS : cages.CELLS + record[cages.COUNT]]


def last_cell(position: "GeneralPosition", row: "Technique") -> "Findings":
    return _find(position, row, _cages, cages.LAST_CELL)


def combinations(position: "GeneralPosition", row: "Technique") -> "Findings":
    return _find(position, row, _cages, cages.UNUSED_DIGIT)


def lone_digit(position: "GeneralPosition", row: "Technique") -> "Findings":
    return _find(position, row, _cages, cages.LONE_DIGIT)


def permutations(position: "GeneralPosition", row: "Technique") -> "Findings":
    return _find(position, row, _cages, cages.UNFIT_CANDIDATE)


def claiming(position: "GeneralPosition", row: "Technique") -> "Findings":
    return _find(position, row, _cages, cages.NEEDED_DIGIT)


def rule_of_45(position: "GeneralPosition", row: "Technique") -> "Findings":
    deductions = cages.LONE_DIGIT | cages.UNUSED_DIGIT | cages.UNFIT_CANDIDATE
    return _find(position, row, _remainders, deductions)


def ways_to_make(total: int, masks: "Sequence[int]") -> "list[list[int]]":
    """The sets of digits with which cells of these candidates can make a total, lowest first."""
    area = _new_area(masks)
    count = cages.list_sets(area, len(masks), total)
    return [members(digits) for digits in area[cages.SETS : cages.SETS + count]]


def _new_area(masks: "Sequence[int]") -> "array[int]":
    return array("H", list(masks) + [0] * (cages.AREA - len(masks)))


# Which cells have a known sum


def _sums(position: "GeneralPosition", listed: "Any") -> "Generator[None, None, Sums]":
    """The table of what `_cages` or `_remainders` lists. A position makes it once."""
    if listed not in position.sums:
        position.sums[listed] = Sums((yield from listed(position)))
        yield None
    return position.sums[listed]


def _cages(position: "GeneralPosition") -> "Generator[None, None, list[bytes]]":
    """Those with the fewest ways to make their sums come first, as they do for a player."""
    size = position.size
    area = _new_area([(2 << size) - 2] * size)
    records = []
    for group, (cells, total) in enumerate(position.rules.cages, len(position.rules.units)):
        if total and len(cells) <= size:
            ways = cages.list_sets(area, len(cells), total)
            records.append(_record(ways, cells, total, range(group, group + 1)))
    yield None
    return records


def _remainders(position: "GeneralPosition") -> "Generator[None, None, list[bytes]]":
    """The sums that the total of each area leaves: of fewest cells first, then of fewest units."""
    size = position.size
    caged = yield from _sums(position, _cages)
    is_inside = bytearray(position.cell_count)
    records = []
    for count, area in enumerate(_areas(position.rules), 1):
        if count % _AREAS_IN_A_STEP == 0:
            yield None
        cells = position.groups[size * area.start : size * area.stop]
        whole = len(cells) * (size + 1) // 2
        innies, within, outies, touching = cages.cut(
            caged.table, caged.count, cells, len(cells), is_inside
        )
        if (len(area) == 1 and within and innies) or _few_that_differ(position, innies):
            rank = _MOST_LINES * len(innies) + len(area)
            records.append(_record(rank, innies, whole - within, area))
        if _few_that_differ(position, outies):
            rank = _MOST_LINES * len(outies) + len(area)
            records.append(_record(rank, outies, touching - whole, area))
    return records


def _areas(rules: "Rules") -> "Iterator[range]":
    """What the rule of 45 applies to: each unit, and rows or columns that lie side by side."""
    for unit in range(len(rules.units)):
        yield range(unit, unit + 1)
    for count in range(2, _MOST_LINES + 1):
        for first_line in (0, rules.size):  # The rows, and then the columns
            for first in range(first_line, first_line + rules.size - count + 1):
                yield range(first, first + count)


def _few_that_differ(position: "GeneralPosition", cells: "Sequence[int]") -> bool:
    return 0 < len(cells) <= _MOST_LEFT and bool(_shared_groups(position, cells))


def _shared_groups(position: "GeneralPosition", cells: "Sequence[int]") -> "list[int]":
    """Those that hold all these cells, in the order of the layers."""
    shared = position.groups_of(cells[0])
    for cell in cells[1:]:
        others = position.groups_of(cell)
        shared = [group for group in shared if group in others]
    return shared


# What follows from one


def _find(position: "GeneralPosition", row: "Technique", listed: "Any", wanted: int) -> "Findings":
    """The first of the sums that are `listed` to which one of the wanted deductions applies."""
    sums = position.sums.get(listed) or (yield from _sums(position, listed))
    while True:
        number = sums.first(position, wanted)
        if number < 0:
            return
        left = _Left(position, sums.record(number))
        flags = cages.weigh(left.area, len(left.cells), left.total) & wanted
        deduction = flags & -flags  # The lowest flag is the simplest argument.
        result = left.result(deduction)
        if result:
            yield left.move(row, deduction, result)
        sums.pass_over(number, wanted)
        yield None


class _Left:
    """The empty cells of a sum, what they must make, and the kernel's area with their masks."""

    def __init__(self, position: "GeneralPosition", record: bytes) -> None:
        self._position = position
        self._all_cells = cells = _cells_of(record)
        self._groups = tuple(range(record[cages.GROUPS], record[cages.GROUPS + 1]))
        sheet = position.sheet
        self.cells = [cell for cell in cells if not sheet[cell] & SETTLED]
        filled = [members(sheet[cell])[0] for cell in cells if sheet[cell] & SETTLED]
        self.total = record[cages.TOTAL] - sum(filled)
        self.area = _new_area([sheet[cell] for cell in self.cells])

    def result(self, deduction: int) -> "Result | None":
        """What a deduction gives, once the kernel has found that it applies to the area."""
        area = self.area
        if deduction in (cages.LAST_CELL, cages.LONE_DIGIT):
            digit = members(area[cages.LONE])[0]
            return Result([(self._holders(digit)[0], digit)], (), ())
        if deduction == cages.NEEDED_DIGIT:
            return self._locked()
        struck = []
        for at, cell in enumerate(self.cells):
            kept = area[cages.USED if deduction == cages.UNUSED_DIGIT else cages.KEPT + at]
            struck += self._position.candidates(cell, area[at] & ~kept)
        return Result((), struck, ())

    def _holders(self, digit: int) -> "list[int]":
        return [cell for at, cell in enumerate(self.cells) if (self.area[at] >> digit) & 1]

    def _locked(self) -> "Result | None":
        """A digit that the sum needs, and has only in one unit."""
        position = self._position
        for digit in members(self.area[cages.NEEDED]):
            holders = self._holders(digit)
            for group in _shared_groups(position, holders):
                struck = position.others_with(group, digit, holders)
                if struck and group < len(position.rules.units):
                    return Result((), struck, (group,))
        return None

    def move(self, row: "Technique", deduction: int, result: Result) -> Move:
        """The pattern is what stays in the sum's cells, filled ones too."""
        placed, struck, units = result
        pattern = [one for cell in self._all_cells for one in self._position.choices(cell)]
        if placed and len(self.cells) == 1:  # Its marks play no part.
            pattern = [one for one in pattern if one in placed or one[0] not in self.cells]
        pattern = [one for one in pattern if one not in struck]
        units, premises = self._groups + units, self._premises(deduction, result)
        return Move(row.tenths, row.name, pattern, units, placed, struck, (), premises)

    def _premises(self, deduction: int, result: Result) -> "Iterator[tuple[int, int]]":
        """For each cell, all the candidates that it could have with the result still following.

        It is a generator, so that only a hint that runs on pays for it.
        """
        area = self.area
        for at, cell in enumerate(self.cells):
            for digit in _struck_from(self._position, cell):
                area[at] |= 1 << digit
                applies = cages.weigh(area, len(self.cells), self.total) & deduction
                if not applies or not _includes(self.result(deduction), result):
                    area[at] ^= 1 << digit
            yield cell, area[at]


def _struck_from(position: "GeneralPosition", cell: int) -> "list[int]":
    """The digits that an empty cell has lost, though none of its peers holds them."""
    sheet = position.sheet
    explained = sheet[cell]
    for group in position.groups_of(cell):
        for peer in position.cells_of(group):
            if sheet[peer] & SETTLED:
                explained |= sheet[peer]
    return members(((2 << position.size) - 2) & ~explained)


def _includes(wider: "Result | None", result: Result) -> bool:
    if not wider or wider.placements != result.placements or wider.units != result.units:
        return False
    return all(one in wider.eliminations for one in result.eliminations)
