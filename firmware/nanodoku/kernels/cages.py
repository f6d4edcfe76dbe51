"""What follows from some cells that all differ and have a known sum, on the sheet of marks.py.

The functions work in an array of uint16, which has from each of these indexes on:

    MASKS   the candidates of each of the sum's empty cells
    KEPT    those of them that `weigh` has not ruled out
    SETS    the sets of digits that can make the sum, as masks
    USED    the digits that are in any set; NEEDED has those in all, and LONE the needed ones
            that only one cell can take
"""

from array import array

from . import expect
from .dialect import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # Viper has only this word for a value of any type.

MASKS = const(0)
KEPT = const(9)
SETS = const(18)  # There are at most 12.
USED = const(30)
NEEDED = const(31)
LONE = const(32)
_UNTRIED = const(33)  # For each cell of an arrangement, the digits left to try
_PICKED = const(37)  # and the one that it has.
AREA = const(41)

# The deductions, as flags, from the simplest
LAST_CELL = const(1)  # One cell is left, and has the digit that is wanted.
LONE_DIGIT = const(2)
UNUSED_DIGIT = const(4)
UNFIT_CANDIDATE = const(8)  # With it, the other cells cannot make up the sum.
NEEDED_DIGIT = const(16)  # It may be locked into a unit.
ANY_STRIKE = const(32)  # Some cell keeps less than it has.

# A table of sums has a record of bytes for each: its rank, nine cells, and then these.
CELLS = const(1)
COUNT = const(10)  # How many of the nine are its own
TOTAL = const(11)
GROUPS = const(12)  # The first of the groups that it comes from, and the one after the last
RECORD = const(14)

_SETTLED = const(1)
_ANY = const(0x3FE)
_MOST_PERMUTED = const(4)  # Empty cells whose every arrangement a person would try


@micropython.viper
def list_sets(area: ptr16, count: int, total: int) -> int:
    """List the SETS in which each digit has a cell and each cell a digit. Returns how many."""
    offered = found = chosen = 0
    for cell in range(count):
        offered |= area[MASKS + cell]
    wanted = count  # How many more digits are to make up what is left of the total
    digit = 1
    while True:
        if wanted and offered >> digit and digit * wanted <= total:
            if (offered >> digit) & 1:
                chosen |= 1 << digit
                wanted -= 1
                total -= digit
                if not wanted and not total:
                    cell = 0
                    while cell < count and area[MASKS + cell] & chosen:
                        cell += 1
                    if cell == count:
                        area[SETS + found] = chosen
                        found += 1
        elif chosen:  # Take back the highest digit, and go on after it.
            while not (chosen >> digit) & 1:
                digit -= 1
            chosen ^= 1 << digit
            wanted += 1
            total += digit
        else:
            return found
        digit += 1


@micropython.viper
def weigh(area: ptr16, count: int, total: int) -> int:
    """Work all out from the MASKS of so many cells. Returns the deductions that apply."""
    set_count = int(list_sets(area, count, total))
    used = once = twice = 0
    needed = _ANY if set_count else 0
    for index in range(SETS, SETS + set_count):
        used |= area[index]
        needed &= area[index]
    for cell in range(count):
        twice |= once & area[MASKS + cell]
        once |= area[MASKS + cell]
    lone = needed ^ (needed & twice)
    area[USED] = used
    area[NEEDED] = needed
    area[LONE] = lone

    flags = UNUSED_DIGIT if once != used else 0
    if needed:
        flags |= (NEEDED_DIGIT | LAST_CELL) if count == 1 else NEEDED_DIGIT
    if lone:
        flags |= LONE_DIGIT
    if count <= _MOST_PERMUTED:
        _arrange(area, count, set_count)
    for cell in range(count):
        mask = area[MASKS + cell]
        if count > _MOST_PERMUTED:
            area[KEPT + cell] = (mask & lone) or (mask & used)
        if area[KEPT + cell] != mask:
            flags |= ANY_STRIKE if count > _MOST_PERMUTED else (ANY_STRIKE | UNFIT_CANDIDATE)
    return flags


@micropython.viper
def _arrange(area: ptr16, count: int, set_count: int) -> object:
    """Let each cell keep the digits that it has in some arrangement of some set."""
    for cell in range(count):
        area[KEPT + cell] = 0
    for index in range(SETS, SETS + set_count):
        free = area[index]  # The set's digits that no earlier cell has picked
        unproved = 0
        for cell in range(count):
            unproved |= free & (area[MASKS + cell] ^ area[KEPT + cell])
        area[_UNTRIED] = area[MASKS] & free if unproved else 0
        cell = 0
        while cell or area[_UNTRIED]:
            untried = area[_UNTRIED + cell]
            if not untried:
                cell -= 1
                free |= area[_PICKED + cell]
                continue
            bit = untried & (0 - untried)
            area[_UNTRIED + cell] = untried ^ bit
            area[_PICKED + cell] = bit
            if cell + 1 < count:
                cell += 1
                free ^= bit
                area[_UNTRIED + cell] = area[MASKS + cell] & free
            else:
                for each in range(count):
                    area[KEPT + each] = area[KEPT + each] | area[_PICKED + each]
    return None


@micropython.viper
def first_useful(
    sheet: ptr32, table: ptr8, area: ptr16, verdicts: ptr16, sum_count: int, deductions: int
) -> int:
    """The number of the first sum of the table to which one of these deductions applies, or -1.

    `verdicts` has two entries for each sum, so that it is weighed only after a change: its empty
    cells' masks added up, which any strike or entry makes smaller, and the flags from `weigh`.
    """
    for number in range(sum_count):
        first = RECORD * number + CELLS
        stop = first + table[RECORD * number + COUNT]
        state = 0
        for index in range(first, stop):
            if not sheet[table[index]] & _SETTLED:
                state += sheet[table[index]]
        if state != verdicts[2 * number]:
            verdicts[2 * number] = state
            verdicts[2 * number + 1] = int(weigh_sum(sheet, table, area, number))
        if verdicts[2 * number + 1] & deductions:
            return number
    return -1


@micropython.viper
def weigh_sum(sheet: ptr32, table: ptr8, area: ptr16, number: int) -> int:
    """`weigh` what is left of a sum of the table."""
    first = RECORD * number + CELLS
    total = table[RECORD * number + TOTAL]
    count = 0
    for index in range(first, first + table[RECORD * number + COUNT]):
        mask = sheet[table[index]]
        if mask & _SETTLED:
            while mask > _SETTLED:  # Take its digit off the total.
                mask >>= 1
                total -= 1
        else:
            area[MASKS + count] = mask
            count += 1
    return int(weigh(area, count, total)) if count else 0


@micropython.viper
def cut(table: ptr8, cage_count: int, cells: ptr8, length: int, is_inside: ptr8) -> object:
    """How a table of cages cuts some cells. `is_inside` has a 0 for each cell, before and after.

    Returns the innies, which are those outside the cages that lie wholly among them, and these
    cages' total. Then the outies, by which the other cages stick out, and the total of both kinds.
    There are no outies unless the cages cover all the cells.
    """
    for index in range(length):
        is_inside[cells[index]] = 1
    innies = []
    outies = []
    within = touching = covered = 0
    for number in range(cage_count):
        first = RECORD * number + CELLS
        stop = first + table[RECORD * number + COUNT]
        shared = 0
        for index in range(first, stop):
            shared += is_inside[table[index]]
        if shared == stop - first:
            within += table[RECORD * number + TOTAL]
            for index in range(first, stop):
                is_inside[table[index]] = 0
        elif shared:
            for index in range(first, stop):
                if not is_inside[table[index]]:
                    outies.append(table[index])
        if shared:
            touching += table[RECORD * number + TOTAL]
            covered += shared
    for index in range(length):
        if is_inside[cells[index]]:
            innies.append(cells[index])
            is_inside[cells[index]] = 0
    return innies, within, outies if covered == length else [], touching


def _self_test() -> None:
    """Beside a 4, three cells must make 8: 1+2+5, with the 5 in the first."""
    sheet = array("I", (0b100110, 0b1110, 0b10001, 0b1110))
    area, verdicts = array("H", bytes(2 * AREA)), array("H", (0, 0))
    table = bytes((0, 0, 1, 2, 3, 0, 0, 0, 0, 0, 4, 12))
    expect(cut(table, 1, bytes((0, 2)), 2, bytearray(4)) == ([0, 2], 0, [1, 3], 12))
    expect(first_useful(sheet, table, area, verdicts, 1, LONE_DIGIT) == 0)
    expect(list(area[KEPT : KEPT + 3]) == [0b100000, 0b110, 0b110] and area[LONE] == 0b100000)


_self_test()
del _self_test
