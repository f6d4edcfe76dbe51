"""What a killer adds to a layout: the sets of digits that make each sum, and the remainders."""

from array import array

from ...grid import const
from ...rules import Cage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules import Rules

_MOST_CELLS = const(9)
_SUMS = const(46)  # 0 to 45

_sets: "tuple[array[int], array[int]] | None" = None  # Listed for the first killer


def _list_sets() -> "tuple[array[int], array[int]]":
    """Chain together the sets of digits that have the same count and sum."""
    first = array("H", bytes(2 * (_MOST_CELLS + 1) * _SUMS))  # At index count * _SUMS + sum
    following = array("H", (0,))
    places = array("H", (0,))  # Each set's index in `first`
    for digit in range(1, _MOST_CELLS + 1):
        for smaller in range(len(places)):  # Add the digit to each set of smaller ones.
            place = places[smaller] + _SUMS + digit
            following.append(first[place])
            first[place] = len(places) << 1
            places.append(place)
    return first, following


def digit_sets(cages: "list[Cage]") -> "tuple[list[int], array[int]]":
    """Each cage's first set of digits, or 0 if none makes its sum; and the table of next sets."""
    global _sets
    if _sets is None:
        _sets = _list_sets()
    first, following = _sets
    return [
        first[len(cells) * _SUMS + total] if len(cells) <= _MOST_CELLS and 0 < total < _SUMS else 0
        for cells, total in cages
    ], following


def remainders(rules: "Rules") -> "list[Cage]":
    """For each unit with a cage wholly in it, its other cells and what is left of its sum."""
    cages = [(set(cage.cells), cage.total) for cage in rules.cages]
    found = []
    for unit in rules.units:
        rest = set(unit)
        total = rules.size * (rules.size + 1) // 2
        for cells, cage_total in cages:
            if cells <= rest:
                rest -= cells
                total -= cage_total
        if 0 < len(rest) < rules.size:
            found.append(Cage(bytes(sorted(rest)), total))
    return found
