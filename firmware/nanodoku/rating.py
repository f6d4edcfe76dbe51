"""How hard a puzzle is: the hardest step on its easiest path, on Sukaku Explainer's scale."""

from collections import namedtuple

from .ladder import TOP, climb, run
from .solver import solve
from .techniques import new_sheet, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from .grid import Puzzle

Rating = namedtuple("Rating", ("status", "rating", "level", "technique"))

# Name, lowest tenths, highest tenths.
LEVELS = (("easy", 10, 14), ("medium", 15, 24), ("hard", 25, 49), ("diabolical", 50, 999))


def rate(puzzle: "Puzzle") -> Rating:
    """Rate a puzzle. Unless its status is "solved", the other fields are None.

    Beyond the ladder the level is "diabolical", with no rating or technique: it is 5.0 or more.
    """
    status = solve(puzzle).status
    if status != "solved":
        return Rating(status, None, None, None)
    tenths, technique = run(climb(new_sheet(*read(puzzle)), TOP))
    if not tenths:
        return Rating(status, None, LEVELS[-1][0], None)
    level = [name for name, lowest, _ in LEVELS if lowest <= tenths][-1]
    return Rating(status, tenths / 10, level, technique)


def grade(givens: "Puzzle", ceiling: int = TOP) -> "Generator[None, None, int]":
    """The rating in tenths, or 0 if it is above the ceiling. Yields to pause.

    It does not check that there is one solution. If no two givens clash, a rating of 44 or less
    proves it; unique rectangles and loops take it for granted.
    """
    return (yield from climb(new_sheet(*read(givens)), ceiling))[0]
