"""The inner loops of the ladder below 4.0, on a sheet: see kernels/sheet.py.

A scan returns the first thing that it finds.
"""

from ...grid import ANY, UNITS, const
from ..sheet import (
    BIT_COUNT,
    CROSSINGS,
    LINES,
    MISSING,
    PLACES,
    SETTLED,
    WORDS,
    candidates,
    group_words,
    members,
    strike,
    unit_of,
    words_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..sheet import Sheet

# Singles are too many to make a tuple of each. One is: word << 11 | cell << 4 | digit.
_WORD_SHIFT = const(11)
_CELL_SHIFT = const(4)
_CELL_MASK = const(127)
_DIGIT_MASK = const(15)


def _settle(sheet: "Sheet", cell: int, digit: int) -> None:
    words = words_of(cell, digit)
    for word in words:
        sheet[word] |= SETTLED
    for word in words[1:]:
        sheet[MISSING + unit_of(word)] &= ~(1 << digit)


def load(sheet: "Sheet", givens: "bytes | bytearray") -> None:
    """Lay a sheet out from 81 characters. Its cells' words limit the candidates, unless 0."""
    for word in range(LINES, MISSING):
        sheet[word] = 0
    for word in range(MISSING, WORDS):
        sheet[word] = ANY | SETTLED
    for cell in range(81):
        sheet[cell] = sheet[cell] or ANY
        digit = givens[cell] - ord("0")
        if 1 <= digit <= 9:
            sheet[cell] = 0
            _settle(sheet, cell, digit)
    for index, cell in enumerate(UNITS):
        sheet[cell] &= sheet[MISSING + index // 9]
    for index, cell in enumerate(UNITS):
        unit, place = index // 9, index % 9 + 1
        for digit in members(sheet[cell]):
            sheet[PLACES + 9 * unit + digit] |= 1 << place


def place(sheet: "Sheet", cell: int, digit: int) -> int:
    """Enter a candidate. Returns the last word that this leaves empty, or -1."""
    _settle(sheet, cell, digit)
    emptied = -1
    for word in words_of(cell, digit):
        for rival in candidates(word, sheet[word]):
            strike(sheet, *rival)
            for other in words_of(*rival):
                if not sheet[other]:
                    emptied = other
    return emptied


def single(sheet: "Sheet", start: int, stop: int) -> int:
    """A word in this range that has one choice, packed with its candidate; or 0."""
    for word in range(start, stop):
        if BIT_COUNT[sheet[word]] == 1:
            choices = word
            if word >= MISSING:  # The unit lacks one digit: where does that go?
                choices = PLACES + 9 * unit_of(word) + members(sheet[word])[0]
            if BIT_COUNT[sheet[choices]] == 1:
                cell, digit = candidates(choices, sheet[choices])[0]
                return (word << _WORD_SHIFT) | (cell << _CELL_SHIFT) | digit
    return 0


def fill(sheet: "Sheet", start: int) -> None:
    """Enter the singles of the words from `start` on, until there are none."""
    word = start
    while True:
        found = single(sheet, word, WORDS) or single(sheet, start, word)
        if not found:
            return
        place(sheet, (found >> _CELL_SHIFT) & _CELL_MASK, found & _DIGIT_MASK)
        word = found >> _WORD_SHIFT


def locked(sheet: "Sheet", start: int, stop: int, direct: bool) -> "tuple[int, int, int] | None":
    """A digit that one of three parallel units has only where a fourth crosses it.

    Returns the crossing, that unit's word, and the word of another of the three that loses
    places. If `direct`, the loser must be left with one.
    """
    for crossing in range(start, stop):
        first, step, inside, _ = CROSSINGS[4 * crossing : 4 * crossing + 4]
        for digit in range(1, 10):
            confined = loser = 0
            for unit in (first, first + step, first + 2 * step):
                word = PLACES + 9 * unit + digit
                if sheet[word] & inside:
                    outside = BIT_COUNT[sheet[word] & ~inside]
                    if outside == 0:
                        confined = word
                    elif outside == 1 or not direct:
                        loser = word
            if confined and loser:
                return crossing, confined, loser
    return None


def subset(
    sheet: "Sheet", start: int, stop: int, size: int, direct: bool
) -> "tuple[int, int, int] | None":
    """So many words of a group with as many bits between them, which another word then loses.

    Returns the group, a bit for each chosen word, and the loser. A group's words are numbered
    1 to 9. If `direct`, the loser must be left with one bit.
    """
    for group in range(start, stop):
        values = [sheet[word] for word in group_words(group)]
        for chosen, union in _subsets(values, size):
            for loser in members(ANY ^ chosen):
                value = values[loser - 1]
                if value & union and (not direct or BIT_COUNT[value & ~union] == 1):
                    return group, chosen, loser
    return None


def _subsets(values: list[int], size: int) -> "list[tuple[int, int]]":
    """Each choice of `size` values that have as many bits: which values, and their union."""
    found = [(0, 0)]
    for _ in range(size):
        longer = []
        for chosen, union in found:
            for number, value in enumerate(values, 1):
                is_later = (1 << number) > chosen
                if is_later and BIT_COUNT[value] and BIT_COUNT[union | value] <= size:
                    longer.append((chosen | (1 << number), union | value))
        found = longer
    return [(chosen, union) for chosen, union in found if BIT_COUNT[union] == size]
