"""What a killer adds to a layout: the sets of digits that make each sum, and the remainders."""

from array import array

from ...grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...rules import Rules

    Sum = tuple[bytes, int]  # Cells that all differ, and their total

_SUMS = const(46)  # 0 to 45

# For the last size that was asked for: the size, and its two tables.
_last: "tuple[int, array[int], array[int]] | None" = None


def digit_sets(size: int, sums: "list[Sum]") -> "tuple[list[int], array[int]]":
    """The first set of digits that makes each sum, or 0 for none; and the table of next sets."""
    global _last
    tables = _last
    if tables is None or tables[0] != size:
        tables = _last = _list_sets(size)
    _, first, following = tables
    first_sets = [
        first[len(cells) * _SUMS + total] if len(cells) <= size and 0 < total < _SUMS else 0
        for cells, total in sums
    ]
    return first_sets, following


def _list_sets(size: int) -> "tuple[int, array[int], array[int]]":
    """Chain together the sets of digits that have the same count and sum."""
    first = array("H", bytes(2 * (size + 1) * _SUMS))  # At index count * _SUMS + sum
    following = array("H", bytes(2 << size))  # At index set >> 1
    places = following[:]  # Each set's index in `first`
    for digit in range(1, size + 1):
        bit = 1 << (digit - 1)
        for smaller in range(bit):  # Add the digit to each set of smaller ones.
            place = places[bit | smaller] = places[smaller] + _SUMS + digit
            following[bit | smaller] = first[place]
            first[place] = (bit | smaller) << 1
    return size, first, following


def remainders(rules: "Rules", layer: bytes, cages: "Sequence[Sum]") -> "list[Sum]":
    """For each unit of a layer with a cage wholly in it, its other cells and their sum."""
    caged = bytearray(len(layer))
    caged_sums = [0] * (1 + len(rules.units))
    for cells, total in cages:
        unit = layer[cells[0]]
        for cell in cells:
            if layer[cell] != unit:
                break
        else:
            if total:  # The cells of a cage with no sum stay in the remainder.
                caged_sums[unit] += total
                for cell in cells:
                    caged[cell] = True
    unit_sum = rules.size * (rules.size + 1) // 2
    found = []
    for unit, cells in enumerate(rules.units, 1):
        if caged_sums[unit]:
            rest = bytes([cell for cell in cells if not caged[cell]])
            if rest:
                found.append((rest, unit_sum - caged_sums[unit]))
    return found
