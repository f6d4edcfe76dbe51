"""How hard a classic puzzle is to be."""

from ..grid import const
from ..ladder import NO_CEILING
from ..rating import LEVELS, grade, hardest
from ..techniques import TOP, classic  # noqa: F401  To load it later would make one step long.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from ..rating import Hardest

# In tenths
_EASIEST = const(10)
_FIRST_MEDIUM = const(15)
_LAST_SINGLE = const(23)


class Goal:
    """A level, or any for None. ranges.py and practice.py narrow it.

    lowest, highest  the ratings to accept, in tenths
    is_deep          whether puzzles are rated past 5.0. A level does without a number there
    """

    def __init__(self, level: "str | None") -> None:
        self.lowest, self.highest = _EASIEST, NO_CEILING
        self.is_deep = False
        for name, lowest, highest in LEVELS:
            if name == ("easy" if level == "beginner" else level):
                self.lowest, self.highest = lowest, highest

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
