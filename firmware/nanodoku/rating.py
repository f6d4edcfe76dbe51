"""How hard a puzzle is: the hardest step on its easiest path, on Sukaku Explainer's scale."""

from collections import namedtuple

from .ladder import LADDER, TOP, easiest, new_sheet, play, read, run, scans, single
from .sheet import MISSING, WORDS, finished
from .solver import solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from .grid import Puzzle
    from .sheet import Sheet

Rating = namedtuple("Rating", ("status", "rating", "level", "technique"))

# Name, lowest tenths, highest tenths.
LEVELS = (("easy", 10, 14), ("medium", 15, 24), ("hard", 25, TOP), ("diabolical", TOP + 1, 999))

# The easier a kind of single, the later its words lie on the sheet.
_SINGLES = [(row[0], row[3][0]) for row in LADDER if row[2] is single]


def rate(puzzle: "Puzzle") -> Rating:
    """Rate a puzzle. Unless its status is "solved", the other fields are None.

    Beyond the ladder the level is "diabolical", with no rating or technique: it is 5.0 or more.
    """
    status = solve(puzzle).status
    if status != "solved":
        return Rating(status, None, None, None)
    tenths, technique = run(_climb(new_sheet(*read(puzzle)), TOP))
    if not tenths:
        return Rating(status, None, LEVELS[-1][0], None)
    level = [name for name, lowest, _ in LEVELS if lowest <= tenths][-1]
    return Rating(status, tenths / 10, level, technique)


def grade(clues: "Puzzle", ceiling: int = TOP) -> "Generator[None, None, int]":
    """The rating in tenths, or 0 if it is above the ceiling. Yields to pause.

    It does not check that there is one solution. If no two givens clash, a rating of 44 or less
    proves it; unique rectangles and loops take it for granted.
    """
    return (yield from _climb(new_sheet(*read(clues)), ceiling))[0]


def _climb(sheet: "Sheet", ceiling: int) -> "Generator[None, None, tuple[int, str]]":
    hardest, technique = LADDER[0][:2]
    start = MISSING
    while hardest <= ceiling:
        # Singles that are no harder than a step already taken cannot change the rating, in
        # whatever order they come, so they go in all at once.
        scans.fill(sheet, start, WORDS)
        if finished(sheet):
            return hardest, technique
        move = yield from easiest(sheet, ceiling, hardest)
        if not move:
            break
        play(sheet, move)
        if move[0] > hardest:
            hardest, technique = move[:2]
            start = min(word for tenths, word in _SINGLES if tenths <= hardest)
        yield None
    return 0, ""
