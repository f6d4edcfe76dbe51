"""The original method: reduce, then probe. It never nests and never backtracks."""

from collections import namedtuple

import nanodoku

from .grid import UNITS, parse
from .kernels import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grid import Puzzle

Deduction = namedtuple("Deduction", ("status", "candidates"))
reduce = load("singles", ("thumb", "viper")).reduce


def deduce(puzzle: "Puzzle") -> Deduction:
    """Strike every candidate that singles refute. An unsolvable grid keeps no candidates."""
    masks = parse(puzzle)
    trial = masks[:]
    alive = reduce(masks, UNITS, -1)
    cell = calm = 0
    while alive and calm < 81:  # Until a whole round of cells has passed without a strike.
        calm += 1
        bit = 2
        while alive and bit <= masks[cell] and masks[cell] & masks[cell] - 1:
            if masks[cell] & bit:
                trial[:] = masks
                trial[cell] = bit
                if not reduce(trial, UNITS, cell):
                    masks[cell] ^= bit
                    alive, calm = reduce(masks, UNITS, cell), 0
            bit <<= 1
        cell = (cell + 1) % 81
        nanodoku.idle()
    if not alive:
        return Deduction("unsolvable", parse(81 * [0]))
    # Every row still holds every digit, so the sum is this low only when no cell is open.
    return Deduction("solved" if sum(masks) == 9 * 0x3FE else "not_solved", masks)
