"""The techniques for other grids, easiest first.

The tenths only order the rows and give them a level: these grids have no published scale.
Seeds depend on which rows each level has. No row takes a single solution for granted.
"""

from .. import row
from .basics import (
    fish,
    hidden_single,
    hidden_subset,
    last_cell,
    locked,
    naked_single,
    naked_subset,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules import Rules
    from .. import Technique

# The kinds of group that a row looks among. Here a cage is one with a sum.
_BOXES, _REGIONS, _WINDOWS, _CAGES = ("box",), ("region",), ("window",), ("cage",)
_LINES = ("row", "column", "diagonal")
_SHAPES = _BOXES + _REGIONS + _WINDOWS

LADDER = (
    row(10, "last cell", last_cell, "basics.last_cell"),
    row(11, "last cell in a cage", "general.sums.last_cell", "cages.last_cell", _CAGES),
    row(12, "hidden single in a box", hidden_single, "basics.hidden_single", _BOXES),
    row(12, "hidden single in a region", hidden_single, "basics.hidden_single", _REGIONS),
    row(14, "cage combinations", "general.sums.combinations", "cages.combinations", _CAGES),
    row(15, "hidden single in a line", hidden_single, "basics.hidden_single", _LINES),
    row(15, "hidden single in a window", hidden_single, "basics.hidden_single", _WINDOWS),
    row(20, "naked single", naked_single, "basics.naked_single"),
    row(21, "hidden single in a cage", "general.sums.lone_digit", "cages.lone_digit", _CAGES),
    row(22, "cage permutations", "general.sums.permutations", "cages.permutations", _CAGES),
    row(24, "rule of 45", "general.sums.rule_of_45", "cages.rule_of_45", _CAGES),
    row(26, "pointing", locked, "basics.locked", _SHAPES),
    row(28, "claiming", locked, "basics.locked", _LINES),
    row(29, "cage claiming", "general.sums.claiming", "cages.claiming", _CAGES),
    row(30, "naked pair", naked_subset, "basics.naked", size=2),
    row(32, "X-Wing", fish, "basics.fish", size=2),
    row(34, "hidden pair", hidden_subset, "basics.hidden", size=2),
    row(36, "naked triple", naked_subset, "basics.naked", size=3),
    row(38, "Swordfish", fish, "basics.fish", size=3),
    row(40, "hidden triple", hidden_subset, "basics.hidden", size=3),
    row(44, "naked quad", naked_subset, "basics.naked", size=4),
    row(46, "Jellyfish", fish, "basics.fish", size=4),
    row(48, "hidden quad", hidden_subset, "basics.hidden", size=4),
)


def rows_for(rules: "Rules") -> "list[Technique]":
    """The rows that can apply under these rules. A new kind of unit is treated as a window is."""
    kinds = set(rules.kinds)
    new_kinds = kinds.difference(_LINES + _SHAPES)
    if any(cage.total for cage in rules.cages):
        kinds.update(_CAGES)
    rows = [known for known in LADDER if not known.among or not kinds.isdisjoint(known.among)]
    for kind in new_kinds:
        name = "hidden single in a " + kind
        rows.append(row(15, name, hidden_single, "basics.hidden_single", (kind,)))
        rows.append(row(26, "pointing", locked, "basics.locked", (kind,)))
        rows.sort(key=lambda each: (each.tenths, each not in LADDER, each.among))
    return rows
