"""The original method: reduce, then probe. It never nests and never backtracks."""

from collections import namedtuple

import nanodoku

from .grid import ANY, UNITS, const, is_classic, parse, tidied
from .kernels import load
from .kernels.guard import claim, loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

    from .grid import Written

Deduction = namedtuple("Deduction", ("status", "candidates"))

_EVERY_CELL = const(-1)


def deduce(puzzle: "Written") -> Deduction:
    """Strike every candidate that singles refute. An unsolvable grid keeps no candidates."""
    puzzle = tidied(puzzle)
    if not is_classic(puzzle):
        with claim(loading):
            from .kernels.groups import probing as general
        return Deduction(*general.deduce(puzzle))  # type: ignore[arg-type]
    masks = parse(puzzle)
    with claim(loading):
        reduce = load("singles").reduce
    if not (reduce(masks, UNITS, _EVERY_CELL) and _probe(masks, reduce)):
        return Deduction("unsolvable", parse(81 * [0]))
    # Every row still holds every digit, so the sum is this low only when no cell is open.
    return Deduction("solved" if sum(masks) == 9 * ANY else "not_solved", masks)


def _probe(masks: "array[int]", reduce: "Callable[..., int]") -> bool:
    """Assume each candidate in turn, and strike it if that fails. False if the grid itself does."""
    trial = masks[:]
    cell = 0
    unchanged = 0  # Cells since the last strike
    while unchanged < 81:
        unchanged += 1
        mask = masks[cell]
        bit = 1 << 1
        while mask & (mask - 1) and bit <= mask:
            if mask & bit:
                trial[:] = masks
                trial[cell] = bit
                if not reduce(trial, UNITS, cell):
                    masks[cell] = mask ^ bit
                    if not reduce(masks, UNITS, cell):
                        return False
                    mask = masks[cell]
                    unchanged = 0
            bit <<= 1
        cell = (cell + 1) % 81
        nanodoku.idle()
    return True
