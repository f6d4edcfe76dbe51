"""A puzzle's rules as the flat tables that the kernel reads.

group      cells that all differ, with the sets of digits that they may hold. The groups are the
           units, which hold every digit; then the cages; then the remainders
remainder  in a killer, a unit's cells outside the cages that lie wholly in it: the rule of 45
layer      groups that share no cell, such as the rows, or the cages
mask       a cell's candidates: bit d for digit d. A grid is an array("I") of masks
"""

from array import array

from . import sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...rules import Rules
    from .sums import Sum

# Bit 0 of a mask is no digit. While it is set, the cell counts as open even with one candidate,
# and the kernel reasons only as far as the level `easy` does.
UNWRITTEN = 1

NO_SUM = 1  # The first set of a cage that has no sum. Any digits will do there, if they differ.

# A group's dirty flags: what it needs, since one of its cells changed.
TO_REDUCE = 1
TO_CROSS = 2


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

    def __init__(self, rules: "Rules") -> None:
        """The units alone."""
        self.rules = rules
        self.size = rules.size
        self.cell_count = rules.size * rules.size
        self.text_length = self.cell_count + len(rules.text)
        self.every_digit = (2 << rules.size) - 2
        self.last_unit = self.last_cage = len(rules.units)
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
        self.units_end = len(layers) * self.cell_count
        self._flatten([], [bytes(layer) for layer in layers])

    def set_cages(self, cages: "Sequence[Sum]", with_remainders: bool = True) -> None:
        """These take the place of any earlier cages."""
        count = self.cell_count
        layers = [self.layers[start : start + count] for start in range(0, self.units_end, count)]
        families = [cages]
        if with_remainders:
            families += [sums.remainders(self.rules, layer, cages) for layer in layers]
        groups: list[Sum] = []
        for family in families:
            layer = bytearray(count)
            for number, (cells, _) in enumerate(family, self.last_unit + len(groups) + 1):
                for cell in cells:
                    layer[cell] = number
            groups += family
            layers.append(bytes(layer))
        self.last_cage = self.last_unit + len(cages)
        first_sets, self.next_set = sums.digit_sets(self.size, groups)
        for number, (cells, total) in enumerate(cages):
            if not total and len(cells) <= self.size:
                first_sets[number] = NO_SUM
        self.first_set = array("H", [0] * (1 + self.last_unit) + first_sets)
        self._flatten([cells for cells, _ in groups], layers)

    def _flatten(self, more_groups: "list[bytes]", layers: "list[bytes]") -> None:
        self.last_group = self.last_unit + len(more_groups)
        self.members = b"".join(self.rules.units + more_groups)
        end = self.last_unit * self.size
        starts = [0] + list(range(0, end + 1, self.size))
        for cells in more_groups:
            end += len(cells)
            starts.append(end)
        self.starts = array("H", starts)
        self.layers = b"".join(layers)
        self.layers_end = len(self.layers)
        self.all_dirty = bytes([TO_REDUCE | TO_CROSS]) * (1 + self.last_group)

    def cells(self, group: int) -> bytes:
        return self.members[self.starts[group] : self.starts[group + 1]]

    def new_grid(self, mask: int) -> "array[int]":
        """A grid with this mask in every cell."""
        return array("I", bytes(array("I", (mask,))) * self.cell_count)
