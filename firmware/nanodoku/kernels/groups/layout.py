"""A puzzle's rules as the flat tables that the kernel reads.

group      cells that all differ, with the sets of digits that they may hold. The groups are the
           units, which hold every digit; then the cages; then the remainders
remainder  in a killer, a unit's cells outside the cages that lie wholly in it: the rule of 45
layer      groups that share no cell, such as the rows, or the cages
mask       a cell's candidates: bit d for digit d. A grid is an array("I") of masks
"""

from array import array

from ...grid import const
from . import sums

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules import Rules

# Bit 0 of a mask is no digit. While it is set, the cell counts as open even with one candidate,
# and the kernel reasons only as far as the level `easy` does.
UNWRITTEN = 1

# A group's dirty flags: what it needs, since one of its cells changed.
TO_REDUCE = 1
TO_CROSS = 2

_NO_GROUP = const(0)  # Groups are numbered from 1.


class Layout:
    """Nothing changes a Layout once it is made, so any number of callers may share it.

    members    the cells of every group, one group after another
    starts     group g is members[starts[g] : starts[g + 1]]
    layers     for each layer, and in it for each cell, the number of its group, or 0 for none
    layer_of   for each group, where its layer starts in `layers`
    first_set  for each cage and remainder, the first set of digits that makes its sum, or 0
    next_set   at index set >> 1, the next set with as many digits and the same sum, or 0
    """

    def __init__(self, rules: "Rules", with_remainders: bool = True) -> None:
        self.rules = rules
        self.size = rules.size
        self.cell_count = rules.size * rules.size
        self.every_digit = (2 << rules.size) - 2
        self.last_unit = len(rules.units)
        self.last_cage = self.last_unit + len(rules.cages)
        groups = rules.groups()
        self.first_set = self.next_set = array("H")
        if rules.cages:
            remainders = sums.remainders(rules) if with_remainders else []
            groups += [cells for cells, _ in remainders]
            first_sets, self.next_set = sums.digit_sets(rules.cages + remainders)
            self.first_set = array("H", [0] * (1 + self.last_unit) + first_sets)
        self.last_group = len(groups)
        self.members = b"".join(groups)
        self._stack(groups)
        self.all_dirty = bytes([TO_REDUCE | TO_CROSS]) * (1 + self.last_group)

    def _stack(self, groups: "list[bytes]") -> None:
        """Number the groups, and start a new layer whenever one overlaps those before it."""
        self.starts = array("H", (0, 0))
        self.layer_of = array("H", (0,))
        layer = bytearray(self.cell_count)
        layers = [layer]
        for number, cells in enumerate(groups, 1):
            for cell in cells:
                if layer[cell] != _NO_GROUP:
                    layer = bytearray(self.cell_count)
                    layers.append(layer)
                    break
            for cell in cells:
                layer[cell] = number
            self.starts.append(self.starts[number] + len(cells))
            self.layer_of.append((len(layers) - 1) * self.cell_count)
        self.layers = b"".join([bytes(layer) for layer in layers])
        self.layers_end = len(self.layers)

    def new_grid(self) -> "array[int]":
        """A grid of zeros."""
        return array("I", bytes(4 * self.cell_count))
