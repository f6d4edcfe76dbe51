"""Whether a line is a row of a grid, or what parts two rows."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from ..cells import BLANK_MARKS, BLANKS, CLASSIC, LARGEST, SMALLEST
from ..document import Document, Line
from ..names import DATE
from . import cutting, titles

RULE, EMPTY_LINE = 2, 3  # Gaps add up. An empty line parts more than one rule, and less than two.

_PLAIN = re.compile(  # The most common spellings, which are kept quick
    r"""[0-9]{9} | [1-9.]{9}
      | [0-9.] (?P<separator>[ ,]) (?:[0-9.](?P=separator)){7} [0-9.]
    """,
    re.VERBOSE,
)
_HEADING = re.compile(
    r"""\d{1,4} [.):]?                                  # 17.
      | [-=*_]{2,} [ ] \d{1,4} [ ] [-=*_]{2,}           # --- 3 ---
      | ([4-9]|1[0-6]) (?:[ ]?[x×][ ]?|[ ]+|[\t,;]) \1   # The size: 9x9, or 9 9
    """,
    re.VERBOSE,
)
_ROW_CHARACTERS = f"123456789{BLANK_MARKS}|+=, \t"
PRINTED_LIST = re.compile(  # One row as a program prints it: [0, 5, 2, None, …]
    r"""[^][(){}]* [({[]
        (?P<cells> (?: [\s,]* [^][(){}\s,:]{1,4} (?=[])}\s,]) ){4,16} [\s,]* )
        [])}] [\s,;]*
    """,
    re.VERBOSE,
)


class Row(NamedTuple):
    line: Line
    cells: Sequence[str]  # A str if they were written without separators
    text: str = ""  # The part of the line that holds them
    gap: int = 0  # What parts it from the row above
    # A line such as "2024" or "AAABBBCCC" is a row only among others that are like it.
    is_doubtful: bool = False
    lead: str = ""  # What it has before its cells, such as a log's "12:00:01 board:"

    @property
    def where(self) -> str:
        return self.line.where

    @property
    def is_empty(self) -> bool:
        return not "".join(self.cells).strip()

    @property
    def is_void(self) -> bool:
        """All empty fields, or all dashes or the like: blanks, or else a spacer or a drawn rule."""
        return self.cells[0] in ("", " ", "-", "_", "*", "#") and len(set(self.cells)) == 1

    @property
    def likeness(self) -> int | str:
        """A row of three is most likely a row of four that has lost a cell."""
        return self.lead or max(len(self.cells), SMALLEST)


def is_tuple(row: Row) -> bool:
    """A short list, such as (0, 0), is a row only among its like."""
    return len(row.cells) <= 6


def is_plain(document: Document) -> object:
    return not document.line.text or _PLAIN.fullmatch(document.line.text)


def recognises(document: Document) -> bool:
    return row_in(document.line) is not None


@functools.lru_cache(maxsize=1)
def row_in(line: Line) -> Row | int | None:
    """A row, or the size of a gap, or None for any other line."""
    if plain := _PLAIN.fullmatch(line.text):
        return Row(line, list(line.text[::2]) if plain["separator"] else line.text, line.text)
    if not line.text:
        return EMPTY_LINE
    text, comment = cutting.row_text(line)
    if titles.unread(comment, line.where):
        return None
    if printed := PRINTED_LIST.fullmatch(text):
        text = printed["cells"]
    row, bare = Row(line, cutting.cells_of(text), text), text.strip(' \t,;"')
    cells = row.cells
    if not bare:
        return row if len(cells) >= SMALLEST else EMPTY_LINE
    # As many dashes as a row has cells may be a row or a rule. They are left for the grid.
    marks = set(cells if isinstance(cells, str) else cells[1:])  # The first may be a lead.
    are_blanks = SMALLEST <= len(cells) <= LARGEST + 1 and len(marks) == 1 and marks <= BLANKS
    if cutting.is_rule(bare) and not are_blanks:
        return RULE
    if cutting.EDGE.search(text):  # A menu may stand beside it.
        return None if titles.unread(re.sub(r"[-=+|]{3,}", " ", text), line.where) else RULE
    is_sparse = " " in cells or (len(bare) == 1 and len(cells) >= 8)  # Such as ";;4;;;;;;"
    if (_HEADING.fullmatch(bare) or DATE.fullmatch(bare)) and not is_sparse:
        return row._replace(is_doubtful=True) if _may_be_a_row(bare, cells) else None
    return _judged(row._replace(is_doubtful=bool(printed) and is_tuple(row)))


def _judged(row: Row) -> Row | None:
    """Digits and blanks are a row. Labels, or cells after a lead, are one among their like."""
    cells, labels = row.cells, "".join(row.cells)
    if not cutting.is_one_row(cells):
        return _led(row)
    if cutting.resemble_cells(cells):
        led = _led(row) if len(cells) > CLASSIC else None
        return led if led and led.lead.endswith((":", ">", "]", ")")) else row
    are_labels = len(labels) == CLASSIC and labels.isalpha() and not labels.istitle()
    if cutting.are_lettered(cells) or are_labels:
        # In a grid up to 9 by 9, letters are a region map's, and all its rows have them.
        lead = "" if len(cells) > CLASSIC else f"{len(cells)} letters"
        return row._replace(is_doubtful=True, lead=lead)
    left, right = cells[: len(cells) // 2], cells[len(cells) // 2 :]
    if len(left) == len(right) and cutting.resemble_cells(left) and "".join(right).isalnum():
        return row._replace(is_doubtful=True)  # Regions or cages may stand beside the givens.
    return _led(row)


def _may_be_a_row(heading: str, cells: Sequence[str]) -> bool:
    """Such as 2024 in a 4 by 4, 1.2.34 in a 6 by 6, or a lone 12 in a sheet of a 16 by 16."""
    if isinstance(cells, str):
        return 3 <= len(cells) < CLASSIC
    return heading.isdecimal() and int(heading) <= len(cells)


def _led(row: Row) -> Row | None:
    lead = row.text.rstrip(_ROW_CHARACTERS)
    rest = row.text[len(lead) :]
    if not lead or len(rest.strip()) < SMALLEST or not cutting.is_one_row(cutting.cells_of(rest)):
        return None
    lead = re.sub(r"[\d\s]", "", lead)  # A clock or a counter goes on.
    return Row(row.line, cutting.cells_of(rest), rest, is_doubtful=True, lead=lead)
