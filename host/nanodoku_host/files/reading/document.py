"""Lines to puzzles, with the titles above them and the solutions below."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...errors import InputError
from . import arrays, grids, tables
from .cells import CELL, Entry, Item, Problem, from_line, named, paired
from .grids import Row
from .lines import DATE, VERDICT, Part, classify, remark, tidy, unread
from .text import Line, Lines

# SadMan's .sdk files keep the player's progress after the puzzle.
SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")
PROGRESS = ("state", "pencilmarks", "colours", "colors")
MARKS_ROW = re.compile(r"(?:\W*\b\d{1,9}\b){1,9}\W*")
# SudoCue's: author, description, comment, date, source, level, address and others.
SDK_FIELD = re.compile(r"#([ABCDHLNSTU])(?![a-z ](?!ttp|ww\.))(.*)")
ANSWER = re.compile(r"(?:solution|answer|SOLVED$|NOT SOLVED$)", re.IGNORECASE)
CROWDED = re.compile(f"(?:{CELL}[ ,;|\t]{{0,3}}){{9}}")
UNTITLED: str | None = ""  # The name of a grid with no text between it and the puzzle before
END = (Line("", ""), None)  # A title and a pause, which let go of all that is held back


def read(lines: Lines) -> Iterator[Item]:
    """Hold each puzzle back until it is known whether its solution follows, or a pipe pauses."""
    last, held = None, False
    for item in _assembled(_parts(lines)):
        answer = item if last and isinstance(item, Entry) and _answers(item, last) else None
        if last and held:
            yield from paired(last, answer)
        if isinstance(item, Problem):
            yield item
        if isinstance(item, Entry) and not answer:
            last, held = replace(item, name=None) if item.name == UNTITLED else item, True
        else:
            last, held = None if item else last, False


def _parts(lines: Lines) -> Iterator[Part | None]:
    """Hand each line to the table or the array that it starts or is in, or take it by itself."""
    table, skipping = None, 0
    try:
        for line in lines:
            if line is None or re.fullmatch("[0-9.]{81}", line.text):
                yield line and from_line(line.text, line.where)
            elif section := SECTION.fullmatch(line.text):
                skipping = 9 if section[1].lower() in PROGRESS else 0
                yield Line(line.where, "Puzzle" if skipping else section[1])
            elif skipping and (MARKS_ROW.fullmatch(line.text) or not unread(line.text, "")):
                skipping -= bool(line.text.strip())
            elif header := tables.header(line.text):
                table = header
                yield Line(line.where, "Puzzle")
            elif table and (record := tables.read(*table, line, lines)):
                yield from record
            elif arrays.opens(line.text) or not line.end:
                yield from arrays.read(line, lines)
            else:
                yield from classify(line.text, line.where)
    except (InputError, OSError):
        yield from END
        raise
    yield from END


def _assembled(parts: Iterable[Part | None]) -> Iterator[Item | None]:
    """Gather rows into grids, and give each puzzle the title above it."""
    rows: list[Row] = []
    crowded: list[str] = []  # Where the latest titles stand, if they are full of cells
    title, gap = UNTITLED, 0
    for part in parts:
        if isinstance(part, int):
            gap += part
            continue
        if isinstance(part, Row):
            rows.append(part._replace(gap=gap) if gap else part)
        if rows and (not isinstance(part, Row) or len(rows) >= grids.HELD_ROWS):
            pieces, rows = grids.finished(rows, isinstance(part, Line | Item), paused=not part)
            for item in map(grids.read, pieces):
                yield replace(item, name=title) if isinstance(item, Entry) else item
                title, crowded = UNTITLED, []
        if isinstance(part, Line):
            title, text = _title(part.text, title), part.text
            few_letters = len(text) > 8 and len({*re.findall(r"[^\W\d]", text)}) < 2
            full = (few_letters or CROWDED.search(text)) and text[0] not in "#/%"
            if len(crowded := [*crowded[:6], part.where] if full else []) == 6:
                yield Problem(crowded[0], "this looks like a grid, but not one that can be read")
        elif not isinstance(part, Row):
            yield named(part, title) if isinstance(part, Entry) and not (part.name or gap) else part
            title, crowded = (UNTITLED, []) if part else (title, crowded)
        gap = 0 if isinstance(part, Line | Row) else gap


def _title(text: str, above: str | None) -> str | None:
    """The name for the next puzzle, once this text has followed the title above."""
    if field := SDK_FIELD.fullmatch(text):
        return tidy(field[2]) if field[1] == "D" else above or None
    name = remark(text[1:]) if text.startswith("# ") else tidy(text)
    is_verdict = name and VERDICT.match(name) and not name.isdecimal()
    if name and DATE.fullmatch(name) or is_verdict and text[0] == "#":
        return above or name
    return above or None if is_verdict and text not in ("SOLVED", "NOT SOLVED") else name


def _answers(entry: Entry, puzzle: Entry) -> bool:
    """Whether an entry is no puzzle of its own, but what came of the one before."""
    labelled = ANSWER.match(entry.name or "")
    if puzzle.solution or not labelled and entry.name != UNTITLED:
        return False
    givens = [(a, b) for a, b in zip(puzzle.puzzle, entry.puzzle, strict=True) if a != "."]
    if "." in entry.puzzle:  # The sketch shows how far it got.
        return entry.name == "NOT SOLVED" and all(b in (a, ".") for a, b in givens)
    if labelled and labelled[0] == entry.name and len(givens) < 81:
        return True  # With no number, it cannot be meant for another puzzle.
    wrong = sum(a != b for a, b in givens)
    return wrong <= len(givens) // 4 if labelled else not wrong and 17 <= len(givens) < 81
