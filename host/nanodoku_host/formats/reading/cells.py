"""The cells of one grid to a puzzle, a region map, or the Problem that keeps them from either."""

import math
import operator
import re
from collections import Counter
from collections.abc import Sequence

from nanodoku import rules
from nanodoku.grid import ANY

from . import symbols
from .items import Addition, Entry, Found, Problem, plural
from .symbols import BLANK_MARKS, BLANKS, CLASSIC, DIGITS, LARGEST, NO_VALUE, SMALLEST, TOO_LARGE

CANDIDATE_PLACES = 81 * 9  # In the form that has a character for each candidate of each cell
NO_CANDIDATE = "X"  # As the sketch prints it
PLAIN = re.compile("[0-9.]{81}")  # By far the most common spelling, so it is kept quick
_SCIENTIFIC = re.compile(
    r"""\d (?: [.,]\d+ [eE]\+? | [eE]\+ )    # 4.0000097E+ or 4E+
        0?[1-9]\d                            # and an exponent of two digits
    """,
    re.VERBOSE,
)
_KEPT_DIGITS = 17  # The most that a floating-point number holds


def from_line(cells: Sequence[str], where: str) -> Found:
    """The grid whose cells are all on one line."""
    if isinstance(cells, str) and is_rounded(cells):
        advice = "export it again from a column of text, or write its blanks as dots"
        why = f"a spreadsheet has turned this into a number and lost digits: {advice}"
        return Problem(where, why)
    if isinstance(cells, str) and len(cells) == CANDIDATE_PLACES:
        return _from_places(cells, where)
    size = math.isqrt(len(cells))
    if len(cells) == size * size + 2 and list(cells[:2]) == [str(size), str(size)]:
        cells = cells[2:]  # A header such as "9 9"
    if len(cells) == TOO_LARGE * TOO_LARGE:
        return too_large(where)
    if len(cells) != size * size or not SMALLEST <= size <= LARGEST:
        return Problem(where, _miscount(cells))
    if (highest := symbols.highest_digit(cells)) > size:
        return Problem(where, f"{_miscount(cells)}, and a {size} by {size} has no {highest}")
    return from_cells(cells, where)


def _miscount(cells: Sequence[str]) -> str:
    """Unless it is close to another size, it was most likely meant to be classic."""
    count, highest = len(cells), symbols.highest_digit(cells)
    near = [size for size in rules.BOXES if 0 < abs(size * size - count) <= 2 and highest <= size]
    size = near[0] if near else CLASSIC
    return f"this puzzle has {plural(count, 'cell')}, not {size * size}"


def too_large(where: str) -> Problem:
    return Problem(where, "this is a 25 by 25 grid, and the largest size is 16 by 16")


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


def from_cells(cells: Sequence[str], where: str, rows: Sequence[str] = ()) -> Found:
    """A square number of cells. `rows` says where each row is, if they have a line each."""
    size = math.isqrt(len(cells))
    if is_region_map(cells, size):
        return region_map(cells, where)
    if isinstance(cells, str) and PLAIN.fullmatch(cells):
        return Entry(cells.replace("0", "."), where=where)

    own = symbols.used_in(cells)
    digit_of = {symbol.upper(): digit for digit, symbol in enumerate(own, 1)}
    # The digits that each text stands for: none for a blank or a slip, several for candidates.
    meanings = {text: _digits(text, digit_of) for text in set(cells)}
    blanks = Counter(text for text in cells if text in BLANKS and not meanings[text])
    notes = [text for text in cells if text not in BLANKS and len(meanings[text]) != 1]
    is_pencilled = len(notes) > blanks.total()
    allowed_blanks = {NO_CANDIDATE} if is_pencilled else _blank_marks(blanks)

    digits = [meanings[text] for text in cells]
    for cell, text in enumerate(cells):
        is_digits = len(digits[cell]) == 1 or (is_pencilled and digits[cell])
        if not is_digits and text not in allowed_blanks:
            row, column = divmod(cell, size)
            place = f"column {column + 1}" if rows else f"cell {cell + 1}"
            are_marks = notes and all(meanings[note] for note in notes)
            as_notes = _entry(digits, own, where, is_pencilled=True) if are_marks else None
            return Problem(rows[row] if rows else where, f"{place}: {_fault(text, size)}", as_notes)
    return _entry(digits, own, where, is_pencilled)


def _digits(text: str, digit_of: dict[str, int]) -> frozenset[int]:
    text = text.upper()
    if text in digit_of:
        return frozenset([digit_of[text]])
    are_numbers = "10" in digit_of  # Then "17" is no list of candidates.
    if are_numbers or len(set(text)) != len(text) or not digit_of.keys() >= set(text):
        return frozenset()
    return frozenset(digit_of[symbol] for symbol in text)


def _blank_marks(blanks: Counter[str]) -> set[str]:
    """One puzzle has one blank mark, so that a slip of the finger does not pass for a blank."""
    commonest = {mark for mark, _ in blanks.most_common(1)}
    return {".", "0"} if commonest & {".", "0"} else commonest


def _fault(text: str, size: int) -> str:
    if formula := NO_VALUE.fullmatch(text):
        return no_value(formula)
    fault = f"{text[:20]!r} is not a cell" if text else "this cell is empty"
    if text in BLANKS:
        return f"{fault}, for this puzzle writes its blanks in another way"
    return fault if size == CLASSIC else f"{fault} of this {size} by {size} grid"


def no_value(formula: re.Match[str]) -> str:
    advice = "open the workbook in a spreadsheet program, and save it"
    return f"{formula[1]} is a formula whose value was never stored: {advice}"


def _entry(
    digits: Sequence[frozenset[int]], own: tuple[str, ...], where: str, is_pencilled: bool
) -> Entry:
    size = len(own)
    puzzle = rules.spell(min(cell) if len(cell) == 1 else 0 for cell in digits)
    shown = None if own == symbols.standard(size) else own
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
    return _entry(digits, symbols.standard(CLASSIC), where, is_pencilled=True)


def is_region_map(cells: Sequence[str], size: int) -> bool:
    """In a puzzle no digit touches its like. In a map most labels do, and there is no blank."""
    if "." in cells or cells.count("0") > size + 1:  # 0 may be a label.
        return False
    beside = sum(map(operator.eq, cells, cells[1:]))
    above = sum(map(operator.eq, cells, cells[size:]))
    if beside + above < len(cells) / 2:
        return False
    counts = Counter(cells)
    are_labels = all(len(label) <= 2 and (label == "0" or label not in BLANKS) for label in counts)
    return are_labels and max(counts.values()) <= size + size // 2


def region_map(cells: Sequence[object], where: str) -> Addition:
    """From the name of each cell's region."""
    size = math.isqrt(len(cells))
    for label, count in Counter(cells).items():
        if count != size:
            fault = f"region {label} of this map has {plural(count, 'cell')}, not {size}"
            return Addition(where, "", size=size, fault=fault)
    return Addition(where, "+jigsaw=" + labelled(cells), size=size)


def labelled(groups: Sequence[object]) -> str:
    """Each cell's region or cage, by the labels of a puzzle's text. None is a cell in no cage."""
    names = [group for group in dict.fromkeys(groups) if group is not None]
    if len(names) > len(rules.LABELS):
        raise ValueError(f"a killer has at most {len(rules.LABELS)} cages, not {len(names)}")
    label_of = dict(zip(names, rules.LABELS, strict=False))
    return "".join(label_of.get(group, ".") for group in groups)
