"""A classic puzzle's pencil sheet, and the scans of it that find the techniques below 4.0.

The sheet is 351 uint16 words, each the choices left for one question:

    word                        question                         bit n, from 1 to 9
    cell                        which digit goes in the cell?    digit n: the cell's mask
    PLACES + 9 * unit + digit   where in the unit is the digit?  the unit's nth cell
    MISSING + unit              which digits does the unit lack? digit n

A word that is answered holds SETTLED, and a word of 0 is a contradiction. A candidate is one
bit in each of four words, so every single is a word with one bit, and every subset and
fish is some words with as many bits between them.

Loops over a word's bits use two idioms: `BIT_COUNT[bits ^ (bits - 1)]` is the number of the lowest,
and `bits &= bits - 1` drops it. A scan returns the first thing that it finds.
"""

from array import array

from ..grid import UNITS
from . import expect
from .dialect import const, micropython, ptr8, ptr16

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # Viper has only this word for a value of any type.

    Sheet = array[int]

_ANY = const(0x3FE)
SETTLED = const(1)
_ALL_BITS = const(_ANY | SETTLED)
PLACES = const(80)  # Digits start at 1, so the first word of places is 81.
LINES = const(81)  # The first word of places in a row or column
BOXES = const(243)  # The first word of places in a box
MISSING = const(324)
WORDS = const(351)

# Subsets are looked for in groups of nine words. The groups are each unit's cells, then each
# unit's digits, and then each digit's rows and its columns.
FIRST_HIDDEN = const(27)
FIRST_FISH = const(54)

# Singles are too many to make a tuple of each. One is: word << 11 | cell << 4 | digit.
_WORD_SHIFT = const(11)
_CELL_SHIFT = const(4)

_ZERO = const(48)  # The character
_NINTH = const(57)  # (n * _NINTH) >> 9 is n // 9 for n below 512.

BIT_COUNT = bytearray(1024)  # By a word's value: how many of bits 1 to 9 it has
UNIT_BITS = array("I", bytes(4 * 81))  # A cell's three units, a bit each. Peers share a bit.
# At 3 * cell, for the cell's row, column and box: where that unit starts in UNITS, and which of
# its cells this is, from 1 to 9.
UNIT_START = bytearray(3 * 81)
PLACE_IN_UNIT = bytearray(3 * 81)

# A crossing is three parallel units and a fourth that crosses them all. It has four entries: the
# first of the three, the step to the next, their places that lie in the fourth, and the fourth.
# The first 18 are of three boxes, and the others of three lines.
CROSSINGS = array("H")

# For `subset`: the nine values of a group, and then a stack of its choices so far, each
# number << 10 | the union before it.
_group = array("H", bytes(2 * 18))
_STACK = const(9)
_NUMBER_SHIFT = const(10)


def _fill_tables() -> None:
    for word in range(2, 1024):
        BIT_COUNT[word] = BIT_COUNT[(word >> 1) & _ANY] + ((word >> 1) & 1)
    for index, cell in enumerate(UNITS):
        unit = index // 9
        UNIT_BITS[cell] |= 1 << unit
        UNIT_START[3 * cell + unit // 9] = 9 * unit
        PLACE_IN_UNIT[3 * cell + unit // 9] = index % 9 + 1
    first_three, every_third = 0b0000001110, 0b0010010010
    crossings: list[int] = []
    for row in range(9):
        crossings += (18 + row // 3 * 3, 1, first_three << (row % 3 * 3), row)
    for column in range(9):
        crossings += (18 + column // 3, 3, every_third << (column % 3), 9 + column)
    for box in range(9):  # With the rows through it
        crossings += (box // 3 * 3, 1, first_three << (box % 3 * 3), 18 + box)
    for box in range(9):  # With the columns through it
        crossings += (9 + box % 3 * 3, 1, first_three << (box // 3 * 3), 18 + box)
    CROSSINGS.extend(array("H", crossings))


@micropython.viper
def lay_out(sheet: ptr16, givens: ptr8) -> object:
    """Fill in a sheet from 81 characters. Its cells' words limit the candidates, unless 0."""
    unit_start = ptr8(UNIT_START)
    place_in_unit = ptr8(PLACE_IN_UNIT)
    bit_count = ptr8(BIT_COUNT)
    word = LINES
    while word < MISSING:
        sheet[word] = 0
        word += 1
    while word < WORDS:
        sheet[word] = _ALL_BITS
        word += 1

    # A given settles its cell, and its digit in three units.
    for cell in range(81):
        digit = givens[cell] - _ZERO
        if digit > 0 and digit < 10:
            sheet[cell] = SETTLED
            index = 3 * cell
            stop = index + 3
            while index < stop:
                sheet[PLACES + unit_start[index] + digit] = SETTLED
                word = MISSING + ((unit_start[index] * _NINTH) >> 9)
                sheet[word] = sheet[word] & (_ALL_BITS ^ (1 << digit))
                index += 1

    # An empty cell keeps the digits that its units lack, and is a place for each of them.
    for cell in range(81):
        mask = sheet[cell] or _ANY
        if mask > SETTLED:
            index = 3 * cell
            row = unit_start[index]
            column = unit_start[index + 1]
            box = unit_start[index + 2]
            mask &= sheet[MISSING + ((row * _NINTH) >> 9)]
            mask &= sheet[MISSING + ((column * _NINTH) >> 9)]
            mask &= sheet[MISSING + ((box * _NINTH) >> 9)]
            sheet[cell] = mask
            in_row = 1 << place_in_unit[index]
            in_column = 1 << place_in_unit[index + 1]
            in_box = 1 << place_in_unit[index + 2]
            while mask:
                word = PLACES + bit_count[mask ^ (mask - 1)]  # Plus the start of a unit
                mask &= mask - 1
                sheet[word + row] = sheet[word + row] | in_row
                sheet[word + column] = sheet[word + column] | in_column
                sheet[word + box] = sheet[word + box] | in_box
    return None


def place(sheet: "Sheet", cell: int, digit: int) -> int:
    """Enter a candidate. Returns the last word that this leaves empty, or -1."""
    return _enter(sheet, cell, digit, WORDS)


def fill(sheet: "Sheet", start: int) -> None:
    """Enter the singles of the words from `start` on, until there are none."""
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
            # Settle the candidate's four words, and take its digit off what its units lack.
            digit = own_digit
            sheet[cell] = sheet[cell] | SETTLED
            own_index = 3 * cell
            own_stop = own_index + 3
            while own_index < own_stop:
                word = PLACES + unit_start[own_index] + digit
                sheet[word] = sheet[word] | SETTLED
                word = MISSING + ((unit_start[own_index] * _NINTH) >> 9)
                sheet[word] = sheet[word] & (_ALL_BITS ^ (1 << digit))
                own_index += 1

            # Strike the choices of those words: the cell's digits, then the places in each unit.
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
                        word = PLACES + unit_start[index] + digit
                        left = sheet[word] ^ (1 << place_in_unit[index])
                        sheet[word] = left
                        if not left:
                            emptied = word
                        index += 1
                if own_index == own_stop:
                    break
                digit = own_digit
                start = unit_start[own_index]
                rivals = sheet[PLACES + start + digit] & _ANY
                own_index += 1
            own_digit = 0
            round_start = scanned

        # Go on to the next word with one choice. A whole round without one ends the work.
        while scanned < WORDS and bit_count[sheet[scanned]] != 1:
            scanned += 1
        if scanned == WORDS:
            if round_start == first_word:
                return emptied
            scanned = round_start = first_word
            continue

        # Read its candidate, as `single` does.
        cell = scanned
        own_digit = bit_count[(sheet[scanned] & _ANY) - 1] + 1
        if scanned >= LINES:
            start = 9 * (scanned - MISSING)
            if scanned < MISSING:
                start = 9 * (((scanned - LINES) * _NINTH) >> 9)
                own_digit = scanned - PLACES - start
            left = sheet[PLACES + start + own_digit]
            if bit_count[left] == 1:
                cell = units[start + bit_count[(left & _ANY) - 1]]
            else:
                own_digit = 0
                scanned += 1


@micropython.viper
def single(sheet: ptr16, start: int, stop: int) -> int:
    """A word in this range that has one choice, packed with its candidate; or 0."""
    bit_count = ptr8(BIT_COUNT)
    word = start
    while word < stop:
        if bit_count[sheet[word]] == 1:
            digit = bit_count[(sheet[word] & _ANY) - 1] + 1
            if word < LINES:
                return (word << _WORD_SHIFT) | (word << _CELL_SHIFT) | digit
            unit_start = 9 * (word - MISSING)  # The unit lacks one digit: where does that go?
            if word < MISSING:
                unit_start = 9 * (((word - LINES) * _NINTH) >> 9)
                digit = word - PLACES - unit_start
            places = sheet[PLACES + unit_start + digit]
            if bit_count[places] == 1:
                cell = ptr8(UNITS)[unit_start + bit_count[(places & _ANY) - 1]]
                return (word << _WORD_SHIFT) | (cell << _CELL_SHIFT) | digit
        word += 1
    return 0


@micropython.viper
def locked(sheet: ptr16, start: int, stop: int, direct: int) -> object:
    """In these crossings, a digit that one of the three units has only where the fourth is.

    Returns the crossing, that unit's word, and the word of another of the three that loses
    places. If `direct`, the loser must be left with one.
    """
    bit_count = ptr8(BIT_COUNT)
    crossings = ptr16(CROSSINGS)
    for crossing in range(start, stop):
        first_word = LINES + 9 * crossings[4 * crossing]  # In the first unit, for each digit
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
    """In one of these groups, `wanted` words with as many bits, which another word then loses.

    Returns the group, a bit for each chosen word, and the loser. A group's words are numbered
    1 to 9. If `direct`, the loser must be left with one bit.
    """
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    values = ptr16(_group)
    for group in range(start, stop):
        word = LINES + 9 * (group - FIRST_HIDDEN)
        step = 1
        if group < FIRST_HIDDEN:  # A unit's cells are not evenly spaced, but listed in UNITS.
            word = 9 * group
            step = 0
        elif group >= FIRST_FISH:
            kind = ((group - FIRST_FISH) * _NINTH) >> 9
            word = LINES + 81 * kind + (group - FIRST_FISH - 9 * kind)
            step = 9
        number = 0
        small = 0  # The values that have few enough bits to be in a subset
        while number < 9:
            value = sheet[word if step else units[word + number]]
            values[number] = value
            number += 1
            word += step
            if value > SETTLED and bit_count[value] <= wanted:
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
    sheet = array("H", bytes(2 * WORDS))
    lay_out(
        sheet, b"......365.659.1..7.......9...7.3..5865.....732...........5....618.7....9....89..2"
    )
    fill(sheet, 0)
    expect(sum(sheet) == 81571)
    expect(locked(sheet, 0, 36, 0) == (2, 261, 243))
    expect(subset(sheet, 0, 72, 3, 0) == (0, 112, 1))


_fill_tables()
_self_test()
del _fill_tables, _self_test
