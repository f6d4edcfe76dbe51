"""Making a classic puzzle whose hardest step is a given technique.

Few dug puzzles are so: for a Swordfish, one in ten thousand. But a third are harder, and each given
that is put back into one of those takes its solver to another position, which may need the step.
Once one does, more givens go back until nothing harder is needed.
"""

from ..grid import const
from . import digging
from .goals import Goal, deep, rating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..jobs import Work
    from ..rating import Hardest
    from ..techniques import Technique

_BLANK = const(46)  # ord(".")
_BLANKS = 81 * b"."
_MOST_SUGGESTED = const(4)

# In tenths. From unique rectangles on, a larger pattern is rated above its technique's row.
_FIRST_WITH_SIZES = const(45)
_LARGER_SIZES = const(5)

# None of these turned up in 15 seconds on the virtual board.
TOO_RARE = (
    "unique loop type 3",
    "unique loop type 4",
    "Jellyfish",
    "hidden quad",
    "BUG type 3",
    "grouped four strong links",
    "ring of four strong links",
    "aligned pair exclusion",
    "X-cycle",
    "X-chain",
    "TUVWXYZ-Wing",
    "aligned triplet exclusion",
)


def find_technique(name: str) -> "Technique":
    """The row of the ladder with this name, whatever its case, spaces and hyphens."""
    wanted = _letters(name) if isinstance(name, str) else None
    for row in deep.LADDER:
        if _letters(row.name) == wanted:
            return row
    near = [row.name for row in deep.LADDER if wanted and wanted in _letters(row.name)]
    if 0 < len(near) <= _MOST_SUGGESTED:
        raise ValueError("there is no technique %r. Did you mean %s?" % (name, " or ".join(near)))
    raise ValueError("there is no technique %r. They have names such as X-Wing" % (name,))


def _letters(name: str) -> str:
    return "".join([character for character in name.lower() if character not in " -_"])


class Request(digging.Request):
    """A request whose goal is narrowed to a technique's ratings, and which must need it."""

    goal: Goal

    def __init__(
        self,
        level: "str | None",
        symmetry: str,
        min_clues: int,
        ratings: "tuple[float, float] | None",
        technique: str,
    ) -> None:
        row = find_technique(technique)
        if row.name in TOO_RARE:
            raise ValueError("puzzles whose hardest step is %s are too rare to find" % row.name)
        goal = Goal(level, ratings)
        highest = row.tenths + (_LARGER_SIZES if row.tenths >= _FIRST_WITH_SIZES else 0)
        goal.narrow(row.tenths, highest if row.tenths > rating.TOP else min(highest, rating.TOP))
        if goal.lowest > goal.highest:
            fact = "%s is rated %d.%d" % (row.name, row.tenths // 10, row.tenths % 10)
            raise ValueError(fact + ", which does not fit that level or those ratings")
        goal.is_rare = True
        super().__init__(level, symmetry, min_clues, goal)
        self.key += " " + row.name
        self._technique = row.name

    def will_do(self, givens: bytearray, solution: bytes, order: bytearray) -> "Work[bool]":
        """Put givens back while the puzzle is too hard, but never so as to lose the technique."""
        found = yield from self.goal.rate(givens)
        added = []
        for cell in order:
            if found.tenths:  # It is no longer too hard.
                break
            if givens[cell] != _BLANK:
                continue
            self._copy_orbit(cell, solution, givens)
            eased = yield from self.goal.rate(givens)
            yield None
            may_yet_need_it = not eased.tenths and found.technique != self._technique
            if eased.technique == self._technique or may_yet_need_it:
                found = eased
                added.append(cell)
            else:
                self._copy_orbit(cell, _BLANKS, givens)
        if not self._accepts(found):
            return False
        for cell in added:  # Most of them made no difference.
            self._copy_orbit(cell, _BLANKS, givens)
            if not self._accepts((yield from self.goal.rate(givens))):
                self._copy_orbit(cell, solution, givens)
            yield None
        return True

    def _accepts(self, found: "Hardest") -> bool:
        return found.technique == self._technique and self.goal.accepts(found)

    def _copy_orbit(self, cell: int, source: bytes, givens: bytearray) -> None:
        while givens[cell] != source[cell]:
            givens[cell] = source[cell]
            cell = self.images[cell]

    def first_need(self, puzzle: str) -> "Work[tuple[str, list[int]]]":
        """The digits and the candidates at the position where the technique is needed."""
        return rating.first_need(puzzle, self._technique, self.goal.is_deep)
