"""plain.py in viper. Each function is explained there."""

from array import array

import micropython
from micropython import const

from ...grid import UNITS
from .. import expect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr32

_FIRST_MULTIPLIER = const(32760)
_SECOND_MULTIPLIER = const(32730)
_VALUE = const(0x7FFF)
_CARRY_SHIFT = const(15)

_DOT = const(46)  # ord(".")
_ONE = const(49)  # ord("1")
_ALL_TRIED = const(0b111_111_111)
_FIRST_BOX = const(18)  # Its unit

# Viper divides through a slow helper: n * _NINTH >> 9 is n // 9, and n * _THIRD >> 5 is n // 3.
_NINTH = const(57)
_THIRD = const(11)


@micropython.viper
def below(state: ptr32, limit: int) -> int:
    state[0] = _FIRST_MULTIPLIER * (state[0] & _VALUE) + (state[0] >> _CARRY_SHIFT)
    state[1] = _SECOND_MULTIPLIER * (state[1] & _VALUE) + (state[1] >> _CARRY_SHIFT)
    return (state[0] ^ state[1]) % limit


@micropython.viper
def order(state: ptr32, numbers) -> object:  # type: ignore[no-untyped-def]
    slots = ptr8(numbers)
    for number in range(1, int(len(numbers))):
        # `below`, written out: a call would take three times as long.
        state[0] = _FIRST_MULTIPLIER * (state[0] & _VALUE) + (state[0] >> _CARRY_SHIFT)
        state[1] = _SECOND_MULTIPLIER * (state[1] & _VALUE) + (state[1] >> _CARRY_SHIFT)
        place = (state[0] ^ state[1]) % (number + 1)
        slots[number] = slots[place]
        slots[place] = number
    return numbers


@micropython.viper
def legal(state: object, givens: ptr8, cell: int, tried: int) -> int:
    row = cell * _NINTH >> 9
    column = cell - 9 * row
    box = 3 * (row * _THIRD >> 5) + (column * _THIRD >> 5)
    box_cells = ptr8(int(ptr8(UNITS)) + 9 * (_FIRST_BOX + box))
    seen = 0  # A bit for each character, from the dot up
    for place in range(9):
        seen |= 1 << (givens[9 * row + place] - _DOT)
        seen |= 1 << (givens[9 * place + column] - _DOT)
        seen |= 1 << (givens[box_cells[place]] - _DOT)
    tried |= seen >> (_ONE - _DOT)
    while tried != _ALL_TRIED:
        drawn = int(below(state, 9))
        if not tried & (1 << drawn):
            return drawn + 1
    return 0


_state = array("i", (99999, 77777))  # The numbers are what the plain twin makes of this.
expect(order(_state, bytearray(4)) == bytearray((0, 2, 1, 3)))
expect(legal(_state, 9 * b"1.23.456.", 1, 1 << 6) == 9)
del _state
