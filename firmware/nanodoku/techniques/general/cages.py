"""Which cells have a known sum: the cages, and the remainders that the rule of 45 leaves."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ...rules import Rules

# Cells that all differ and add up to `total`. `groups` is where that comes from: a cage, or the
# units to which the rule of 45 was applied.
Sum = namedtuple("Sum", ("cells", "total", "groups"))

_MOST_LINES = 3  # The rule of 45 takes up to so many lines side by side,
_MOST_LEFT = 3  # and then, as for cells that stick out, leaves no more cells than this.


def cages(rules: "Rules") -> "list[Sum]":
    first = len(rules.units)
    return [Sum(cage.cells, cage.total, (first + n,)) for n, cage in enumerate(rules.cages)]


def areas(rules: "Rules") -> "Iterator[tuple[int, ...]]":
    """What the rule of 45 applies to: each unit, and rows or columns that lie side by side."""
    for unit in range(len(rules.units)):
        yield (unit,)
    for count in range(2, _MOST_LINES + 1):
        for first_line in (0, rules.size):  # The rows, and then the columns
            for first in range(first_line, first_line + rules.size - count + 1):
                yield tuple(range(first, first + count))


def area_total(rules: "Rules", area: "Sequence[int]") -> int:
    """45 for each unit of a 9 by 9."""
    return len(area) * rules.size * (rules.size + 1) // 2


def remainders(rules: "Rules", area: "Sequence[int]") -> "list[Sum]":
    """The sums that an area's total leaves.

    The innies are the area's cells outside the cages that lie wholly in it. The outies are the
    cells by which its cages stick out of it, if they cover it all.
    """
    inside = {cell for unit in area for cell in rules.units[unit]}
    innies, innie_total = set(inside), area_total(rules, area)
    outies: list[int] = []
    outie_total = -area_total(rules, area)
    uncaged = len(inside)
    for cage in rules.cages:
        sticking_out = [cell for cell in cage.cells if cell not in inside]
        if len(sticking_out) < len(cage.cells):
            uncaged -= len(cage.cells) - len(sticking_out)
            outies += sticking_out
            outie_total += cage.total
        if not sticking_out:
            innies.difference_update(cage.cells)
            innie_total -= cage.total

    found = []
    if len(area) == 1 and 0 < len(innies) < len(inside) or _few_that_differ(rules, innies):
        found.append(Sum(bytes(sorted(innies)), innie_total, area))
    if not uncaged and _few_that_differ(rules, set(outies)):
        found.append(Sum(bytes(sorted(outies)), outie_total, area))
    return found


def _few_that_differ(rules: "Rules", cells: "set[int]") -> bool:
    if not 0 < len(cells) <= _MOST_LEFT:
        return False
    return any(cells.issubset(group) for group in rules.groups())
