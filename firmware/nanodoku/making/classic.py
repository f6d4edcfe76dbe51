"""Making a classic puzzle: dig one, and keep it if it is as hard as was asked."""

from ..grid import const
from . import symmetry
from .digging import dig, fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from .chance import Chance

_BEGINNER_GIVENS = const(38)


class Request:
    """The options of a generation, checked. Raises ValueError if no puzzle can meet them."""

    def __init__(
        self,
        level: "str | None",
        pattern: str,
        min_clues: int,
        ratings: "tuple[float, float] | None",
        technique: "str | None",
    ) -> None:
        """`pattern` names the symmetry."""
        if not isinstance(min_clues, int) or not 0 <= min_clues <= 80:
            raise ValueError("the floor on the givens is a whole number up to 80")
        self._floor = max(min_clues, _BEGINNER_GIVENS) if level == "beginner" else min_clues
        self._images = symmetry.images(9, pattern)
        self._goal = goal = None
        if level or ratings or technique:
            from .goals import Goal

            self._goal = goal = Goal(level, ratings, technique)
        self.budget = goal.budget if goal else 1

        # What sets the draws of a text seed apart from those of other requests
        lowest, highest = (goal.lowest, goal.highest) if goal else (0, 0)
        self.key = "%s %d %d %d" % (pattern, lowest, highest, self._floor)
        if goal and goal.technique:
            self.key += " " + goal.technique

    def attempt(self, chance: "Chance") -> "Generator[int | None, None, tuple[str, str] | None]":
        """A puzzle and its solution, or None if this one missed the goal. Yields percentages."""
        goal = self._goal
        order = chance.order(81)  # First, as how much `fill` draws depends on the search.
        solution = None
        while solution is None:
            solution = yield from fill(chance)
        # Plain digging seldom gives an easy puzzle, and gives the others often enough.
        test = goal.is_not_passed if goal and goal.is_easy else None
        givens = yield from dig(solution.encode(), order, self._images, self._floor, test)
        if goal and not (yield from goal.is_met(givens)):
            return None
        return givens.decode(), solution

    def first_need(self, puzzle: str) -> "Generator[None, None, tuple[str, list[int]] | None]":
        """The digits and the candidates at the position where the technique is needed."""
        return self._goal.first_need(puzzle)  # type: ignore[union-attr]
