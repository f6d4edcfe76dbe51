"""What one line is: a whole puzzle, a row, a gap or a title."""

import re
from collections import Counter
from collections.abc import Sequence

from .cells import BLANKS, CELL, Entry, Item, Problem, from_line, is_cells, is_long, named, paired
from .formats import FORMATS
from .grids import EMPTY_LINE, RULE, Row
from .text import Line

Part = Item | Row | Line | int  # A Line is a title, and an int a gap.

# Neither "#12 (hard) PUZZLE" nor a spreadsheet's "#N/A" starts a comment.
COMMENT = re.compile(
    rf"(?:^|(?<=[\s,;]))(?:#(?!\d{{1,9}}[.:)]?[\s,;].{{0,80}}{CELL}{{30}}|N/A|DIV/0|[A-Z]{{3,5}}!)"
    r"|//|/\*|%)|(?<=[\d.])#"
)
TOKEN = re.compile(r"\d,\d+[eE]\+\d+|[^\s,;:|!/\\\"'`“”‘’()\[\]{}<>=&#]+")
ASSIGNMENT = re.compile(r"^\s*[A-Za-z][\w \[\]*:]{0,80}=(?=\s*[\"'`])")
# What mail, forums, web pages, string literals and row labels put around the cells.
WRAPPING = re.compile(
    r"(?i)^>[>\s]*|\[/?code]|</?(?:pre|code|br ?/?)>|(?-i:\\n)|^\s*r(?:ow)?\s?\d\s?:"
    r"|^\s*(?:```+ ?|~~~+)[a-z][\w+-]{0,20}\s*$"
)
# Just 9 or 81 cells. Only at such a length can a space or a "#" be a blank.
EXACT = re.compile(
    r"[0-9]{9}|[1-9.]{9}|[1-9 ]{9}|[1-9#]{9}|(?=.*\d)[1-9#]{81}|(?=.*  )(?=( *\d+\b){11})[1-9 ]{81}"
)
BOXES = ("ccc", "c c c", " c c c ", " c  c  c ", "w/w/w")  # In a frame too. A w has any width.
PIECES = str.maketrans({"c": "([1-9 ])", "w": "([1-9 ]+)", "/": r"(?:\|+|:)"})
FRAMED = re.compile("|".join(rf"\|+{box}/{box}/{box}\|+" for box in BOXES).translate(PIECES))
HASH = re.compile(r"\w{40}|\w{64}")
BESIDE = re.compile(rf"(?:\w|{CELL}){{40,}}|\b\d{{3}}\b")  # Puzzles, hashes and eliminations
DRAWN = re.compile(r"[-=+*~_#|!.:'`/\\ \t–—]+")
DATE = re.compile(
    r"(?:20\d\d([-./]?)[01]\d\1[0-3]\d|20\d\d([-./])\d\d?\2\d\d?|\d\d?([-./])\d\d?\3(?:20\d\d|\d\d)"
    r"|\d\d([-./])\d\d\4\d{4})(?:[ T,]+\d\d?:\d\d\S*)?"
)
HEADING = re.compile(DATE.pattern + r"|\d{1,4}[.):]?|9 ?[x×] ?9|[-=*_]{2,} \d{1,4} [-=*_]{2,}")
# What we, the sketch and QQWing say about a puzzle is not its name.
VERDICT = re.compile(
    r"(?:solved|not.solved|multiple|unsolvable|gave.up|no solution|more than one|\d+\+? solutions?"
    r"|rated|level|seed|number of|difficulty:|time:|the solution|there (?:are|is)|\d+\. round"
    r"|puzzle (?:has|is)|puzzles?(?:$|,)|quizzes$|sep$|code$|ED=|(?:\w+[,;]){8}\w+|[\d./; ]+$"
    r"|&\w+=.*)(?![a-z])",
    re.IGNORECASE,
)


def classify(line: str, where: str) -> Sequence[Part]:
    text = re.sub(r"[^\S\t]", " ", line)  # Only a name keeps its unusual spaces.
    if EXACT.fullmatch(packed := re.sub("[ |,]", "", text) if "#" in text else text):
        return [Row(where, packed) if len(packed) == 9 else from_line(packed, where)]
    head, *tail = COMMENT.split(body := WRAPPING.sub(" ", line), 1)
    if any(tail) and not re.search(r'[^\s,;"]', head):
        return [Line(where, line.strip())]
    try:
        for pattern, reader in FORMATS.items():
            body = re.sub(pattern, reader, body)
    except ValueError as error:
        return [Problem(where, str(error))]
    body, comment, *_ = *COMMENT.split(body, 1), ""
    if wholes := _wholes(body, comment, where):
        return wholes + unread(BESIDE.sub("", body), where)
    cells = _cells(body := re.sub(r"[^\S\t]", " ", body))
    if not (bare := body.strip(' \t,;"')):
        return [Row(where, cells) if len(cells) >= 9 else EMPTY_LINE]
    # In a spreadsheet, ";;4;;;;;;" is a row.
    is_heading = HEADING.fullmatch(bare) and (len(bare) > 1 or len(cells) < 8)
    if _is_rule(bare, cells):
        return unread(comment, where) or [RULE]
    if is_heading or not _resembles_cells(cells):
        cells = "".join(TOKEN.findall(body))  # It may yet be a puzzle with stray spaces.
        if len(cells) < 40 or not is_cells(cells):
            return unread(text, where) or [Line(where, line.strip())]
    if len(cells) > 20:
        return [named(from_line(cells, where), remark(comment))]
    return unread(comment, where) or [Row(where, cells)]


def unread(text: str, where: str) -> list[Item]:
    """A Problem if text that was not taken for a puzzle looks like one."""
    for sign, count in Counter(re.sub(r"[\d\s]", "", text)).most_common(2):
        text = text.replace(sign, ".") if count >= 24 else text  # It may be the blank.
    # Runs of cells, once punctuation is gone, in which a letter may stand now and then.
    runs = re.findall(rf"{CELL}{{3,}}(?:.{CELL}{{2,}})*", re.sub(rf"(?!{CELL})\W", "", text))
    for cells in ("".join(run for run in runs if len(run) > 8), *re.findall("[1-9 ]{70,}", text)):
        if len(cells) >= 60 and len(re.findall("[1-9]", cells)) >= 15:
            return [Problem(where, "this looks like a puzzle, but other text is mixed into it")]
    return []


def tidy(name: str) -> str | None:
    """A name without the punctuation that set it apart, or None if nothing is left."""
    name = re.sub("[ \t\n]+", " ", name).strip()
    sign = name[0] if re.match(r"-\d|'\w[^']*$", name) else ""  # "-5 below", "'Tis hard"
    return (sign + name.strip(" ,;:|=\"'`#*/-•").strip())[:200] or None


def remark(comment: str) -> str | None:
    """The name in a comment. After "# ", as we write it, only rules beside it are dropped."""
    if not comment.startswith(" ") or comment.rstrip().endswith("*/"):
        return tidy(comment)
    name = re.sub("[ \t]+", " ", comment).strip().rstrip(",; ")  # A spreadsheet pads with those.
    return re.sub(r"^[-=*#/]{2,}(?!\S)|(?<!\S)[-=*#/]{2,}$", "", name).strip() or None


def _wholes(body: str, comment: str, where: str) -> list[Item]:
    """The puzzles that stand unbroken in a line, among names, hashes and ratings."""
    words = [word for word in TOKEN.finditer(body) if is_long(word[0])]
    if any(len(word[0]) > 64 for word in words):  # Alone, it would be a damaged puzzle.
        words = [word for word in words if not HASH.fullmatch(word[0])]
    if not words or _is_rule(body, ""):
        return []
    before, after = body[: words[0].start()], body[words[-1].end() :]
    name = None if "=" in before else tidy(before)
    trailing = None if comment or VERDICT.match(tidy(after) or "") else tidy(after)
    name = name if re.search(r"[^\W\d]", name or "") else remark(comment) or name or trailing
    found = [named(from_line(word[0], where), name) for word in words]
    complete = [isinstance(item, Entry) and "." not in item.puzzle for item in found]
    if complete == [True, False] and isinstance(found[1], Entry):
        return paired(found[1], found[0])
    answered = len(found) == 2 and (complete[1] or isinstance(found[1], Problem))
    return paired(*found) if answered else found


def _cells(body: str) -> Sequence[str]:
    """The line cut into cells, by the separator that it seems to use."""
    for separator in ",;\t":
        if body.count(separator) >= 7:
            fields = values([field.strip(" \"'") for field in body.split(separator)])
            if len(fields) == 82 and all(fields[:81]) and not fields[81]:
                fields.pop()
            if len(fields) == 9 and "" in fields or not any(re.search("[ |]", f) for f in fields):
                return fields
    if framed := FRAMED.fullmatch(body.strip()):
        return [cell.strip() or " " for cell in framed.groups() if cell]
    words = [word for word in TOKEN.findall(ASSIGNMENT.sub("", body)) if word != "+"]
    words = values(words) if len(words) > 5 else words
    packed = "".join(words)
    # Nine words of nine are a whole puzzle, unless they are a row of candidates.
    whole = len(words) > 20 or any(word != "123456789" and len(word) > 8 for word in words)
    if whole and len(words) > 5 and len(packed) > 72 and len(words) != 81:
        return packed
    if len(words) > 5 or len(words) > 3 and not all(map(is_cells, words[1:])):
        return words
    return packed if len(packed) <= 20 or len({*map(len, words)}) == 1 else words


def values(fields: list[str]) -> list[str]:
    """Cells without the decimals that floating point gave them: "5.0", or NumPy's "5." in all."""
    numpy = all(field[1:] == "." for field in fields)
    decimals = r"\d[.,]0*" if numpy else r"\d([.,]0+)?([eE]\+00)?"
    return [field[0] if field[1:] and re.fullmatch(decimals, field) else field for field in fields]


def _is_rule(bare: str, cells: Sequence[str]) -> bool:
    """Nine dashes may be a row of blanks, so they are left for the grid to judge."""
    is_row = len(cells) == 9 and len({*cells}) == 1 and cells[0] in BLANKS
    dashes = len(re.findall("[-=~_*–—]", bare))
    return bool(DRAWN.fullmatch(bare)) and not is_row and bare.count(".") <= dashes


def _resembles_cells(cells: Sequence[str]) -> bool:
    good = sum(cell in BLANKS or cell.isdecimal() for cell in cells)
    if len(cells) in (16, 256) and all(len(cell) <= 2 for cell in cells):
        return good >= len(cells) // 2
    if not any(re.match(CELL, cell) for cell in cells):
        return {*cells} == {" "} or {*cells} == {""}
    if isinstance(cells, str):
        return len(cells) > 2 and (is_cells(cells) or good == 7 == len(cells) - 2)
    filled = [cell for cell in cells if cell]
    if len(filled) < 4 and filled[0] not in BLANKS and re.match(r"[^\W\d]{3}", filled[0]):
        return False  # A spreadsheet's title, such as "Puzzle,12,,,,,,,".
    return good >= 3 and len(cells) - good <= len(cells) // 4
