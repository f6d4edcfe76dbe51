"""Classic puzzles and their answers in the short forms of the `solves` request: docs/protocol.md.

run   one character for up to 8 blanks and the cell after them: "!" + 10 * blanks + digit
pair  one character for two digits: "#" + 9 * (first - 1) + second - 1, passing over the backslash
"""

from . import expect
from .dialect import const, micropython, ptr8

_CELLS = const(81)
_SPACE = const(32)
_FIRST_RUN = const(33)  # ord("!")
_FIRST_PAIR = const(35)  # ord("#")
_ZERO = const(48)  # ord("0")
_ONE = const(49)
_BACKSLASH = const(92)  # JSON would have to escape it.


@micropython.viper
def unpack(cells: ptr8, runs: ptr8, at: int, end: int) -> int:
    """Spell out the puzzle that starts `at`. Returns where it ends, or 0 if it is not whole."""
    cell = 0
    while cell < _CELLS:
        if at >= end:
            return 0
        run = runs[at] - _FIRST_RUN
        at += 1
        while run >= 10 and cell < _CELLS - 1:
            cells[cell] = _ZERO
            cell += 1
            run -= 10
        if run < 0 or run >= 10:
            return 0
        cells[cell] = _ZERO + run
        cell += 1
    return at


@micropython.viper
def pack(text: ptr8, at: int, digits: ptr8, length: int, us: int, guesses: int) -> int:
    """Write so many digits as pairs, and then the two numbers, each with a space after it.

    Returns where they end. An odd digit is paired with a 1.
    """
    cell = 0
    while cell < length:
        pair = _FIRST_PAIR + 9 * (digits[cell] - _ONE)
        if cell + 1 < length:
            pair += digits[cell + 1] - _ONE
        text[at] = pair if pair < _BACKSLASH else pair + 1
        at += 1
        cell += 2
    text[at] = _SPACE
    for field in range(2):
        number = guesses if field else us
        power = 1
        while number // power >= 10:
            power *= 10
        while power:
            at += 1
            text[at] = _ZERO + number // power % 10
            power //= 10
        at += 1
        text[at] = _SPACE
    return at + 1


def _self_test() -> None:
    text = bytearray(_CELLS)
    expect(unpack(text, b"?qrstuvwxy", 1, 10) == 10)
    expect(text == b"".join([b"00000000%d" % digit for digit in range(9)]))
    expect(not unpack(text, b"qqq", 0, 3))
    end = pack(text, 0, 20 * b"1299" + b"8", _CELLS, 905, 0)
    expect(text[:end] == 20 * b"$t" + b"c 905 0 ")


_self_test()
