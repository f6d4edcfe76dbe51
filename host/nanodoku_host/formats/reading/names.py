"""Which text names a puzzle."""

import re

from .cells import CELL
from .items import LONGEST_NAME

NAMELESS = "Puzzle"  # A title that parts two grids and names neither
DATE = re.compile(
    r"""(?: 20\d\d ([-./]?) [01]\d \1 [0-3]\d          # 2026-08-03, 20260803
          | 20\d\d ([-./]) \d\d? \2 \d\d?              # 2026/8/3
          | \d\d? ([-./]) \d\d? \3 (?:20\d\d|\d\d)     # 3.8.2026, 3.8.26
          | \d\d ([-./]) \d\d \4 \d{4}                 # 03/08/1999
        )
        (?: [ T,]+ \d\d?:\d\d \S* )?                   # and perhaps 14:30
    """,
    re.VERBOSE,
)

# What we, the sketch, QQWing and others say about a puzzle is not its name. These start such text.
_VERDICTS = (
    r"solved|not.solved|multiple|unsolvable|gave.up|no solution|more than one",
    r"\d+\+? solutions?|rated|level|seed",
    r"number of|difficulty:|time:|the solution|there (?:are|is)|puzzle (?:has|is)|\d+\. round",
    r"puzzles?(?:$|,)|quizzes$|sep$|code$",  # What is left of a header or a tag
    r"ED=|[\d./; ]+$",  # Ratings, such as ED=7.2/1.2/1.2
    r"(?:\w+[,;]){8}\w+",  # A spreadsheet's nine column names
    r"&\w+=.*",  # The rest of a link
)
VERDICT = re.compile(f"(?:{'|'.join(_VERDICTS)})(?![a-z])", re.IGNORECASE)
# What we write of a puzzle that may not have just one solution
OUR_STATUSES = ("multiple", "unsolvable", "gave_up", "not_solved", "counted")
OUR_VERDICT = re.compile(
    rf"(?:{'|'.join(OUR_STATUSES)}|\d+ solutions(?: or more)?)(?:, .*)?|.*given pencil marks .*"
)
SKETCH_SOLVED, SKETCH_NOT_SOLVED = "SOLVED", "NOT SOLVED"  # Its titles for what came of a puzzle

_SUDOCUE_FIELD = re.compile(
    r"""\# (?P<letter>[ABCDHLNSTU])      # #A for the author, #D for the description, and so on
        (?= [^a-z ] | http | www\. | $)  # but not a comment such as #Daily
        (?P<text>.*)
    """,
    re.VERBOSE,
)
_OWN_SIGN = re.compile(r"-\d|'\w[^']*$")  # As in "-5 below" and "'Tis hard"
_RULE_AT_AN_END = re.compile(r"^[-=*#/]{2,}(?!\S)|(?<!\S)[-=*#/]{2,}$")


def tidy(text: str) -> str | None:
    """A name without the punctuation that set it apart, or None if nothing is left."""
    text = single_spaced(text)
    sign = text[0] if _OWN_SIGN.match(text) else ""
    name = sign + text.strip(" ,;:|=\"'`#*/-•").strip()
    return name[:LONGEST_NAME] or None


def single_spaced(text: str) -> str:
    return re.sub("[ \t\n]+", " ", text).strip()


def in_comment(comment: str) -> str | None:
    """After "# ", as we write names, all is kept but a rule beside it or a sheet's padding."""
    if not comment.startswith(" ") or comment.rstrip().endswith("*/"):
        return tidy(comment)
    name = single_spaced(comment).rstrip(",; ")
    return _RULE_AT_AN_END.sub("", name).strip() or None


def in_title(text: str, above: str | None) -> str | None:
    """The name for the next puzzle, once this line has followed the name above."""
    if field := _SUDOCUE_FIELD.fullmatch(text):
        return tidy(field["text"]) if field["letter"] == "D" else above
    name = in_comment(text[1:]) if text.startswith("# ") else tidy(text)
    if not name or text in (SKETCH_SOLVED, SKETCH_NOT_SOLVED):
        return name
    if name.isdecimal() and above and above.isdecimal() and len(name) == 1:
        return None  # A header of several numbers, such as a box's size and then a count
    if DATE.fullmatch(name):
        return above or name
    if VERDICT.match(name) and not name.isdecimal():
        return (above or name) if text.startswith("#") else above
    return name


def is_crowded(title: str) -> bool:
    """Whether it may be a row in a spelling that is not read."""
    if title.startswith(("#", "/", "%")):
        return False
    letters = set(re.findall(r"[^\W\d]", title))
    has_nine_cells = re.search(f"(?:{CELL}[ ,;|\t]{{0,3}}){{9}}", title)
    return (len(title) > 8 and len(letters) < 3) or bool(has_nine_cells)
