"""plain.py in viper. Each function is explained there.

Some releases miscompile a unary minus or ~, and a ptr16 or ptr32 indexed by one of a function's
first three locals. Neither occurs here.
"""

from array import array

import micropython
from micropython import const

from ...grid import UNITS
from .. import expect
from ..sheet import BIT_COUNT, CROSSINGS, PLACE_IN_UNIT, UNIT_START

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16

    from ..sheet import Sheet

# As in sheet.py. Viper would look a shared name up at every use.
_ANY = const(0x3FE)
_SETTLED = const(1)
_ALL_BITS = const(_ANY | _SETTLED)
_PLACES = const(80)
_LINES = const(81)
_MISSING = const(324)
_WORDS = const(351)
_FIRST_HIDDEN = const(27)
_FIRST_FISH = const(54)

_WORD_SHIFT = const(11)
_CELL_SHIFT = const(4)
_CELL_MASK = const(127)
_DIGIT_MASK = const(15)

_ZERO = const(48)  # The character
_NINTH = const(57)  # (n * _NINTH) >> 9 is n // 9 for n below 512.

# For `subset`: the nine values of a group, and then a stack of its choices so far, each
# number << 10 | the union before it.
_group = bytearray(2 * 18)
_STACK = const(9)
_NUMBER_SHIFT = const(10)


@micropython.viper
def load(sheet: ptr16, givens: ptr8) -> object:
    unit_start = ptr8(UNIT_START)
    place_in_unit = ptr8(PLACE_IN_UNIT)
    bit_count = ptr8(BIT_COUNT)
    word = _LINES
    while word < _MISSING:
        sheet[word] = 0
        word += 1
    while word < _WORDS:
        sheet[word] = _ALL_BITS
        word += 1
    for cell in range(81):
        digit = givens[cell] - _ZERO
        if digit > 0 and digit < 10:
            sheet[cell] = _SETTLED
            index = 3 * cell
            stop = index + 3
            while index < stop:
                sheet[_PLACES + unit_start[index] + digit] = _SETTLED
                word = _MISSING + ((unit_start[index] * _NINTH) >> 9)
                sheet[word] = sheet[word] & (_ALL_BITS ^ (1 << digit))
                index += 1
    for cell in range(81):
        mask = sheet[cell] or _ANY
        if mask > _SETTLED:
            index = 3 * cell
            row = unit_start[index]
            column = unit_start[index + 1]
            box = unit_start[index + 2]
            mask &= sheet[_MISSING + ((row * _NINTH) >> 9)]
            mask &= sheet[_MISSING + ((column * _NINTH) >> 9)]
            mask &= sheet[_MISSING + ((box * _NINTH) >> 9)]
            sheet[cell] = mask
            in_row = 1 << place_in_unit[index]
            in_column = 1 << place_in_unit[index + 1]
            in_box = 1 << place_in_unit[index + 2]
            while mask:
                word = _PLACES + bit_count[mask ^ (mask - 1)]  # Plus the start of a unit
                mask &= mask - 1
                sheet[word + row] = sheet[word + row] | in_row
                sheet[word + column] = sheet[word + column] | in_column
                sheet[word + box] = sheet[word + box] | in_box
    return None


def place(sheet: "Sheet", cell: int, digit: int) -> int:
    return _enter(sheet, cell, digit, _WORDS)


def fill(sheet: "Sheet", start: int) -> None:
    _enter(sheet, 0, 0, start)


@micropython.viper
def _enter(sheet: ptr16, first_cell: int, first_digit: int, first_word: int) -> int:
    """Place a candidate, unless its digit is 0, and then all singles from `first_word` on.

    It is one function because a call costs as much as placing a digit.
    """
    unit_start = ptr8(UNIT_START)
    place_in_unit = ptr8(PLACE_IN_UNIT)
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    cell = first_cell
    own_digit = first_digit
    emptied = -1
    scanned = first_word
    round_start = first_word  # Where the search for the next single began
    while True:
        if own_digit:
            digit = own_digit
            sheet[cell] = sheet[cell] | _SETTLED
            own_index = 3 * cell
            own_stop = own_index + 3
            while own_index < own_stop:
                word = _PLACES + unit_start[own_index] + digit
                sheet[word] = sheet[word] | _SETTLED
                word = _MISSING + ((unit_start[own_index] * _NINTH) >> 9)
                sheet[word] = sheet[word] & (_ALL_BITS ^ (1 << digit))
                own_index += 1

            # The rivals are the cell's own candidates, and then the digit's places in each unit.
            rivals = sheet[cell] & _ANY
            start = -1  # Of the unit, in UNITS
            own_index -= 3
            while True:
                while rivals:
                    if start < 0:
                        digit = bit_count[rivals ^ (rivals - 1)]
                    else:
                        cell = units[start + bit_count[rivals ^ (rivals - 1)] - 1]
                    rivals &= rivals - 1
                    left = sheet[cell] ^ (1 << digit)
                    sheet[cell] = left
                    if not left:
                        emptied = cell
                    index = 3 * cell
                    stop = index + 3
                    while index < stop:
                        word = _PLACES + unit_start[index] + digit
                        left = sheet[word] ^ (1 << place_in_unit[index])
                        sheet[word] = left
                        if not left:
                            emptied = word
                        index += 1
                if own_index == own_stop:
                    break
                digit = own_digit
                start = unit_start[own_index]
                rivals = sheet[_PLACES + start + digit] & _ANY
                own_index += 1
            own_digit = 0
            round_start = scanned

        while scanned < _WORDS and bit_count[sheet[scanned]] != 1:
            scanned += 1
        if scanned == _WORDS:
            if round_start == first_word:
                return emptied
            scanned = round_start = first_word
            continue
        # As in `single`
        cell = scanned
        own_digit = bit_count[(sheet[scanned] & _ANY) - 1] + 1
        if scanned >= _LINES:
            start = 9 * (scanned - _MISSING)
            if scanned < _MISSING:
                start = 9 * (((scanned - _LINES) * _NINTH) >> 9)
                own_digit = scanned - _PLACES - start
            left = sheet[_PLACES + start + own_digit]
            if bit_count[left] == 1:
                cell = units[start + bit_count[(left & _ANY) - 1]]
            else:
                own_digit = 0
                scanned += 1


@micropython.viper
def single(sheet: ptr16, start: int, stop: int) -> int:
    bit_count = ptr8(BIT_COUNT)
    word = start
    while word < stop:
        if bit_count[sheet[word]] == 1:
            digit = bit_count[(sheet[word] & _ANY) - 1] + 1
            if word < _LINES:
                return (word << _WORD_SHIFT) | (word << _CELL_SHIFT) | digit
            unit_start = 9 * (word - _MISSING)
            if word < _MISSING:
                unit_start = 9 * (((word - _LINES) * _NINTH) >> 9)
                digit = word - _PLACES - unit_start
            places = sheet[_PLACES + unit_start + digit]
            if bit_count[places] == 1:
                cell = ptr8(UNITS)[unit_start + bit_count[(places & _ANY) - 1]]
                return (word << _WORD_SHIFT) | (cell << _CELL_SHIFT) | digit
        word += 1
    return 0


@micropython.viper
def locked(sheet: ptr16, start: int, stop: int, direct: int) -> object:
    bit_count = ptr8(BIT_COUNT)
    crossings = ptr16(CROSSINGS)
    for crossing in range(start, stop):
        first_word = _LINES + 9 * crossings[4 * crossing]  # In the first unit, for each digit
        step = 9 * crossings[4 * crossing + 1]
        inside = crossings[4 * crossing + 2]
        stop_word = first_word + 9
        while first_word < stop_word:
            confined = 0
            loser = 0
            word = first_word + step + step
            if not (sheet[first_word] | sheet[word]) & inside:  # Two of the three must cross it.
                word = 0
            while word >= first_word:
                if sheet[word] & inside:
                    outside = bit_count[sheet[word] & (_ANY ^ inside)]
                    if not outside:
                        if not confined:
                            confined = word
                    elif not loser and (outside == 1 or not direct):
                        loser = word
                word -= step
            if confined and loser:
                return crossing, confined, loser
            first_word += 1
    return None


@micropython.viper
def subset(sheet: ptr16, start: int, stop: int, wanted: int, direct: int) -> object:
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    values = ptr16(_group)
    for group in range(start, stop):
        word = _LINES + 9 * (group - _FIRST_HIDDEN)
        step = 1
        if group < _FIRST_HIDDEN:  # A unit's cells are not evenly spaced, but listed in UNITS.
            word = 9 * group
            step = 0
        elif group >= _FIRST_FISH:
            kind = ((group - _FIRST_FISH) * _NINTH) >> 9
            word = _LINES + 81 * kind + (group - _FIRST_FISH - 9 * kind)
            step = 9
        number = 0
        small = 0  # The values that have few enough bits to be in a subset
        while number < 9:
            value = sheet[word if step else units[word + number]]
            values[number] = value
            number += 1
            word += step
            if value > _SETTLED and bit_count[value] <= wanted:
                small |= 1 << number

        chosen = union = 0
        untried = small
        top = _STACK
        while chosen or bit_count[untried] >= wanted:
            if not untried:  # Take back the last choice, and go on after it.
                top -= 1
                number = values[top] >> _NUMBER_SHIFT
                union = values[top] & _ANY
                chosen ^= 1 << number
                untried = (small >> (number + 1)) << (number + 1)
                continue
            number = bit_count[untried ^ (untried - 1)]
            untried &= untried - 1
            wider = values[number - 1] | union
            if bit_count[wider] > wanted:
                continue
            if top - _STACK + 1 < wanted:
                values[top] = (number << _NUMBER_SHIFT) | union
                top += 1
                union = wider
                chosen |= 1 << number
            elif bit_count[wider] == wanted:
                whole = chosen | (1 << number)
                for loser in range(1, 10):
                    value = values[loser - 1]
                    if value & wider and not (whole >> loser) & 1:
                        if not direct or bit_count[value & (_ANY ^ wider)] == 1:
                            return group, whole, loser
    return None


def _self_test() -> None:
    """The right answers are plain.py's."""
    sheet = array("H", bytes(2 * _WORDS))
    load(
        sheet, b"......365.659.1..7.......9...7.3..5865.....732...........5....618.7....9....89..2"
    )
    fill(sheet, 0)
    expect(sum(sheet) == 81571)
    expect(locked(sheet, 0, 36, 0) == (2, 261, 243))
    expect(subset(sheet, 0, 72, 3, 0) == (0, 112, 1))


_self_test()
del _self_test
