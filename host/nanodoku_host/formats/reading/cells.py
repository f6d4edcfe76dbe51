"""The cells of one grid to a puzzle, a region map, or the Problem that keeps them from either."""

import math
import operator
import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from nanodoku import rules
from nanodoku.grid import ANY, SYMBOLS

from . import layouts
from .items import Entry, Found, Problem, plural

DIGITS = frozenset("123456789")
BLANK_MARKS = ".0_*xX?·•∙⋅・□☐◻⬜○×–—−-"
BLANKS = frozenset([*BLANK_MARKS, "", " ", "#", "None", "null", "nil", "nan", "NaN", "NA", "-1"])
CELL = f"[1-9{BLANK_MARKS}]"  # For patterns: a digit or a blank
SMALLEST, CLASSIC, LARGEST = 4, 9, 16  # Sizes
TOO_LARGE = 25  # The next size that people set. It is recognised, so as to be refused by name.
TOO_LARGE_MESSAGE = "this is a 25 by 25 grid, and the largest size is 16 by 16"

PLAIN = re.compile("[0-9.]{81}")  # By far the most common spelling, so it is kept quick
NO_VALUE = re.compile(r"=([A-Z]{1,3}\d+)\?")  # For a workbook's formula with no value: =B1?
_CANDIDATE_PLACES = 81 * 9  # In the form that has a character for each candidate of each cell
_NO_CANDIDATE = "X"  # As the sketch prints it
_KEPT_DIGITS = 17  # The most that a floating-point number holds
_SCIENTIFIC = re.compile(
    r"""\d (?: [.,]\d+ [eE]\+? | [eE]\+ )    # 4.0000097E+ or 4E+
        0?[1-9]\d                            # and an exponent of two digits
    """,
    re.VERBOSE,
)


def is_cells(text: str) -> bool:
    """Whether it is digits and blanks, but for a few slips."""
    return len(re.sub(CELL, "", text)) <= len(text) // 8


def is_candidates(text: str) -> bool:
    """Whether it may be one cell's candidates: symbols in rising order, such as 137 or 9AC."""
    return text.isalnum() and list(text) == sorted(set(text))


def highest_digit(cells: Iterable[str]) -> int:
    """Of 1 to 9, or 0 if there is none."""
    return int(max(DIGITS.intersection(cells), default="0"))


def is_rounded(text: str) -> bool:
    """Whether this is what is left of a puzzle that was stored as a floating-point number."""
    if not (text.isascii() and text.isdecimal()):
        return bool(_SCIENTIFIC.fullmatch(text))
    if text[0] == "0" or not (len(text) == 36 or 64 <= len(text) <= 81):
        return False
    if text[_KEPT_DIGITS:].strip("0"):
        return int(float(text)) == int(text)  # Some programs print all the digits of the float.
    # Two givens, or some givens in a row, and then zeros are more likely typed than rounded.
    givens = text.rstrip("0")
    is_typed = len(givens.replace("0", "")) <= 2 or (len(givens) <= 9 and "0" not in givens)
    return not (is_typed and len(text) in (36, 64, 81))


def is_region_map(cells: Sequence[str], size: int) -> bool:
    """In a puzzle no digit touches its like. In a map most labels do, and there is no blank."""
    if "." in cells or cells.count("0") > size + 1:  # 0 may be a label.
        return False
    beside = sum(map(operator.eq, cells, cells[1:]))
    above = sum(map(operator.eq, cells, cells[size:]))
    if beside + above < len(cells) / 2:
        return False
    counts = Counter(cells)
    are_labels = all(len(label) <= 2 and label not in BLANKS - {*"0xX"} for label in counts)
    return are_labels and max(counts.values()) <= size + size // 2


def from_line(cells: Sequence[str], where: str) -> Found:
    """The grid whose cells are all on one line."""
    if isinstance(cells, str) and is_rounded(cells):
        advice = "export it again from a column of text, or write its blanks as dots"
        why = f"a spreadsheet has turned this into a number and lost digits: {advice}"
        return Problem(where, why)
    if isinstance(cells, str) and len(cells) == _CANDIDATE_PLACES:
        return _from_places(cells, where)
    size = math.isqrt(len(cells))
    if len(cells) == size * size + 2 and list(cells[:2]) == [str(size), str(size)]:
        cells = cells[2:]  # A header such as "9 9"
    if len(cells) == TOO_LARGE * TOO_LARGE:
        return Problem(where, TOO_LARGE_MESSAGE)
    if len(cells) != size * size or not SMALLEST <= size <= LARGEST:
        return Problem(where, _miscount(cells))
    if size < CLASSIC and (highest := highest_digit(cells)) > size:
        return Problem(where, f"{_miscount(cells)}, and a {size} by {size} has no {highest}")
    return from_cells(cells, where)


def _miscount(cells: Sequence[str]) -> str:
    """Unless it is close to another size, it was most likely meant to be classic."""
    count, highest = len(cells), highest_digit(cells)
    near = [size for size in rules.BOXES if 0 < abs(size * size - count) <= 2 and highest <= size]
    size = near[0] if near else CLASSIC
    return f"this puzzle has {plural(count, 'cell')}, not {size * size}"


def from_cells(cells: Sequence[str], where: str, rows: Sequence[str] = ()) -> Found:
    """A square number of cells. `rows` says where each row is, if they have a line each."""
    size = math.isqrt(len(cells))
    if is_region_map(cells, size):
        return layouts.jigsaw(cells, where)
    if size == CLASSIC and "" not in set(cells) and PLAIN.fullmatch(text := "".join(cells)):
        return Entry(text.replace("0", "."), where=where)

    symbols = _symbols_in(cells, size)
    # The digits that each text stands for: none for a blank or a slip, several for candidates.
    meanings = {text: _digits(text, symbols) for text in set(cells)}
    blanks = Counter(text for text in cells if text in BLANKS and not meanings[text])
    notes = [text for text in cells if text not in BLANKS and len(meanings[text]) != 1]
    is_pencilled = len(notes) > blanks.total()
    allowed_blanks = {_NO_CANDIDATE} if is_pencilled else _blank_marks(blanks)

    digits = [meanings[text] for text in cells]
    for cell, text in enumerate(cells):
        is_digits = len(digits[cell]) == 1 or (is_pencilled and digits[cell])
        if not is_digits and text not in allowed_blanks:
            row, column = divmod(cell, size)
            place = f"column {column + 1}" if rows else f"cell {cell + 1}"
            are_marks = notes and all(meanings[note] for note in notes)
            as_notes = _entry(digits, symbols, where, is_pencilled=True) if are_marks else None
            return Problem(rows[row] if rows else where, f"{place}: {fault(text, size)}", as_notes)
    return _entry(digits, symbols, where, is_pencilled)


def _standard(size: int) -> tuple[str, ...]:
    return tuple(SYMBOLS[1 : size + 1])


def _symbols_in(cells: Sequence[str], size: int) -> tuple[str, ...]:
    """The symbol for each digit in this grid. For a 16 by 16: 1-G, 0-F, A-P, 1-16 or 0-15."""
    symbols = _standard(size)
    if size <= CLASSIC:
        return symbols
    filled = [cell for cell in cells if cell not in BLANKS]
    letters = re.sub("[^A-Za-z]", "", "".join(filled))
    if not letters and any(len(cell) > 1 for cell in filled):
        symbols = tuple(str(number) for number in range(1, size + 1))
    elif DIGITS.isdisjoint("".join(filled)) and max(letters.upper(), default="") > symbols[-1]:
        symbols = tuple(string.ascii_uppercase[:size])
    if letters.islower():
        symbols = tuple(symbol.lower() for symbol in symbols)
    # 0 is a digit where the blanks have another mark, or where it is too rare to be the blank.
    may_be_a_digit = not (BLANKS - {"0"}).isdisjoint(cells) or cells.count("0") <= size
    if symbols[0] == "1" and symbols[-1] not in cells and "0" in cells and may_be_a_digit:
        return ("0", *symbols[:-1])
    return symbols


def _digits(text: str, symbols: Sequence[str]) -> frozenset[int]:
    digit_of = {symbol.upper(): digit for digit, symbol in enumerate(symbols, 1)}
    are_numbers = "10" in digit_of  # Then "17" is no list of candidates.
    parts = [text] if are_numbers else list(text.upper())
    if len(set(parts)) != len(parts) or not digit_of.keys() >= set(parts):
        return frozenset()
    return frozenset(digit_of[part] for part in parts)


def _blank_marks(blanks: Counter[str]) -> set[str]:
    """One puzzle has one blank mark, so that a slip of the finger does not pass for a blank."""
    commonest = {mark for mark, _ in blanks.most_common(1)}
    return {".", "0"} if commonest & {".", "0"} else commonest


def fault(text: str, size: int = CLASSIC) -> str:
    """Why this is no cell."""
    if formula := NO_VALUE.fullmatch(text):
        advice = "open the workbook in a spreadsheet program, and save it"
        return f"{formula[1]} is a formula whose value was never stored: {advice}"
    why = f"{text[:20]!r} is not a cell" if text else "this cell is empty"
    if text in BLANKS:
        return f"{why}, for this puzzle writes its blanks in another way"
    return why if size == CLASSIC else f"{why} of this {size} by {size} grid"


def _entry(
    digits: Sequence[frozenset[int]], symbols: tuple[str, ...], where: str, is_pencilled: bool
) -> Entry:
    size = len(symbols)
    puzzle = rules.spell(min(cell) if len(cell) == 1 else 0 for cell in digits)
    shown = None if symbols == _standard(size) else symbols
    if not is_pencilled:
        return Entry(puzzle, where=where, symbols=shown)
    marks = tuple(sum(1 << digit for digit in cell) for cell in digits)
    says_more = size == CLASSIC and any(mask != ANY and mask.bit_count() != 1 for mask in marks)
    return Entry(puzzle, marks if says_more else None, where=where, symbols=shown, marks=marks)


def _from_places(text: str, where: str) -> Found:
    """729 characters: nine for each cell, each its digit or a blank."""
    for place, char in enumerate(text):
        digit = str(place % 9 + 1)
        if char != digit and char not in BLANK_MARKS:
            why = f"among 729 candidates only {digit} or a blank can be here, not {char!r}"
            return Problem(where, f"character {place + 1}: {why}")
    cells = [DIGITS.intersection(text[start : start + 9]) for start in range(0, len(text), 9)]
    digits = [frozenset(map(int, cell)) for cell in cells]
    return _entry(digits, _standard(CLASSIC), where, is_pencilled=True)


def in_symbols(entry: Entry, symbols: tuple[str, ...]) -> Entry:
    """The entry as it reads if its file uses these symbols. Unchanged, if the file has others."""
    standard = _standard(entry.size)
    written = dict(zip(standard, entry.symbols or standard, strict=True))
    meant = dict(zip(map(str.upper, symbols), standard, strict=False))
    cells = ["." if cell == "." else meant.get(written[cell].upper(), "") for cell in entry.cells]
    if "" in cells:
        return entry
    return replace(entry, puzzle="".join(cells) + entry.puzzle[len(cells) :], symbols=symbols)
