"""The ladder: every classic technique, in the order in which Sukaku Explainer tries them.

Seeds depend on these rows, and on which move each finder chooses. The search ends at the first
finder whose row is above the ceiling, so no finder's row is rated above a later finder's.
"""

from ..grid import const
from ..kernels.sheet import BOXES, CLAIMING, FISH, HIDDEN, LINES, MISSING, NAKED, POINTING, WORDS
from . import Technique as Row
from .intersections import locked
from .singles import single
from .subsets import subset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Findings
    from .classic import Position

_STRIKES = const(0)
_DIRECT = const(1)

# The finders from 4.0 up load when the ladder first gets so far. Six puzzles in ten never do.


def _two_links(position: "Position", row: Row) -> "Findings":
    from .links import two_links

    return two_links(position, row)


def _wing(position: "Position", row: Row) -> "Findings":
    from .wings import wing

    return wing(position, row)


def _unique_loop(position: "Position", row: Row) -> "Findings":
    from .loops import unique_loop

    return unique_loop(position, row)


def _long_links(position: "Position", row: Row) -> "Findings":
    from .long_links import long_links

    return long_links(position, row)


def _big_wing(position: "Position", row: Row) -> "Findings":
    from .big_wings import big_wing

    return big_wing(position, row)


def _bug(position: "Position", row: Row) -> "Findings":
    from .bug import bug

    return bug(position, row)


def _exclusion(position: "Position", row: Row) -> "Findings":
    from .exclusion import exclusion

    return exclusion(position, row)


def _chain(position: "Position", row: Row) -> "Findings":
    from .chains import chain

    return chain(position, row)


def _forcing(position: "Position", row: Row) -> "Findings":
    from .forcing import forcing

    return forcing(position, row)


# Tenths, name, finder, its arguments, and the family and name of the sentence.
# Direct claiming (19) needs no row: where it applies, so does a hidden single or direct pointing.
LADDER = (
    Row(10, "last cell", single, (MISSING, WORDS), "singles", "last_cell"),
    Row(12, "hidden single in a box", single, (BOXES, MISSING), "singles", "hidden_single"),
    Row(15, "hidden single in a line", single, (LINES, BOXES), "singles", "hidden_single"),
    Row(17, "direct pointing", locked, (POINTING, _DIRECT), "intersections", "direct_locked"),
    Row(20, "direct hidden pair", subset, (HIDDEN, 2, _DIRECT), "subsets", "direct_hidden"),
    Row(23, "naked single", single, (0, LINES), "singles", "naked_single"),
    Row(25, "direct hidden triple", subset, (HIDDEN, 3, _DIRECT), "subsets", "direct_hidden"),
    Row(26, "pointing", locked, (POINTING, _STRIKES), "intersections", "locked"),
    Row(28, "claiming", locked, (CLAIMING, _STRIKES), "intersections", "locked"),
    Row(30, "naked pair", subset, (NAKED, 2, _STRIKES), "subsets", "naked"),
    Row(32, "X-Wing", subset, (FISH, 2, _STRIKES), "subsets", "fish"),
    Row(34, "hidden pair", subset, (HIDDEN, 2, _STRIKES), "subsets", "hidden"),
    Row(36, "naked triple", subset, (NAKED, 3, _STRIKES), "subsets", "naked"),
    Row(38, "Swordfish", subset, (FISH, 3, _STRIKES), "subsets", "fish"),
    Row(40, "hidden triple", subset, (HIDDEN, 3, _STRIKES), "subsets", "hidden"),
    Row(40, "skyscraper", _two_links, None, "links", "two_links"),
    Row(41, "kite", None, None, "links", "two_links"),
    Row(41, "turbot fish", None, None, "links", "two_links"),
    Row(43, "grouped skyscraper", None, None, "links", "two_links"),
    Row(43, "grouped kite", None, None, "links", "two_links"),
    Row(43, "grouped turbot fish", None, None, "links", "two_links"),
    Row(42, "XY-Wing", _wing, 2, "wings", "xy_wing"),
    Row(44, "XYZ-Wing", _wing, 3, "wings", "xyz_wing"),
    Row(45, "unique rectangle type 1", _unique_loop, None, "loops", "type_1"),
    Row(45, "unique rectangle type 2", None, None, "loops", "type_2"),
    Row(45, "unique rectangle type 3", None, None, "loops", "type_3"),
    Row(45, "unique rectangle type 4", None, None, "loops", "type_4"),
    Row(46, "unique loop type 1", None, None, "loops", "type_1"),
    Row(46, "unique loop type 2", None, None, "loops", "type_2"),
    Row(46, "unique loop type 3", None, None, "loops", "type_3"),
    Row(46, "unique loop type 4", None, None, "loops", "type_4"),
    # Only with `deep`:
    Row(50, "naked quad", subset, (NAKED, 4, _STRIKES), "subsets", "naked"),
    Row(52, "Jellyfish", subset, (FISH, 4, _STRIKES), "subsets", "fish"),
    Row(54, "hidden quad", subset, (HIDDEN, 4, _STRIKES), "subsets", "hidden"),
    Row(54, "three strong links", _long_links, 3, "long_links", "long_links"),
    Row(57, "grouped three strong links", None, None, "long_links", "long_links"),
    Row(54, "ring of three strong links", None, None, "long_links", "ring"),
    Row(55, "WXYZ-Wing", _big_wing, (0, 1, 0), "big_wings", "big_wing"),
    Row(55, "double WXYZ-Wing", None, None, "big_wings", "double"),
    Row(56, "BUG type 1", _bug, None, "bug", "bug"),
    Row(57, "BUG type 2", None, None, "bug", "bug"),
    Row(58, "BUG type 3", None, None, "bug", "type_3"),
    Row(57, "BUG type 4", None, None, "bug", "type_4"),
    Row(58, "four strong links", _long_links, 4, "long_links", "long_links"),
    Row(61, "grouped four strong links", None, None, "long_links", "long_links"),
    Row(58, "ring of four strong links", None, None, "long_links", "ring"),
    Row(62, "VWXYZ-Wing", _big_wing, (1, 2, 1, 0), "big_wings", "big_wing"),
    Row(62, "double VWXYZ-Wing", None, None, "big_wings", "double"),
    Row(62, "aligned pair exclusion", _exclusion, 2, "exclusion", "pair"),
    Row(65, "UVWXYZ-Wing", _big_wing, (1, 1, 1, 1, 1), "big_wings", "big_wing"),
    Row(66, "double UVWXYZ-Wing", None, None, "big_wings", "double"),
    Row(65, "X-cycle", _chain, None, "chains", "cycle"),
    Row(65, "Y-cycle", None, None, "chains", "cycle"),
    Row(66, "X-chain", None, None, "chains", "chain"),
    Row(70, "mixed cycle", None, None, "chains", "cycle"),
    Row(70, "mixed chain", None, None, "chains", "chain"),
    Row(75, "TUVWXYZ-Wing", _big_wing, (0, 0, 0, 0, 0, 0), "big_wings", "big_wing"),
    Row(75, "double TUVWXYZ-Wing", None, None, "big_wings", "double"),
    Row(75, "aligned triplet exclusion", _exclusion, 3, "exclusion", "triplet"),
    Row(75, "Nishio", _forcing, "one digit", "chains", "contradiction"),
    Row(80, "cell forcing chains", _forcing, "static", "chains", "cases"),
    Row(80, "region forcing chains", None, None, "chains", "cases"),
    Row(85, "dynamic contradiction chain", _forcing, "dynamic", "chains", "contradiction"),
    Row(85, "dynamic double forcing chains", None, None, "chains", "cases"),
    Row(85, "dynamic cell forcing chains", None, None, "chains", "cases"),
    Row(85, "dynamic region forcing chains", None, None, "chains", "cases"),
)


def named(name: "str | None") -> "Row | None":
    for row in LADDER:
        if row.name == name:
            return row
    return None
