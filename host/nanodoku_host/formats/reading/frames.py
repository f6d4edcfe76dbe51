"""What is drawn around a grid's cells, and what is written beside them."""

import itertools
import re

from .names import DATE
from .rows import WORDY, cells_of
from .symbols import BLANKS, CELL, CLASSIC, DIGITS, SMALLEST, TOO_LARGE

_DRAWN = re.compile(r"[-=+*~_#|!.:'`/\\ \t]+")
_EDGE = re.compile(
    r"""[-=]{3} \+ [-=]{3}      # ---+---
      | ={3} \|+ ={3}           # ===|===, but dashes around a bar may be blanks
      | \+ [-=]{9,} \+          # +---------+
    """,
    re.VERBOSE,
)
_NINE_CELLS = re.compile(
    rf"""[\s|]*
         (?: {CELL} [\s|,;]{{0,5}} ){{8}} {CELL}    # With a few separators between them,
         (?: \s?\| )?                               # perhaps a last bar,
         (?=\s)                                     # and a space after
    """,
    re.VERBOSE,
)


def is_rule(text: str) -> bool:
    """Dots are blanks, but for the few that mark a frame's corners."""
    dashes = re.findall("[-=~_*]", text)
    return bool(_DRAWN.fullmatch(text)) and text.count(".") <= len(dashes)


def beside_edge(text: str) -> str | None:
    """What stands beside the edge of a frame, such as a menu. None, if there is no edge."""
    return re.sub(r"[-=+|]{3,}", " ", text) if _EDGE.search(text) else None


def inside_frame(text: str) -> str:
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
    if _is_another_row(before, width) or _is_another_row(after, width):
        return False  # A second grid must not be lost in silence.
    if width == CLASSIC:
        return True
    # Here, what follows may be a box that lacks its last bar, unless it is words or far off.
    is_set_apart = re.search("[a-z]{3}", after) or after.startswith("   ")
    return bool(is_set_apart) and not before.strip()


def _is_another_row(text: str, width: int) -> bool:
    cells = cells_of(text)
    return len(cells) >= max(width, SMALLEST) and set(cells) <= BLANKS | DIGITS


def without_remark(text: str) -> str:
    """A row of nine may have words after it, such as "<- start here"."""
    row = _NINE_CELLS.match(text)
    if not row or DATE.match(text) or re.match(r"[-_*]{9}", text):
        return text
    remark = text[row.end() :]
    # "123456789 is my number" is prose, but "1 2 3 4 5 6 7 8 9 checked" is a row.
    is_spaced = row[0][-2].isspace()
    is_set_apart = is_spaced or re.match(r"\s[-\s<(←]", remark)
    starts_with_cells = re.match(rf"\s*(?:\||{CELL}+\s)", remark)
    could_hold_a_row = len(re.findall(r"\d", remark)) >= CLASSIC
    is_words = WORDY.search(remark) and not re.fullmatch(r"[\s|.0-9A-G]*", remark)
    if is_set_apart and is_words and not (starts_with_cells or could_hold_a_row):
        return row[0]
    return text


def box_widths(text: str) -> tuple[int, ...]:
    """How many cells stand between each two bars, or else in each word."""
    if "|" not in text:
        return tuple(len(word) for word in text.split())
    return tuple(len(cells_of(box)) for box in text.strip().split("|") if box)
