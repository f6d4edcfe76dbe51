"""Random draws in plain Python. dice_viper.py gives the same numbers, faster.

The state is two multiply-with-carry generators of 30 bits each, which are xored. Seeds are stored
data, so no number that comes out of this file may ever change.
"""

from ...grid import UNITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def below(state: "array[int]", limit: int) -> int:
    state[0] = a = 32760 * (state[0] & 0x7FFF) + (state[0] >> 15)
    state[1] = b = 32730 * (state[1] & 0x7FFF) + (state[1] >> 15)
    return (a ^ b) % limit


def order(state: "array[int]", numbers: bytearray) -> bytearray:
    """Fill zeros with the numbers below their count, shuffled."""
    for number in range(1, len(numbers)):
        at = below(state, number + 1)
        numbers[number] = numbers[at]
        numbers[at] = number
    return numbers


def legal(state: "array[int]", givens: bytearray, cell: int, tried: int) -> int:
    """Draw until a digit is neither tried (bit 0 is digit 1) nor a peer's. 0 if none is left."""
    for unit in cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3:
        for peer in UNITS[9 * unit : 9 * unit + 9]:
            tried |= 1 << givens[peer] - 46 >> 3
    while tried != 511:
        digit = below(state, 9)
        if not tried >> digit & 1:
            return digit + 1
    return 0
