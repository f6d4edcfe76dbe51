"""dice.py in viper; each function is explained there."""

from array import array

import micropython

from ...grid import UNITS
from .. import expect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr32


@micropython.viper
def below(state: ptr32, limit: int) -> int:
    state[0] = 32760 * (state[0] & 0x7FFF) + (state[0] >> 15)
    state[1] = 32730 * (state[1] & 0x7FFF) + (state[1] >> 15)
    return (state[0] ^ state[1]) % limit


@micropython.viper
def order(state, numbers):  # type: ignore[no-untyped-def]
    slots = ptr8(numbers)
    draw = below
    for number in range(1, int(len(numbers))):
        at = int(draw(state, number + 1))
        slots[number] = slots[at]
        slots[at] = number
    return numbers


@micropython.viper
def legal(state, givens: ptr8, cell: int, tried: int) -> int:  # type: ignore[no-untyped-def]
    row = cell * 57 >> 9  # Viper divides through a slow helper; this is cell // 9.
    cell -= 9 * row
    box = ptr8(int(ptr8(UNITS)) + 162 + 27 * (row * 11 >> 5) + 9 * (cell * 11 >> 5))
    for n in range(9):
        tried |= (
            1 << givens[9 * row + n] - 46
            | 1 << givens[9 * n + cell] - 46
            | 1 << givens[box[n]] - 46
        ) >> 3
    while tried != 511:
        n = int(below(state, 9))
        if not tried >> n & 1:
            return n + 1
    return 0


_state = array("i", (99999, 77777))  # The numbers are what the plain twin makes of this.
expect(list(order(_state, bytearray(4))) == [0, 2, 1, 3])
expect(legal(_state, 9 * b"1.23.456.", 1, 64) == 9)
del _state
