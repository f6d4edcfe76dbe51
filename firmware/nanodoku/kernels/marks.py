"""The pencil sheet of any other grid, and the scans of it that find the techniques.

The sheet is an array of uint32 words, each the choices left for one question:

    word                              question                         bit n, from 1 to the size
    cell                              which digit goes in the cell?    digit n
    size * (size + unit) + digit - 1  where in the unit is the digit?  the unit's nth cell

A word that is answered holds its answer and SETTLED. So a word of one bit is a single that is still
to be entered, and a word of 0 is a contradiction.

A group is a unit or a cage, and a layer is groups that do not overlap, such as all the rows.
The rules come as two tables of bytes:

    groups   `size` cells for each group. A cage repeats its cells to make up the number
    homes    the size and the number of layers. Then for each cell, and within that for each layer:
             its group or NONE, and its place in that from 1, or 0 if the group is no unit
"""

from array import array

from . import expect
from .dialect import const, micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # Viper has only this word for a value of any type.

SETTLED = const(1)
NONE = const(255)

# In `homes`
_SIZE = const(0)
_LAYERS = const(1)
FIRST_HOME = const(2)

_ZERO = const(48)  # The characters
_NINE = const(57)
_BEFORE_A = const(55)

# The values among which `_closed_set` chooses, and from _UNIONS on the union of its choices so far
_values = array("I", bytes(4 * 22))
_UNIONS = const(17)


@micropython.viper
def list_homes(
    homes: ptr8, groups: ptr8, layer: int, start: int, stop: int, is_unit: int
) -> object:
    """Enter these groups in `homes`, as one layer."""
    size = homes[_SIZE]
    for cell in range(size * size):
        homes[FIRST_HOME + 2 * (homes[_LAYERS] * cell + layer)] = NONE
    for group in range(start, stop):
        for place in range(size):
            home = FIRST_HOME + 2 * (homes[_LAYERS] * groups[size * group + place] + layer)
            homes[home] = group
            homes[home + 1] = place + 1 if is_unit else 0
    return None


@micropython.viper
def lay_out(
    sheet: ptr32, homes: ptr8, groups: ptr8, unit_count: int, group_count: int, givens: ptr8
) -> int:
    """Fill in a sheet from characters. Its cells' words limit the candidates, unless 0.

    Returns the number of empty cells.
    """
    size = homes[_SIZE]
    empty_count = 0
    for cell in range(size * size):
        character = givens[cell]
        if character > _NINE:
            sheet[cell] = SETTLED | (1 << (character - _BEFORE_A))
        elif character > _ZERO:
            sheet[cell] = SETTLED | (1 << (character - _ZERO))
        else:
            sheet[cell] = sheet[cell] or (2 << size) - 2
            empty_count += 1

    # An empty cell loses the digits that its groups have.
    for group in range(group_count):
        taken = 0
        for index in range(group * size, group * size + size):
            if sheet[groups[index]] & SETTLED:
                taken |= sheet[groups[index]]
        for index in range(group * size, group * size + size):
            mask = sheet[groups[index]]
            if not mask & SETTLED:
                sheet[groups[index]] = mask ^ (mask & taken)

    for unit in range(unit_count):
        for digit in range(1, size + 1):
            places = 0
            for place in range(size):
                mask = sheet[groups[unit * size + place]]
                if (mask >> digit) & 1:
                    places |= (2 << place) | (mask & SETTLED)
            sheet[size * (size + unit) + digit - 1] = places
    return empty_count


@micropython.viper
def strike(sheet: ptr32, homes: ptr8, singles: object, cell: int, digits: int) -> object:
    """Strike a mask's digits from a cell. Words left with one choice or none go in `singles`."""
    size = homes[_SIZE]
    first_home = FIRST_HOME + 2 * homes[_LAYERS] * cell
    digits &= sheet[cell]
    digit = 0
    while digits >> digit:
        if (digits >> digit) & 1:
            left = sheet[cell] ^ (1 << digit)
            sheet[cell] = left
            if not left & (left - 1):
                singles.append(cell)
            for home in range(first_home, first_home + 2 * homes[_LAYERS], 2):
                if homes[home + 1]:
                    word = size * (size + homes[home]) + digit - 1
                    left = sheet[word] ^ (1 << homes[home + 1])
                    sheet[word] = left
                    if not left & (left - 1):
                        singles.append(word)
        digit += 1
    return None


@micropython.viper
def place(
    sheet: ptr32, homes: ptr8, groups: ptr8, singles: object, cell: int, digit: int
) -> object:
    """Enter a candidate, and `strike` all that it rules out."""
    size = homes[_SIZE]
    first_home = FIRST_HOME + 2 * homes[_LAYERS] * cell
    stop_home = first_home + 2 * homes[_LAYERS]
    others = sheet[cell] ^ (1 << digit)
    sheet[cell] = sheet[cell] | SETTLED
    for home in range(first_home, stop_home, 2):
        if homes[home + 1]:
            word = size * (size + homes[home]) + digit - 1
            sheet[word] = sheet[word] | SETTLED
    if others:
        strike(sheet, homes, singles, cell, others)
    for home in range(first_home, stop_home, 2):
        if homes[home] != NONE:
            for index in range(size * homes[home], size * homes[home] + size):
                peer = groups[index]
                if (sheet[peer] >> digit) & 1 and peer != cell:
                    strike(sheet, homes, singles, peer, 1 << digit)
    return None


@micropython.viper
def single(sheet: ptr32, start: int, stop: int) -> int:
    """The first word in this range that has one choice, or -1."""
    word = start
    while word < stop:
        choices = sheet[word]
        if choices and not choices & (choices - 1):
            return word
        word += 1
    return -1


@micropython.viper
def last_digit(sheet: ptr32, size: int, stop: int) -> int:
    """The first word of places before `stop` that is its unit's only open one, or -1."""
    first = size * size
    while first < stop:
        open_count = open_word = 0
        for word in range(first, first + size):
            if not sheet[word] & SETTLED:
                open_count += 1
                open_word = word
        if open_count == 1 and sheet[open_word]:
            return open_word
        first += size
    return -1


@micropython.viper
def locked(sheet: ptr32, homes: ptr8, groups: ptr8, layer: int, start: int, stop: int) -> object:
    """A digit that one of these units of a layer has only inside a group that has it elsewhere too.

    Returns the unit, the digit and that group.
    """
    size = homes[_SIZE]
    stride = 2 * homes[_LAYERS]
    for unit in range(start, stop):
        for digit in range(1, size + 1):
            places = sheet[size * (size + unit) + digit - 1]
            if places & SETTLED or not places:
                continue
            for home in range(FIRST_HOME, FIRST_HOME + stride, 2):  # Each layer's, of cell 0
                cover = -1  # The layer's group that holds all the places
                index = size * unit
                rest = places >> 1
                while rest and cover != NONE:
                    if rest & 1:
                        group = homes[home + stride * groups[index]]
                        cover = group if cover < 0 or cover == group else NONE
                    rest >>= 1
                    index += 1
                if cover == NONE or cover == unit:
                    continue
                for index in range(size * cover, size * cover + size):
                    cell = groups[index]
                    if (sheet[cell] >> digit) & 1:
                        if homes[FIRST_HOME + stride * cell + 2 * layer] != unit:
                            return unit, digit, cover
    return None


@micropython.viper
def subset(
    sheet: ptr32, groups: ptr8, size: int, start: int, stop: int, hidden: int, wanted: int
) -> object:
    """One of these units, with a closed set of its cells, or if `hidden` of its digits."""
    values = ptr32(_values)
    for unit in range(start, stop):
        for number in range(size):
            word = size * (size + unit) + number if hidden else groups[size * unit + number]
            values[number] = sheet[word]
        chosen = int(_closed_set(size, wanted))
        if chosen:
            return unit, chosen
    return None


@micropython.viper
def fish(
    sheet: ptr32, homes: ptr8, digit: int, bases: int, first_base: int, covers: int, wanted: int
) -> int:
    """A closed set of the units of the layer `bases`, by those of `covers` that they cross.

    A unit crosses another where both have the digit.
    """
    values = ptr32(_values)
    size = homes[_SIZE]
    stride = 2 * homes[_LAYERS]
    for number in range(size):
        values[number] = 0
    values[size] = SETTLED  # For the places that are in no base
    for cell in range(size * size):
        if (sheet[cell] & (SETTLED | (1 << digit))) == 1 << digit:
            base = homes[FIRST_HOME + stride * cell + 2 * bases]
            cover = homes[FIRST_HOME + stride * cell + 2 * covers]
            number = size if base == NONE else base - first_base
            # A layer's units are at most 16 in a row, so their low bits tell them apart.
            values[number] = values[number] | (SETTLED if cover == NONE else 2 << (cover & 15))
    return int(_closed_set(size + 1, wanted))


@micropython.viper
def _closed_set(count: int, wanted: int) -> int:
    """The first `wanted` values with as many bits between them, of which another value has some.

    One that is SETTLED is never chosen. Returns bit n for the nth value, from 1; or 0.
    """
    values = ptr32(_values)
    chosen = number = 0
    top = _UNIONS
    values[top] = 0
    while number < count or chosen:
        if number == count:  # Take back the last choice, and go on after it.
            while not chosen & (2 << number):
                number -= 1
            chosen ^= 2 << number
            top -= 1
        elif values[number] and not values[number] & SETTLED:
            union = rest = values[top] | values[number]
            spare = wanted  # Less the union's bits
            while rest and spare >= 0:
                rest &= rest - 1
                spare -= 1
            if spare >= 0 and top - _UNIONS + 1 < wanted:
                chosen |= 2 << number
                top += 1
                values[top] = union
            elif spare == 0:
                whole = chosen | (2 << number)
                for other in range(count):
                    if values[other] & union and not whole & (2 << other):
                        return whole
        number += 1
    return 0


def _self_test() -> None:
    """On a 4 by 4 with rows and boxes, and no columns."""
    groups = bytes(range(16)) + bytes((0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15))
    homes = bytearray((4, 2)) + bytes(64)
    list_homes(homes, groups, 0, 0, 4, 1)
    list_homes(homes, groups, 1, 4, 8, 1)
    sheet = array("I", bytes(4 * 48))
    singles: list[int] = []
    expect(lay_out(sheet, homes, groups, 8, 8, b"1...........34..") == 13)
    place(sheet, homes, groups, singles, 14, 1)
    expect(singles == [29, 15] and single(sheet, 0, 48) == 15 and last_digit(sheet, 4, 48) == 29)
    expect(locked(sheet, homes, groups, 0, 0, 4) == (3, 2, 7))
    expect(subset(sheet, groups, 4, 0, 8, 0, 2) == (2, 6))
    expect(fish(sheet, homes, 2, 0, 0, 1, 1) == 16)


_self_test()
del _self_test
