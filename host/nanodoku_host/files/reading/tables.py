"""CSV whose header says which column holds the puzzle."""

import csv
import re
from dataclasses import dataclass, replace

from .cells import from_line
from .lines import classify, is_long, with_solution
from .parts import Entry, Line, Part, Problem

# Column names and JSON keys.
PUZZLE = re.compile(r"(?:puzzle|quiz(?:ze)?|question|sudoku|grid|board|problem|mission|value)s?")
SOLUTION = re.compile(r"(?:solution|answer|solved)s?")
NAMES = ("name", "title", "id")


@dataclass
class Table:
    separator: str
    columns: list[str]

    def is_open(self, text: str) -> bool:
        """Whether a quoted field goes on in the next line."""
        if '"' not in text:
            return False
        closed = re.sub('(?:^|(?<=[,;\t|]))"(?:[^"]|"")*"(?!")', "", text)
        return closed.startswith('"') or self.separator + '"' in closed

    def read(self, line: Line) -> list[Part] | None:
        """What a record holds, or None if the line is no record of this table."""
        fields = _fields(line.text, self.separator)
        whole = any(map(is_long, fields))
        ruled = not "".join(fields).strip("-: ")  # As under a Markdown header
        if len(fields) < 2 or ruled or whole and len(fields) != len(self.columns):
            return None
        if line.text.startswith("#") and not (whole and self.columns[0] in NAMES):
            return None
        record = list(zip(self.columns, fields, strict=False))
        puzzles = [field for column, field in record if PUZZLE.fullmatch(column)]
        cells = max(puzzles, key=len, default="")
        if (
            len(cells) < 40
            and not is_long(cells)
            and len(fields) >= 9 > sum(map(bool, self.columns))
        ):
            return None  # The header was a title, and this is a row of a grid.
        puzzle = _puzzle(cells, line.where)
        values = dict(record)
        if isinstance(puzzle, Entry):
            name = next((values[column] for column in NAMES if values.get(column)), "")
            name = re.sub(r"^'(?=[-=+@'])", "", " ".join(name.split()))  # As writing.py guards it.
            puzzle = replace(puzzle, name=name[:200] or None)
        for column, field in record:
            if SOLUTION.fullmatch(column) and values.get("status") != "multiple":
                if is_long(field) or sum(map(str.isdigit, field)) >= 40:
                    return with_solution(puzzle, _puzzle(field, line.where))
        return [puzzle]


def header(text: str) -> Table | None:
    if len(text) > 2000 or not PUZZLE.search(text.lower()) or re.search(r"[\d.]{9}", text):
        return None
    for separator in ",;\t|":
        columns = [field.lower() for field in _fields(text, separator)]
        known = sum(bool(SOLUTION.fullmatch(name) or name in NAMES) for name in columns)
        # "Sudoku, week 12" and "Sudoku;;;;;;;;" are titles.
        if any(map(PUZZLE.fullmatch, columns)) and sum(map(bool, columns)) > 1:
            if known or separator + " " not in text and not re.search(r"\d", text):
                return Table(separator, columns)
    return None


def _fields(text: str, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        fields = text.split(separator)
    return [field.strip() for field in fields]


def _puzzle(field: str, where: str) -> Entry | Problem:
    # Spreadsheets keep digits as text by '0520... or ="0520...".
    field = field.strip("='\"")
    if not is_long(field) or " " in field or "\n" in field:
        match classify(" ".join(field.split()), where):
            case [Entry() | Problem() as item]:
                return item
    return from_line(field, where)
