"""Making a classic puzzle: fill a grid at random, dig it, and keep it if it is as hard as asked.

Seeds are stored data. What comes out depends on the draws and on whether solutions exist, but never
on which solution the search finds first. So the search may change, and the draws may not.
"""

from .. import kernels
from ..grid import const
from .chance import dice
from .symmetry import images

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from ..jobs import Work
    from .chance import Chance
    from .goals import Goal

_BLANK = const(46)  # ord(".")
_ZERO = const(48)  # ord("0")

_UNTESTED = const(18)  # So few legal digits seldom lack a solution, and one search tests them all.
_BOLD = const(22)  # So many mostly have one too.
_BEGINNER_GIVENS = const(38)
_LARGEST_ORBIT = const(4)
_FILLED = const(20)  # The percentage that stands for a filled grid
_DUG = const(95)
_CELLS_A_STEP = const(5)
_PLENTY = (62, 52, 45)  # So many givens at random mostly have one solution.

# Attempts. A technique or a narrow range of ratings may need thousands, but to ask for many givens
# as well may be hopeless.
_BUDGET = const(500)
_LARGE_BUDGET = const(50_000)
_FEW_GIVENS = const(30)
_USUAL_ATTEMPTS = {"hard": 6, "diabolical": 8}

_bands = kernels.load("bands")
_complete, _has_rival = _bands.complete, _bands.has_rival


class Request:
    """The options of a generation, checked. Raises ValueError if no puzzle can meet them."""

    def __init__(
        self, level: "str | None", symmetry: str, min_clues: int, goal: "Goal | None"
    ) -> None:
        if not isinstance(min_clues, int) or not 0 <= min_clues <= 80:
            raise ValueError("the floor on the givens is a whole number up to 80")
        self.floor = max(min_clues, _BEGINNER_GIVENS) if level == "beginner" else min_clues
        self.images = images(9, symmetry)
        self.goal = goal
        is_rare = goal and goal.is_rare and min_clues <= _FEW_GIVENS
        self.budget = _LARGE_BUDGET if is_rare else _BUDGET
        self.usual_attempts = _USUAL_ATTEMPTS.get(level or "", 1)
        # Plain digging seldom gives an easy puzzle, and gives the others often enough.
        self._stays_easy = goal.is_not_passed if goal and goal.is_easy() else None
        # What sets the draws of a text seed apart from those of other requests
        lowest, highest = (goal.lowest, goal.highest) if goal else (0, 0)
        self.key = "%s %d %d %d" % (symmetry, lowest, highest, self.floor)

    def attempt(self, chance: "Chance") -> "Work[tuple[str, str] | None]":
        """A puzzle and its solution, or None if this one missed the goal. Yields percentages."""
        order = chance.order(81)  # First, as how much `_fill` draws depends on the search.
        solution = None
        while solution is None:
            solution = yield from _fill(chance)
        givens = yield from self._dig(solution, order)
        if (yield from self.will_do(givens, solution, order)):
            return givens.decode(), solution.decode()
        return None

    def will_do(self, givens: bytearray, solution: bytes, order: bytearray) -> "Work[bool]":
        """Whether a dug puzzle will do. A subclass may change it until it does."""
        return self.goal is None or self.goal.accepts((yield from self.goal.rate(givens)))

    def _dig(self, solution: bytes, order: bytearray) -> "Work[bytearray]":
        """Take out each orbit of givens, in this order of cells, unless the puzzle needs it.

        It needs one solution and its floor of givens, and if it is easy, to stay so.
        """
        image_of, floor, stays_easy = self.images, self.floor, self._stays_easy
        givens, left, done = self._dig_at_once(solution, order)
        untried = bytearray(givens)
        for cell in order[done:]:
            done += 1
            if untried[cell] == _BLANK:
                continue
            is_needed = False
            while untried[cell] != _BLANK:  # Once round the orbit
                untried[cell] = givens[cell] = _BLANK
                left -= 1
                if not is_needed:
                    is_needed = left < floor or _has_rival(givens, cell, solution[cell] - _ZERO)
                cell = image_of[cell]
            if is_needed or (stays_easy and not stays_easy(givens)):
                while givens[cell] == _BLANK:
                    givens[cell] = solution[cell]
                    left += 1
                    cell = image_of[cell]
            if stays_easy or done % _CELLS_A_STEP == 0:
                yield _FILLED + (_DUG - _FILLED) * done // 81
        return givens

    def _dig_at_once(self, solution: bytes, order: bytearray) -> "tuple[bytearray, int, int]":
        """The givens without the first orbits, how many are left, and the cells of the order done.

        It saves time, and changes nothing: if they can go together, each could have in its turn.
        """
        image_of, stays_easy = self.images, self._stays_easy
        unused = bytearray(81)
        dug = bytearray(solution), 81, 0
        for plenty in _PLENTY:
            givens, left, done = dug
            givens = bytearray(givens)
            while left > plenty and left - _LARGEST_ORBIT >= self.floor:
                cell = order[done]
                done += 1
                while givens[cell] != _BLANK:
                    givens[cell] = _BLANK
                    left -= 1
                    cell = image_of[cell]
            if _complete(givens, unused) != 1:
                break
            if stays_easy and not stays_easy(givens):
                break
            dug = givens, left, done
        return dug


def _fill(chance: "Chance") -> "Work[bytes | None]":
    """A full grid, or None if the untested digits were a dead end. Yields percentages.

    Random legal digits go into random cells, and each is kept if a solution remains.
    """
    givens = bytearray(81 * b".")
    legal, state = dice.legal, chance.state
    order = chance.order(81)
    known = bytearray(81)  # One solution of the givens so far
    if not _scatter(state, givens, order[:_UNTESTED]):
        return None
    # If the next few digits can stay together, each could have in its turn.
    before, bold = state[:], bytearray(givens)
    if _scatter(state, bold, order[_UNTESTED:_BOLD]) and _complete(bold, known):
        givens, kept = bold, _BOLD
    else:
        state[:] = before
        kept = _UNTESTED
        if not _complete(givens, known):
            return None
    for placed in range(kept, 81):
        cell = order[placed]
        tried = 0
        while True:
            digit = legal(state, givens, cell, tried)
            givens[cell] = _ZERO + digit
            if known[cell] == _ZERO + digit:
                break
            found = _complete(givens, known)
            if found == 1:
                return bytes(known)
            if found:
                yield min(placed - _UNTESTED, _FILLED)
                break
            tried |= 1 << (digit - 1)
    return bytes(known)


def _scatter(state: "array[int]", givens: bytearray, cells: bytearray) -> bool:
    """Put a random legal digit in each of these cells. False if one has none."""
    legal = dice.legal
    for cell in cells:
        digit = legal(state, givens, cell, 0)
        if not digit:
            return False
        givens[cell] = _ZERO + digit
    return True
