"""The whole classic ladder: the rows below 5.0, and then those that `deep` adds.

The search ends at the first finder whose row is above the ceiling, so no finder's row is rated
above a later finder's. Each finder loads when the ladder first gets so far.
"""

from .. import row
from ..classic import table
from ..classic.basics import subset

LADDER = table.LADDER + (
    row(50, "naked quad", subset, "basics.naked", table.NAKED, size=4),
    row(52, "Jellyfish", subset, "basics.fish", table.FISH, size=4),
    row(54, "hidden quad", subset, "basics.hidden", table.HIDDEN, size=4),
    row(54, "three strong links", "deep.long_links.long_links", "deep.long_links", size=3),
    row(57, "grouped three strong links", None, "deep.long_links"),
    row(54, "ring of three strong links", None, "deep.ring"),
    row(55, "WXYZ-Wing", "deep.big_wings.big_wing", "deep.big_wing", size=4),
    row(55, "double WXYZ-Wing", None, "deep.double_wing"),
    row(56, "BUG type 1", "deep.bug.bug", "deep.bug"),
    row(57, "BUG type 2", None, "deep.bug"),
    row(58, "BUG type 3", None, "deep.bug_3"),
    row(57, "BUG type 4", None, "deep.bug_4"),
    row(58, "four strong links", "deep.long_links.long_links", "deep.long_links", size=4),
    row(61, "grouped four strong links", None, "deep.long_links"),
    row(58, "ring of four strong links", None, "deep.ring"),
    row(62, "VWXYZ-Wing", "deep.big_wings.big_wing", "deep.big_wing", size=5),
    row(62, "double VWXYZ-Wing", None, "deep.double_wing"),
    row(62, "aligned pair exclusion", "deep.exclusion.exclusion", "deep.pair", size=2),
    row(65, "UVWXYZ-Wing", "deep.big_wings.big_wing", "deep.big_wing", size=6),
    row(66, "double UVWXYZ-Wing", None, "deep.double_wing"),
    row(65, "X-cycle", "deep.chains.chain", "chains.cycle"),
    row(65, "Y-cycle", None, "chains.cycle"),
    row(66, "X-chain", None, "chains.chain"),
    row(70, "mixed cycle", None, "chains.cycle"),
    row(70, "mixed chain", None, "chains.chain"),
    row(75, "TUVWXYZ-Wing", "deep.big_wings.big_wing", "deep.big_wing", size=7),
    row(75, "double TUVWXYZ-Wing", None, "deep.double_wing"),
    row(75, "aligned triplet exclusion", "deep.exclusion.exclusion", "deep.triplet", size=3),
    row(75, "Nishio", "deep.forcing.nishio", "chains.contradiction"),
    row(80, "cell forcing chains", "deep.forcing.static", "chains.cases"),
    row(80, "region forcing chains", None, "chains.cases"),
    row(85, "dynamic contradiction chain", "deep.forcing.dynamic", "chains.contradiction"),
    row(85, "dynamic double forcing chains", None, "chains.cases"),
    row(85, "dynamic cell forcing chains", None, "chains.cases"),
    row(85, "dynamic region forcing chains", None, "chains.cases"),
)
