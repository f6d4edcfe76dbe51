"""`deduce`: the compact solver without its guesses, on the fastest `reduce` that works here."""

from collections import namedtuple

import nanodoku

from . import compact, kernels, parts
from .grid import ANY, is_classic, parse, tidied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import searching
    from .grid import Written
    from .rules import Text
else:
    searching = parts.late("searching")

Deduction = namedtuple("Deduction", ("status", "candidates"))


def deduce(puzzle: "Written") -> Deduction:
    """Strike every candidate that singles refute. An unsolvable grid keeps no candidates."""
    puzzle = tidied(puzzle)
    if not is_classic(puzzle):
        return _deduce_other(puzzle)  # type: ignore[arg-type]
    masks = parse(puzzle)
    if not compact.probe(masks, parts.load("singles", kernels.load).reduce, nanodoku.idle):
        return Deduction("unsolvable", parse(81 * [0]))
    # Every row still holds every digit, so the sum is this low only when no cell is open.
    return Deduction("solved" if sum(masks) == 9 * ANY else "not_solved", masks)


def _deduce_other(puzzle: "Text") -> Deduction:
    """Here `reduce` also keeps each cage to the digits that can make its sum."""
    grid, layout = searching.read(puzzle)
    if layout.rules.cages:  # This method knows nothing of the rule of 45.
        layout.set_cages(layout.rules.cages, with_remainders=False)
    reduce, dirty = searching.kernel.reduce, bytearray(layout.all_dirty)
    if not compact.probe(
        grid, lambda masks, _, changed: not reduce(changed, dirty, masks, layout), nanodoku.idle
    ):
        return Deduction("unsolvable", layout.new_grid(0))
    return Deduction("not_solved" if "." in searching.spell(grid, layout) else "solved", grid)
