"""Lines with no cells: titles, comments, and statements of rules."""

import re
from collections import Counter
from collections.abc import Iterator

from .. import claims
from ..cells import CELL, CLASSIC, NO_VALUE, fault
from ..document import Document, Line
from ..items import Claim, Item, Problem, Title
from ..names import NAMELESS

RULE_WORD = re.compile(r"\+ ?[A-Za-z]+")  # Of a puzzle's text
CONSTRAINT_TEXT = re.compile(r"(?:^|\.\w*)~[^\s~]*~?R\dC\d|^\s*\.[A-Z]\w+~")  # .Cage~7~R1C1~R1C2

_RULES_ALONE = re.compile(r"\s*(?:\+[A-Za-z]\S*(?:\s+|$))+")
_SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")
_PROGRESS = ("state", "pencilmarks", "colours", "colors")
_ROW_OF_MARKS = re.compile(r"(?:\W*\b\d{1,9}\b){1,9}\W*")
_CELLS_AND_SLIPS = re.compile(f"{CELL}{{3,}}(?:.{CELL}{{2,}})*")


def read(document: Document) -> Iterator[Item]:
    is_a_comment = _is_comment(document.line)
    line = document.take()
    opens_a_list = line.text.rstrip().endswith(":") and claims.is_for_rules(line.text)
    listed = [*document.take_while(_is_listed)] if opens_a_list else []
    for rule in listed:
        key, _, value = rule.text.strip(" \t-*•").rpartition(":")
        yield from claims.in_field(key, value.strip(), rule.where, is_among_rules=True)
    if not listed:
        yield from items_in(line, is_a_comment)


def _is_listed(line: Line) -> object:
    """Such as "  - diagonal"."""
    return re.fullmatch(r"(?=.*[A-Za-z])\s*[-*•\s]\s\D*(?:\d\D*){0,3}", line.text)


def items_in(line: Line, is_a_comment: bool = False) -> list[Item]:
    where, text = line.where, line.text.strip()
    if formula := NO_VALUE.search(text):
        return [Problem(where, fault(formula[0]))]
    if not is_a_comment and (problems := unread(text, where)):
        return [*problems]
    said = re.sub(r"^(\w[\w ]*)[,;\t](?=\w)", r"\1: ", text)  # A sheet has a key and its value.
    return [*([] if _is_setting(said) else [Title(where, text)]), *claims.in_text(said, where)]


def is_remark(document: Document) -> bool:
    """Whatever digits it has are no cells."""
    line = document.line
    return _is_comment(line) or (len(line.text) < 40 and _is_setting(line.text))


def _is_setting(text: str) -> bool:
    return any(not re.search(r"\w", text[: one.start()]) for one in claims.settings_in(text))


def _is_comment(line: Line) -> bool:
    body, comment = line.parts
    return bool(comment) and not re.search(r'[^\s,;"]', body)


def is_rules(document: Document) -> object:
    return _RULES_ALONE.fullmatch(document.line.body.rstrip(",;"))


def read_rules(document: Document) -> list[Item]:
    line = document.take()
    return [Claim(line.where, in_lower_case("".join(line.body.rstrip(",;").split())))]


def in_lower_case(text: str) -> str:
    """The words of a puzzle's rules, but not their labels."""
    return RULE_WORD.sub(lambda word: word[0].lower().replace(" ", ""), text)


def refuse_constraint_text(match: re.Match[str]) -> str:
    raise ValueError("this is a list of constraints as .Name~value~cell, which is not read")


def is_section(document: Document) -> object:
    return _SECTION.fullmatch(document.line.text)


def read_section(document: Document) -> Iterator[Item]:
    """SadMan's .sdk files keep the player's progress after the puzzle."""
    line = document.take()
    name = line.text.strip().strip("[]")
    if name.lower() not in _PROGRESS:
        yield from items_in(Line(line.where, name))
        return
    yield Title(line.where, NAMELESS)
    rows = (line for line in document.take_while(_may_be_progress) if line.text.strip())
    for _ in zip(range(CLASSIC), rows, strict=False):
        pass


def _may_be_progress(line: Line) -> bool:
    is_other = _SECTION.fullmatch(line.text) or unread(line.text, line.where)
    return bool(_ROW_OF_MARKS.fullmatch(line.text)) or not is_other


def unread(text: str, where: str) -> list[Problem]:
    """A Problem if text that was not taken for a puzzle looks like one.

    It does if it has 60 cells in runs of nine or more, and 15 of them are digits.
    """
    if len(text) < 60:
        return []
    for sign, count in Counter(re.sub(r"[\d\s]", "", text)).most_common(2):
        if count >= 24:  # It may be the blank.
            text = text.replace(sign, ".")
    runs = _CELLS_AND_SLIPS.findall(re.sub(rf"(?!{CELL})\W", "", text))
    in_long_runs = "".join(run for run in runs if len(run) >= CLASSIC)
    for cells in (in_long_runs, *re.findall("[1-9 ]{70,}", text)):
        if len(cells) >= 60 and len(re.findall("[1-9]", cells)) >= 15:
            return [Problem(where, "this looks like a puzzle, but other text is mixed into it")]
    return []
