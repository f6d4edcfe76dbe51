"""What one line is: whole puzzles, a row, a gap or a title."""

import re
from collections.abc import Sequence

from . import frames, names, notations, rows, words
from .cells import from_line, no_value
from .items import Addition, Found, Problem, named
from .parts import EMPTY_LINE, RULE, Doubt, Part, Row, Title
from .symbols import (
    BLANK_MARKS,
    BLANKS,
    CELL,
    CLASSIC,
    DIGITS,
    LARGEST,
    NO_VALUE,
    SMALLEST,
    is_cells,
)

_COMMENT = re.compile(
    rf"""(?: ^ | (?<=[\s,;]) )
         (?: // | /\* | %
           | \#
             (?! \d{{1,9}} [.:)]? [\s,;] .{{0,80}} {CELL}{{30}} )   # Not #12 (hard) PUZZLE
             (?! N/A | DIV/0 | [A-Z]{{3,5}}! )                      # Nor a spreadsheet's #VALUE!
         )
       | (?<=[\d.]) \#                                              # PUZZLE#name
    """,
    re.VERBOSE,
)
_WRAPPING = re.compile(
    r"""^>[>\s]*                                        # Quoted mail
      | \[/?code] | </?(?:pre|code|br[ ]?/?)>           # A forum's tags, and a web page's
      | (?-i:\\n)                                       # A line end in a string literal
      | ^\s* r(?:ow)? \s? \d\d? \s? :                   # Row 1:
      | ^\s* (?:```+[ ]?|~~~+) [a-z][\w+-]{0,20} \s*$   # Markdown's ```text
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HEADING = re.compile(
    r"""\d{1,4} [.):]?                                  # 17.
      | [-=*_]{2,} [ ] \d{1,4} [ ] [-=*_]{2,}           # --- 3 ---
      | ([4-9]|1[0-6]) (?:[ ]?[x×][ ]?|[ ]+|[\t,;]) \1   # The size: 9x9, or 9 9
    """,
    re.VERBOSE,
)
_RULES_ALONE = re.compile(rf"\s*(?:{words.RULES.pattern}\S*(?:\s+|$))+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f\s]")
_ROW_CHARACTERS = f"123456789{BLANK_MARKS}|+=, \t"


def classify(line: str, where: str) -> Sequence[Part]:
    line = _with_a_known_blank(line)
    if exact := _exact_cells(_plain(line)):
        return [Row(where, exact, line) if len(exact) == CLASSIC else from_line(exact, where)]
    if _is_comment(line):
        return [Title(where, line.strip())]
    try:
        respelled = notations.respelled(line, notations.PUZZLES)
    except ValueError as error:
        return [Problem(where, str(error))]
    text = _WRAPPING.sub(" ", respelled)
    body, comment = split_comment(text)
    if _RULES_ALONE.fullmatch(body):
        return [Addition(where, words.in_lower_case("".join(body.split())))]
    # Sixteen cells and nothing else may be a row of a 16 by 16, so the lines around them decide.
    may_be_a_row = [len(word) for word in words.TOKEN.findall(text)] == [16] and respelled == line
    if not (may_be_a_row or frames.is_rule(body)):
        if puzzles := words.puzzles_in(body, comment, where):
            return puzzles
    return _part_of_a_grid(text, line, where)


def _with_a_known_blank(line: str) -> str:
    """Any one sign beyond ASCII that fills out a classic row or puzzle is its blank.

    A sign is up to three characters long, since a wrong encoding makes Â· of a · .
    """
    body, mark, comment = line.partition("# ")
    first = _BEYOND_ASCII.search(body)
    if not first or first[0] in BLANKS:
        return line
    for length in (1, 2, 3):
        sign = body[first.start() :][:length]
        text = body.replace(sign, "□")
        cells = re.sub(r"[\s|,;]", "", text)
        if len(cells) in (9, 81) and set(cells) <= DIGITS | {"□"} and DIGITS.isdisjoint(sign):
            # Spaces go, for a sign's last byte may pass for one. Bars may be a jigsaw's walls.
            return f"{text if '|' in text else cells} {mark}{comment}".rstrip()
    return line


def _is_comment(line: str) -> bool:
    body, comment = split_comment(_WRAPPING.sub(" ", line))
    return bool(comment) and not re.search(r'[^\s,;"]', body)


def split_comment(text: str) -> tuple[str, str]:
    """The text before the sign that starts a comment, and the text after it."""
    sign = _COMMENT.search(text)
    return (text[: sign.start()], text[sign.end() :]) if sign else (text, "")


def _plain(text: str) -> str:
    """Only a name keeps its unusual spaces, and the dashes that a word processor makes."""
    return re.sub("[–—−]", "-", re.sub(r"[^\S\t]", " ", text))


def _exact_cells(text: str) -> str | None:
    """Only in a line of exactly 9 or 81 cells can a space or a # be a blank."""
    if "#" in text:
        cells = re.sub("[ |,]", "", text)
        is_exact = len(cells) == 9 or (len(cells) == 81 and cells.strip("#"))
        return cells if is_exact and re.fullmatch("[1-9#]+", cells) else None
    if re.fullmatch("[0-9]{9}|[1-9.]{9}|[1-9 ]{9}", text):
        return None if rows.are_small_cells(text.rstrip().split(" ")) else text
    # A row of candidates may be 81 characters long too, but it has only nine words.
    is_puzzle = re.fullmatch("[1-9 ]{81}", text) and "  " in text and len(text.split()) > 10
    return text if is_puzzle else None


def _part_of_a_grid(text: str, line: str, where: str) -> Sequence[Part]:
    """A line that has no whole puzzle in one word."""
    text = notations.respelled(frames.inside_frame(_plain(text)), notations.ROWS)
    body, comment = split_comment(frames.without_remark(text))
    row = Row(where, rows.cells_of(body), body)
    bare = body.strip(' \t,;"')
    if not bare:
        return [row if len(row.cells) >= SMALLEST else EMPTY_LINE]
    if frames.is_rule(bare) and not _is_a_row_of_blanks(row.cells):
        return words.unread(comment, where) or [RULE]
    if (beside := frames.beside_edge(text)) is not None:
        return words.unread(beside, where) or [RULE]
    if _is_heading(bare, row.cells):
        title = _title(line, where)
        return [Doubt(likeness_of(row), row, title)] if _may_be_a_row(bare, row.cells) else title
    return _cells_or_title(row, comment, line)


def _is_a_row_of_blanks(cells: Sequence[str]) -> bool:
    """As many dashes as a row has cells may be a row or a rule. They are left for the grid."""
    return SMALLEST <= len(cells) <= LARGEST and len(set(cells)) == 1 and cells[0] in BLANKS


def _cells_or_title(row: Row, comment: str, line: str) -> Sequence[Part]:
    where, cells = row.where, row.cells
    are_cells = rows.resemble_cells(cells)
    are_lettered = not are_cells and rows.are_lettered(cells)
    if (are_cells or are_lettered) and not rows.is_one_row(cells):
        return _spread_out(cells, comment, where)
    if are_lettered:
        # In a grid up to 9 by 9, letters are a region map's, and all its rows have them.
        likeness = len(cells) if len(cells) > CLASSIC else f"{len(cells)} letters"
        return [Doubt(likeness, row, _title(line, where))]
    if are_cells:
        has_a_label = len(cells) > CLASSIC and _lead(row.text).endswith((":", ">", "]", ")"))
        return words.unread(comment, where) or (_led_row(row, [row]) if has_a_label else [row])
    packed = "".join(words.TOKEN.findall(row.text))
    if len(packed) >= words.LONG and is_cells(packed):  # A puzzle with stray spaces in it
        return _spread_out(packed, comment, where)
    return _led_row(row, _title(line, where))


def likeness_of(row: Row) -> int:
    """A row of three is most likely a row of four that has lost a cell."""
    return max(len(row.cells), SMALLEST)


def _spread_out(cells: Sequence[str], comment: str, where: str) -> list[Found]:
    """A whole puzzle with separators between its cells, and perhaps its solution after it."""
    found = words.whole_or_halves(cells, where)
    return [named(one, names.in_comment(comment)) for one in found]


def _is_heading(bare: str, cells: Sequence[str]) -> bool:
    if len(bare) == 1 and len(cells) >= 8:
        return False  # In a spreadsheet, ";;4;;;;;;" is a row.
    return bool(_HEADING.fullmatch(bare) or names.DATE.fullmatch(bare))


def _may_be_a_row(heading: str, cells: Sequence[str]) -> bool:
    """Such as 2024 in a 4 by 4, 1.2.34 in a 6 by 6, or a lone 12 in a sheet of a 16 by 16."""
    if isinstance(cells, str):
        return 3 <= len(cells) < CLASSIC
    return heading.isdecimal() and int(heading) <= len(cells)


def _lead(text: str) -> str:
    return text.rstrip(_ROW_CHARACTERS)


def _led_row(row: Row, alone: Sequence[Found | Row | Title]) -> Sequence[Part]:
    """What all the rows of a grid start with is no cell, such as a log's "12:00:01 board:"."""
    lead = _lead(row.text)
    rest = row.text[len(lead) :]
    if not lead or len(rest.strip()) < SMALLEST:
        return alone
    cells = rows.cells_of(rest)
    part = (
        RULE
        if frames.is_rule(rest) and not _is_a_row_of_blanks(cells)
        else Row(row.where, cells, rest)
    )
    return [Doubt(re.sub(r"[\d\s]", "", lead), part, alone)]


def _title(line: str, where: str) -> Sequence[Found | Title]:
    if formula := NO_VALUE.search(line):
        return [Problem(where, no_value(formula))]
    return words.unread(_plain(line), where) or [Title(where, line.strip())]
