"""The ladder from 5.0 up. Only a call with `deep` loads it."""

from collections import namedtuple

from .kernels.sheet import FISH, HIDDEN, NAKED, WORDS, finished
from .ladder import LADDER, TOP, climb, easiest
from .techniques import Technique, play, scans
from .techniques.big_wings import big_wing
from .techniques.chains import chains
from .techniques.deep import DYNAMIC, MIXED, ONE_DIGIT
from .techniques.exclusion import exclusion
from .techniques.forcing import forcing
from .techniques.graves import grave
from .techniques.long_links import long_links
from .techniques.loops import unique_loop
from .techniques.subsets import subset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from .kernels.sheet import Sheet

DeepRating = namedtuple("DeepRating", "status rating level technique at_least")
DeepStep = namedtuple(
    "DeepStep",
    "status technique rating cells digits units pattern placements eliminations then links",
)

BEYOND = 90  # Sukaku Explainer's next technique, chains with sets and fish inside, starts here.
BUDGET = 100  # The most moves from 5.0 up that one rating takes.
ROOM = 120  # The most candidates in the patterns of one `then`. A Pico has no heap for many more.

# `easiest` stops at the first row above its ceiling, so no row's tenths exceed a later finder's.
ROWS = tuple(
    Technique(45, row[1], unique_loop, (99,), row[4]) if row.finder and row[0] == 45 else row
    for row in LADDER
) + (
    Technique(50, "naked quad", subset, (NAKED, 4, 0), "naked"),
    Technique(52, "Jellyfish", subset, (FISH, 4, 0), "fish"),
    Technique(54, "hidden quad", subset, (HIDDEN, 4, 0), "hidden"),
    Technique(54, "three strong links", long_links, (3,), "strong"),
    Technique(57, "grouped three strong links", None, (), "strong"),
    Technique(54, "ring of three strong links", None, (), "strong ring"),
    Technique(55, "WXYZ-Wing", big_wing, (4, "010"), "wing"),
    Technique(55, "double WXYZ-Wing", None, (), "wing"),
    Technique(56, "BUG type 1", grave, (), "grave"),
    Technique(57, "BUG type 2", None, (), "grave"),
    Technique(58, "BUG type 3", None, (), "grave completes"),
    Technique(57, "BUG type 4", None, (), "grave holds"),
    Technique(58, "four strong links", long_links, (4,), "strong"),
    Technique(61, "grouped four strong links", None, (), "strong"),
    Technique(58, "ring of four strong links", None, (), "strong ring"),
    Technique(62, "VWXYZ-Wing", big_wing, (5, "1210"), "wing"),
    Technique(62, "double VWXYZ-Wing", None, (), "wing"),
    Technique(62, "aligned pair exclusion", exclusion, (2,), "aligned"),
    Technique(65, "UVWXYZ-Wing", big_wing, (6, "11111"), "wing"),
    Technique(66, "double UVWXYZ-Wing", None, (), "wing"),
    Technique(65, "X-cycle", chains, (), "chain cycle"),
    Technique(65, "Y-cycle", None, (), "chain cycle"),
    Technique(66, "X-chain", None, (), "chain absurd"),
    Technique(70, "mixed cycle", None, (), "chain cycle"),
    Technique(70, "mixed chain", None, (), "chain absurd"),
    Technique(75, "TUVWXYZ-Wing", big_wing, (7, "000000"), "wing"),
    Technique(75, "double TUVWXYZ-Wing", None, (), "wing"),
    Technique(75, "aligned triplet exclusion", exclusion, (3,), "aligned"),
    Technique(75, "Nishio", forcing, (ONE_DIGIT | DYNAMIC,), "chain clash"),
    Technique(80, "cell forcing chains", forcing, (MIXED,), "cases"),
    Technique(80, "region forcing chains", None, (), "cases"),
    Technique(85, "dynamic contradiction chain", forcing, (MIXED | DYNAMIC,), "chain clash"),
    Technique(85, "dynamic double forcing chains", None, (), "cases"),
    Technique(85, "dynamic cell forcing chains", None, (), "cases"),
    Technique(85, "dynamic region forcing chains", None, (), "cases"),
)


def climb_on(sheet: "Sheet", ceiling: int) -> "Generator[None, None, tuple[int, str | None, bool]]":
    """As `climb`, and whether the tenths are only a lower bound.

    They are if the budget runs out, or if no move is within the ceiling. In that case they are
    at least BEYOND, and have no technique unless a move was as hard.
    """
    technique: str | None
    hardest, technique = yield from climb(sheet, TOP)
    moves = 0
    while not finished(sheet):
        if moves == BUDGET:
            return hardest, technique, True
        move = yield from easiest(sheet, ceiling, TOP, ROWS)
        if not move:
            return (hardest, technique, True) if hardest >= BEYOND else (BEYOND, None, True)
        moves += move.tenths > TOP
        if move.tenths > hardest:
            hardest, technique = move.tenths, move.technique
        play(sheet, move)
        scans.fill(sheet, 0, WORDS)
        yield None
    return hardest, technique, False


def brief(step: "Any", then: "Sequence[Any]") -> "Any":
    """The step as it may join `then`: with only its conclusions, if its pattern has no room."""
    if len(step.pattern) <= max(1, ROOM - sum(len(earlier.pattern) for earlier in then)):
        return step
    return DeepStep(*step[:3] + 4 * ((),) + step[7:10] + ((),))
