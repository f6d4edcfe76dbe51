"""Complete search, with proof of uniqueness, on the fastest kernel that works here."""

from collections import namedtuple

from .grid import UNITS, GaveUp, parse
from .kernels import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .grid import Puzzle
    from .kernels.bands.plain import Outcome

Answer = namedtuple("Answer", ("status", "solution", "other", "clash", "guesses"))

BUDGET = 20000  # Guesses in a row that may find nothing.
MOST = 0x3FFFFFFF  # The kernels count in machine words.
_STATUS = ("unsolvable", "solved", "multiple", "gave_up")  # By the search's count, 0 to 2 or -1.


def solve(puzzle: "Puzzle", budget: int = BUDGET) -> Answer:
    """`solved` means exactly one solution. For `multiple`, `.other` is a second one."""
    # With few enough locals, MicroPython needs no heap for this function's frame.
    out = search(puzzle, 2, budget if budget is BUDGET else _word(budget))
    return Answer(_STATUS[out[0]], out[2], out[3], () if out[0] else _clash(puzzle), out[1])


def count(puzzle: "Puzzle", limit: int = 1000, budget: int = BUDGET) -> int:
    """The number of solutions, at most `limit`. Raises GaveUp if the budget runs out."""
    found = search(puzzle, _word(limit), _word(budget))[0]
    if found < 0:
        raise GaveUp("the search ran out of guesses")
    return found


def _word(number: int) -> int:
    if not isinstance(number, int) or number < 1:
        raise ValueError("a limit or a budget is a whole number from 1 up")
    return min(number, MOST)


def _clash(puzzle: "Puzzle") -> "tuple[int, ...]":
    """The first two cells of a unit that are given the same digit, if there are any."""
    masks = parse(puzzle)
    for start in range(0, 243, 9):
        seen: dict[int, int] = {}
        for cell in UNITS[start : start + 9]:
            mask = masks[cell]
            if mask and not mask & mask - 1 and seen.setdefault(mask, cell) != cell:
                return seen[mask], cell
    return ()


_module = load("bands", ("thumb", "viper"))
search: "Callable[..., Outcome]" = _module.search
rival: "Callable[[bytearray, int, int], int]" = _module.rival
kernel = _module.__name__.split(".")[-1]
