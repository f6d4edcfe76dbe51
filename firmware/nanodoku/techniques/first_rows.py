"""The ladder's rows below 5.0, with which table.py starts. table.py explains the columns.

They are frozen: seeds depend on them, and on which move each finder chooses. A call without `deep`
loads only these, since beside a large buffer a Pico has no room for the others.
"""

from ..kernels.sheet import BOXES, CLAIMING, FISH, HIDDEN, LINES, MISSING, NAKED, POINTING, WORDS
from . import Technique as Row
from .intersections import locked
from .singles import single
from .subsets import subset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Findings
    from .classic import Position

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


# A last argument of True makes a technique direct: it places the single that it would leave.
# Direct claiming (19) needs no row: where it applies, so does a hidden single or direct pointing.
# Sukaku Explainer finds grouped links (43) with the others, and so before the XY-Wing (42).
FIRST_ROWS = (
    Row(10, "last cell", single, (MISSING, WORDS), "singles", "last_cell"),
    Row(12, "hidden single in a box", single, (BOXES, MISSING), "singles", "hidden_single"),
    Row(15, "hidden single in a line", single, (LINES, BOXES), "singles", "hidden_single"),
    Row(17, "direct pointing", locked, (POINTING, True), "intersections", "direct_locked"),
    Row(20, "direct hidden pair", subset, (HIDDEN, 2, True), "subsets", "direct_hidden"),
    Row(23, "naked single", single, (0, LINES), "singles", "naked_single"),
    Row(25, "direct hidden triple", subset, (HIDDEN, 3, True), "subsets", "direct_hidden"),
    Row(26, "pointing", locked, (POINTING, False), "intersections", "locked"),
    Row(28, "claiming", locked, (CLAIMING, False), "intersections", "locked"),
    Row(30, "naked pair", subset, (NAKED, 2, False), "subsets", "naked"),
    Row(32, "X-Wing", subset, (FISH, 2, False), "subsets", "fish"),
    Row(34, "hidden pair", subset, (HIDDEN, 2, False), "subsets", "hidden"),
    Row(36, "naked triple", subset, (NAKED, 3, False), "subsets", "naked"),
    Row(38, "Swordfish", subset, (FISH, 3, False), "subsets", "fish"),
    Row(40, "hidden triple", subset, (HIDDEN, 3, False), "subsets", "hidden"),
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
)
