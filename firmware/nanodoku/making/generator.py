"""Puzzles with exactly one solution, to order: docs/generating.md."""

from collections import namedtuple

import nanodoku

from ..grid import GaveUp
from .chance import Chance
from .digging import SYMMETRIES, dig, fill
from .seeds import read_seed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

    from ..grid import Puzzle

Generated = namedtuple("Generated", ("puzzle", "solution", "seed"))
LEVELS = ("beginner", "easy", "medium", "hard", "diabolical")  # The first is easy, with 38 givens.


def generate(*arguments: "Any", **options: "Any") -> Generated:
    """A Generation, run to its end."""
    job = Generation(*arguments, **options)
    while not job.step():
        nanodoku.idle()
    return job.result  # type: ignore[return-value]


class Generation:
    """One puzzle, made in short steps. Other calls of the library may come between them.

    `ratings` is a (lowest, highest) pair, `like` a puzzle to shuffle, and `budget` the number of
    puzzles to dig before giving up. `attempt` and `percent`, of that attempt, tell the progress.
    """

    def __init__(
        self,
        seed: "int | str | None" = None,
        level: "str | None" = None,
        symmetry: "str | None" = None,
        ratings: "tuple[float, float] | None" = None,
        min_clues: int = 0,
        like: "Puzzle | None" = None,
        budget: int = 500,
    ) -> None:
        self.seed = read_seed(seed)
        self.result: Generated | None = None
        self.attempt = self.percent = 0
        self._end = "interrupted"
        symmetry = symmetry or "none"
        if symmetry not in SYMMETRIES:
            raise ValueError("the symmetries are " + ", ".join(sorted(SYMMETRIES)))
        if not isinstance(min_clues, int) or not 0 <= min_clues <= 80:
            raise ValueError("the floor on the givens is a whole number up to 80")
        if not isinstance(budget, int) or budget < 1:
            raise ValueError("the budget is a whole number from 1 up")
        if like is None:
            tenths = _tenths(level, ratings) if level or ratings else None
            floor = max(min_clues, 38 * (level == "beginner"))
            self._work = self._attempts(symmetry, tenths, floor, budget, bool(ratings))
        elif level or ratings or min_clues or symmetry != "none":
            raise ValueError("a shuffle keeps the puzzle's level and givens, and takes only a seed")
        else:
            self._work = self._disguise(nanodoku.shuffle(like, self.seed))

    def step(self) -> "Generated | None":
        """Work a little. The result once there is one; GaveUp if there will be none."""
        if not self.result:
            for done in self._work:
                if done:
                    self.percent = 20 + done * 3 // 4
                return None
            if not self.result:
                raise GaveUp(self._end)
            self.percent = 100
        return self.result

    def cancel(self) -> None:
        self._work, self._end = iter(()), "cancelled"

    def _disguise(self, puzzle: str) -> "Iterator[int | None]":
        yield None
        answer = nanodoku.solve(puzzle)
        self._end = "the puzzle to shuffle does not have one solution: " + answer.status
        if answer.status == "solved":
            self.result = Generated(puzzle, answer.solution, self.seed)

    def _attempts(
        self, symmetry: str, tenths: "tuple[int, int] | None", floor: int, budget: int, deep: bool
    ) -> "Iterator[int | None]":
        lowest, highest = tenths or (0, 0)
        unrated = 0 if deep else 999  # A level takes a puzzle without a number; a range does not.

        def grade(givens: bytearray, base: int = highest) -> "Generator[None, None, int]":
            from ..rating import grade

            return grade(givens, highest, deep, min(base, 23))

        seed = self.seed
        if isinstance(seed, str):  # Each request has its own draws. With a number, they share them.
            seed = "%s %d %d %d %s" % (symmetry, lowest, highest, floor, seed)
        while self.attempt < budget:
            chance = Chance(seed, self.attempt)
            self.attempt += 1
            self.percent = 0
            order = chance.order(81)  # First, as how much `fill` draws depends on the search.
            solution = None
            while not solution:
                solution = yield from fill(chance)
            # Plain digging seldom gives an easy puzzle, and gives the others often enough.
            test = grade if 0 < highest < 15 else None
            givens = yield from dig(solution.encode(), order, symmetry, floor, test)
            if (
                not tenths
                or lowest <= ((yield from grade(givens, lowest - 1)) or unrated) <= highest
            ):
                self.result = Generated(givens.decode(), solution, self.seed)
                return
        self._end = "none of %d attempts met the request" % budget


def _tenths(level: "str | None", ratings: "Any") -> "tuple[int, int]":
    """The lowest and highest rating to accept, in tenths."""
    from ..ladder import LADDER
    from ..rating import LEVELS as RATED

    if level and level not in LEVELS:
        raise ValueError("the levels are " + ", ".join(LEVELS))
    rated = "easy" if level == "beginner" else level
    spans = [(low, high) for name, low, high in RATED if name == rated or not level]
    low, high = spans[0][0], spans[-1][1]
    if ratings:
        try:
            bottom, top = (round(10.0 * rating) for rating in ratings)
        except (TypeError, ValueError, OverflowError):
            raise ValueError("the ratings are two numbers, the lowest and the highest")
        if bottom > top:
            raise ValueError("the lowest rating comes first")
        low, high = max(low, bottom), min(high, top)
        # From 4.0 on, a technique's rating varies with its size. The longest chains rate 9.7.
        gap = high < 40 and not any(low <= row.tenths <= high for row in LADDER)
        if gap or low > min(high, 97):
            raise ValueError("no technique has such a rating" + (level and " at that level" or ""))
    return low, high
