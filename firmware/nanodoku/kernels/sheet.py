"""The ladder's pencil sheet: 351 uint16 words, each the choices left for one question.

    word                        question                         bit n, from 1 to 9
    cell                        which digit goes in the cell?    digit n: the cell's mask
    PLACES + 9 * unit + digit   where in the unit is the digit?  the unit's nth cell
    MISSING + unit              which digits does the unit lack? digit n

A word that is answered holds SETTLED, and a word of 0 is a contradiction. A candidate is one
bit in each of four words, so every single is a word with one bit, and every set and
fish is some words with as many bits between them.
"""

from array import array

from ..grid import ANY, UNITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Sheet = array[int]
    Candidate = tuple[int, int]  # cell, digit
    Candidates = Sequence[Candidate]

SETTLED = 1
PLACES, LINES, BOXES, MISSING, WORDS = 80, 81, 243, 324, 351

# How many of bits 1 to 9 a word has. Its lowest is number SIZE[word ^ word - 1].
SIZE = bytearray(1024)
for _word in range(2, 1024):
    SIZE[_word] = SIZE[_word >> 2 << 1] + (_word >> 1 & 1)

# A cell's three units: as bits in UNIT_BITS, and as three times (9 * unit, n) in SEATS.
UNIT_BITS = array("I", bytes(4 * 81))
SEATS = bytearray(6 * 81)
for _seat, _cell in enumerate(UNITS):
    UNIT_BITS[_cell] |= 1 << _seat // 9
    SEATS[6 * _cell + _seat // 81 * 2] = _seat - _seat % 9
    SEATS[6 * _cell + _seat // 81 * 2 + 1] = _seat % 9 + 1

# Groups of nine words in which to look for subsets: each unit's cells, each unit's digits, and
# each digit's rows and then its columns.
NAKED, HIDDEN, FISH = (0, 27), (27, 54), (54, 72)

# Three parallel units and one that crosses them all: the first of the three, the step to the
# next, the bits of their cells that lie in the crossing unit, and that unit.
POINTING, CLAIMING = (0, 18), (18, 36)
CROSSINGS = array(
    "H",
    [x for n in range(9) for x in (18 + n // 3 * 3, 1, 0x0E << n % 3 * 3, n)]
    + [x for n in range(9) for x in (18 + n // 3, 3, 0x92 << n % 3, 9 + n)]
    + [x for n in range(9) for x in (n // 3 * 3, 1, 0x0E << n % 3 * 3, 18 + n)]
    + [x for n in range(9) for x in (9 + n % 3 * 3, 1, 0x0E << n // 3 * 3, 18 + n)],
)


def members(word: int) -> list[int]:
    """The numbers of a word's bits."""
    found = []
    word &= ANY
    while word:
        found.append(SIZE[word ^ word - 1])
        word &= word - 1
    return found


def candidates(word: int, bits: int) -> "list[Candidate]":
    """What these bits of a cell's word, or of a word of places, stand for."""
    if word < LINES:
        return [(word, digit) for digit in members(bits)]
    digit = (word - LINES) % 9 + 1
    return [(UNITS[word - LINES - digit + n], digit) for n in members(bits)]


def words_of(group: int) -> "Sequence[int]":
    if group < HIDDEN[0]:
        return UNITS[9 * group : 9 * group + 9]
    if group < FISH[0]:
        first, step = LINES + 9 * (group - HIDDEN[0]), 1
    else:
        first, step = LINES + (group - FISH[0]) // 9 * 81 + group % 9, 9
    return range(first, first + 9 * step, step)


def unit_of(word: int) -> int:
    return word - MISSING if word >= MISSING else (word - LINES) // 9


def seen_by(sheet: "Sheet", digit: int, cells: "Sequence[int]") -> "list[Candidate]":
    """The digit's candidates that are peers of all these cells."""
    seen = []
    for seat in (0, 2, 4):
        first = SEATS[6 * cells[0] + seat]
        places = sheet[PLACES + first + digit] & ANY
        while places:
            cell = UNITS[first + SIZE[places ^ places - 1] - 1]
            places &= places - 1
            for other in cells:
                if other == cell or not UNIT_BITS[other] & UNIT_BITS[cell]:
                    break
            else:
                seen.append((cell, digit))
    return sorted(set(seen)) if seen else seen


def strike(sheet: "Sheet", cell: int, digit: int) -> None:
    sheet[cell] &= ~(1 << digit)
    for seat in range(6 * cell, 6 * cell + 6, 2):
        sheet[PLACES + SEATS[seat] + digit] &= ~(1 << SEATS[seat + 1])


def finished(sheet: "Sheet") -> bool:
    return max(sheet[MISSING : MISSING + 9]) == SETTLED
