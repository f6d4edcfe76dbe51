"""Random draws. Seeds are stored data, so no number that comes out of this file may ever change.

The state is two multiply-with-carry generators, whose outputs are xored. Each is a word of 30 bits:

    29 ......... 15 | 14 .......... 0
         carry      |      value
"""

from array import array

from ..grid import UNITS
from . import expect
from .dialect import const, micropython, ptr8, ptr32

_FIRST_MULTIPLIER = const(32760)
_SECOND_MULTIPLIER = const(32730)
_VALUE = const(0x7FFF)
_CARRY_SHIFT = const(15)

_DOT = const(46)  # ord(".")
_ONE = const(49)  # ord("1")
_ALL_TRIED = const(0b111_111_111)
_FIRST_BOX = const(18)  # Its unit

# Viper divides through a slow helper: (n * _NINTH) >> 9 is n // 9, and (n * _THIRD) >> 5 is n // 3.
_NINTH = const(57)
_THIRD = const(11)


@micropython.viper
def below(state: ptr32, limit: int) -> int:
    state[0] = _FIRST_MULTIPLIER * (state[0] & _VALUE) + (state[0] >> _CARRY_SHIFT)
    state[1] = _SECOND_MULTIPLIER * (state[1] & _VALUE) + (state[1] >> _CARRY_SHIFT)
    return (state[0] ^ state[1]) % limit


@micropython.viper
def shuffle(state: ptr32, numbers: ptr8, count: int):  # type: ignore[no-untyped-def]
    """Fill zeros with the numbers below their count, in a random order."""
    for number in range(1, count):
        # `below`, written out: a call would take three times as long.
        state[0] = _FIRST_MULTIPLIER * (state[0] & _VALUE) + (state[0] >> _CARRY_SHIFT)
        state[1] = _SECOND_MULTIPLIER * (state[1] & _VALUE) + (state[1] >> _CARRY_SHIFT)
        place = (state[0] ^ state[1]) % (number + 1)
        numbers[number] = numbers[place]
        numbers[place] = number


@micropython.viper
def legal(state, givens: ptr8, cell: int, tried: int) -> int:  # type: ignore[no-untyped-def]
    """Draw until a digit is neither tried (bit 0 is digit 1) nor in the cell's units. Else 0.

    `givens` is 81 characters, with dots for blanks.
    """
    row = (cell * _NINTH) >> 9
    column = cell - 9 * row
    box = 3 * ((row * _THIRD) >> 5) + ((column * _THIRD) >> 5)
    box_start = 9 * (_FIRST_BOX + box)
    units = ptr8(UNITS)
    seen = 0  # A bit for each character, from the dot up
    for place in range(9):
        seen |= 1 << (givens[9 * row + place] - _DOT)
        seen |= 1 << (givens[9 * place + column] - _DOT)
        seen |= 1 << (givens[units[box_start + place]] - _DOT)
    tried |= seen >> (_ONE - _DOT)
    while tried != _ALL_TRIED:
        drawn = int(below(state, 9))
        if not tried & (1 << drawn):
            return drawn + 1
    return 0


def _self_test() -> None:
    state, numbers = array("i", (99999, 77777)), bytearray(4)
    shuffle(state, numbers, 4)
    expect(numbers == bytearray((0, 2, 1, 3)))
    expect(legal(state, 9 * b"1.23.456.", 1, 1 << 6) == 9)


_self_test()
del _self_test
