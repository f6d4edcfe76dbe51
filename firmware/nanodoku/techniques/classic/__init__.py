"""The classic ladder below 5.0. Here are ways to read its sheet: see kernels/scans.py."""

from ...grid import ANY, UNITS
from ...kernels import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...kernels import scans as scans
    from ...kernels.scans import Sheet as Sheet
    from .. import Candidate
else:
    scans = load("scans")

BIT_COUNT, UNIT_BITS, UNIT_START = scans.BIT_COUNT, scans.UNIT_BITS, scans.UNIT_START
PLACES, LINES, MISSING = scans.PLACES, scans.LINES, scans.MISSING

ROW, COLUMN, BOX = 0, 1, 2  # The kinds of unit. A unit's kind is unit // 9.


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
    found = []  # Loops, since on a board a comprehension takes longer to start than these to run.
    if word < LINES:
        for digit in members(bits):
            found.append((word, digit))
    else:
        digit = (word - LINES) % 9 + 1
        for place in members(bits):
            found.append((UNITS[word - LINES - digit + place], digit))
    return found


def candidates_in(sheet: "Sheet", words: "Sequence[int]", bits: int = ANY) -> "list[Candidate]":
    """The candidates that these words have left, among those bits."""
    found = []
    for word in words:
        found += candidates(word, sheet[word] & bits)
    return found


def words_of(cell: int, digit: int) -> list[int]:
    """A candidate's four words: those of its cell, its row, its column and its box."""
    return [cell] + [PLACES + start + digit for start in UNIT_START[3 * cell : 3 * cell + 3]]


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
        sheet[PLACES + UNIT_START[index] + digit] &= ~(1 << scans.PLACE_IN_UNIT[index])
