"""How files write digits and blanks."""

import math
import re
import string
from collections.abc import Sequence

from nanodoku import rules

DIGITS = frozenset("123456789")
BLANK_MARKS = ".0_*xX?·•∙⋅・□☐◻⬜○×–—−-"
BLANKS = frozenset([*BLANK_MARKS, "", " ", "#", "None", "null", "nil", "nan", "NaN", "NA", "-1"])
CELL = f"[1-9{BLANK_MARKS}]"  # For patterns: a digit or a blank
SMALLEST, CLASSIC, LARGEST = 4, 9, 16  # Sizes
TOO_LARGE = 25  # The next size that people set. It is recognised, so as to be refused by name.

# What stands in a workbook's cell for a formula with no value, such as "=B1?"
NO_VALUE = re.compile(r"=([A-Z]{1,3}\d+)\?")


def is_cells(text: str) -> bool:
    """Whether it is digits and blanks, but for a few slips."""
    return len(re.sub(CELL, "", text)) <= len(text) // 8


def is_candidates(text: str) -> bool:
    """Whether it may be one cell's candidates: symbols in rising order, such as 137 or 9AC."""
    return text.isalnum() and list(text) == sorted(set(text))


def highest_digit(cells: Sequence[str]) -> int:
    """Of 1 to 9, or 0 if there is none."""
    return int(max(DIGITS.intersection(cells), default="0"))


def standard(size: int) -> tuple[str, ...]:
    return tuple(rules.SYMBOLS[1 : size + 1])


def used_in(cells: Sequence[str]) -> tuple[str, ...]:
    """The symbol for each digit in this grid. For a 16 by 16: 1-G, 0-F, A-P, 1-16 or 0-15."""
    size = math.isqrt(len(cells))
    if size <= CLASSIC:
        return standard(size)
    filled = [cell for cell in cells if cell not in BLANKS]
    letters = [char for cell in filled for char in cell if char in string.ascii_letters]
    if not letters and any(len(cell) > 1 for cell in filled):
        symbols = [str(number) for number in range(1, size + 1)]
    elif letters and DIGITS.isdisjoint("".join(filled)) and _goes_past(letters, standard(size)):
        symbols = list(string.ascii_uppercase[:size])
    else:
        symbols = list(standard(size))
    if letters and "".join(letters).islower():
        symbols = [symbol.lower() for symbol in symbols]
    if symbols[0] == "1" and symbols[-1] not in cells and _zero_is_a_digit(cells, size):
        symbols = ["0", *symbols[:-1]]
    return tuple(symbols)


def _goes_past(letters: Sequence[str], symbols: Sequence[str]) -> bool:
    return max(letter.upper() for letter in letters) > symbols[-1]


def _zero_is_a_digit(cells: Sequence[str], size: int) -> bool:
    """It is, where the blanks have another mark, or where it is too rare to be the blank."""
    has_other_blanks = not (BLANKS - {"0"}).isdisjoint(cells)
    return "0" in cells and (has_other_blanks or cells.count("0") <= size)


def without_decimals(fields: Sequence[str]) -> list[str]:
    """Cells as they were before floating point made "5.0", "5E+00" or NumPy's "5." of them."""
    is_numpy = all(re.fullmatch(r"\d\d?\.", field) for field in fields)
    return [field[:-1] if is_numpy else _whole_number(field) for field in fields]


_FLOAT = re.compile(
    r"""\d\d? [.,] 0+                 # 5.0, or 5,0
      | \d ([.,] 0+)? [eE]\+00        # 5.000e+00
      | 1 ([.,] \d0*)? [eE]\+01       # 1.200e+01
    """,
    re.VERBOSE,
)


def _whole_number(field: str) -> str:
    if len(field) > 2 and _FLOAT.fullmatch(field):
        return str(round(float(field.replace(",", "."))))
    return field
