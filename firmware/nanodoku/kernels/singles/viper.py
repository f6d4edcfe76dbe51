"""Naked and hidden singles on 81 masks, in viper. Its plain twin, reduce.py, has the contract."""

import micropython

from ...grid import UNITS, parse
from .. import expect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16


# Viper 1.26 and 1.27 corrupt an index among the first three locals, so `changed` is copied.
@micropython.viper
def reduce(masks: ptr16, units: ptr8, changed: int) -> int:
    at = 0
    cell = changed
    todo = 0x7FFFFFF  # Bit u is set while unit u needs another look.
    if cell >= 0:
        row = cell * 57 >> 9  # Viper divides through a slow helper; this is cell // 9.
        cell -= row * 9
        todo = 1 << row | 512 << cell | 0x40000 << (row * 11 >> 5) * 3 + (cell * 11 >> 5)
    unit = 1
    while todo:
        if todo & unit:
            todo ^= unit
            decided = 0
            once = 0  # Digits seen in one open cell or more, and in two or more.
            twice = 0
            left = 9
            while left:
                left -= 1
                mask = masks[units[at + left]]
                if mask & mask - 1:
                    twice |= once & mask
                    once |= mask
                elif mask & decided:
                    return 0
                elif mask:
                    decided |= mask
                else:
                    return 0
            if (once | decided) ^ 0x3FE:
                return 0
            hidden = (twice | decided) ^ 0x3FE
            if hidden | once & decided:
                left = 9
            while left:
                left -= 1
                cell = units[at + left]
                mask = masks[cell]
                if mask & mask - 1 and mask & (hidden | decided):
                    if mask & hidden:
                        mask &= hidden
                        if mask & mask - 1:
                            return 0
                    else:
                        mask ^= mask & decided
                    masks[cell] = mask
                    row = cell * 57 >> 9
                    cell -= row * 9
                    todo |= (
                        1 << row | 512 << cell | 0x40000 << (row * 11 >> 5) * 3 + (cell * 11 >> 5)
                    )
        at += 9
        unit <<= 1
        if unit >> 27:
            at = 0
            unit = 1
    return 1


# Singles of both kinds finish this puzzle.
_grid = parse(b".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...")
expect(reduce(_grid, UNITS, -1) and sum(_grid) == 9 * 0x3FE)
del _grid
