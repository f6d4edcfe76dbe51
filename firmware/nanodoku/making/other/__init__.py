"""Making a puzzle of another size or variant: docs/grids.md.

Seeds are stored data. What comes out depends on the draws, on what each proof shows, and for the
hardest levels on the ladder, but never on the order in which the search tries its guesses.
"""

from ... import parts
from ...grid import GaveUp, const
from ...rules import Rules, split, variant_words
from ...searching import Layout, layout_of, spell
from ..kinds import levels
from .digging import FILLED, Digger, fill, list_orbits
from .proofs import CROSSINGS, EASY, PROBES, SEARCH, SINGLES, Prover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from ...jobs import Work
    from ..chance import Chance
    from . import jigsaws as regions
    from . import killers as caging

    Grid = array[int]
else:
    regions, caging = parts.late("making.other.jigsaws"), parts.late("making.other.killers")

# How the puzzles of each level are proved to have one solution
_METHODS = {
    "beginner": EASY,
    "easy": EASY,
    "medium": SINGLES,
    "hard": CROSSINGS,
    "diabolical": PROBES,
    None: CROSSINGS,
}
# The kinds that mostly take more than an attempt or two, for the progress bar
_USUAL_ATTEMPTS: "dict[tuple[int, str, str | None], int]" = {
    (6, "", "hard"): 27,
    (8, "", "hard"): 25,
    (10, "", "hard"): 6,
    (6, "", "diabolical"): 4,
    (8, "", "diabolical"): 10,
    (6, "killer", "hard"): 10,
    (6, "killer", "diabolical"): 10,
}
_LARGEST_SEARCHED = const(8)  # Above this size, to prove a minimal puzzle takes minutes or hours.
_MOST_FILLS = const(100)  # A new variant may have no solution. A jigsaw draws other regions.
_LARGEST_SMALL = const(6)
_RETRIES_OF_A_SMALL_GRID = const(10)  # It seldom gives a hard puzzle.


class Request:
    """The options of a generation, checked. Raises ValueError if no puzzle can meet them."""

    def __init__(
        self, size: int, variant: "str | None", level: "str | None", symmetry: str, min_clues: int
    ) -> None:
        words = variant_words(size, variant)
        offered = levels(size, variant)
        if level and level not in offered:
            kind = "%d by %d %s" % (size, size, variant or "grid")
            raise ValueError("the levels of a %s are %s" % (kind, ", ".join(offered)))
        if not isinstance(min_clues, int) or not 0 <= min_clues < size * size:
            raise ValueError("the floor on the givens is a whole number up to %d" % (size**2 - 1))
        self._size = size
        self._is_killer = "killer" in words
        self._words_for_units = [word for word in words if word != "killer"]
        self._level = level or None
        self._orbits = list_orbits(size, symmetry)
        self._beside = _neighbours(size) if self._is_killer or "jigsaw" in words else []
        self._is_for_children = (
            level in ("beginner", "easy") and size <= _LARGEST_SMALL and not self._is_killer
        )
        self._floor = max(min_clues, self._fewest_givens())
        self._method = _METHODS[self._level]
        if not level and size <= _LARGEST_SEARCHED and not self._is_killer:
            self._method = SEARCH
        if level == "hard" and self._is_killer:  # What crossings solve, the ladder calls medium.
            self._method = PROBES
        # Attempts that will do. In small grids that are not killers, the harder levels are rare.
        is_rare = level in ("hard", "diabolical") and size <= 8 and not self._is_killer
        self.budget = 10000 if is_rare and not min_clues else 500
        otherwise = 2 if level == "diabolical" else 1
        self.usual_attempts = _USUAL_ATTEMPTS.get((size, variant or "", level), otherwise)
        # What sets the draws of a text seed apart from those of other requests
        self.key = "%d %s %s %s %d" % (size, "+".join(words), self._level, symmetry, self._floor)

    def _fewest_givens(self) -> int:
        cell_count = self._size**2
        if self._level == "beginner":
            return cell_count // 3 if self._is_killer else cell_count // 2
        return cell_count * 2 // 5 if self._is_for_children else 0

    def attempt(self, chance: "Chance") -> "Work[tuple[str, str] | None]":
        """A puzzle and its solution, or None if this one missed the level. Yields percentages."""
        solution = None
        fills = 0
        while solution is None:
            fills += 1
            if fills > _MOST_FILLS and "jigsaw" not in self._words_for_units:
                raise GaveUp("no filled grid turned up for these rules")
            units = yield from self._draw_units(chance)
            solution = yield from fill(units, chance)
        yield FILLED
        if not self._is_killer:
            return (yield from self._dig(units, solution, chance))

        yield "making.other.killers"
        cages = caging.Cages(units, solution, self._level, self._beside, chance)
        yield None
        if self._method == EASY:
            cages.grow()
            yield None
            return (yield from self._dig(cages.finished(), solution, chance))
        digger = Digger(Prover(units, solution), self._method, self._orbits, self._floor)
        digger.dig_to_floor(chance)
        yield None
        cages.grow()
        if not (yield from cages.fit(digger.givens, self._method)):
            return None
        yield None
        return _spelt(digger.givens, solution, cages.finished())

    def _draw_units(self, chance: "Chance") -> "Work[Layout]":
        """The rules but for any cages."""
        words = self._words_for_units
        if "jigsaw" not in words:
            _, rules = split("+".join(["." * self._size**2] + words))  # Kept from call to call
            return layout_of(rules)
        yield "making.other.jigsaws"
        shapes = yield from regions.draw_regions(self._size, self._beside, chance)
        rules = Rules(self._size, "+".join(words), shapes)
        yield None
        return Layout(rules)

    def _dig(
        self, layout: Layout, solution: "Grid", chance: "Chance"
    ) -> "Work[tuple[str, str] | None]":
        yield None
        prover = Prover(layout, solution)
        digger = Digger(prover, self._method, self._orbits, self._floor)
        if self._is_for_children:
            digger.never_empty = layout.rules.units[: 3 * self._size]  # Rows, columns and regions
        yield from digger.dig(chance)
        retries = _RETRIES_OF_A_SMALL_GRID if self._size <= _LARGEST_SMALL else 0
        while not (yield from self._has_level(prover, digger.givens)):
            if not retries:
                return None
            retries -= 1
            for _ in digger.dig_again(chance):
                yield None  # Its percentages would start again.
        return _spelt(digger.givens, solution, layout)

    def _has_level(self, prover: Prover, givens: "Grid") -> "Work[bool]":
        """For givens that the level's method has proved."""
        if not self._level or self._method == EASY:
            return True
        if prover.is_too_easy(givens, self._method):
            return False
        return self._method != PROBES or (yield from prover.ladder_level(givens, "hard")) != "hard"


def _spelt(givens: "Grid", solution: "Grid", layout: Layout) -> "tuple[str, str]":
    return spell(givens, layout) + layout.rules.text, spell(solution, layout)


def _neighbours(size: int) -> "list[bytes]":
    """For each cell, those that share a side with it."""
    table = []
    for cell in range(size * size):
        beside = []
        if cell >= size:
            beside.append(cell - size)
        if cell % size:
            beside.append(cell - 1)
        if (cell + 1) % size:
            beside.append(cell + 1)
        if cell + size < size * size:
            beside.append(cell + size)
        table.append(bytes(beside))
    return table
