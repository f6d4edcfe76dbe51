"""The parts of a document to grids, each with the title above it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from . import grids, names, runs
from .items import Addition, Entry, Found, Problem, joined, named
from .lines import classify, likeness_of
from .parts import Doubt, Gap, Part, Pause, Row, Title
from .symbols import CELL, CLASSIC, LARGEST

# A run of rows is held until it ends. A long one is let go as soon as it is in step, for which it
# gets some tries, or else reported. Both lengths are multiples of the common sizes.
_LONG_RUN, _TRIES, _LONGEST_RUN = 5040, 40, 5760
_ALIKE = 3  # So many lines that are alike settle a Doubt.
_CROWDED_TITLES = 6  # So many titles that are full of cells are a grid that could not be read.
_NEW_PUZZLE = re.compile(r"(?i)(?:puzzle|sudoku|jigsaw|no\.?)[ #]*\d+$")  # Above a region map
_NINE_CELLS = re.compile(f"(?:{CELL}[ ,;|\t]{{0,3}}){{9}}")


def assembled(parts: Iterable[Part | Pause]) -> Iterator[Found | Pause]:
    assembler = _Assembler()
    for part in _settled(parts):
        yield from assembler.take(part)
    yield from assembler.end_run()


def from_field(text: str, where: str) -> list[Found]:
    """What a string or a field of CSV holds. With a line for each row, it is a small file."""
    lines = text.strip("\r\n").splitlines()
    if len(lines) < 4:
        lines = [" ".join(text.split())]
    parts = (part for line in lines for part in classify(line, where))
    return joined([found for found in assembled(parts) if not isinstance(found, Pause)])


def _settled(parts: Iterable[Part | Pause]) -> Iterator[Found | Row | Title | Gap | Pause]:
    """The parts, with each Doubt settled by the lines around it."""
    held: list[Part] = []  # From the first open Doubt on
    likeness: int | str | None = None
    alike = 0
    for part in parts:
        if isinstance(part, Pause):
            yield part
            continue
        if not isinstance(part, Gap):
            if _likeness(part) != likeness:
                yield from _alone(held)
                held, likeness, alike = [], _likeness(part), 0
            alike += 1
        held.append(part)
        if alike >= _ALIKE or not isinstance(held[0], Doubt):
            yield from (one.in_a_grid if isinstance(one, Doubt) else one for one in held)
            held = []
    yield from _alone(held)


def _likeness(part: Part) -> int | str | None:
    if isinstance(part, Doubt):
        return part.likeness
    return likeness_of(part) if isinstance(part, Row) else None


def _alone(parts: Iterable[Part]) -> Iterator[Found | Row | Title | Gap]:
    for part in parts:
        if isinstance(part, Doubt):
            yield from part.alone
        else:
            yield part


class _Assembler:
    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._empty_rows = 0  # At their end
        self._gap = 0  # Since the last line that had something in it
        self._is_titled = False  # Whether there was any text since the last puzzle
        self._name: str | None = None  # What that text calls the next
        self._crowded: list[str] = []  # Where the latest titles stand, if they are full of cells

    def take(self, part: Found | Row | Title | Gap | Pause) -> Iterator[Found | Pause]:
        if isinstance(part, Gap):
            self._gap += part.weight
        elif isinstance(part, Pause):
            if self._rows and runs.is_in_step(self._rows, is_paused=True):
                yield from self.end_run()
            yield part
        elif isinstance(part, Row):
            yield from self._row(part)
        else:
            yield from self.end_run()
            if isinstance(part, Title):
                yield from self._title(part)
            else:
                yield self._in_a_line(part)

    def end_run(self) -> Iterator[Found]:
        if not self._rows:
            return
        rows, self._rows, self._empty_rows = self._rows, [], 0
        for found in runs.read(rows):
            if isinstance(found, Entry) and self._is_titled:
                found = replace(found, name=self._name, adjoins=False)
            elif isinstance(found, Addition) and _NEW_PUZZLE.match(self._name or ""):
                found = replace(found, adjoins=False)
            self._forget_title()
            yield found

    def _row(self, row: Row) -> Iterator[Found]:
        self._empty_rows = self._empty_rows + 1 if runs.is_empty_row(row) else 0
        if self._empty_rows > LARGEST:
            return  # More empty rows than a grid can hold say nothing more.
        self._rows.append(row._replace(gap=self._gap) if self._gap else row)
        self._gap = 0
        is_long = _LONG_RUN <= len(self._rows) < _LONG_RUN + _TRIES
        if is_long and runs.is_in_step(self._rows, is_paused=False):
            yield from self.end_run()
        elif len(self._rows) == _LONGEST_RUN:
            yield Problem(self._rows[0].where, grids.miscounted_rows(self._rows, CLASSIC))
            self._rows = []

    def _title(self, title: Title) -> Iterator[Problem]:
        self._name = names.in_title(title.text, self._name)
        self._is_titled, self._gap = True, 0
        if not _is_crowded(title.text):
            self._crowded = []
        elif len(self._crowded) < _CROWDED_TITLES:
            self._crowded.append(title.where)
            if len(self._crowded) == _CROWDED_TITLES:
                yield Problem(self._crowded[0], "this looks like a grid, but not one that is read")

    def _in_a_line(self, found: Found) -> Found:
        if isinstance(found, Addition) and not found.is_map:
            return replace(found, adjoins=not (self._is_titled or self._gap))
        if isinstance(found, Entry) and found.adjoins:  # As it did in its brackets
            found = replace(found, adjoins=False)
        if isinstance(found, Entry) and not found.name and not self._gap:
            found = named(found, self._name)
        self._forget_title()
        self._gap = 0
        return found

    def _forget_title(self) -> None:
        self._is_titled, self._name, self._crowded = False, None, []


def _is_crowded(title: str) -> bool:
    if title.startswith(("#", "/", "%")):
        return False
    letters = set(re.findall(r"[^\W\d]", title))
    return (len(title) > 8 and len(letters) < 2) or bool(_NINE_CELLS.search(title))
