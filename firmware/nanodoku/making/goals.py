"""How hard a classic puzzle is to be: a level, a range of ratings, a technique, or several."""

from ..grid import const
from ..ladder import NO_CEILING
from ..rating import LEVELS, grade, hardest
from ..techniques import TOP
from ..techniques.table import LADDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from ..rating import Hardest

# In tenths
_FIRST_MEDIUM = const(15)
_LAST_SINGLE = const(23)
_FIRST_VARYING = const(40)  # From here on, a technique's rating varies with its size.
_LONGEST_CHAIN = const(97)


class Goal:
    """A level, a range of ratings, or both. Raises ValueError if no puzzle can meet it.

    lowest, highest  the ratings to accept, in tenths
    is_deep          whether puzzles are rated past 5.0. A level does without a number there
    """

    def __init__(self, level: "str | None", ratings: "tuple[float, float] | None") -> None:
        self.lowest, self.highest = _span_of(level)
        if ratings:
            self.narrow(*_tenths_of(ratings))
            if not _has_technique(self.lowest, self.highest):
                where = " at that level" if level else ""
                raise ValueError("no technique has such a rating" + where)
        self.is_deep = bool(ratings) and self.highest > TOP

    def narrow(self, lowest: int, highest: int) -> None:
        self.lowest, self.highest = max(self.lowest, lowest), min(self.highest, highest)

    def is_easy(self) -> bool:
        return self.highest < _FIRST_MEDIUM

    def is_not_passed(self, givens: bytearray) -> "Generator[None, None, int]":
        """For an easy goal: true while the puzzle is no harder than that."""
        return grade(givens, self.highest, False, self.highest)

    def rate(self, givens: bytearray) -> "Generator[None, None, Hardest]":
        """The hardest step, worked out no further than this goal needs."""
        return hardest(givens, self.highest, self.is_deep, min(self.lowest - 1, _LAST_SINGLE))

    def accepts(self, found: "Hardest") -> bool:
        if not found.tenths:  # Too hard to be rated, which makes it diabolical
            return self.highest > TOP and not self.is_deep
        return not found.at_least and self.lowest <= found.tenths <= self.highest


def _span_of(level: "str | None") -> "tuple[int, int]":
    if not level:
        return LADDER[0].tenths, NO_CEILING
    spans = {name: (lowest, highest) for name, lowest, highest in LEVELS}
    return spans["easy" if level == "beginner" else level]


def _tenths_of(ratings: "Any") -> "tuple[int, int]":
    try:
        lowest, highest = (round(10.0 * rating) for rating in ratings)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("the ratings are two numbers, the lowest and the highest")
    if lowest > highest:
        raise ValueError("the lowest rating comes first")
    return lowest, highest


def _has_technique(lowest: int, highest: int) -> bool:
    if highest >= _FIRST_VARYING:
        return lowest <= min(highest, _LONGEST_CHAIN)
    return any(lowest <= row.tenths <= highest for row in LADDER)
