"""Making a puzzle of another size or variant: docs/grids.md.

Seeds are stored data. What comes out depends on the draws, and on what the rules allow or each
proof shows, but never on the order in which the search tries its guesses.
"""

from ..grid import const
from ..kernels.groups.layout import Layout
from ..kernels.groups.search import Search, kernel, layout_of, spell
from ..rules import Cage, Rules, split, variant_words
from . import kinds, symmetry
from .proofs import CROSSINGS, EASY, PROBES, SEARCH, SINGLES, blank, deduced, force, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Generator

    from .chance import Chance

    Grid = array[int]

# For each level: how its puzzles are proved, and the lengths that its cages aim at.
_LEVELS = {
    "beginner": (EASY, (2, 2, 3)),
    "easy": (EASY, (2, 2, 3)),
    "medium": (SINGLES, (2, 2, 2, 2, 2, 2, 3, 3, 3, 4)),
    "hard": (CROSSINGS, (2, 3, 3, 4)),
    "diabolical": (PROBES, (2, 3, 3, 4, 4, 5)),
    None: (CROSSINGS, (2, 2, 3, 3, 4)),
}
_LARGEST_SEARCHED = const(8)  # Above this size, to prove a minimal puzzle takes minutes or hours.
_LARGEST_SMALL = const(6)
_TRIES_OF_A_SMALL_GRID = const(10)  # It seldom gives a hard puzzle.
_MOST_REDRAWS = const(30)  # A killer that needs more gets givens.
_FILLED = const(20)  # The percentage that stands for a filled grid


class Request:
    """The options of a generation, checked. Raises ValueError if no puzzle can meet them."""

    def __init__(
        self, size: int, variant: "str | None", level: "str | None", pattern: str, min_clues: int
    ) -> None:
        """`pattern` names the symmetry."""
        words = variant_words(size, variant)
        kinds.check_level(size, variant, level)
        if not isinstance(min_clues, int) or not 0 <= min_clues < size * size:
            raise ValueError("the floor on the givens is a whole number up to %d" % (size**2 - 1))
        self._size = size
        self._words = words
        self._level = level
        self._images = symmetry.images(size, pattern)
        self._floor = max(min_clues, kinds.fewest_givens(size, "killer" in words, level))
        self._method, self._cage_lengths = _LEVELS[level]
        if not level and size <= _LARGEST_SEARCHED and "killer" not in words:
            self._method = SEARCH
        # What sets the draws of a text seed apart from those of other requests
        self.key = "%d %s %s %s %d" % (size, "+".join(words), level, pattern, self._floor)

    def attempt(self, chance: "Chance") -> "Generator[int | None, None, tuple[str, str] | None]":
        """A puzzle and its solution, or None if this one missed the level. Yields percentages."""
        solution = None
        while solution is None:
            units = yield from self._draw_units(chance)
            solution = yield from _fill(units, chance)
        for _ in range(_TRIES_OF_A_SMALL_GRID if self._size <= _LARGEST_SMALL else 1):
            if "killer" in self._words:
                layout, givens = yield from self._set_cages(units, solution, chance)
            else:
                layout, givens = units, (yield from self._dig(units, solution, chance))
            if (yield from self._is_hard_enough(givens, solution, layout)):
                return spell(givens, layout) + layout.rules.text, spell(solution, layout)
        return None

    def _draw_units(self, chance: "Chance") -> "Generator[None, None, Layout]":
        """The rules but for any cages."""
        words = [word for word in self._words if word != "killer"]
        if "jigsaw" not in words:
            _, rules = split("+".join(["." * self._size**2] + words))  # Kept from call to call
            return layout_of(rules)
        from .jigsaws import draw_regions

        regions = yield from draw_regions(self._size, chance)
        return Layout(Rules(self._size, "+".join(words), regions))

    def _set_cages(
        self, units: Layout, solution: "Grid", chance: "Chance"
    ) -> "Generator[int | None, None, tuple[Layout, Grid]]":
        """A killer's layout and givens. From `medium` up, cages are redrawn to need no givens."""
        from .cages import Cages

        size, method = self._size, self._method
        digits = [int(symbol) for symbol in spell(solution, units)]
        cages = Cages(size, digits, self._cage_lengths, chance)
        layout = Layout(units.rules)
        no_givens = layout.new_grid(blank(layout, method))
        for redraws in range(_MOST_REDRAWS + 1):
            yield _FILLED + redraws
            sums = cages.with_sums()
            layout.set_cages(sums)
            yield None
            grid = deduced(no_givens, layout, method)
            if method == PROBES:
                yield from probe(grid, solution, layout)
            if grid == solution or method == EASY or redraws == _MOST_REDRAWS:
                break
            cages.redraw([cell for cell, mask in enumerate(grid) if mask != solution[cell]])
        yield None
        regions = units.rules.units[2 * size : 3 * size]
        in_order = [Cage(bytes(sorted(cells)), total) for cells, total in sums]
        layout.rules = Rules(size, "+".join(self._words), regions, in_order)
        if grid == solution and not self._floor:
            return layout, no_givens
        return layout, (yield from self._dig(layout, solution, chance))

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

    def _is_hard_enough(
        self, givens: "Grid", solution: "Grid", layout: Layout
    ) -> "Generator[None, None, bool]":
        if not self._level or self._method == EASY:
            return True
        easier = self._method - 1
        grid = layout.new_grid(blank(layout, easier))
        for cell, mask in enumerate(givens):
            if mask != layout.every_digit:
                grid[cell] = mask
        yield None
        if deduced(grid, layout, easier) == solution:
            return False
        # The ladder knows more than the kernel: subsets and fish, and in a killer more of sums.
        if self._method == PROBES or self._method == CROSSINGS and layout.rules.cages:
            from ..rating import LEVELS, grade

            lowest = [tenths for name, tenths, _ in LEVELS if name == self._level][0]
            return not (yield from grade(spell(givens, layout) + layout.rules.text, lowest - 1))
        return True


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
