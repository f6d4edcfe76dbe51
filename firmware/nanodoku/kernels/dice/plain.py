"""Random draws in plain Python. viper.py gives the same numbers, faster.

The state is two multiply-with-carry generators, whose outputs are xored. Each is a word of 30 bits:

    29 ......... 15 | 14 .......... 0
         carry      |      value

Seeds are stored data, so no number that comes out of this file may ever change.
"""

from ...grid import UNITS, const, units_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

_FIRST_MULTIPLIER = const(32760)
_SECOND_MULTIPLIER = const(32730)
_VALUE = const(0x7FFF)
_CARRY_SHIFT = const(15)

_ONE = const(49)  # ord("1")
_ALL_TRIED = const(0b111_111_111)


def below(state: "array[int]", limit: int) -> int:
    first, second = state
    state[0] = first = _FIRST_MULTIPLIER * (first & _VALUE) + (first >> _CARRY_SHIFT)
    state[1] = second = _SECOND_MULTIPLIER * (second & _VALUE) + (second >> _CARRY_SHIFT)
    return (first ^ second) % limit


def order(state: "array[int]", numbers: bytearray) -> bytearray:
    """Fill zeros with the numbers below their count, shuffled."""
    for number in range(1, len(numbers)):
        place = below(state, number + 1)
        numbers[number] = numbers[place]
        numbers[place] = number
    return numbers


def legal(state: "array[int]", givens: bytearray, cell: int, tried: int) -> int:
    """Draw until a digit is neither tried (bit 0 is digit 1) nor in the cell's units. Else 0.

    `givens` is 81 characters, with dots for blanks.
    """
    for unit in units_of(cell):
        for peer in UNITS[9 * unit : 9 * unit + 9]:
            if givens[peer] >= _ONE:
                tried |= 1 << (givens[peer] - _ONE)
    while tried != _ALL_TRIED:
        drawn = below(state, 9)
        if not tried & (1 << drawn):
            return drawn + 1
    return 0
