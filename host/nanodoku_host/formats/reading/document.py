"""The lines of a text to its grids. Each line goes to the table or the brackets that it is in."""

import re
from collections.abc import Iterator

from nanodoku_host.errors import InputError

from . import brackets, tables, words
from .assembly import assembled
from .cells import PLAIN, from_line
from .items import Found
from .lines import classify
from .parts import Line, Lines, Part, Pause, Title
from .symbols import CLASSIC

# SadMan's .sdk files keep the player's progress after the puzzle.
_SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")
_PROGRESS = ("state", "pencilmarks", "colours", "colors")
_ROW_OF_MARKS = re.compile(r"(?:\W*\b\d{1,9}\b){1,9}\W*")

_COMMENT_SIGNS = re.compile(r"^\s*(?:#+|//+!?|%+|/\*+)|\*+/\s*$")
_MOST_COMMENTS = 10_000  # Lines that are kept in case the file has nothing else
_NO_NAME = "Puzzle"  # A title that parts two grids and names neither


def read(lines: Lines) -> Iterator[Found | Pause]:
    """A grid that is commented out counts only in a file that has no other."""
    comments: list[Title] = []
    is_empty = True
    for found in assembled(_noting_comments(_parts(lines), comments)):
        is_empty = is_empty and isinstance(found, Pause)
        yield found
    if is_empty:
        yield from assembled(_uncommented(comments))


def _parts(lines: Lines) -> Iterator[Part | Pause]:
    table: tables.Table | None = None
    progress_rows = 0  # That are still to be skipped
    try:
        for line in lines:
            if isinstance(line, Pause):
                yield line
            elif PLAIN.fullmatch(line.text):
                yield from_line(line.text, line.where)
            elif not line.is_ended:
                yield from brackets.read(line, lines)
            elif section := _SECTION.fullmatch(line.text):
                progress_rows = CLASSIC if section[1].lower() in _PROGRESS else 0
                yield Title(line.where, _NO_NAME if progress_rows else section[1])
            elif progress_rows and _may_be_progress(line):
                progress_rows -= 1 if line.text.strip() else 0
            elif header := tables.header(line.text):
                table = header
                yield Title(line.where, _NO_NAME)
            elif table and (record := tables.read(table, line, lines)):
                yield from record
            elif brackets.start_in(line.text):
                yield from brackets.read(line, lines)
            else:
                yield from classify(line.text, line.where)
    except (InputError, OSError):
        yield Title("", "")  # These two let go of all that is held back.
        yield Pause()
        raise


def _may_be_progress(line: Line) -> bool:
    return bool(_ROW_OF_MARKS.fullmatch(line.text)) or not words.unread(line.text, line.where)


def _noting_comments(parts: Iterator[Part | Pause], noted: list[Title]) -> Iterator[Part | Pause]:
    for part in parts:
        if isinstance(part, Title) and len(noted) < _MOST_COMMENTS:
            noted.append(part)
        yield part


def _uncommented(comments: list[Title]) -> Iterator[Part]:
    for where, text in comments:
        for part in classify(_COMMENT_SIGNS.sub("", text), where):
            if not isinstance(part, Found):  # A whole puzzle was commented out on purpose.
                yield part
