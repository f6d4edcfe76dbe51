"""Puzzles with exactly one solution, to order: docs/generating.md."""

from collections import namedtuple

import nanodoku

from ..grid import GaveUp, const
from ..kernels.guard import claim, loading, stepping
from .chance import Chance
from .seeds import read_seed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ..grid import Puzzle

Generated = namedtuple("Generated", ("puzzle", "solution", "seed"))
Practice = namedtuple("Practice", ("puzzle", "solution", "seed", "candidates"))

# `beginner` is `easy` with more givens.
LEVELS = ("beginner", "easy", "medium", "hard", "diabolical")

# Attempts. A technique or a narrow range of ratings may need thousands, but to ask for many givens
# as well may be hopeless.
_BUDGET = const(500)
_LARGE_BUDGET = const(50_000)
_FEW_GIVENS = const(30)


def generate(*arguments: "Any", **options: "Any") -> "Any":
    """A Generation, run to its end."""
    return Generation(*arguments, **options).finish()


class Generation:
    """One puzzle, made in short steps. Other calls of the library may come between them.

    ratings    a (lowest, highest) pair
    like       a puzzle to shuffle
    budget     the number of puzzles to dig before giving up
    technique  the name of the hardest step that the puzzle is to need
    practice   start at the position where that step is needed, and give its `candidates`

    `attempt` and `percent`, of that attempt, tell the progress.
    """

    def __init__(
        self,
        seed: "int | str | None" = None,
        level: "str | None" = None,
        symmetry: "str | None" = None,
        ratings: "tuple[float, float] | None" = None,
        min_clues: int = 0,
        like: "Puzzle | None" = None,
        budget: "int | None" = None,
        size: int = 9,
        variant: "str | None" = None,
        technique: "str | None" = None,
        practice: bool = False,
    ) -> None:
        self.seed = read_seed(seed)
        self.result: Generated | Practice | None = None
        self.attempt = self.percent = 0
        self._ending = "interrupted"  # Why it would end without a result

        symmetry = symmetry or "none"
        if symmetry != "none":
            with claim(loading):
                from .symmetry import SYMMETRIES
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
            self._work = self._disguise(nanodoku.shuffle(like, self.seed))
        elif is_classic:
            request = _classic_request(level, symmetry, min_clues, ratings, technique)
            is_rare = technique or (ratings and not request.goal.is_deep)
            attempts = _LARGE_BUDGET if is_rare and min_clues <= _FEW_GIVENS else _BUDGET
            self._work = self._attempts(request, budget or attempts, practice)
        elif ratings or technique:
            raise ValueError("only a classic puzzle is made by rating or technique: give a level")
        else:
            with claim(loading):
                from .other_grids import Request as OtherRequest
            other = OtherRequest(size, variant, level, symmetry, min_clues)
            self._work = self._attempts(other, budget or other.budget, False)

    def step(self) -> "Generated | Practice | None":
        """Work a little. The result once there is one; GaveUp if there will be none."""
        if self.result is None:
            with claim(stepping):
                self._work_to_a_pause()
        return self.result

    # Apart from `step`, as MicroPython would allocate a frame that held both `with` and `try`.
    def _work_to_a_pause(self) -> None:
        try:
            self.percent = next(self._work) or self.percent
        except StopIteration:
            if self.result is None:
                raise GaveUp(self._ending)
            self.percent = 100

    def finish(self) -> "Generated | Practice | None":
        """All the steps that are left, with `nanodoku.idle` called between them."""
        with claim(stepping):
            for _ in self._work:
                nanodoku.idle()
        return self.step()

    def cancel(self) -> None:
        self._work = iter(())
        self._ending = "cancelled"

    def _disguise(self, puzzle: str) -> "Iterator[int | None]":
        yield None
        answer = nanodoku.solve(puzzle)
        if answer.status == "solved":
            self.result = Generated(puzzle, answer.solution, self.seed)
        else:
            self._ending = "the puzzle to shuffle does not have one solution: " + answer.status

    def _attempts(self, request: "Any", budget: int, practice: bool) -> "Iterator[int | None]":
        seed = self.seed
        if isinstance(seed, str):  # Each request has its own draws. With a number, they share them.
            seed = "%s %s" % (request.key, seed)
        made = None
        while not made:
            if self.attempt == budget:
                self._ending = "none of %d attempts met the request" % budget
                return
            chance = Chance(seed, self.attempt)
            self.attempt += 1
            self.percent = 0
            made = yield from request.attempt(chance)
        puzzle, solution = made
        if practice:
            puzzle, candidates = yield from request.first_need(puzzle)
            self.result = Practice(puzzle, solution, self.seed, candidates)
        else:
            self.result = Generated(puzzle, solution, self.seed)


def _classic_request(
    level: "str | None",
    symmetry: str,
    min_clues: int,
    ratings: "tuple[float, float] | None",
    technique: "str | None",
) -> "Any":
    """It loads no more than the options need."""
    with claim(loading):
        from .digging import Request

        if technique:
            from .practice import TechniqueRequest

            return TechniqueRequest(level, symmetry, min_clues, ratings, technique)
        goal = None
        if ratings:
            from .ranges import goal_of

            goal = goal_of(level, ratings)
        elif level:
            from .goals import Goal

            goal = Goal(level)
        return Request(level, symmetry, min_clues, goal)
