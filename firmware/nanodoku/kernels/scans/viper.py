"""scans.py in viper; each function is explained there.

Some releases miscompile a unary minus or ~, and a ptr16 or ptr32 indexed by one of a function's
first three locals. Neither occurs here.
"""

from array import array

import micropython
from micropython import const

from ...grid import UNITS
from .. import expect
from ..sheet import CROSSINGS, SEATS, SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16

_ANY = const(0x3FE)
_SETTLED = const(1)
_PLACES = const(80)
_LINES = const(81)
_MISSING = const(324)
_WORDS = const(351)
_HIDDEN = const(27)
_FISH = const(54)
_NINTH = const(57)  # n * _NINTH >> 9 is n // 9 for n below 512.

_nine = bytearray(36)  # The words of the group that subset is looking at, and its stack.


@micropython.viper
def load(sheet: ptr16, givens: ptr8) -> int:
    seats = ptr8(SEATS)
    size = ptr8(SIZE)
    word = _MISSING
    while word < _WORDS:
        sheet[word] = _ANY | _SETTLED
        word += 1
    for cell in range(81):
        digit = givens[cell] - 48
        if digit > 0 and digit < 10:
            sheet[cell] = _SETTLED
            seat = 6 * cell
            stop = seat + 6
            while seat < stop:
                sheet[_PLACES + seats[seat] + digit] = _SETTLED
                word = _MISSING + (seats[seat] * _NINTH >> 9)
                sheet[word] = sheet[word] & (0x3FF ^ 1 << digit)
                seat += 2
    for cell in range(81):
        mask = sheet[cell] or _ANY
        if mask > _SETTLED:
            seat = 6 * cell
            stop = seat + 6
            while seat < stop:
                mask &= sheet[_MISSING + (seats[seat] * _NINTH >> 9)]
                seat += 2
            sheet[cell] = mask
            while mask:
                digit = size[mask ^ mask - 1]
                mask &= mask - 1
                seat = stop - 6
                while seat < stop:
                    word = _PLACES + seats[seat] + digit
                    sheet[word] = sheet[word] | 1 << seats[seat + 1]
                    seat += 2
    return 0


@micropython.viper
def place(sheet: ptr16, at: int, value: int) -> int:
    seats = ptr8(SEATS)
    size = ptr8(SIZE)
    units = ptr8(UNITS)
    cell = at
    digit = value
    sheet[cell] = sheet[cell] | _SETTLED
    home = 6 * at
    stop = home + 6
    while home < stop:
        word = _PLACES + seats[home] + value
        sheet[word] = sheet[word] | _SETTLED
        word = _MISSING + (seats[home] * _NINTH >> 9)
        sheet[word] = sheet[word] & (0x3FF ^ 1 << value)
        home += 2
    # The rivals are the cell's own candidates, then the digit's places in each unit.
    broken = 0
    rivals = sheet[cell] & _ANY
    first = 0  # Where the unit starts in UNITS, plus 1.
    home -= 6
    while True:
        while rivals:
            if first:
                cell = units[first + size[rivals ^ rivals - 1] - 2]
            else:
                digit = size[rivals ^ rivals - 1]
            rivals &= rivals - 1
            left = sheet[cell] ^ 1 << digit
            sheet[cell] = left
            if not left:
                broken = 1 + cell
            seat = 6 * cell
            last = seat + 6
            while seat < last:
                word = _PLACES + seats[seat] + digit
                left = sheet[word] ^ 1 << seats[seat + 1]
                sheet[word] = left
                if not left:
                    broken = 1 + word
                seat += 2
        if home == stop:
            return broken
        digit = value
        first = seats[home] + 1
        rivals = sheet[_PLACES - 1 + first + value] & _ANY
        home += 2


@micropython.viper
def single(sheet: ptr16, start: int, stop: int) -> int:
    size = ptr8(SIZE)
    word = start
    while word < stop:
        if size[sheet[word]] == 1:
            digit = size[(sheet[word] & _ANY) - 1] + 1
            if word < _LINES:
                return word << 11 | word << 4 | digit
            first = 9 * (word - _MISSING)
            if word < _MISSING:
                first = 9 * ((word - _LINES) * _NINTH >> 9)
                digit = word - _PLACES - first
            places = sheet[_PLACES + first + digit]
            if size[places] == 1:
                return word << 11 | ptr8(UNITS)[first + size[(places & _ANY) - 1]] << 4 | digit
        word += 1
    return 0


@micropython.viper
def fill(sheet: object, start: int, stop: int) -> int:
    word = start
    while True:
        found = int(single(sheet, word, stop))
        if found:
            place(sheet, found >> 4 & 127, found & 15)
            word = found >> 11
        elif word == start:
            return 0
        else:
            word = start


@micropython.viper
def locked(sheet: ptr16, start: int, stop: int, direct: int) -> int:
    size = ptr8(SIZE)
    crossings = ptr16(CROSSINGS)
    for crossing in range(start, stop):
        first = _LINES + 9 * crossings[4 * crossing]
        step = 9 * crossings[4 * crossing + 1]
        inside = crossings[4 * crossing + 2]
        last = first + 9
        while first < last:
            confined = 0
            loser = 0
            word = first + step + step
            while word >= first:
                if sheet[word] & inside:
                    left = size[sheet[word] & (_ANY ^ inside)]
                    if not left:
                        if not confined:
                            confined = word
                    elif not loser and (left == 1 or not direct):
                        loser = word
                word -= step
            if confined and loser:
                return crossing << 18 | confined << 9 | loser
            first += 1
    return 0


@micropython.viper
def subset(sheet: ptr16, start: int, stop: int, wanted: int, direct: int) -> int:
    size = ptr8(SIZE)
    units = ptr8(UNITS)
    words = ptr16(_nine)
    for group in range(start, stop):
        word = _LINES + 9 * (group - _HIDDEN)
        step = 1
        if group >= _FISH:
            word = _LINES + group - _FISH + 72 * ((group - _FISH) * _NINTH >> 9)
            step = 9
        a = small = chosen = union = 0
        while a ^ 9:
            other = sheet[units[9 * group + a] if group < _HIDDEN else word]
            words[a] = other
            a += 1
            word += step
            if other >> 1 and size[other] <= wanted:
                small |= 1 << a
        rest = small
        depth = 9
        while chosen or size[rest] >= wanted:
            if not rest:  # Take back the last word chosen.
                depth -= 1
                a = words[depth] >> 10
                union = words[depth] & _ANY
                chosen ^= 1 << a
                rest = small >> a + 1 << a + 1
                continue
            a = size[rest ^ rest - 1]
            rest &= rest - 1
            word = words[a - 1] | union
            if size[word] > wanted:
                continue
            if depth - 8 < wanted:
                words[depth] = a << 10 | union
                depth += 1
                union = word
                chosen |= 1 << a
            elif size[word] == wanted:
                for n in range(1, 10):
                    other = words[n - 1]
                    if other & word and not (chosen | 1 << a) >> n & 1:
                        if not direct or size[other & (_ANY ^ word)] == 1:
                            return group << 20 | n << 16 | chosen | 1 << a
    return 0


# The number is what the plain scans make of this.
_sheet = array("H", bytes(2 * _WORDS))
load(_sheet, b"......365.659.1..7.......9...7.3..5865.....732...........5....618.7....9....89..2")
fill(_sheet, 0, _WORDS)
expect(sum(_sheet) ^ locked(_sheet, 0, 36, 0) ^ subset(_sheet, 0, 72, 3, 0) == 668704)
del _sheet
