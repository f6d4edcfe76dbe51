"""Complete search, with proof of uniqueness, on the fastest kernel that works here."""

from collections import namedtuple

from . import kernels, parts
from .grid import UNITS, GaveUp, const, is_classic, parse, tidied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    from . import searching as general
    from .grid import Puzzle, Written
    from .kernels.bands.plain import Outcome
else:
    general = parts.late("searching")

Answer = namedtuple("Answer", ("status", "solution", "other", "clash", "guesses"))

BUDGET = 20000  # Guesses in a row that may find nothing
_MOST = const(0x3FFFFFFF)  # The kernels count in machine words.

# In a kernel's outcome. To unpack it would make `solve` too large for MicroPython's stack.
_FOUND = const(0)
_GUESSES = const(1)
_SOLUTION = const(2)


def _no_kernel(puzzle: "Written", limit: int, budget: int) -> None:
    """Each kernel loads at the first puzzle for it, so that a gadget pays only for its grids."""


_classic_search: "Callable[[Written, int, int], Outcome | None]" = _no_kernel


def solve(puzzle: "Written", budget: int = BUDGET) -> Answer:
    """`solved` means exactly one solution. For `multiple`, `.other` is a second one."""
    if budget is not BUDGET:
        budget = _checked(budget)
    # A classic puzzle goes straight to its kernel, which gives None for any other.
    outcome = _classic_search(puzzle, 2, budget)
    if outcome is None:
        puzzle = tidied(puzzle)
        outcome = search(puzzle, 2, budget)
    if outcome[_FOUND] == 1:
        return Answer("solved", outcome[_SOLUTION], None, (), outcome[_GUESSES])
    return _answer(puzzle, outcome)


def solving(puzzle: "Written", budget: int = BUDGET) -> "Generator[None, None, Answer]":
    """`solve`, as work that pauses. A classic puzzle needs no pause."""
    puzzle = tidied(puzzle)
    if is_classic(puzzle):
        return solve(puzzle, budget)
    outcome = yield from general.search_in_steps(puzzle, 2, _checked(budget))  # type: ignore[arg-type]
    return _answer(puzzle, outcome)


def count(puzzle: "Written", limit: int = 1000, budget: int = BUDGET) -> int:
    """The number of solutions, at most `limit`. Raises GaveUp if the budget runs out."""
    found = search(tidied(puzzle), _checked(limit), _checked(budget))[0]
    if found < 0:
        raise GaveUp("the search ran out of guesses")
    return found


def _classic_kernel() -> "Any":
    """Load it. From then on `solve` goes straight to it."""
    global _classic_search
    try:
        module = parts.load("bands", kernels.load)
    except MemoryError:  # Other code has taken the room that it gave up.
        parts.release()
        module = parts.load("bands", kernels.load)
    _classic_search = module.search
    return module


def forget_kernel() -> None:
    """For `parts`, as it releases the classic search."""
    global _classic_search
    _classic_search = _no_kernel


def __getattr__(name: str) -> str:
    """`kernel` names the classic search. To ask for it loads that."""
    if name != "kernel":
        raise AttributeError(name)
    module: str = _classic_kernel().__name__
    return module.split(".")[-1]


def search(puzzle: "Puzzle", limit: int, budget: int) -> "Outcome":
    """Any puzzle, on its kernel. kernels/bands/plain.py has the contract."""
    if is_classic(puzzle):
        outcome = _classic_search(puzzle, limit, budget)
        return outcome or _classic_kernel().search(puzzle, limit, budget)
    # Not by `general`, which would add to a small grid's time, and to the stack of a first load.
    return parts.load("searching").search(puzzle, limit, budget)  # type: ignore[no-any-return]


def _answer(puzzle: "Any", outcome: "Outcome") -> Answer:
    found, guesses, solution, other = outcome
    if found < 0:
        return Answer("gave_up", None, None, (), guesses)
    if found:
        return Answer("solved" if found == 1 else "multiple", solution, other, (), guesses)
    clash = _clash(puzzle) if is_classic(puzzle) else general.clash(puzzle)
    return Answer("unsolvable", None, None, clash, guesses)


def _checked(number: int) -> int:
    if not isinstance(number, int) or number < 1:
        raise ValueError("a limit or a budget is a whole number from 1 up")
    return min(number, _MOST)


def _clash(puzzle: "Puzzle") -> "tuple[int, ...]":
    """The first two cells of a unit that are given the same digit, if there are any."""
    masks = parse(puzzle)
    for start in range(0, len(UNITS), 9):
        given_at: dict[int, int] = {}
        for cell in UNITS[start : start + 9]:
            mask = masks[cell]
            if mask in given_at:
                return given_at[mask], cell
            if mask and not mask & (mask - 1):
                given_at[mask] = cell
    return ()
