"""One line cut into cells, without the frame or the remark beside them."""

import csv
import itertools
import re
import string
from collections.abc import Sequence

from .names import DATE
from .symbols import (
    BLANKS,
    CELL,
    CLASSIC,
    DIGITS,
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

_ASSIGNMENT = re.compile(r"^\s*[A-Za-z][\w \[\]*:]{0,80}=(?=\s*[\"'`])")  # char *rows[] = "
_TWO_LETTERS = re.compile(r"[^\W\dxX]{2}")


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
        fields = ["" if _TWO_LETTERS.search(field) else field for field in fields]
    if len(fields) >= 8:
        return not any(" " in field or "|" in field for field in fields)
    return len(fields) >= SMALLEST and all(len(field) < 2 or field in BLANKS for field in fields)


def _words(text: str) -> Sequence[str]:
    """Spaces may part the cells, or groups of cells, or a whole puzzle's rows."""
    words = [word for word in TOKEN.findall(_ASSIGNMENT.sub("", text)) if word != "+"]
    numbers = without_decimals(words)
    if len(words) > 5 or (len(words) >= SMALLEST and all(len(n) == 1 for n in numbers)):
        words = numbers
    packed = "".join(words)
    are_alike = len({len(word) for word in words}) == 1
    if are_small_cells(words):
        return words
    if len(words) > 5:
        has_rows = any(len(word) >= CLASSIC and not is_candidates(word) for word in words)
        are_groups = len(words) > WIDEST_PACKED and len(words) not in (25, 81, 83, 100, 144, 256)
        return packed if (has_rows or are_groups) and len(packed) > 72 else words
    if are_alike and len(packed) in _LARGE_ROWS:
        return packed
    if len(words) > 3 and not all(map(is_cells, words[1:])):
        return words
    return packed if len(packed) <= WIDEST_PACKED or are_alike else words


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
    has_a_bar_for_each_cell = len(boxes) > SMALLEST or (len(boxes) == SMALLEST and width < 7)
    longest = 1 if len(boxes) == SMALLEST else CLASSIC  # Or it is four groups of cells.
    if has_a_bar_for_each_cell and all(len(one) <= longest and " " not in one for one in contents):
        return [content or " " for content in contents]
    layouts = [_BOX_LAYOUTS.get(width, "")] if len(boxes) == 3 else []
    layouts.append(" c" * (width // 2) + " ")
    for layout in layouts:
        pattern = re.compile(layout.replace("c", "([0-9A-P ])"))
        matches = [match for box in boxes if (match := pattern.fullmatch(box))]
        if len(matches) == len(boxes) > 1:
            return [cell for match in matches for cell in match.groups()]
    return None


def inside_frame(text: str) -> str:
    """A framed row ends with its frame: a menu, a label or a figure beside it is no cell."""
    bars = list(re.finditer(r"\|+", text))
    if not 3 <= len(bars) <= 2 * TOO_LARGE:
        return text
    # Boxes are mostly of one width, which tells the frame's bars from any in the text beside it.
    widths = [right.start() - left.end() for left, right in itertools.pairwise(bars)]
    even = len(list(itertools.takewhile(lambda width: width == widths[0], widths)))
    for last in dict.fromkeys([even, len(bars) - 1]):
        start, end = bars[0].start(), bars[last].end()
        before, inside, after = text[:start], text[start:end], text[end:]
        if "|" in after and not _TWO_LETTERS.search(after):
            continue  # The frame goes on, though unevenly.
        count = len(cells_of(inside))
        if _is_another_row(before, count) or _is_another_row(after, count):
            return text  # A second grid must not be lost in silence.
        if count == CLASSIC and last > 1:
            return inside
        # In a row of another size, what follows may be a box that lacks its last bar.
        is_set_apart = re.search("[a-z]{3}", after) or re.match(r"   \S[^|]*$", after)
        if last > 1 and is_set_apart and not before.strip():
            return inside
    return text


def _is_another_row(text: str, width: int) -> bool:
    cells = cells_of(text)
    return len(cells) >= max(width, SMALLEST) and all(c in BLANKS or c in DIGITS for c in cells)


def box_widths(text: str) -> tuple[int, ...]:
    """How many cells stand between each two bars, or in each group. Empty, if none are drawn."""
    if "|" not in text:
        return tuple(len(word) for word in text.split()) if " " in text.strip() else ()
    boxes = [box for box in text.strip().split("|") if box]
    return tuple(len(cells_of(box)) for box in boxes)


_NINE_CELLS = re.compile(
    rf"""[\s|]*
         (?: {CELL} [\s|,;]{{0,5}} ){{8}} {CELL}
         (?: \s?\| )?
         (?=\s)
    """,
    re.VERBOSE,
)


def without_remark(text: str) -> str:
    """A row of nine may have words after it, such as "<- start here"."""
    row = _NINE_CELLS.match(text)
    if not row or DATE.match(text) or re.match(r"[-_*]{9}", text):
        return text
    remark = text[row.end() :]
    # "123456789 is my number" is prose, but "1 2 3 4 5 6 7 8 9 checked" is a row.
    is_set_apart = row[0][-2].isspace() or re.match(r"\s[-\s<(←]", remark)
    has_more_cells = re.match(rf"\s*(?:\||{CELL}+\s)", remark) or len(re.findall(r"\d", remark)) > 8
    is_words = _TWO_LETTERS.search(remark) and not re.fullmatch(r"[\s|.0-9A-G]*", remark)
    return row[0] if is_set_apart and is_words and not has_more_cells else text


_DRAWN = re.compile(r"[-=+*~_#|!.:'`/\\ \t–—]+")
_FRAME_EDGE = re.compile(r"[-=]{3}[+|]+[-=]{3}|\+[-=]{9,}\+")  # Such as ---+--- or +---------+


def is_rule(text: str, cells: Sequence[str] = "") -> bool:
    """As many dashes as a row has cells may be a row of blanks. They are left for the grid."""
    if SMALLEST <= len(cells) <= 16 and len(set(cells)) == 1 and cells[0] in BLANKS:
        return False
    if _DRAWN.fullmatch(text):
        return text.count(".") <= len(re.findall("[-=~_*–—]", text))
    return False


def has_frame_edge(text: str) -> bool:
    """Whether it is the edge of a frame, perhaps with a menu beside it."""
    edge = _FRAME_EDGE.search(text)
    return edge is not None and ("+" in edge[0] or "=" in edge[0])


def resemble_cells(cells: Sequence[str]) -> bool:
    """Whether these are digits and blanks, but for a slip or two."""
    filled = [cell for cell in cells if cell]
    if not any(re.match(CELL, cell) or NO_VALUE.fullmatch(cell) for cell in filled):
        return set(cells) == {" "}
    good = sum(c in BLANKS or c.isdecimal() or bool(NO_VALUE.fullmatch(c)) for c in cells)
    if isinstance(cells, str):
        return len(cells) > 2 and (is_cells(cells) or (len(cells) == CLASSIC and good == 7))
    if len(filled) < 4 and filled[0] not in BLANKS and re.match(r"[^\W\d]{3}", filled[0]):
        return False  # A spreadsheet's title, such as "Puzzle,12,,,,,,,"
    return good >= 3 and len(cells) - good <= len(cells) // 4


def is_one_row(cells: Sequence[str]) -> bool:
    """Rather than a whole puzzle. A spreadsheet's row may have any number of empty fields."""
    if len(cells) <= WIDEST_PACKED or len(cells) == TOO_LARGE:
        return True
    if isinstance(cells, str):
        return False
    used = [place for place, cell in enumerate(cells) if cell and not _TWO_LETTERS.search(cell)]
    return "" in cells and (not used or used[-1] - used[0] <= WIDEST_PACKED)


def are_lettered(cells: Sequence[str]) -> bool:
    """Whether these may be a large grid's cells, or a map's: no letter is too late for them."""
    text = "".join(cell for cell in cells if cell not in BLANKS)
    letters = "".join(itertools.filterfalse(str.isdecimal, text))
    if len(cells) < SMALLEST or not (letters.isupper() or letters.islower()):
        return False
    size = min(len(cells), TOO_LARGE) if len(cells) < 100 else round(len(cells) ** 0.5)
    are_short = all(len(cell) <= 2 or cell in BLANKS or is_candidates(cell) for cell in cells)
    return are_short and set(letters.upper()) <= set(string.ascii_uppercase[:size])


def beside_frame_edge(text: str) -> str:
    return re.sub(r"[-=+|]{3,}", " ", text)
