"""Lines to puzzles, with the titles above them and the solutions below."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from nanodoku_host.errors import InputError

from . import arrays, grids, tables
from .cells import CELL, PLAIN, from_line
from .lines import DATE, VERDICT, classify, tidy
from .parts import Entry, Line, Part, Problem, Row, Title
from .solutions import UNTITLED, pair

HELD_ROWS = 9000
FIELD_LINES = 50  # How far a quoted field of a table may run on.

# SadMan's .sdk files keep the player's progress after the puzzle.
SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")
PROGRESS = ("state", "pencilmarks", "colours", "colors")
# SudoCue's: author, description, comment, date, source, level, address and others.
SDK_FIELD = re.compile(r"#([ABCDHLNSTU])(?![a-z ])(.*)")


def read(lines: Iterator[Line | None]) -> Iterator[Entry | Problem]:
    failures = []

    def parts() -> Iterator[Part | None]:
        try:
            yield from _parts(lines)
        except (InputError, OSError) as failure:  # It waits for the puzzles that are held back.
            failures.append(failure)

    yield from pair(Assembler().read(parts()))
    if failures:
        raise failures[0]


def _parts(lines: Iterator[Line | None]) -> Iterator[Part | None]:
    """Hand each line to the table or the array that it is in, or take it by itself."""
    brackets, table, skipping = arrays.Arrays(), None, 0
    for line in lines:
        if line is None:
            yield None
        elif brackets.open:
            yield from brackets.read(line)
        elif section := SECTION.fullmatch(line.text):
            skipping = 9 if section[1].lower() in PROGRESS else 0
            yield Title(line.where, "Puzzle" if skipping else section[1])
        elif skipping and not PLAIN.match(line.text):
            skipping -= bool(line.text.strip())
        elif PLAIN.fullmatch(line.text):
            yield from_line(line.text, line.where)
        elif header := tables.header(line.text):
            table = header
            yield Title(line.where, "Puzzle")
        elif table and (record := _record(table, line, lines)):
            yield from record
        elif arrays.opens(line.text):
            if re.search(r"(?i)\b(?:solution|answer|output)[][\w ]{0,20}[=:]", line.text):
                yield Title(line.where, "Solution")
            parts = brackets.read(line)
            if not parts and not brackets.open:
                parts = classify(line.text, line.where)
                if isinstance(parts[0], Entry):  # Such as [9][3][3], which may be rows or boxes.
                    parts = [Problem(line.where, "these brackets do not hold 9 rows of 9 cells")]
            yield from parts
        else:
            yield from classify(line.text, line.where)
    yield from brackets.finish()


def _record(table: tables.Table, line: Line, lines: Iterator[Line | None]) -> list[Part] | None:
    if not table.is_open(line.text):
        return table.read(line)
    text, last = line.text, line
    for last in islice(filter(None, lines), FIELD_LINES):
        text += "\n" + last.text
        if not table.is_open(text):
            break
    # A lost quote makes one field of the records that follow, which must not go unnoticed.
    if table.is_open(text) or re.search(f"\n.*{CELL}{{81}}", text) and text.count('"') % 2:
        end = last.where.rpartition(":")[2]
        return [Problem(line.where, f"a quote is not closed, so nothing is read up to line {end}")]
    return table.read(Line(line.where, text))


class Assembler:
    """Gathers rows into grids, and gives each puzzle the title above it."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.gap = 0
        self.title: str | None = UNTITLED
        self.unread: list[Title] = []  # A run of titles that are suspiciously full of cells.

    def read(self, parts: Iterable[Part | None]) -> Iterator[Entry | Problem | None]:
        for part in parts:
            if isinstance(part, Entry | Problem):
                if self.rows:
                    yield from self._settle(grids.cut(self.rows))
                if self.title and isinstance(part, Entry) and not part.name and not self.gap:
                    part = replace(part, name=self.title)
                self.title, self.unread = UNTITLED, []
                yield part
            elif isinstance(part, Row):
                self.rows.append(part._replace(gap=self.gap) if self.gap else part)
                self.gap = 0
                if len(self.rows) >= HELD_ROWS:
                    yield from self._make_room()
            elif isinstance(part, Title):
                yield from self._settle(grids.cut(self.rows))
                yield from self._note(part)
            elif part is None:
                pieces = grids.cut(self.rows)
                if pieces and grids.is_regular(pieces[-1]):
                    yield from self._settle(pieces)
                yield None
            else:
                self.gap += part
        yield from self._settle(grids.cut(self.rows))

    def _settle(self, pieces: list[list[Row]]) -> Iterator[Entry | Problem]:
        self.rows = []
        for piece in pieces:
            item = grids.read(piece)
            yield replace(item, name=self.title) if isinstance(item, Entry) else item
            self.title, self.unread = UNTITLED, []

    def _make_room(self) -> Iterator[Entry | Problem]:
        """Settle the rows before their end is in sight, if they seem to be in step."""
        pieces = grids.cut(self.rows)
        if pieces and grids.is_regular(pieces[-1]) and not any(map(grids.clashes, pieces[-3:])):
            yield from self._settle(pieces)
        elif len(self.rows) == HELD_ROWS + 90:
            yield from self._settle(
                pieces if any(row.gap for row in self.rows[1:]) else [self.rows]
            )

    def _note(self, title: Title) -> Iterator[Problem]:
        text, self.gap = title.text, 0
        few_letters = len(text) > 8 and len({*re.findall(r"[^\W\d]", text)}) < 2
        crowded = few_letters or re.search(f"(?:{CELL}[ ,;|\t]{{0,3}}){{9}}", text)
        self.unread = [*self.unread[:6], title] if crowded and text[0] not in "#/%" else []
        if len(self.unread) == 6:
            yield Problem(
                self.unread[0].where, "this looks like a grid, but not one that can be read"
            )
        name = tidy(text)
        if field := SDK_FIELD.fullmatch(text):
            self.title = tidy(field[2]) if field[1] == "D" else self.title or None
        elif text in ("SOLVED", "NOT SOLVED"):
            self.title = text
        elif name and VERDICT.match(name) and not name.isdecimal() and not DATE.fullmatch(name):
            self.title = self.title or None
        elif not (self.title and name and DATE.fullmatch(name)):
            self.title = name
