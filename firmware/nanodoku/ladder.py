"""The techniques that people use, in the order in which Sukaku Explainer tries them.

Seeds depend on these rows and on what their finders choose, so below 5.0 the ladder is frozen.
"""

import nanodoku

from .kernels.sheet import (
    BOXES,
    CLAIMING,
    FISH,
    HIDDEN,
    LINES,
    MISSING,
    NAKED,
    POINTING,
    WORDS,
    finished,
)
from .techniques import Technique, play, scans
from .techniques.intersections import locked
from .techniques.singles import single
from .techniques.subsets import subset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import TypeVar

    from .kernels.sheet import Sheet
    from .techniques import Findings, Move

    Result = TypeVar("Result")


def _far(family: str, finder: str) -> "Callable[..., Findings]":
    """A finder that is loaded when the ladder first gets so far. Six puzzles in ten never do."""
    home = "nanodoku.techniques." + family
    return lambda *given: getattr(__import__(home, None, None, ("",)), finder)(*given)


# A row without a finder is found by the one above it. Its sentence is a key of sentences.py.
# Direct claiming (19) needs no row: where it applies, so does a hidden single or direct pointing.
LADDER = (
    Technique(10, "last cell", single, (MISSING, WORDS), "last"),
    Technique(12, "hidden single in a box", single, (BOXES, MISSING), "place"),
    Technique(15, "hidden single in a line", single, (LINES, BOXES), "place"),
    Technique(17, "direct pointing", locked, (POINTING, 1), "locked direct"),
    Technique(20, "direct hidden pair", subset, (HIDDEN, 2, 1), "hidden direct"),
    Technique(23, "naked single", single, (0, LINES), "digit"),
    Technique(25, "direct hidden triple", subset, (HIDDEN, 3, 1), "hidden direct"),
    Technique(26, "pointing", locked, (POINTING, 0), "locked"),
    Technique(28, "claiming", locked, (CLAIMING, 0), "locked"),
    Technique(30, "naked pair", subset, (NAKED, 2, 0), "naked"),
    Technique(32, "X-Wing", subset, (FISH, 2, 0), "fish"),
    Technique(34, "hidden pair", subset, (HIDDEN, 2, 0), "hidden"),
    Technique(36, "naked triple", subset, (NAKED, 3, 0), "naked"),
    Technique(38, "Swordfish", subset, (FISH, 3, 0), "fish"),
    Technique(40, "hidden triple", subset, (HIDDEN, 3, 0), "hidden"),
    Technique(40, "skyscraper", _far("links", "two_links"), (), "links"),
    Technique(41, "kite", None, (), "links"),
    Technique(41, "turbot fish", None, (), "links"),
    Technique(43, "grouped skyscraper", None, (), "links"),
    Technique(43, "grouped kite", None, (), "links"),
    Technique(43, "grouped turbot fish", None, (), "links"),
    Technique(42, "XY-Wing", _far("wings", "wing"), (2,), "xy"),
    Technique(44, "XYZ-Wing", _far("wings", "wing"), (3,), "xyz"),
    Technique(45, "unique rectangle type 1", _far("loops", "unique_loop"), (), "rectangle"),
    Technique(45, "unique rectangle type 2", None, (), "rectangle extra"),
    Technique(45, "unique rectangle type 3", None, (), "rectangle set"),
    Technique(45, "unique rectangle type 4", None, (), "rectangle kept"),
    Technique(46, "unique loop type 1", None, (), "loop"),
    Technique(46, "unique loop type 2", None, (), "loop extra"),
    Technique(46, "unique loop type 3", None, (), "loop set"),
    Technique(46, "unique loop type 4", None, (), "loop kept"),
)
TOP = 49  # No finder above rates a move higher.
# Hardest first: the easier a kind of single, the later its words lie on the sheet.
_SINGLES = [row for row in reversed(LADDER) if row.finder is single]


def easiest(
    sheet: "Sheet", ceiling: int = TOP, filled: int = 0, rows: "Sequence[Technique]" = LADDER
) -> "Generator[None, None, Move | None]":
    """The first move that these rows find, if it is within the ceiling. Yields to pause.

    The caller knows that no single is left that is rated `filled` or less.
    """
    for row in rows:
        tenths, _, finder, arguments, _ = row
        if not finder or finder is single and tenths <= filled:
            continue
        if tenths > ceiling:
            break
        if tenths >= 36:  # The finders so far are quick, even all together.
            yield None
        for move in finder(sheet, row, *arguments):
            if move:
                return move if move.tenths <= ceiling else None
            yield None
    return None


def climb(sheet: "Sheet", ceiling: int, floor: int = 0) -> "Generator[None, None, tuple[int, str]]":
    """The hardest step's tenths and technique, or 0 if one is above the ceiling. It pauses.

    It is quicker with a floor of up to 23, which it gives in place of any lower rating.
    """
    hardest, technique = max(floor, LADDER[0].tenths), LADDER[0].name
    while hardest <= ceiling:
        # Singles that are no harder than a step already taken cannot change the rating, in
        # whatever order they come, so they go in all at once.
        for row in _SINGLES:
            if row.tenths <= hardest:
                scans.fill(sheet, row.arguments[0], WORDS)
                break
        if finished(sheet):
            return hardest, technique
        move = yield from easiest(sheet, ceiling, hardest)
        if not move:
            break
        play(sheet, move)
        if move.tenths > hardest:
            hardest, technique = move.tenths, move.technique
        yield None
    return 0, ""


def run(work: "Generator[None, None, Result]") -> "Result":
    """The result of work that pauses, with the idle hook called in each pause."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return stop.value  # type: ignore[no-any-return]
        nanodoku.idle()
