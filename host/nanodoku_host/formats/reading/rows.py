"""One line cut into cells, and whether those are a row of a grid."""

import csv
import itertools
import math
import re
import string
from collections.abc import Sequence

from .symbols import (
    BLANKS,
    CELL,
    CLASSIC,
    NO_VALUE,
    SMALLEST,
    TOO_LARGE,
    is_candidates,
    is_cells,
    without_decimals,
)
from .words import TOKEN

WIDEST_PACKED = 20  # More cells than this, side by side, are no row.
_LARGE_ROWS = (10, 11, 12, 16, TOO_LARGE)
_MOST_GROUPS = 5  # In one row. More words than this are a cell each.
_CELL_COUNTS = (TOO_LARGE, 81, 81 + 2, 100, 144, 256)  # The 2 are a header: 9 9.

_ASSIGNMENT = re.compile(r"^\s*[A-Za-z][\w \[\]*:]{0,80}=(?=\s*[\"'`])")  # char *rows[] = "
WORDY = re.compile(r"[^\W\dxX]{2}")  # Two letters in a row. An x is a blank.


def cells_of(text: str) -> Sequence[str]:
    """By the separator that the line seems to use. A str, if its cells have none between them."""
    return _fields(text) or _framed_cells(text) or _words(text)


def _fields(text: str) -> list[str] | None:
    """As a spreadsheet exports them."""
    for separator in ",;\t":
        if text.count(separator) < SMALLEST - 1:
            continue
        try:
            record = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        except csv.Error:  # A field of absurd length
            return None
        fields = without_decimals([field.strip(" \"'") for field in record])
        if len(fields) == 82 and all(fields[:81]) and not fields[81]:
            return fields[:81]  # Each cell had a comma after it.
        if _are_a_sheets_row(fields):
            return fields
    return None


def _are_a_sheets_row(fields: Sequence[str]) -> bool:
    """Rather than a row in one field with empty ones after it, or words with commas."""
    if len(fields) == CLASSIC and "" in fields:
        return True
    if "" in fields:  # Then it is a sheet, which may have remarks.
        fields = ["" if WORDY.search(field) else field for field in fields]
    if len(fields) >= 8:
        return not any(" " in field or "|" in field for field in fields)
    return len(fields) >= SMALLEST and all(len(field) < 2 or field in BLANKS for field in fields)


def _words(text: str) -> Sequence[str]:
    """Spaces may part the cells, or groups of cells, or a whole puzzle's rows."""
    words = [word for word in TOKEN.findall(_ASSIGNMENT.sub("", text)) if word != "+"]
    numbers = without_decimals(words)
    if len(words) > _MOST_GROUPS:
        return "".join(numbers) if _are_a_puzzle_in_groups(numbers) else numbers
    if len(words) >= SMALLEST and all(len(number) == 1 for number in numbers):
        words = numbers
    if are_small_cells(words):
        return words
    return "".join(words) if _are_groups(words) else words


def _are_a_puzzle_in_groups(words: Sequence[str]) -> bool:
    """Such as its nine rows or its 27 triples, rather than one word for each cell."""
    if sum(map(len, words)) <= 8 * CLASSIC:
        return False
    has_rows = any(len(word) >= CLASSIC and not is_candidates(word) for word in words)
    return has_rows or (len(words) > WIDEST_PACKED and len(words) not in _CELL_COUNTS)


def _are_groups(words: Sequence[str]) -> bool:
    """Whether a few words are cells side by side, as in "052 000 910"."""
    count = sum(map(len, words))
    are_alike = len({len(word) for word in words}) == 1
    if are_alike and count in _LARGE_ROWS:
        return True
    if len(words) > 3 and not all(map(is_cells, words[1:])):  # The first may be a label.
        return False
    return are_alike or count <= WIDEST_PACKED


def are_small_cells(words: Sequence[str]) -> bool:
    """Whether each is a cell of a 4 by 4 or a 5 by 5, perhaps with candidates: "12 3 124 4"."""
    digits = set("12345"[: len(words)])
    return len(words) in (4, 5) and all(is_candidates(w) and set(w) <= digits for w in words)


# Where the three cells of a box stand between two bars, by the width of that space.
_BOX_LAYOUTS = {3: "ccc", 5: "c c c", 7: " c c c ", 9: " c  c  c "}


def _framed_cells(text: str) -> list[str] | None:
    """Inside a frame a space may be a blank, so cells are known by their places."""
    text = text.strip()
    if not (text.startswith("|") and text.endswith("|")):
        return None
    boxes = re.split(r"\|+|:", text.strip("|"))
    contents = [box.strip() for box in boxes]
    width = len(boxes[0])
    if len(boxes) == SMALLEST:  # Four cells, or the four boxes of a 16 by 16
        is_a_cell_each = width < 7 and all(len(content) <= 1 for content in contents)
    else:
        is_a_cell_each = len(boxes) > SMALLEST and not any(" " in one for one in contents)
    if is_a_cell_each:
        return [content or " " for content in contents]
    layouts = [_BOX_LAYOUTS.get(width, "")] if len(boxes) == 3 else []
    layouts.append(" c" * (width // 2) + " ")  # In any size, a space on both sides of each cell
    for layout in layouts:
        pattern = re.compile(layout.replace("c", "([0-9A-P ])"))
        matches = [match for box in boxes if (match := pattern.fullmatch(box))]
        if len(matches) == len(boxes) > 1:
            return [cell for match in matches for cell in match.groups()]
    return None


def resemble_cells(cells: Sequence[str]) -> bool:
    """Whether these are digits and blanks, but for a slip or two."""
    filled = [cell for cell in cells if cell]
    if not any(re.match(CELL, cell) or NO_VALUE.fullmatch(cell) for cell in filled):
        return set(cells) == {" "}
    slips = [cell for cell in filled if not _is_cell(cell)]
    if len(cells) - len(slips) < 3:
        return False
    if isinstance(cells, str):
        return is_cells(cells) or (len(cells) == CLASSIC and len(slips) == 2)
    if len(filled) < 4 and filled[0] not in BLANKS and re.match(r"[^\W\d]{3}", filled[0]):
        return False  # A spreadsheet's title, such as "Puzzle,12,,,,,,,"
    return len(slips) <= len(cells) // 4


def _is_cell(text: str) -> bool:
    return text in BLANKS or text.isdecimal() or bool(NO_VALUE.fullmatch(text))


def is_one_row(cells: Sequence[str]) -> bool:
    """Rather than a whole puzzle. A spreadsheet's row may have any number of empty fields."""
    if len(cells) <= WIDEST_PACKED or len(cells) == TOO_LARGE:
        return True
    if isinstance(cells, str):
        return False
    used = [place for place, cell in enumerate(cells) if cell and not WORDY.search(cell)]
    return "" in cells and (not used or used[-1] - used[0] <= WIDEST_PACKED)


def are_lettered(cells: Sequence[str]) -> bool:
    """Whether these may be a large grid's cells, or a map's: no letter is too late for them."""
    text = "".join(cell for cell in cells if cell not in BLANKS)
    letters = "".join(itertools.filterfalse(str.isdecimal, text))
    if len(cells) < SMALLEST or not (letters.isupper() or letters.islower()):
        return False
    size = len(cells) if len(cells) <= TOO_LARGE else math.isqrt(len(cells))  # A row, or a grid
    are_short = all(len(cell) <= 2 or cell in BLANKS or is_candidates(cell) for cell in cells)
    return are_short and set(letters.upper()) <= set(string.ascii_uppercase[:size])
