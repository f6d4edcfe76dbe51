"""The search for every size and variant: docs/grids.md. Each call has its own work areas."""

from array import array

import nanodoku

from .. import kernels, parts, rules
from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..jobs import Work
    from ..kernels.groups import plain
    from ..kernels.layout import Layout as Layout
    from ..rules import Text
    from . import derived as hard_killers

    kernel = plain
    Grid = array[int]
    Outcome = tuple[int, int, str | None, str | None]
else:
    Layout = kernels.load("layout").Layout
    kernel = kernels.load("groups")
    hard_killers = parts.late("searching.derived")

_SAVED_CELLS = const(1024)  # The grids that a search keeps to go back to have this many cells.
_PATIENCE = const(200)  # Guesses before the first fresh start

# Dead ends for each solution, after which a killer is worth the time and heap of its derived sums.
# Of the diabolical killers that the generator makes, one in a hundred has so many.
_HARD = const(128)

_last: "Layout | None" = None  # The next puzzle mostly has the same rules.


def layout_of(its_rules: "rules.Rules") -> Layout:
    global _last
    layout = _last
    if layout is None or layout.rules is not its_rules:
        layout = Layout(its_rules)
        if its_rules.cages:
            layout.set_cages(its_rules.cages)
        _last = None if its_rules.cages else layout  # A killer's is large, and seldom comes again.
    return layout


def read(puzzle: "Text") -> "tuple[Grid, Layout]":
    """A new grid with the puzzle's givens, and the layout of its rules."""
    layout = _last
    # To know the last rules by the end of the text is quicker, which tells in a small grid.
    if layout is not None and isinstance(puzzle, str) and len(puzzle) == layout.text_length:
        grid = array("I", bytes(4 * layout.cell_count))
        if kernel.read(grid, puzzle, layout.cell_count, layout.every_digit):
            if puzzle.endswith(layout.rules.text):
                return grid, layout
    return _read_with_rules(puzzle)


def _read_with_rules(puzzle: "Text") -> "tuple[Grid, Layout]":
    cells, its_rules = rules.split(puzzle)
    layout = layout_of(its_rules)
    grid = layout.new_grid(0)
    if not kernel.read(grid, cells, layout.cell_count, layout.every_digit):
        rules.read(puzzle)  # Raises ValueError, naming the cell.
    return grid, layout


def spell(grid: "Grid", layout: Layout) -> str:
    """The cells as text, with a dot for each open one."""
    text = bytearray(layout.cell_count)
    kernel.spell(grid, text, layout.cell_count)
    return text.decode()


def settle(grid: "Grid", dirty: bytearray, layout: Layout, changed: int = -1) -> "Sequence[int]":
    """Reduce and cross until neither strikes more. Returns the cells of a group that fails.

    `changed` is the one cell that was narrowed since the grid was settled, or else -1.
    """
    failed = kernel.reduce(changed, dirty, grid, layout)
    while not failed and kernel.cross(dirty, grid, layout):
        failed = kernel.reduce(-1, dirty, grid, layout)
    return layout.cells(failed) if failed else b""


class Search:
    """A depth-first search from a settled grid. The caller chooses each guess."""

    def __init__(self, root: "Grid", layout: Layout) -> None:
        self.layout = layout
        self.dead_ends = 0
        self._weights = layout.new_grid(1)  # For each cell, 1 more than its groups' failures
        self.sums: hard_killers.Sums | None = None
        self._root = root
        self._dirty = bytearray(len(layout.all_dirty))
        self.restart()

    def restart(self) -> None:
        """Take back every guess, but remember which groups have failed."""
        self.grid = self._root[:]
        # The way from the root: the cells, and the masks that they were narrowed to.
        self._cells = bytearray()
        self._masks: list[int] = []
        # Each guess that stands: its place on the way, and the digits that it passed over.
        self._guesses: list[tuple[int, int]] = []
        self._saved: list[Grid] = []  # The grid before each of the last few guesses

    def restart_with_sums(self) -> "Work[None]":
        """Derive a killer's sums. From now on, `go_on` must follow while they are `busy`."""
        yield "searching.derived"
        self.restart()
        self.sums = hard_killers.Sums(self.layout)
        yield from self.sums.derive(self._weights)

    def best_cell(self) -> int:
        """The cell to guess in, or -1 if the grid is a solution."""
        return kernel.choose(self.grid, self.layout.cell_count, self._weights)

    def guess(self, cell: int, bit: int) -> bool:
        """Try a candidate, going back as far as it takes if that fails. False if all is tried."""
        self._guesses.append((len(self._cells), self.grid[cell] ^ bit))
        if len(self._saved) * self.layout.cell_count >= _SAVED_CELLS:
            del self._saved[0]
        self._saved.append(self.grid[:])
        return self._narrow(cell, bit) or self.go_back()

    def go_on(self) -> bool:
        """Settle the grid further, going back if that fails. False if all is tried."""
        return self._settle(-1) or self.go_back()

    def go_back(self) -> bool:
        """Rule out the last guess, and those before it that then fail. False if all is tried."""
        while self._guesses:
            place, others = self._guesses.pop()
            cell = self._cells[place]
            self._cells = self._cells[:place]
            del self._masks[place:]
            is_saved = bool(self._saved)
            if is_saved:
                self.grid = self._saved.pop()
            else:
                self._replay()
            if self._narrow(cell, others, is_saved):
                return True
        return False

    def _replay(self) -> None:
        """Make the grid again from the root, which takes less heap than to save every one."""
        self.grid[:] = self._root
        for cell, mask in zip(self._cells, self._masks):
            self.grid[cell] = mask
        self._dirty[:] = self.layout.all_dirty

    def _narrow(self, cell: int, mask: int, is_settled: bool = True) -> bool:
        self._cells.append(cell)
        self._masks.append(mask)
        self.grid[cell] = mask
        return self._settle(cell if is_settled else -1)

    def _settle(self, changed: int) -> bool:
        method = self.sums.settle if self.sums else settle
        failed = method(self.grid, self._dirty, self.layout, changed)
        if failed:
            self.dead_ends += 1
            for member in failed:
                self._weights[member] += 1
        return not failed


def search(puzzle: "Text", limit: int, budget: int) -> "Outcome":
    """Look for up to `limit` solutions.

    Returns how many there are, the guesses made, and the first two solutions or None. The count is
    -1 if `budget` guesses in a row found nothing.
    """
    grid, layout = read(puzzle)
    dirty = bytearray(layout.all_dirty)
    outcome = _by_singles(grid, dirty, layout)
    if outcome:
        return outcome
    # Not as a Job, whose lock would refuse a `solve` inside another job's step.
    work = _by_guessing(grid, dirty, layout, limit, budget)
    while True:
        try:
            module = next(work)
        except StopIteration as stop:
            return stop.value  # type: ignore[no-any-return]
        if module:
            parts.load(module)
        nanodoku.idle()


def search_in_steps(puzzle: "Text", limit: int, budget: int) -> "Work[Outcome]":
    """`search`, as work that pauses."""
    rules.split(puzzle)  # It keeps the rules for `read`.
    yield None
    grid, layout = read(puzzle)
    yield None
    dirty = bytearray(layout.all_dirty)
    outcome = _by_singles(grid, dirty, layout)
    yield None
    return outcome or (yield from _by_guessing(grid, dirty, layout, limit, budget))


def _by_singles(grid: "Grid", dirty: bytearray, layout: Layout) -> "Outcome | None":
    if kernel.reduce(-1, dirty, grid, layout):
        return 0, 0, None, None
    text = bytearray(layout.cell_count)
    return (1, 0, text.decode(), None) if kernel.spell(grid, text, layout.cell_count) else None


def _by_guessing(
    grid: "Grid", dirty: bytearray, layout: Layout, limit: int, budget: int
) -> "Work[Outcome]":
    solutions: list[str | None] = [None, None]
    found = guesses = in_vain = 0
    next_restart = _PATIENCE
    may_derive = layout.last_cage > layout.last_unit
    alive = not settle(grid, dirty, layout)
    tree = Search(grid, layout)
    while alive:
        yield None
        if tree.sums and tree.sums.busy:
            alive = tree.go_on()
            continue
        cell = tree.best_cell()
        if cell < 0:
            if found < 2:
                solutions[found] = spell(tree.grid, layout)
            found += 1
            in_vain = 0
            alive = found < limit and tree.go_back()
        elif in_vain >= budget:
            return -1, guesses, None, None
        elif may_derive and tree.dead_ends > _HARD * (1 + found):
            yield from tree.restart_with_sums()
            may_derive = False
            found = 0  # They will turn up again.
            next_restart = -1  # With sums, restarts only cost guesses.
        elif guesses == next_restart and not found:
            # An early guess may have been fatal. The failures so far make for better ones.
            next_restart *= 2
            tree.restart()
        else:
            guesses += 1
            in_vain += 1
            mask = tree.grid[cell]
            alive = tree.guess(cell, mask & -mask)
    return found, guesses, solutions[0], solutions[1]


def clash(puzzle: "Text") -> "tuple[int, ...]":
    """The first two cells of a unit or a cage that are given the same digit, if there are any."""
    digits, its_rules = rules.read(puzzle)
    for cells in its_rules.groups():
        seen: dict[int, int] = {}
        for cell in cells:
            if digits[cell] and seen.setdefault(digits[cell], cell) != cell:
                return seen[digits[cell]], cell
    return ()
