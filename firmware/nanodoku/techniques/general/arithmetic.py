"""What follows from some cells that all differ and have a known sum.

Each deduction takes the sheet and what is Left of a sum, and gives a Result or None.
"""

from collections import namedtuple

from .sheet import NONE, members, shared_group

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from .sheet import Candidate, Sheet

    Deduction = Callable[[Sheet, "Left"], "Result | None"]

Left = namedtuple("Left", ("cells", "masks", "total"))  # The empty cells, and what they must make
Result = namedtuple("Result", ("placements", "eliminations", "units"))

_MOST_PERMUTED = 4  # Empty cells whose every arrangement a person would try


def what_is_left(sheet: "Sheet", cells: "Sequence[int]", total: int) -> Left:
    empty = []
    for cell in cells:
        if sheet.is_open(cell):
            empty.append(cell)
        else:
            total -= members(sheet.words[cell])[0]
    return Left(empty, [sheet.words[cell] for cell in empty], total)


def digit_sets(digits: int, count: int, total: int) -> "list[int]":
    """Each mask of `count` of these digits that add up to `total`."""
    found = []
    unfinished = [(0, 1, count, total)]  # What is chosen, the least next digit, and what is left
    while unfinished:
        chosen, digit, count, total = unfinished.pop()
        if count == 0 and total == 0:
            found.append(chosen)
        if count == 1 and digit <= total <= 16 and digits >> total & 1:
            found.append(chosen | 1 << total)
        while count > 1 and digits >> digit and digit * count < total:
            if digits >> digit & 1:
                unfinished.append((chosen | 1 << digit, digit + 1, count - 1, total - digit))
            digit += 1
    return found


def possible_sets(masks: "Sequence[int]", total: int) -> "list[int]":
    """The digit sets for cells with these candidates: each digit has a cell, each cell a digit."""
    offered = 0
    for mask in masks:
        offered |= mask
    sets = digit_sets(offered, len(masks), total)
    return [digits for digits in sets if all(digits & mask for mask in masks)]


def _last_digit(sheet: "Sheet", left: Left) -> "Result | None":
    if len(left.cells) == 1 and left.total in members(left.masks[0]):
        return Result([(left.cells[0], left.total)], (), ())
    return None


def _unused_digits(sheet: "Sheet", left: Left) -> "Result | None":
    """A digit that is in no way of making the total."""
    used = 0
    for digits in possible_sets(left.masks, left.total):
        used |= digits
    struck = []
    for cell, mask in zip(left.cells, left.masks):
        struck += sheet.candidates(cell, mask & ~used)
    return Result((), struck, ()) if struck else None


def _needed(left: Left) -> "list[tuple[int, list[int]]]":
    """Each digit that is in every way of making the total, with the cells that can take it."""
    sets = possible_sets(left.masks, left.total)
    common = sets[0] if sets else 0
    for digits in sets:
        common &= digits
    return [
        (digit, [cell for cell, mask in zip(left.cells, left.masks) if mask >> digit & 1])
        for digit in members(common)
    ]


def _needed_in_one_cell(sheet: "Sheet", left: Left) -> "Result | None":
    for digit, cells in _needed(left):
        if len(cells) == 1:
            return Result([(cells[0], digit)], (), ())
    return None


def _needed_in_one_unit(sheet: "Sheet", left: Left) -> "Result | None":
    for digit, cells in _needed(left):
        for layer in sheet.layers:
            unit = shared_group(cells, layer.unit_of)
            if unit != NONE:
                struck = sheet.others_with(unit, digit, cells)
                if struck:
                    return Result((), struck, (unit,))
    return None


def _unfit_candidates(sheet: "Sheet", left: Left) -> "Result | None":
    """A candidate with which the other cells cannot make up the total."""
    if len(left.cells) > _MOST_PERMUTED:
        return None
    sets = possible_sets(left.masks, left.total)
    struck: list[Candidate] = []
    for at, cell in enumerate(left.cells):
        others = left.masks[:at] + left.masks[at + 1 :]
        for digit in members(left.masks[at]):
            rests = [digits ^ (1 << digit) for digits in sets if digits >> digit & 1]
            if not any(_can_take(others, rest) for rest in rests):
                struck.append((cell, digit))
    return Result((), struck, ()) if struck else None


def _can_take(masks: "list[int]", digits: int) -> bool:
    """Whether cells with these candidates can take one of the digits each."""
    if not masks:
        return True
    for digit in members(masks[0] & digits):
        if _can_take(masks[1:], digits ^ (1 << digit)):
            return True
    return False


DEDUCTIONS: "dict[str, Deduction]" = {
    "last": _last_digit,
    "unused": _unused_digits,
    "needed": _needed_in_one_cell,
    "locked": _needed_in_one_unit,
    "unfit": _unfit_candidates,
}
