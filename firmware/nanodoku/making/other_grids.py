"""Making a puzzle of another size or variant: docs/grids.md.

Seeds are stored data. What comes out depends on the draws, and on what the rules allow or each
proof shows, but never on the order in which the search tries its guesses.
"""

from array import array

from ..grid import const
from ..kernels.groups.layout import Layout
from ..kernels.groups.search import Search, kernel, spell
from ..rules import Rules, variant_words
from . import kinds
from .proofs import (
    CROSSINGS,
    EASY,
    PROBES,
    SEARCH,
    SINGLES,
    blank,
    blank_grid,
    deduced,
    force,
    probe,
)
from .symmetry import orbit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from .chance import Chance

    Grid = array[int]

# For each level: how its puzzles are proved, and the lengths that its cages aim at.
_LEVELS = {
    "beginner": (EASY, (2, 2, 3)),
    "easy": (EASY, (2, 2, 3)),
    "medium": (SINGLES, (2, 2, 2, 2, 3, 3, 4)),
    "hard": (CROSSINGS, (2, 3, 3, 4)),
    "diabolical": (PROBES, (2, 3, 3, 4, 4, 5)),
    None: (CROSSINGS, (2, 2, 3, 3, 4)),
}
_LARGEST_SEARCHED = const(9)  # Above this size, to prove a minimal puzzle can take hours.
_MOST_REDRAWS = const(30)  # A killer that needs more gets givens.
_TRIES_OF_A_SMALL_GRID = const(10)
_FILLED = const(20)  # Percent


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
        self._words = words
        self._level = level
        self._symmetry = symmetry
        self._floor = max(min_clues, kinds.fewest_givens(size, "killer" in words, level))
        self._method, self._cage_lengths = _LEVELS[level]
        if not level and size <= _LARGEST_SEARCHED and "killer" not in words:
            self._method = SEARCH
        self._boxed: Layout | None = None  # Unless it is a jigsaw, all attempts start from one.
        # What sets the draws of a text seed apart from those of other requests
        self.key = "%d %s %s %s %d" % (size, "+".join(words), level, symmetry, self._floor)

    def attempt(self, chance: "Chance") -> "Generator[int | None, None, tuple[str, str] | None]":
        """A puzzle and its solution, or None if this one missed the level. Yields percentages."""
        solution = None
        while solution is None:
            layout = yield from self._units(chance)
            solution = yield from _fill(layout, chance)
        # A small grid seldom gives a hard puzzle, so an attempt tries it several times.
        for _ in range(_TRIES_OF_A_SMALL_GRID if self._size <= 6 else 1):
            puzzle = yield from self._set_puzzle(layout, solution, chance)
            if puzzle:
                return puzzle, spell(solution, layout)
        return None

    def _set_puzzle(
        self, layout: Layout, solution: "Grid", chance: "Chance"
    ) -> "Generator[int | None, None, str | None]":
        needs_no_givens = False
        if "killer" in self._words:
            layout, needs_no_givens = yield from self._add_cages(layout, solution, chance)
        if needs_no_givens and not self._floor:
            givens = blank_grid(layout, self._method)
        else:
            givens = yield from self._dig(layout, solution, chance)
        puzzle = spell(givens, layout) + layout.rules.text
        if (yield from self._is_hard_enough(puzzle, givens, solution, layout)):
            return puzzle
        return None

    def _units(self, chance: "Chance") -> "Generator[None, None, Layout]":
        variant = "+".join([word for word in self._words if word != "killer"])
        if "jigsaw" in self._words:
            from .jigsaws import draw_regions

            regions = yield from draw_regions(self._size, chance)
            return Layout(Rules(self._size, variant, regions))
        if not self._boxed:
            self._boxed = Layout(Rules(self._size, variant))
        return self._boxed

    def _add_cages(
        self, plain: Layout, solution: "Grid", chance: "Chance"
    ) -> "Generator[int | None, None, tuple[Layout, bool]]":
        """The layout with cages, and whether they were redrawn until they need no givens."""
        from .cages import Cages

        size = self._size
        digits = [int(symbol) for symbol in spell(solution, plain)]
        cages = Cages(size, digits, self._cage_lengths, chance)
        regions = plain.rules.units[2 * size : 3 * size]
        for redraws in range(_MOST_REDRAWS):
            yield _FILLED + redraws
            layout = Layout(Rules(size, "+".join(self._words), regions, cages.with_sums()))
            if self._method == EASY:
                break
            yield _FILLED + redraws
            grid = deduced(blank_grid(layout, self._method), layout, self._method)
            if self._method == PROBES:
                yield from probe(grid, solution, layout)
            if grid == solution:
                return layout, True
            cages.redraw([cell for cell, mask in enumerate(grid) if mask != solution[cell]])
        return layout, False

    def _dig(
        self, layout: Layout, solution: "Grid", chance: "Chance"
    ) -> "Generator[int | None, None, Grid]":
        """Take out each orbit of givens, in a random order, unless the proof needs it."""
        method = self._method
        empty = blank(layout, method)
        givens = solution[:]
        left = layout.cell_count
        tried = bytearray(layout.cell_count)
        for done, first in enumerate(chance.order(layout.cell_count)):
            if tried[first]:
                continue
            cells = orbit(first, self._size, self._symmetry)
            if left - len(cells) < self._floor:
                continue
            for cell in cells:
                tried[cell] = True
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

    def _is_hard_enough(
        self, puzzle: str, givens: "Grid", solution: "Grid", layout: Layout
    ) -> "Generator[None, None, bool]":
        if not self._level or self._method == EASY:
            return True
        easier = self._method - 1
        empty = blank(layout, easier)
        givens = array("I", [empty if mask == layout.every_digit else mask for mask in givens])
        yield None
        return deduced(givens, layout, easier) != solution


def _fill(layout: Layout, chance: "Chance") -> "Generator[None, None, Grid | None]":
    """A solution at random, or None if as many guesses as there are cells find none."""
    tree = Search(blank_grid(layout, CROSSINGS), layout)
    no_failures = tree.failures[:]  # So the choice is just the first of the tightest cells.
    for _ in range(layout.cell_count):
        cell = kernel.choose(tree.grid, no_failures, layout)
        if cell < 0:
            return tree.grid
        bit = 0
        while not bit & tree.grid[cell]:
            bit = 2 << chance.below(layout.size)
        if not tree.guess(cell, bit):
            break
        yield None
    return None
