"""The ladder's inner loops in plain Python. scans_viper.py gives the same answers, faster.

A scan returns the first thing that it finds, packed in a small int, or 0.
"""

from ...grid import ANY, UNITS
from ..sheet import (
    CROSSINGS,
    MISSING,
    PLACES,
    SEATS,
    SETTLED,
    SIZE,
    WORDS,
    candidates,
    members,
    strike,
    words_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..sheet import Sheet


def _words(cell: int, digit: int) -> list[int]:
    return [cell] + [PLACES + SEATS[6 * cell + seat] + digit for seat in (0, 2, 4)]


def _settle(sheet: "Sheet", cell: int, digit: int) -> None:
    for word in _words(cell, digit):
        sheet[word] |= SETTLED
    for seat in (0, 2, 4):
        sheet[MISSING + SEATS[6 * cell + seat] // 9] &= ~(1 << digit)


def load(sheet: "Sheet", givens: "bytes | bytearray") -> int:
    """Fill in a sheet of zeros from 81 characters. Cells whose masks are set keep within them."""
    for word in range(MISSING, WORDS):
        sheet[word] = ANY | SETTLED
    for cell in range(81):
        sheet[cell] = sheet[cell] or ANY
        if 48 < givens[cell] < 58:
            sheet[cell] = 0
            _settle(sheet, cell, givens[cell] - 48)
    for seat, cell in enumerate(UNITS):
        sheet[cell] &= sheet[MISSING + seat // 9]
    for seat, cell in enumerate(UNITS):
        for digit in members(sheet[cell]):
            sheet[PLACES + seat - seat % 9 + digit] |= 2 << seat % 9
    return 0


def place(sheet: "Sheet", cell: int, digit: int) -> int:
    """Enter a candidate. Returns 1 + the last word that this leaves empty, if it leaves any."""
    _settle(sheet, cell, digit)
    broken = 0
    for word in _words(cell, digit):
        for rival in candidates(word, sheet[word]):
            strike(sheet, *rival)
            for other in _words(*rival):
                if not sheet[other]:
                    broken = 1 + other
    return broken


def single(sheet: "Sheet", start: int, stop: int) -> int:
    """A word with one choice: word << 11 | cell << 4 | digit."""
    for word in range(start, stop):
        if SIZE[sheet[word]] == 1:
            last = word
            if word >= MISSING:
                last = PLACES + 9 * (word - MISSING) + members(sheet[word])[0]
            if SIZE[sheet[last]] == 1:
                cell, digit = candidates(last, sheet[last])[0]
                return word << 11 | cell << 4 | digit
    return 0


def fill(sheet: "Sheet", start: int, stop: int) -> int:
    """Enter the singles of these words until there are none."""
    word = start
    while True:
        found = single(sheet, word, stop) or single(sheet, start, word)
        if not found:
            return 0
        place(sheet, found >> 4 & 127, found & 15)
        word = found >> 11


def locked(sheet: "Sheet", start: int, stop: int, direct: int) -> int:
    """A digit that one of three parallel units has only where a fourth crosses it.

    Returns crossing << 18 | that unit's word << 9 | the word of another that loses places.
    If `direct`, the other must be left with one.
    """
    for crossing in range(start, stop):
        first, step, inside, _ = CROSSINGS[4 * crossing : 4 * crossing + 4]
        for digit in range(1, 10):
            confined = loser = 0
            for unit in (first, first + step, first + 2 * step):
                word = PLACES + 9 * unit + digit
                if sheet[word] & inside:
                    left = SIZE[sheet[word] & ~inside]
                    if not left:
                        confined = word
                    elif left == 1 or not direct:
                        loser = word
            if confined and loser:
                return crossing << 18 | confined << 9 | loser
    return 0


def _subsets(words: list[int], size: int) -> "list[tuple[int, int]]":
    """So many of nine words with as many bits between them: (which words, the bits), in order."""
    found = [(0, 0)]
    for _ in range(size):
        found = [
            (chosen | 2 << n, union | word)
            for chosen, union in found
            for n, word in enumerate(words)
            if 2 << n > chosen and SIZE[word] and SIZE[union | word] <= size
        ]
    return [(chosen, union) for chosen, union in found if SIZE[union] == size]


def subset(sheet: "Sheet", start: int, stop: int, size: int, direct: int) -> int:
    """A subset that takes bits from another word of its group.

    Returns group << 20 | the other's number << 16 | the subset's numbers as bits.
    If `direct`, the other must be left with one bit.
    """
    for group in range(start, stop):
        words = [sheet[word] for word in words_of(group)]
        for chosen, union in _subsets(words, size):
            for n in members(ANY ^ chosen):
                if words[n - 1] & union and (not direct or SIZE[words[n - 1] & ~union] == 1):
                    return group << 20 | n << 16 | chosen
    return 0
