"""Puzzles with exactly one solution, to order: docs/generating.md."""

from collections import namedtuple

from .. import parts
from ..grid import LEVELS
from ..jobs import Job
from .chance import Chance, read_seed
from .symmetry import SYMMETRIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import solver
    from ..grid import Written
    from ..jobs import Work
    from . import digging, goals, other, shuffler
    from . import practice as practising
else:
    digging, goals = parts.late("making.digging"), parts.late("making.goals")
    other, practising = parts.late("making.other"), parts.late("making.practice")
    shuffler, solver = parts.late("making.shuffler"), parts.late("solver")

Generated = namedtuple("Generated", ("puzzle", "solution", "seed"))
Practice = namedtuple("Practice", ("puzzle", "solution", "seed", "candidates"))

_BEST_ODDS = 0.9  # Any attempt may fail, so none fills the bar.


def generate(*arguments: "Any", **options: "Any") -> "Any":
    """A Generation, run to its end."""
    return Generation(*arguments, **options).finish()


def options_for_play(size: int, variant: str, level: str) -> "dict[str, Any]":
    """What a menu asks for: symmetric givens, unless there are none or they are slow to find."""
    goes_without = "killer" in variant or (size, variant, level) == (6, "", "hard")
    symmetry = None if goes_without else "rotate180"
    return {"size": size, "variant": variant, "level": level, "symmetry": symmetry}


class Generation(Job):
    """One puzzle, made in short steps. Other calls of the library may come between them.

    ratings    a (lowest, highest) pair
    like       a puzzle to shuffle
    budget     the number of puzzles to dig before giving up
    technique  the name of the hardest step that the puzzle is to need
    practice   start at the position where that step is needed, and give its `candidates`

    `attempt` and `percent`, of that attempt, tell where it is, and `progress()` how far in all.
    """

    _usual_attempts = 1

    def __init__(
        self,
        seed: "int | str | None" = None,
        level: "str | None" = None,
        symmetry: "str | None" = None,
        ratings: "tuple[float, float] | None" = None,
        min_clues: int = 0,
        like: "Written | None" = None,
        budget: "int | None" = None,
        size: int = 9,
        variant: "str | None" = None,
        technique: "str | None" = None,
        practice: bool = False,
    ) -> None:
        self.seed = read_seed(seed)
        self.attempt = 0
        symmetry = symmetry or "none"
        if symmetry not in SYMMETRIES:
            raise ValueError("the symmetries are " + ", ".join(sorted(SYMMETRIES)))
        if level and level not in LEVELS:
            raise ValueError("the levels are " + ", ".join(LEVELS))
        if budget is not None and (not isinstance(budget, int) or budget < 1):
            raise ValueError("the budget is a whole number from 1 up")
        if practice and not technique:
            raise ValueError("practice needs a technique to practise")

        is_classic = size == 9 and not variant
        if like is not None:
            if level or ratings or technique or min_clues or symmetry != "none" or not is_classic:
                raise ValueError("a shuffle keeps the level and the givens, and takes only a seed")
            super().__init__(self._disguise(shuffler.shuffle(like, self.seed)))
            return
        request: Any
        if not is_classic:
            if ratings or technique:
                raise ValueError(
                    "only a classic puzzle is made by rating or technique: give a level"
                )
            request = other.Request(size, variant, level, symmetry, min_clues)
        elif technique:
            request = practising.Request(level, symmetry, min_clues, ratings, technique)
        else:
            goal = goals.Goal(level, ratings) if level or ratings else None
            request = digging.Request(level, symmetry, min_clues, goal)
        super().__init__(self._attempts(request, budget or request.budget, practice))
        self._usual_attempts = request.usual_attempts

    def progress(self) -> int:
        """The percentage of such puzzles that are made in no more work than this one has had."""
        if self.result is not None:
            return 100
        success = min(1 / self._usual_attempts, _BEST_ODDS)  # Of one attempt
        unmade = (1 - success) ** max(self.attempt - 1, 0) * (1 - success * self.percent / 100)
        return min(int(100 * (1 - unmade)), 99)

    def _disguise(self, puzzle: str) -> "Work[Generated | Practice | None]":
        yield None
        answer = solver.solve(puzzle)
        if answer.status == "solved":
            return Generated(puzzle, answer.solution, self.seed)
        self.ending = "the puzzle to shuffle does not have one solution: " + answer.status
        return None

    def _attempts(
        self, request: "Any", budget: int, practice: bool
    ) -> "Work[Generated | Practice | None]":
        seed = self.seed
        if isinstance(seed, str):  # Each request has its own draws. With a number, they share them.
            seed = "%s %s" % (request.key, seed)
        made = None
        while not made:
            if self.attempt == budget:
                self.ending = "none of %d attempts met the request" % budget
                return None
            chance = Chance(seed, self.attempt)
            self.attempt += 1
            self.percent = 0
            made = yield from request.attempt(chance)
        puzzle, solution = made
        if not practice:
            return Generated(puzzle, solution, self.seed)
        puzzle, candidates = yield from request.first_need(puzzle)
        return Practice(puzzle, solution, self.seed, candidates)
