"""Making a puzzle of another size or variant: docs/grids.md.

Seeds are stored data. What comes out depends on the draws, on what each proof shows, and for the
hardest levels on the ladder, but never on the order in which the search tries its guesses.
"""

from ..grid import const
from ..kernels.groups.layout import Layout
from ..kernels.groups.search import Search, kernel, layout_of, spell
from ..rules import Rules, split, variant_words
from . import kinds
from .proofs import CROSSINGS, EASY, PROBES, SEARCH, SINGLES, blank, deduced, force, misses_level
from .symmetry import images

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Generator

    from .chance import Chance

    Grid = array[int]

# How the puzzles of each level are proved to have one solution
_METHODS = {
    "beginner": EASY,
    "easy": EASY,
    "medium": SINGLES,
    "hard": CROSSINGS,
    "diabolical": PROBES,
    None: CROSSINGS,
}
_LARGEST_SEARCHED = const(8)  # Above this size, to prove a minimal puzzle takes minutes or hours.
_LARGEST_SMALL = const(6)
_DIGS_OF_A_SMALL_GRID = const(10)  # It seldom gives a hard puzzle.
_FILLED = const(20)  # The percentage that stands for a filled grid


class Request:
    """The options of a generation, checked. Raises ValueError if no puzzle can meet them."""

    def __init__(
        self, size: int, variant: "str | None", level: "str | None", symmetry: str, min_clues: int
    ) -> None:
        words = variant_words(size, variant)
        kinds.check_level(size, variant, level)
        if not isinstance(min_clues, int) or not 0 <= min_clues < size * size:
            raise ValueError("the floor on the givens is a whole number up to %d" % (size**2 - 1))
        self._size = size
        self._is_killer = "killer" in words
        self._words_for_units = [word for word in words if word != "killer"]
        self._level = level or None
        self._images = images(size, symmetry)
        self._floor = max(min_clues, kinds.fewest_givens(size, self._is_killer, level))
        self._method = _METHODS[self._level]
        if not level and size <= _LARGEST_SEARCHED and not self._is_killer:
            self._method = SEARCH
        if level == "hard" and self._is_killer:  # Where crossings will do, so mostly will sums.
            self._method = PROBES
        # What sets the draws of a text seed apart from those of other requests
        self.key = "%d %s %s %s %d" % (size, "+".join(words), self._level, symmetry, self._floor)

    def attempt(self, chance: "Chance") -> "Generator[int | None, None, tuple[str, str] | None]":
        """A puzzle and its solution, or None if this one missed the level. Yields percentages."""
        solution = None
        while solution is None:
            layout = yield from self._draw_units(chance)
            solution = yield from _fill(layout, chance)
        yield _FILLED

        if self._is_killer:
            from .killers import any_cages, fit_cages

            if self._method != EASY:
                givens = self._fewest_givens(layout, solution, chance)
                caged = yield from fit_cages(
                    layout, givens, solution, self._level, self._method, chance
                )
                return _spelt(givens, solution, caged) if caged else None
            layout = any_cages(layout, solution, self._level, chance)
            yield None

        for _ in range(_DIGS_OF_A_SMALL_GRID if self._size <= _LARGEST_SMALL else 1):
            givens = yield from self._dig(layout, solution, chance)
            if not (yield from misses_level(givens, layout, self._level, self._method)):
                return _spelt(givens, solution, layout)
        return None

    def _draw_units(self, chance: "Chance") -> "Generator[None, None, Layout]":
        """The rules but for any cages."""
        words = self._words_for_units
        if "jigsaw" not in words:
            _, rules = split("+".join(["." * self._size**2] + words))  # Kept from call to call
            return layout_of(rules)
        from .jigsaws import draw_regions

        regions = yield from draw_regions(self._size, chance)
        return Layout(Rules(self._size, "+".join(words), regions))

    def _fewest_givens(self, layout: Layout, solution: "Grid", chance: "Chance") -> "Grid":
        """Just enough orbits of givens, at random, to reach the floor."""
        givens = layout.new_grid(layout.every_digit)
        unused = solution[:]
        count = 0
        for first in chance.order(layout.cell_count):
            if count >= self._floor:
                break
            for cell in self._clear_orbit(first, unused, 0):
                givens[cell] = solution[cell]
                count += 1
        return givens

    def _dig(
        self, layout: Layout, solution: "Grid", chance: "Chance"
    ) -> "Generator[int | None, None, Grid]":
        """Take out each orbit of givens, in a random order, unless the proof needs it."""
        method = self._method
        empty = blank(layout, method)
        order = chance.order(layout.cell_count)
        givens, left = self._dig_at_once(order, layout, solution)
        untried = givens[:]
        for done, first in enumerate(order):
            if untried[first] == empty:
                continue
            cells = self._clear_orbit(first, untried, empty)
            if left - len(cells) < self._floor:
                continue
            for cell in cells:
                givens[cell] = empty
            grid = deduced(givens, layout, method)
            if grid == solution or (
                method >= PROBES and (yield from force(grid, cells, solution, layout, method))
            ):
                left -= len(cells)
            else:
                for cell in cells:
                    givens[cell] = solution[cell]
            yield _FILLED + (100 - _FILLED) * done // layout.cell_count
        return givens

    def _dig_at_once(
        self, order: bytearray, layout: Layout, solution: "Grid"
    ) -> "tuple[Grid, int]":
        """The givens without the first orbits, if they can all go, and how many are left.

        It saves time, and changes nothing: then each could have gone in its turn.
        """
        empty = blank(layout, self._method)
        givens = solution[:]
        left = layout.cell_count
        plenty = max(left * 5 // 8, self._floor + 3)  # An orbit has 4 cells at most.
        for first in order:
            if left <= plenty:
                break
            left -= len(self._clear_orbit(first, givens, empty))
        if deduced(givens, layout, self._method) == solution:
            return givens, left
        return solution[:], layout.cell_count

    def _clear_orbit(self, cell: int, grid: "Grid", empty: int) -> "list[int]":
        """Clear a cell and those that the symmetry takes it to. Returns those that were full."""
        cells = []
        while grid[cell] != empty:
            grid[cell] = empty
            cells.append(cell)
            cell = self._images[cell]
        return cells


def _spelt(givens: "Grid", solution: "Grid", layout: Layout) -> "tuple[str, str]":
    return spell(givens, layout) + layout.rules.text, spell(solution, layout)


def _fill(layout: Layout, chance: "Chance") -> "Generator[None, None, Grid | None]":
    """A solution at random, or None if as many guesses as there are cells find none."""
    tree = Search(layout.new_grid(layout.every_digit), layout)
    same_weights = layout.new_grid(1)
    for _ in range(layout.cell_count):
        cell = kernel.choose(tree.grid, layout.cell_count, same_weights)
        if cell < 0:
            return tree.grid
        mask = tree.grid[cell]
        count = bin(mask).count("1")
        for _ in range(chance.below(count)):  # Pass over that many of the lowest.
            mask &= mask - 1
        if not tree.guess(cell, mask & -mask):
            break
        yield None
    return None
