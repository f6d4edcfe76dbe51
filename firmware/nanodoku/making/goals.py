"""How hard a classic puzzle is to be."""

from .. import parts
from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import ladder
    from .. import rating as rating
    from ..jobs import Work
    from ..techniques import deep as deep
else:
    ladder, rating, deep = parts.late("ladder"), parts.late("rating"), parts.late("techniques.deep")

# In tenths
_EASIEST = const(10)
_FIRST_MEDIUM = const(15)
_LAST_SINGLE = const(23)
_FIRST_VARYING = const(40)  # From here on, a technique's rating varies with its size.
_LONGEST_CHAIN = const(97)


class Goal:
    """A level, a range of ratings, or both. Raises ValueError if no puzzle can meet it.

    lowest, highest  the ratings to accept, in tenths
    is_deep          whether puzzles are rated past 5.0. A level does without a number there
    is_rare          whether it is worth thousands of attempts. A deep rating is too slow for that
    """

    def __init__(self, level: "str | None", ratings: "Any") -> None:
        self.lowest, self.highest = rating.TENTHS[level] if level else (_EASIEST, rating.NO_CEILING)
        self.is_deep = self.is_rare = False
        if ratings:
            self.narrow(*_in_tenths(ratings))
            self.is_rare = not self.is_deep
            if not self._has_technique():
                where = " at that level" if level else ""
                raise ValueError("no technique has such a rating" + where)

    def narrow(self, lowest: int, highest: int) -> None:
        self.lowest, self.highest = max(self.lowest, lowest), min(self.highest, highest)
        self.is_deep = self.highest > rating.TOP

    def _has_technique(self) -> bool:
        if self.highest >= _FIRST_VARYING:
            return self.lowest <= min(self.highest, _LONGEST_CHAIN)
        return any(self.lowest <= row.tenths <= self.highest for row in deep.LADDER)

    def is_easy(self) -> bool:
        return self.highest < _FIRST_MEDIUM

    def is_not_passed(self, givens: bytearray) -> bool:
        """For an easy goal, whose techniques are all singles: whether they finish the puzzle."""
        position = ladder.position_of(None, givens, None)
        position.fill(self.highest)
        return bool(position.finished())

    def rate(self, givens: bytearray) -> "Work[rating.Hardest]":
        """The hardest step, worked out no further than this goal needs."""
        floor = min(self.lowest - 1, _LAST_SINGLE)
        return rating.hardest(givens, self.highest, self.is_deep, floor)

    def accepts(self, found: "rating.Hardest") -> bool:
        if not found.tenths:  # Too hard to be rated, which makes it diabolical
            return self.highest > rating.TOP and not self.is_deep
        return not found.at_least and self.lowest <= found.tenths <= self.highest


def _in_tenths(ratings: "Any") -> "tuple[int, int]":
    try:
        lowest, highest = (round(10.0 * number) for number in ratings)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("the ratings are two numbers, the lowest and the highest")
    if lowest > highest:
        raise ValueError("the lowest rating comes first")
    return lowest, highest
