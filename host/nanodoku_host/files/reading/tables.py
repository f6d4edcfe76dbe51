"""CSV whose header says which column holds the puzzle."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice

from .cells import CELL, Item, Problem, from_line, is_long, named, paired
from .lines import classify, unread
from .text import Line, Lines

# Column names and JSON keys.
PUZZLE = re.compile(r"(?:puzzle|quiz(?:ze)?|question|sudoku|grid|board|problem|mission|value)s?")
SOLUTION = re.compile(r"(?:solution|answer|solved)s?")
NAMES = ("name", "title", "id")
FIELD_LINES, UNCLOSED = 50, "\uffff"  # How far a quoted field may run on, and a mark for the end


def header(text: str) -> tuple[str, list[str]] | None:
    """The separator and the columns, if this line names them."""
    if len(text) <= 2000 and PUZZLE.search(text.lower()) and not re.search(r"[\d.]{9}", text):
        for separator in ",;\t|":
            columns = [*filter(None, fields := _fields([text.lower()], separator))]
            known = any(SOLUTION.fullmatch(name) or name in NAMES for name in columns)
            # "Sudoku, week 12" and "Sudoku;;;;;;;;" are titles.
            if any(map(PUZZLE.fullmatch, columns)) and columns[1:] and not unread(text, ""):
                if known or separator + " " not in text and not re.search(r"\d", text):
                    return separator, fields
    return None


def read(separator: str, columns: list[str], line: Line, lines: Lines) -> list[Item]:
    """What the record that starts in this line holds. Nothing, if it is not of this table."""
    more = (line.text + "\n" for line in islice(filter(None, lines), FIELD_LINES))
    fields = _fields(chain([line.text + "\n"], more, [UNCLOSED]), separator)
    # A lost quote makes one field of the records that follow, which must not go unnoticed.
    if any(UNCLOSED in f or "\n" in f and re.search(f"{CELL}{{81}}", f) for f in fields):
        run = max(field.strip("\n" + UNCLOSED).count("\n") for field in fields)
        why = f"so nothing is read up to line {int(line.where.rpartition(':')[2]) + run}"
        return [Problem(line.where, f"a quote is not closed, {why}")]
    record, whole = dict(pairs := [*zip(columns, fields, strict=False)]), any(map(is_long, fields))
    cells = max((field for key, field in pairs if PUZZLE.fullmatch(key)), key=len, default="")
    ruled = not "".join(fields).strip("-: ")  # As under a Markdown header
    comment = line.text.startswith("#") and not (whole and columns[0] in NAMES)
    row = len(fields) >= 9 > sum(map(bool, columns)) and len(cells) < 40  # So it was a title.
    if len(fields) < 2 or ruled or comment or (len(fields) != len(columns) if whole else row):
        return []
    name = re.sub("[ \t\n]+", " ", next(filter(None, map(record.get, NAMES)), ""))
    puzzle = named(_puzzle(cells, line.where), re.sub(r"^'(?=[-=+@'])", "", name))  # As we guard it
    for key, field in pairs if record.get("status") != "multiple" else ():
        if SOLUTION.fullmatch(key) and (is_long(field) or sum(map(str.isdigit, field)) >= 40):
            return paired(puzzle, _puzzle(field, line.where))
    return [puzzle]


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
