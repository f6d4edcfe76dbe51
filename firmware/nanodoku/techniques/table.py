"""The ladder: every classic technique, in the order in which Sukaku Explainer tries them.

A row is: the rating in tenths, the name, the finder, its arguments, and the module and function of
words/ that give its sentence. Where the finder is None, the nearest finder above finds that
technique too. The search ends at the first finder whose row is above the ceiling, so no finder's
row is rated above a later finder's.
"""

from ..kernels.sheet import FISH, HIDDEN, NAKED
from . import Technique as Row
from .first_rows import FIRST_ROWS
from .subsets import subset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Findings
    from .classic import Position

# Each finder loads when the ladder first gets so far.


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


# A big wing's arguments are the tenths to add if its fullest cell has 2 candidates, 3, and so on.
LADDER = FIRST_ROWS + (
    Row(50, "naked quad", subset, (NAKED, 4, False), "subsets", "naked"),
    Row(52, "Jellyfish", subset, (FISH, 4, False), "subsets", "fish"),
    Row(54, "hidden quad", subset, (HIDDEN, 4, False), "subsets", "hidden"),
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
