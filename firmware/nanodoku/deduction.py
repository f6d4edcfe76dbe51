"""`deduce`: the compact solver without its guesses, on the fastest `reduce` that works here."""

from collections import namedtuple

import nanodoku

from . import compact, kernels, parts
from .grid import ANY, is_classic, parse, tidied

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grid import Written
    from .searching import probing
else:
    probing = parts.late("searching.probing")

Deduction = namedtuple("Deduction", ("status", "candidates"))


def deduce(puzzle: "Written") -> Deduction:
    """Strike every candidate that singles refute. An unsolvable grid keeps no candidates."""
    puzzle = tidied(puzzle)
    if not is_classic(puzzle):
        return Deduction(*probing.deduce(puzzle))  # type: ignore[arg-type]
    masks = parse(puzzle)
    if not compact.probe(masks, parts.load("singles", kernels.load).reduce, nanodoku.idle):
        return Deduction("unsolvable", parse(81 * [0]))
    # Every row still holds every digit, so the sum is this low only when no cell is open.
    return Deduction("solved" if sum(masks) == 9 * ANY else "not_solved", masks)
