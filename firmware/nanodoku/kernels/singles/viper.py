"""Naked and hidden singles on 81 masks, in viper. compact.reduce has the contract."""

import micropython
from micropython import const

from . import self_test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16

_ANY = const(0x3FE)

# In a set of units, bit u stands for unit u.
_ALL_UNITS = const((1 << 27) - 1)
_FIRST_ROW = const(1)
_FIRST_COLUMN = const(1 << 9)
_FIRST_BOX = const(1 << 18)

# Viper divides through a slow helper: n * _NINTH >> 9 is n // 9, and n * _THIRD >> 5 is n // 3.
_NINTH = const(57)
_THIRD = const(11)


# Viper 1.26 and 1.27 corrupt an index among the first three locals, so `changed` is copied.
@micropython.viper
def reduce(masks: ptr16, units: ptr8, changed: int) -> int:
    start = 0  # Of the unit's cells
    cell = changed
    todo = _ALL_UNITS  # Those that need another look
    if cell >= 0:
        row = cell * _NINTH >> 9
        column = cell - row * 9
        box = (row * _THIRD >> 5) * 3 + (column * _THIRD >> 5)
        todo = (_FIRST_ROW << row) | (_FIRST_COLUMN << column) | (_FIRST_BOX << box)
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
                mask = masks[units[start + left]]
                if mask & (mask - 1):
                    twice |= once & mask
                    once |= mask
                elif mask & decided:
                    return 0
                elif mask:
                    decided |= mask
                else:
                    return 0
            if (once | decided) ^ _ANY:
                return 0
            hidden = (twice | decided) ^ _ANY
            if hidden | (once & decided):  # Only then is there anything to narrow.
                left = 9
            while left:
                left -= 1
                cell = units[start + left]
                mask = masks[cell]
                if mask & (mask - 1) and mask & (hidden | decided):
                    if mask & hidden:
                        mask &= hidden
                        if mask & (mask - 1):
                            return 0
                    else:
                        mask ^= mask & decided
                    masks[cell] = mask
                    row = cell * _NINTH >> 9
                    column = cell - row * 9
                    box = (row * _THIRD >> 5) * 3 + (column * _THIRD >> 5)
                    todo |= (_FIRST_ROW << row) | (_FIRST_COLUMN << column) | (_FIRST_BOX << box)
        start += 9
        unit <<= 1
        if unit >> 27:
            start = 0
            unit = 1
    return 1


self_test(reduce)
