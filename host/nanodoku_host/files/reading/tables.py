"""CSV whose header says which column holds the puzzle."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from .cells import CELL, from_line, named, with_solution
from .lines import classify, is_long, unread
from .parts import Item, Line, Lines, Problem

# Column names and JSON keys.
PUZZLE = re.compile(r"(?:puzzle|quiz(?:ze)?|question|sudoku|grid|board|problem|mission|value)s?")
SOLUTION = re.compile(r"(?:solution|answer|solved)s?")
NAMES = ("name", "title", "id")
FIELD_LINES, UNCLOSED = 50, "\uffff"  # How far a quoted field may run on, and a mark for the end


class Table(NamedTuple):
    separator: str
    columns: list[str]

    def read(self, line: Line, lines: Lines) -> list[Item]:
        """What the record that starts in this line holds. Nothing, if it is not of this table."""
        more = (line.text + "\n" for line in islice(filter(None, lines), FIELD_LINES))
        fields = _fields(chain([line.text + "\n"], more, [UNCLOSED]), self.separator)
        # A lost quote makes one field of the records that follow, which must not go unnoticed.
        if any(UNCLOSED in f or "\n" in f and re.search(f"{CELL}{{81}}", f) for f in fields):
            run = max(field.strip("\n" + UNCLOSED).count("\n") for field in fields)
            why = f"so nothing is read up to line {int(line.where.rpartition(':')[2]) + run}"
            return [Problem(line.where, f"a quote is not closed, {why}")]
        whole = any(map(is_long, fields))
        ruled = not "".join(fields).strip("-: ")  # As under a Markdown header
        comment = line.text.startswith("#") and not (whole and self.columns[0] in NAMES)
        if len(fields) < 2 or ruled or comment or whole and len(fields) != len(self.columns):
            return []
        record = dict(pairs := list(zip(self.columns, fields, strict=False)))
        cells = max((field for key, field in pairs if PUZZLE.fullmatch(key)), key=len, default="")
        if len(fields) >= 9 > sum(map(bool, self.columns)) and len(cells) < 40 and not whole:
            return []  # The header was a title, and this is a row of a grid.
        name = re.sub("[ \t\n]+", " ", next(filter(None, map(record.get, NAMES)), ""))
        name = re.sub(r"^'(?=[-=+@'])", "", name)  # As writing.py guards it
        puzzle = named(_puzzle(cells, line.where), name)
        for column, field in pairs:
            if SOLUTION.fullmatch(column) and record.get("status") != "multiple":
                if is_long(field) or sum(map(str.isdigit, field)) >= 40:
                    return with_solution(puzzle, _puzzle(field, line.where))
        return [puzzle]


def header(text: str) -> Table | None:
    if (
        len(text) > 2000
        or not PUZZLE.search(text.lower())
        or re.search(r"[\d.]{9}", text)
        or unread(text, "")
    ):
        return None
    for separator in ",;\t|":
        columns = _fields([text.lower()], separator)
        known = any(SOLUTION.fullmatch(name) or name in NAMES for name in columns)
        # "Sudoku, week 12" and "Sudoku;;;;;;;;" are titles.
        if any(map(PUZZLE.fullmatch, columns)) and sum(map(bool, columns)) > 1:
            if known or separator + " " not in text and not re.search(r"\d", text):
                return Table(separator, columns)
    return None


def _fields(lines: Iterable[str], separator: str) -> list[str]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        return [field.strip() for field in next(reader)]
    return [UNCLOSED] * (reader.line_num > 1)


def _puzzle(field: str, where: str) -> Item:
    field = field.strip("='\"")  # Spreadsheets keep digits as text by '0520... or ="0520...".
    if not is_long(field) or re.search(r"[\s+:=]", field):
        first, *others = classify(" ".join(field.split()), where)
        if isinstance(first, Item) and not others:
            return first
    if len(field) < 40 and field.isalpha():
        return Problem(where, f"{field!r} stands where a puzzle should")
    return from_line(field, where)
