"""How hard a classic puzzle is to be: a level, a range of ratings, a technique, or several."""

from ..grid import const
from ..ladder import NO_CEILING
from ..rating import LEVELS, first_need, grade, hardest
from ..techniques import TOP
from ..techniques.table import LADDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

# In tenths
_FIRST_MEDIUM = const(15)
_LAST_SINGLE = const(23)
_FIRST_VARYING = const(40)  # From here on, a technique's rating varies with its size.
_LONGEST_CHAIN = const(97)


class Goal:
    """Raises ValueError if no puzzle can meet it. `lowest` and `highest` are in tenths."""

    def __init__(
        self, level: "str | None", ratings: "tuple[float, float] | None", technique: "str | None"
    ) -> None:
        self.lowest, self.highest = _span_of(level)
        self.technique = None
        self.budget = 1
        self._needs_number = bool(ratings or technique)  # A level does without one from 5.0 up.
        if ratings:
            self._narrow(*_tenths_of(ratings))
            if not _has_technique(self.lowest, self.highest):
                where = " at that level" if level else ""
                raise ValueError("no technique has such a rating" + where)
        if technique:
            raise ValueError("no such technique")
        self.is_easy = self.highest < _FIRST_MEDIUM

    def _narrow(self, lowest: int, highest: int) -> None:
        self.lowest, self.highest = max(self.lowest, lowest), min(self.highest, highest)

    def is_met(self, givens: bytearray) -> "Generator[None, None, bool]":
        floor = min(self.lowest - 1, _LAST_SINGLE)
        found = yield from hardest(givens, self.highest, self._needs_number, floor)
        if not found.tenths:
            return self.highest == NO_CEILING and not self._needs_number
        if found.at_least or (self.technique and found.technique != self.technique):
            return False
        return self.lowest <= found.tenths <= self.highest  # type: ignore[no-any-return]

    def is_not_passed(self, givens: bytearray) -> "Generator[None, None, int]":
        """For an easy goal: true while the puzzle is no harder than that."""
        return grade(givens, self.highest, False, self.highest)

    def first_need(self, puzzle: str) -> "Generator[None, None, tuple[str, list[int]] | None]":
        return first_need(puzzle, str(self.technique), self.highest > TOP)


def _span_of(level: "str | None") -> "tuple[int, int]":
    spans = {name: (lowest, highest) for name, lowest, highest in LEVELS}
    if not level:
        return LADDER[0].tenths, NO_CEILING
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
