"""The ladder's pencil sheet: 351 uint16 words, each the choices left for one question.

    word                        question                         bit n, from 1 to 9
    cell                        which digit goes in the cell?    digit n: the cell's mask
    PLACES + 9 * unit + digit   where in the unit is the digit?  the unit's nth cell
    MISSING + unit              which digits does the unit lack? digit n

A word that is answered holds SETTLED, and a word of 0 is a contradiction. A candidate is one
bit in each of four words, so every single is a word with one bit, and every subset and
fish is some words with as many bits between them.

Loops over a word's bits use two idioms: `BIT_COUNT[bits ^ (bits - 1)]` is the number of the lowest,
and `bits &= bits - 1` drops it.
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
PLACES = 80  # Digits start at 1, so the first word of places is 81.
LINES = 81  # The first word of places in a row or column
BOXES = 243  # The first word of places in a box
MISSING = 324
WORDS = 351

ROW, COLUMN, BOX = 0, 1, 2  # The kinds of unit. A unit's kind is unit // 9.

BIT_COUNT = bytearray(1024)  # By a word's value: how many of bits 1 to 9 it has
UNIT_BITS = array("I", bytes(4 * 81))  # A cell's three units, a bit each. Peers share a bit.
# At 3 * cell + kind: where the cell's unit of that kind starts in UNITS, and which of the
# unit's cells it is, from 1 to 9.
UNIT_START = bytearray(3 * 81)
PLACE_IN_UNIT = bytearray(3 * 81)

# A sheet to work on, since a nearly full heap may have no block for one. All jobs share it, so it
# holds nothing across a pause.
SPARE = array("H", bytes(2 * WORDS))

# Ranges of groups in which to look for subsets. A group is nine words: a unit's cells, a unit's
# digits, or a digit's rows or its columns.
NAKED, HIDDEN, FISH = (0, 27), (27, 54), (54, 72)

# A crossing is three parallel units and a fourth that crosses them all. It has four entries: the
# first of the three, the step to the next, their places that lie in the fourth, and the fourth.
CROSSINGS = array("H")
POINTING, CLAIMING = (0, 18), (18, 36)  # Ranges of crossings: of three boxes, and of three lines


def _fill_tables() -> None:
    for word in range(2, 1024):
        BIT_COUNT[word] = BIT_COUNT[(word >> 1) & ANY] + ((word >> 1) & 1)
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


_fill_tables()
del _fill_tables


def members(bits: int) -> list[int]:
    """The numbers of a word's bits."""
    found = []
    bits &= ANY
    while bits:
        found.append(BIT_COUNT[bits ^ (bits - 1)])
        bits &= bits - 1
    return found


def candidates(word: int, bits: int) -> "list[Candidate]":
    """What these bits of a cell's word, or of a word of places, stand for."""
    if word < LINES:
        return [(word, digit) for digit in members(bits)]
    digit = (word - LINES) % 9 + 1
    start = word - PLACES - digit
    return [(UNITS[start + place - 1], digit) for place in members(bits)]


def candidates_in(sheet: "Sheet", words: "Sequence[int]", bits: int = ANY) -> "list[Candidate]":
    """The candidates that these words have left, among those bits."""
    found = []
    for word in words:
        found += candidates(word, sheet[word] & bits)
    return found


def words_of(cell: int, digit: int) -> list[int]:
    """A candidate's four words: those of its cell, its row, its column and its box."""
    return [cell] + [PLACES + start + digit for start in UNIT_START[3 * cell : 3 * cell + 3]]


def group_words(group: int) -> "Sequence[int]":
    if group < HIDDEN[0]:
        return UNITS[9 * group : 9 * group + 9]
    if group < FISH[0]:
        first = LINES + 9 * (group - HIDDEN[0])
        return range(first, first + 9)
    kind, digit = divmod(group - FISH[0], 9)
    first = LINES + 81 * kind + digit
    return range(first, first + 81, 9)


def unit_of(word: int) -> int:
    return word - MISSING if word >= MISSING else (word - LINES) // 9


def seen_by(sheet: "Sheet", digit: int, cells: "Sequence[int]") -> "list[Candidate]":
    """The digit's candidates that are peers of all these cells."""
    seen = []
    for kind in (ROW, COLUMN, BOX):
        start = UNIT_START[3 * cells[0] + kind]
        for place in members(sheet[PLACES + start + digit]):
            cell = UNITS[start + place - 1]
            for other in cells:
                if other == cell or not UNIT_BITS[other] & UNIT_BITS[cell]:
                    break
            else:
                seen.append((cell, digit))
    return sorted(set(seen)) if seen else seen


def strike(sheet: "Sheet", cell: int, digit: int) -> None:
    sheet[cell] &= ~(1 << digit)
    for index in range(3 * cell, 3 * cell + 3):
        sheet[PLACES + UNIT_START[index] + digit] &= ~(1 << PLACE_IN_UNIT[index])
