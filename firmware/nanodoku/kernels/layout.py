"""A puzzle's rules as the flat tables that the kernels groups/ and sums read.

group      cells that all differ, with the sets of digits that they may hold. The groups are the
           units, which hold every digit; then the cages; then the remainders
remainder  in a killer, a unit's cells outside the cages that lie wholly in it: the rule of 45
layer      groups that share no cell, such as the rows, or the cages
mask       a cell's candidates: bit d for digit d. A grid is an array("I") of masks
"""

from array import array
from collections import namedtuple

from . import expect
from .dialect import const, micropython, ptr8, ptr16

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..rules import Rules

# Bit 0 of a mask is no digit. While it is set, the cell counts as open even with one candidate,
# and the kernel reasons only as far as the level `easy` does.
UNWRITTEN = 1

NO_SUM = const(1)  # The first set of a cage with no sum. Any digits will do there, if they differ.

# A group's dirty flags: what it needs, since one of its cells changed.
TO_REDUCE = 1
TO_CROSS = 2

_TOTALS = const(47)  # 0 to 45, and one for all that are more

# For the size of the last killer: that size, and the two tables of `_digit_sets`.
_last: "tuple[int, array[int], array[int]] | None" = None


class Layout:
    """Groups are numbered from 1. Once its cages are set, any number of callers may share it.

    members    the cells of every group, one group after another
    starts     group g is members[starts[g] : starts[g + 1]]
    layers     for each layer, and in it for each cell, the number of its group, or 0 for none
    units_end  where the units' layers end in `layers`; layers_end is where all end
    layer_of   for each unit, where its layer starts in `layers`
    first_set  for each cage and remainder, the first set of digits that makes its sum, or 0
    next_set   at index set >> 1, the next set with as many digits and the same sum, or 0
    all_dirty  the dirty flags to start with
    """

    def __init__(self, rules: "Any") -> None:
        """The units alone."""
        self.rules: Rules = rules
        self.size = rules.size
        self.cell_count = rules.size * rules.size
        self.text_length = self.cell_count + len(rules.text)
        self.every_digit = (2 << rules.size) - 2
        self.last_unit = self.last_cage = self.last_group = len(rules.units)
        self.members = bytearray(b"".join(rules.units))
        self.starts = array("H", [0] + list(range(0, len(self.members) + 1, self.size)))
        self.first_set = self.next_set = array("H")
        self.layer_of = array("H", (0,))
        layers = [bytearray(self.cell_count)]
        for number, cells in enumerate(rules.units, 1):
            layer = layers[-1]
            for cell in cells:
                if layer[cell]:  # It overlaps a unit of this layer.
                    layer = bytearray(self.cell_count)
                    layers.append(layer)
                    break
            for cell in cells:
                layer[cell] = number
            self.layer_of.append((len(layers) - 1) * self.cell_count)
        self.layers = bytearray(b"".join(map(bytes, layers)))
        self.units_end = self.layers_end = len(self.layers)
        self.all_dirty = bytes((TO_REDUCE | TO_CROSS,)) * (1 + self.last_group)

    def set_cages(self, cages: "Sequence[Any]", with_remainders: bool = True) -> None:
        """These take the place of any earlier cages. Each has `cells` and a `total`."""
        global _last
        tables = _last
        if tables is None or tables[0] != self.size:
            tables = _last = _digit_sets(self.size)
        _, first_sets, self.next_set = tables

        if not self.first_set:  # Room for a layer of cages, and for the layers of remainders
            room = bytes(self.cell_count + self.units_end)
            self.layers += room
            self.members += room
            most_groups = 1 + self.cell_count + 2 * self.last_unit
            self.first_set = array("H", bytes(2 * most_groups))
            self.starts += self.first_set
            self.all_dirty = self.all_dirty[:1] * most_groups
        self.layers_end = len(self.layers) if with_remainders else self.units_end + self.cell_count
        self.last_cage = self.last_unit + len(cages)
        self.last_group = _add_groups(self, cages, first_sets, with_remainders)

    def cells(self, group: int) -> bytearray:
        return self.members[self.starts[group] : self.starts[group + 1]]

    def new_grid(self, mask: int) -> "array[int]":
        """A grid with this mask in every cell."""
        return array("I", bytes(array("I", (mask,))) * self.cell_count)


def _digit_sets(size: int) -> "tuple[int, array[int], array[int]]":
    """Chain together the sets of digits that have the same count and total."""
    first = array("H", bytes(2 * (size + 1) * _TOTALS))  # At index count * _TOTALS + total
    following = array("H", bytes(2 << size))  # At index set >> 1
    places = following[:]  # Each set's index in `first`
    for digit in range(1, size + 1):
        bit = 1 << (digit - 1)
        for smaller in range(bit):  # Add the digit to each set of smaller ones.
            place = places[bit | smaller] = places[smaller] + _TOTALS + digit
            following[bit | smaller] = first[place]
            first[place] = (bit | smaller) << 1
    return size, first, following


@micropython.viper
def _add_groups(layout, cages, first_sets: ptr16, with_remainders: bool) -> int:  # type: ignore[no-untyped-def]
    """Write the cages and the remainders into the layout's room. Returns the last group."""
    members = ptr8(layout.members)
    starts = ptr16(layout.starts)
    layers = ptr8(layout.layers)
    layer_of = ptr16(layout.layer_of)
    totals = ptr16(layout.first_set)  # Each gives way to its first set at the end.
    size = int(layout.size)
    last_unit = int(layout.last_unit)
    cage_layer = int(layout.units_end)

    for at in range(cage_layer, int(len(layout.layers))):
        layers[at] = 0

    group = last_unit
    end = starts[group + 1]
    for cage in cages:
        group += 1
        cells = ptr8(cage.cells)
        for at in range(int(len(cage.cells))):
            members[end] = cells[at]
            layers[cage_layer + cells[at]] = group
            end += 1
        starts[group + 1] = end
        total = int(cage.total)
        totals[group] = total if total < _TOTALS else _TOTALS - 1

    for unit in range(1, last_unit + 1 if with_remainders else 1):
        layer = layer_of[unit]
        start = end = starts[group + 1]
        total = (size * (size + 1)) >> 1
        for at in range(starts[unit], starts[unit + 1]):
            cell = members[at]
            its_cage = layers[cage_layer + cell]
            place = starts[its_cage]
            while place < starts[its_cage + 1] and layers[layer + members[place]] == unit:
                place += 1
            # The cell remains if its cage sticks out of the unit, or has no sum.
            if place < starts[its_cage + 1] or not totals[its_cage]:
                members[end] = cell
                end += 1
            elif cell == members[starts[its_cage]]:
                total -= totals[its_cage]
        if start < end and end < start + size:
            group += 1
            starts[group + 1] = end
            totals[group] = total if total > 0 else _TOTALS - 1
            for at in range(start, end):
                layers[cage_layer + size * size + layer + members[at]] = group

    for each in range(last_unit + 1, group + 1):
        count = starts[each + 1] - starts[each]
        if count > size:
            totals[each] = 0
        else:
            totals[each] = first_sets[count * _TOTALS + totals[each]] if totals[each] else NO_SUM
    return group


# For self-tests. rules.py would stay with the kernels, and takes more of a Pico's stack.
SampleCage = namedtuple("SampleCage", "cells total")


class SampleRules:
    """A 4 by 4 with diagonals."""

    size, text = 4, ""
    units = [bytes(range(4 * row, 4 * row + 4)) for row in range(4)]
    units += [bytes(range(column, 16, 4)) for column in range(4)]
    units += [bytes((corner, corner + 1, corner + 4, corner + 5)) for corner in (0, 2, 8, 10)]
    units += [bytes((0, 5, 10, 15)), bytes((3, 6, 9, 12))]


def _self_test() -> None:
    global _last
    layout = Layout(SampleRules)
    layout.set_cages([SampleCage(bytes((0, 1)), 3), SampleCage(bytes((2, 6)), 0)])
    expect(layout.last_group == 18 and layout.cells(18) == bytes((4, 5)))
    expect(list(layout.first_set[15:19]) == [0b110, NO_SUM, 0b11000, 0b11000])
    _last = None


_self_test()
del _self_test
