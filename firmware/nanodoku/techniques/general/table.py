"""The techniques for other grids, easiest first.

The tenths only order the rows and place them in rating.LEVELS: these grids have no published scale.
Seeds depend on which rows each level has. No row takes a single solution for granted.
"""

from .. import Technique, row_named
from .singles import hidden_single, last_cell, naked_single

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Findings
    from .position import Position

_REGIONS = ("box", "region")
_LINES = ("row", "column", "diagonal")
_WINDOWS = ("window",)


def _in_cages(position: "Position", row: Technique) -> "Findings":
    if position.rules.cages:
        from .sums import in_cages

        yield from in_cages(position, row)


def _in_remainders(position: "Position", row: Technique) -> "Findings":
    if position.rules.cages:
        from .sums import in_remainders

        yield from in_remainders(position, row)


def _locked(position: "Position", row: Technique) -> "Findings":
    from .sets import locked

    return locked(position, row)


def _naked(position: "Position", row: Technique) -> "Findings":
    from .sets import naked

    return naked(position, row)


def _hidden(position: "Position", row: Technique) -> "Findings":
    from .sets import hidden

    return hidden(position, row)


def _fish(position: "Position", row: Technique) -> "Findings":
    from .sets import fish

    return fish(position, row)


# The arguments are the kinds of unit to look in, a set's size, or what to deduce from a sum.
LADDER = (
    Technique(10, "last cell", last_cell, (), "singles", "last_cell"),
    Technique(11, "last cell in a cage", _in_cages, ("last",), "cages", "last_cell"),
    Technique(12, "hidden single in a box", hidden_single, ("box",), "singles", "hidden_single"),
    Technique(
        12, "hidden single in a region", hidden_single, ("region",), "singles", "hidden_single"
    ),
    Technique(14, "cage combinations", _in_cages, ("unused",), "cages", "combinations"),
    Technique(15, "hidden single in a line", hidden_single, _LINES, "singles", "hidden_single"),
    Technique(15, "hidden single in a window", hidden_single, _WINDOWS, "singles", "hidden_single"),
    Technique(20, "naked single", naked_single, (), "singles", "naked_single"),
    Technique(21, "hidden single in a cage", _in_cages, ("needed",), "cages", "needed_digit"),
    Technique(22, "cage permutations", _in_cages, ("unfit",), "cages", "permutations"),
    Technique(
        24,
        "rule of 45",
        _in_remainders,
        ("last", "needed", "unused", "unfit"),
        "cages",
        "rule_of_45",
    ),
    Technique(26, "pointing", _locked, _REGIONS + _WINDOWS, "intersections", "locked"),
    Technique(28, "claiming", _locked, _LINES, "intersections", "locked"),
    Technique(29, "cage claiming", _in_cages, ("locked",), "cages", "claiming"),
    Technique(30, "naked pair", _naked, (2,), "subsets", "naked"),
    Technique(32, "X-Wing", _fish, (2,), "subsets", "fish"),
    Technique(34, "hidden pair", _hidden, (2,), "subsets", "hidden"),
    Technique(36, "naked triple", _naked, (3,), "subsets", "naked"),
    Technique(38, "Swordfish", _fish, (3,), "subsets", "fish"),
    Technique(40, "hidden triple", _hidden, (3,), "subsets", "hidden"),
    Technique(44, "naked quad", _naked, (4,), "subsets", "naked"),
    Technique(46, "Jellyfish", _fish, (4,), "subsets", "fish"),
    Technique(48, "hidden quad", _hidden, (4,), "subsets", "hidden"),
)


def named(name: str) -> "Technique | None":
    return row_named(LADDER, name)
