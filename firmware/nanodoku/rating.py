"""How hard a puzzle is: the hardest step on its easiest path, on Sukaku Explainer's scale."""

from collections import namedtuple

import nanodoku

from .ladder import TOP, climb, run
from .solver import solve
from .techniques import new_sheet, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from .grid import Puzzle

Rating = namedtuple("Rating", "status rating level technique")

# Name, lowest tenths, highest tenths.
LEVELS = (("easy", 10, 14), ("medium", 15, 24), ("hard", 25, 49), ("diabolical", 50, 999))


def rate(puzzle: "Puzzle", deep: bool = False) -> "Any":
    """Rate a puzzle. Unless its status is "solved", the other fields are None.

    Beyond the ladder the level is "diabolical", with no rating or technique: it is 5.0 or more.
    With `deep` the ladder goes on, and a fifth field, `at_least`, marks a lower bound.
    """
    status = solve(puzzle).status
    kind: Any = nanodoku.deep_ladder.DeepRating if deep else Rating
    if status != "solved":
        return kind(status, None, None, None, *(False,) * bool(deep))
    sheet = new_sheet(*read(puzzle))
    found = run(nanodoku.deep_ladder.climb_on(sheet, 999) if deep else climb(sheet, TOP))
    level = [name for name, lowest, _ in LEVELS if lowest <= (found[0] or 999)][-1]
    return kind(status, found[0] / 10 or None, level, found[1] or None, *found[2:])


def grade(
    clues: "Puzzle", ceiling: int = TOP, deep: bool = False, floor: int = 0
) -> "Generator[None, None, int]":
    """The rating in tenths, or 0 if it is above the ceiling. Yields to pause.

    It does not check that there is one solution. If no two givens clash, a rating of 44 or less
    proves it; unique rectangles and loops take it for granted. With `deep` the ceiling may pass 49;
    a rating that is only a lower bound is above any ceiling. `floor` is as for `climb`.
    """
    sheet = new_sheet(*read(clues))
    if not deep or ceiling <= TOP:
        return (yield from climb(sheet, ceiling, floor))[0]
    tenths, _, at_least = yield from nanodoku.deep_ladder.climb_on(sheet, ceiling)
    return 0 if at_least else tenths
