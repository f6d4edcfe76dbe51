"""The classic ladder below 5.0, in the order in which Sukaku Explainer tries its techniques.

The rows are frozen: seeds depend on them, and on which move each finder chooses. The finders from
4.0 up load when the ladder first gets so far, which six puzzles in ten never do.
"""

from .. import row
from . import LINES, MISSING, scans
from .basics import direct_locked, direct_subset, locked, single, subset

# Ranges of words, for singles
CELLS, IN_LINES = (0, LINES), (LINES, scans.BOXES)
IN_BOXES, LACKED = (scans.BOXES, MISSING), (MISSING, scans.WORDS)
# Ranges of crossings
POINTING, CLAIMING = (0, 18), (18, 36)
# Ranges of groups, for subsets
NAKED, HIDDEN = (0, scans.FIRST_HIDDEN), (scans.FIRST_HIDDEN, scans.FIRST_FISH)
FISH = (scans.FIRST_FISH, scans.FIRST_FISH + 18)

# Direct claiming (19) needs no row: where it applies, so does a hidden single or direct pointing.
# Sukaku Explainer finds grouped links (43) with the others, and so before the XY-Wing (42).
LADDER = (
    row(10, "last cell", single, "basics.last_cell", LACKED),
    row(12, "hidden single in a box", single, "basics.hidden_single", IN_BOXES),
    row(15, "hidden single in a line", single, "basics.hidden_single", IN_LINES),
    row(17, "direct pointing", direct_locked, "basics.direct_locked", POINTING),
    row(20, "direct hidden pair", direct_subset, "basics.direct_hidden", HIDDEN, size=2),
    row(23, "naked single", single, "basics.naked_single", CELLS),
    row(25, "direct hidden triple", direct_subset, "basics.direct_hidden", HIDDEN, size=3),
    row(26, "pointing", locked, "basics.locked", POINTING),
    row(28, "claiming", locked, "basics.locked", CLAIMING),
    row(30, "naked pair", subset, "basics.naked", NAKED, size=2),
    row(32, "X-Wing", subset, "basics.fish", FISH, size=2),
    row(34, "hidden pair", subset, "basics.hidden", HIDDEN, size=2),
    row(36, "naked triple", subset, "basics.naked", NAKED, size=3),
    row(38, "Swordfish", subset, "basics.fish", FISH, size=3),
    row(40, "hidden triple", subset, "basics.hidden", HIDDEN, size=3),
    row(40, "skyscraper", "classic.links.two_links", "patterns.two_links"),
    row(41, "kite", None, "patterns.two_links"),
    row(41, "turbot fish", None, "patterns.two_links"),
    row(43, "grouped skyscraper", None, "patterns.two_links"),
    row(43, "grouped kite", None, "patterns.two_links"),
    row(43, "grouped turbot fish", None, "patterns.two_links"),
    row(42, "XY-Wing", "classic.links.wing", "patterns.xy_wing", size=2),
    row(44, "XYZ-Wing", "classic.links.wing", "patterns.xyz_wing", size=3),
    row(45, "unique rectangle type 1", "classic.loops.unique_loop", "patterns.loop_1"),
    row(45, "unique rectangle type 2", None, "patterns.loop_2"),
    row(45, "unique rectangle type 3", None, "patterns.loop_3"),
    row(45, "unique rectangle type 4", None, "patterns.loop_4"),
    row(46, "unique loop type 1", None, "patterns.loop_1"),
    row(46, "unique loop type 2", None, "patterns.loop_2"),
    row(46, "unique loop type 3", None, "patterns.loop_3"),
    row(46, "unique loop type 4", None, "patterns.loop_4"),
)
