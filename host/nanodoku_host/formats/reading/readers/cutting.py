"""One line cut into cells, without what is drawn around them or written beside them."""

import csv
import functools
import itertools
import math
import re
import string
from collections.abc import Sequence

from ..cells import (
    BLANKS,
    CELL,
    CLASSIC,
    DIGITS,
    NO_VALUE,
    SMALLEST,
    TOO_LARGE,
    is_candidates,
    is_cells,
)
from ..document import Line, split_comment
from ..names import DATE

IN_A_WORD = r"""[^\s,;:|!/\\"'`“”‘’()\[\]{}<>=&\#]"""
TOKEN = re.compile(rf"\d,\d+[eE]\+\d+|{IN_A_WORD}+")  # 4,0000097E+80 is one.
WORDY = re.compile(r"[^\W\dxX]{2}")  # Two letters in a row. An x is a blank.
WIDEST_PACKED = 20  # More cells than this, side by side, are no row.
EDGE = re.compile(
    r"""[-=]{3} \+ [-=]{3}      # ---+---
      | ={3} \|+ ={3}           # ===|===, but dashes around a bar may be blanks
      | \+ [-=]{9,} \+          # +---------+
    """,
    re.VERBOSE,
)

_LARGE_ROWS = (10, 11, 12, 16, TOO_LARGE)
_MOST_GROUPS = 5  # In one row. More words than this are a cell each.
_CELL_COUNTS = (TOO_LARGE, 81, 81 + 2, 100, 144, 256)  # The 2 are a header: 9 9.
_BOX_LAYOUTS = (  # Between two bars: the margin, the step from cell to cell, and rows' widths
    (0, 1, [CLASSIC]),
    (0, 2, [CLASSIC]),
    (1, 3, [CLASSIC]),
    (1, 4, [CLASSIC, 16]),
    (1, 2, range(SMALLEST, TOO_LARGE + 1)),
)
_ASSIGNMENT = re.compile(r"^\s*[A-Za-z][\w \[\]*:]{0,80}=(?=\s*[\"'`])")  # char *rows[] = "
_NINE_CELLS = re.compile(
    rf"""[\s|]*
         (?: {CELL} [\s|,;]{{0,5}} ){{8}} {CELL}    # With a few separators between them,
         (?: \s?\| )?                               # perhaps a last bar,
         (?=\s)                                     # and a space after
    """,
    re.VERBOSE,
)
_DOUBLED = re.compile(r"(\w)\1")
_SIGNS = r"""[-+*\#@^%&$~'"()a-km-np-zA-HJ-NP-Z]{0,3}"""  # An l or an o may be a mistyped digit.
_MARKED_ROW = re.compile(  # Pencil marks as forums show them: *146 #126 -12345 35-8 c58 u5
    rf"""(?= .* [\du*\#]\d )
         (?! \s* (?:\S{{9}}\s*){{9}} $ )                            # Not a whole puzzle's rows
         [\s|]*
         (?: {_SIGNS} [1-9]+ (?:[-+*\#()][1-9]+){{0,3}} {_SIGNS}    # One cell
             (?:[\s|]+|$)
         ){{9}}
    """,
    re.VERBOSE,
)
_PADDED_ROW = re.compile(r"[\s|]*(?:(?:\d\d?|\.\.|--|__)(?:[\s|,;]+|$)){10,16}")  # 03 13 .. 10
_FLOAT = re.compile(
    r"""\d\d? [.,] 0+                 # 5.0, or 5,0
      | \d ([.,] 0+)? [eE]\+00        # 5.000e+00
      | 1 ([.,] \d0*)? [eE]\+01       # 1.200e+01
    """,
    re.VERBOSE,
)


def is_rule(text: str) -> bool:
    """Whether it is a drawn line. Dots are blanks, but for the few that mark a frame's corners."""
    is_drawn = re.fullmatch(r"""[-=+*~_#|!.:'"`/\\ \t]+""", text)
    return bool(is_drawn) and text.count(".") <= len(re.findall("[-=~_*]", text))


@functools.lru_cache(maxsize=1)
def row_text(line: Line) -> tuple[str, str]:
    """The part of a line that may be cells, and its comment."""
    # Only a name keeps its unusual spaces, and the dashes that a word processor makes.
    text = _inside_frame(re.sub("[–—−]", "-", re.sub(r"[^\S\t]", " ", line.unwrapped)))
    if _MARKED_ROW.fullmatch(text):
        text = re.sub(r"[^1-9|\s]", "", text)
    if _PADDED_ROW.fullmatch(text):
        text = re.sub(r"\b0(\d)|([-._])\2", r"\1\2", text)
    return split_comment(_without_remark(text))


def _inside_frame(text: str) -> str:
    """A framed row ends with its frame: a menu, a label or a figure beside it is no cell."""
    bars = list(re.finditer(r"\|+", text))
    if not 3 <= len(bars) <= 2 * TOO_LARGE:
        return text
    # Boxes are mostly of one width, which tells the frame's bars from any in the text beside it.
    widths = [right.start() - left.end() for left, right in itertools.pairwise(bars)]
    even_boxes = len(list(itertools.takewhile(lambda width: width == widths[0], widths)))
    for last_bar in (bars[max(even_boxes, 2)], bars[-1]):
        start, end = bars[0].start(), last_bar.end()
        if _is_whole_row(text[:start], text[start:end], text[end:]):
            return text[start:end]
    return text


def _is_whole_row(before: str, inside: str, after: str) -> bool:
    if "|" in after and not WORDY.search(after):
        return False  # The frame goes on, though unevenly.
    width = len(cells_of(inside))
    for cells in map(cells_of, (before, after)):
        is_a_row = set(cells) <= BLANKS | DIGITS or (len(cells) == width and are_lettered(cells))
        if is_a_row and len(cells) >= max(width, SMALLEST):
            return False  # A second grid, or a map, must not be lost in silence.
    # In other sizes, what follows may be a box that lacks its last bar, unless it is set apart.
    is_set_apart = re.search("[a-z]{3}", after) or after.startswith("   ")
    return width == CLASSIC or (bool(is_set_apart) and not before.strip())


def _without_remark(text: str) -> str:
    """A row of nine may have words after it, such as "<- start here"."""
    row = _NINE_CELLS.match(text)
    if not row or DATE.match(text) or re.match(r"[-_*]{9}", text):
        return text
    remark = text[row.end() :]
    # "123456789 is my number" is prose, but "1 2 3 4 5 6 7 8 9 checked" is a row.
    is_set_apart = row[0][-2].isspace() or re.match(r"\s[-\s<(←]", remark)
    starts_with_cells = re.match(rf"\s*(?:\||{CELL}+\s)", remark)
    could_hold_a_row = len(re.findall(r"\d", remark)) >= CLASSIC
    labels = re.sub(r"[\s|]", "", remark)  # Of regions or cages
    are_labels = len(labels) == CLASSIC and (
        are_lettered(labels) or len(_DOUBLED.findall(labels)) > 1
    )
    is_words = WORDY.search(remark) and not (are_labels or re.fullmatch("[.0-9A-G]*", labels))
    is_a_remark = is_set_apart and is_words and not (starts_with_cells or could_hold_a_row)
    return row[0] if is_a_remark else text


@functools.lru_cache(maxsize=4)
def cells_of(text: str) -> Sequence[str]:
    """By the separator that the line seems to use. A str, if its cells have none between them."""
    if re.fullmatch("[1-9 ]{9}", text) and not _are_small_cells(text.rstrip().split(" ")):
        return text  # Its spaces are blanks.
    return _fields(text) or _framed_cells(text.strip()) or _words(text)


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


def _framed_cells(text: str) -> Sequence[str] | None:
    """Inside a frame a space may be a blank, so cells are known by their places."""
    if not (text.startswith("|") and text.endswith("|")):
        return None
    boxes = re.split(r"\|+|:", text.strip("|"))
    contents, width = [box.strip() for box in boxes], len(boxes[0])
    if len(boxes) == SMALLEST:  # Four cells, or the four boxes of a 16 by 16
        is_a_cell_each = width < 7 and all(len(content) <= 1 for content in contents)
    else:
        is_a_cell_each = len(boxes) > SMALLEST and not any(" " in one for one in contents)
    if is_a_cell_each and len(set(map(len, boxes))) == 1:
        return [content or " " for content in contents]
    for margin, step, widths in _BOX_LAYOUTS:
        cells = [box[margin::step] for box in boxes]
        redrawn = [" " * margin + (" " * (step - 1)).join(row) + " " * margin for row in cells]
        is_even = step == 4 or len(set(map(len, cells))) == 1  # Only a jigsaw's walls wander.
        is_plain = re.fullmatch("[0-9A-Pa-p ]*", "".join(cells)) and len(boxes) > 1
        if redrawn == boxes and is_even and is_plain and len("".join(cells)) in widths:
            return list("".join(cells))
    return [content or " " for content in contents] if is_a_cell_each else None


def _words(text: str) -> Sequence[str]:
    """Spaces may part the cells, or groups of cells, or a whole puzzle's rows."""
    words = [word for word in TOKEN.findall(_ASSIGNMENT.sub("", text)) if word != "+"]
    numbers, count = without_decimals(words), sum(map(len, words))
    if len(words) > _MOST_GROUPS:  # A word for each cell, or a puzzle's nine rows or 27 triples
        has_rows = any(len(word) >= CLASSIC and not is_candidates(word) for word in numbers)
        are_triples = len(words) > WIDEST_PACKED and len(words) not in _CELL_COUNTS
        is_a_puzzle = sum(map(len, numbers)) > 8 * CLASSIC and (has_rows or are_triples)
        return "".join(numbers) if is_a_puzzle else numbers
    if len(words) >= SMALLEST and all(len(number) == 1 for number in numbers):
        words, count = numbers, len(words)
    are_alike = len({len(word) for word in words}) == 1
    are_cells = len(words) <= 3 or all(map(is_cells, words[1:]))  # The first may be a label.
    are_groups = (are_alike and count in _LARGE_ROWS) or (
        are_cells and (are_alike or count <= WIDEST_PACKED)
    )
    return "".join(words) if are_groups and not _are_small_cells(words) else words


def _are_small_cells(words: Sequence[str]) -> bool:
    """Whether each is a cell of a 4 by 4 or a 5 by 5, perhaps with candidates: "12 3 124 4"."""
    digits = set("12345"[: len(words)])
    return len(words) in (4, 5) and all(is_candidates(w) and set(w) <= digits for w in words)


def without_decimals(fields: Sequence[str]) -> list[str]:
    """Cells as they were before floating point made "5.0", "5E+00" or NumPy's "5." of them."""
    if all(re.fullmatch(r"\d\d?\.", field) for field in fields):
        return [field[:-1] for field in fields]
    return [
        str(round(float(one.replace(",", ".")))) if len(one) > 2 and _FLOAT.fullmatch(one) else one
        for one in fields
    ]


def resemble_cells(cells: Sequence[str]) -> bool:
    """Whether these are digits and blanks, but for a slip or two."""
    filled = [cell for cell in cells if cell]
    slips = [c for c in filled if not (c in BLANKS or c.isdecimal() or NO_VALUE.fullmatch(c))]
    if not any(re.match(CELL, cell) or NO_VALUE.fullmatch(cell) for cell in filled):
        return set(cells) == {" "}
    if len(cells) - len(slips) < 3:
        return False
    if isinstance(cells, str):
        return len(slips) <= (2 if len(cells) == CLASSIC else len(cells) // 8)
    if len(filled) < 4 and filled[0] not in BLANKS and re.search(r"[^\W\d]{3}", filled[0]):
        return False  # A spreadsheet's title, such as "Puzzle,12,,,,,,,"
    return len(slips) <= len(cells) // 4


def are_lettered(cells: Sequence[str]) -> bool:
    """Whether these may be a large grid's cells, or a map's: no letter is too late for them."""
    letters = re.sub(r"\d", "", "".join(cell for cell in cells if cell not in BLANKS))
    if len(cells) < SMALLEST or not (letters.isupper() or letters.islower()):
        return False
    size = len(cells) if len(cells) <= TOO_LARGE else math.isqrt(len(cells))  # A row, or a grid
    are_short = all(len(cell) <= 2 or cell in BLANKS or is_candidates(cell) for cell in cells)
    return are_short and set(letters.upper()) <= set(string.ascii_uppercase[:size])


def is_one_row(cells: Sequence[str]) -> bool:
    """Rather than a whole puzzle. A spreadsheet's row may have any number of empty fields."""
    if len(cells) <= WIDEST_PACKED or len(cells) == TOO_LARGE:
        return True
    used = [place for place, cell in enumerate(cells) if cell and not WORDY.search(cell)]
    return "" in list(cells) and (not used or used[-1] - used[0] <= WIDEST_PACKED)
