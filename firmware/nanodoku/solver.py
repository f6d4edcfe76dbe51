"""Complete search, with proof of uniqueness, on the fastest kernel that works here."""

from collections import namedtuple

from . import bands as engine
from .grid import UNITS, GaveUp, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grid import Puzzle

Answer = namedtuple("Answer", ("status", "solution", "other", "clash", "guesses"))
BUDGET = 50000
kernel = engine.NAME


def solve(puzzle: "Puzzle", budget: int = BUDGET) -> Answer:
    found, guesses, first, last = engine.search(engine.load(puzzle), 2, budget)
    if found == 1:
        return Answer("solved", first, None, (), guesses)
    if found:
        return Answer("multiple", first, last, (), guesses)
    return Answer("unsolvable", None, None, (), guesses)


def count(puzzle: "Puzzle", limit: int = 2, budget: int = BUDGET) -> int:
    return engine.search(engine.load(puzzle), limit, budget)[0]
