"""The ladder's inner loops in plain Python. scans_viper.py gives the same answers, faster.

A scan returns the first thing that it finds, packed in a small int, or 0.
"""

from ..grid import ANY, UNITS
from ..sheet import (
    CROSSINGS,
    MISSING,
    PLACES,
    SEATS,
    SETTLED,
    SIZE,
    UNIT_BITS,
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


def _shared(unit: int, places: int) -> int:
    unit_bits = (1 << 27) - 1
    for n in members(places):
        unit_bits &= UNIT_BITS[UNITS[9 * unit + n - 1]]
    return unit_bits


def link_ends(sheet: "Sheet", digit: int, ends: "Sheet") -> int:
    """List the digit's strong links, and return how much of `ends` that took.

    A link is a unit whose places fall into two ends, each a cell or cells that share a line and
    a box. It takes three entries: its unit (plus 32 if an end has several cells), and for each
    end the units that hold all of it.
    """
    used = 0
    for unit in range(27):
        places = sheet[PLACES + 9 * unit + digit]
        grouped = SIZE[places] > 2
        for part in (0x00E, 0x070, 0x380) if grouped else (places ^ places - 1,):
            near, far = places & part, places & ~part
            if near and far and _shared(unit, far) != 1 << unit:
                ends[used] = unit + 32 * grouped
                ends[used + 1] = _shared(unit, near)
                ends[used + 2] = _shared(unit, far)
                used += 3
                break
    return used


def link_pair(sheet: "Sheet", digit: int, ends: "Sheet", used: int) -> int:
    """The easiest two links that meet in a unit, and of those the two that strike most.

    Returns (4 - tenths above 4.0) << 24 | strikes << 16 | one free end << 8 | the other, the
    ends as indexes into `ends`, of which the second 81 entries are scratch.
    """
    spots = [UNIT_BITS[cell] for cell in range(81) if sheet[cell] >> digit & 1]
    best = 0
    for a in range(0, used, 3):
        for b in range(a + 3, used, 3):
            one, two = ends[a], ends[b]
            both = 1 << (one & 31) | 1 << (two & 31)
            ease = 1 if (one | two) & 32 else 4 if two < 9 or one >= 9 and two < 18 else 3
            for i, j in ((1, 1), (1, 2), (2, 1), (2, 2)):
                bridge = ends[a + 3 - i] & ends[b + 3 - j]
                if not bridge or any(spot & both == both for spot in spots):
                    continue
                spared = both | bridge & -bridge
                strikes = sum(
                    1 for s in spots if s & ends[a + i] and s & ends[b + j] and not s & spared
                )
                if strikes and ease << 8 | strikes > best >> 16:
                    best = ease << 24 | strikes << 16 | a + i << 8 | b + j
    return best
