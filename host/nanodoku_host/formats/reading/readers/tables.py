"""CSV whose header says which column holds the puzzle."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from .. import claims, names
from ..cells import CLASSIC, PLAIN, SMALLEST, from_line
from ..document import Document, Line
from ..items import Claim, Found, Item, Problem, Title
from . import fields, lines, titles
from .fields import role
from .values import Bracket

_LONGEST_HEADER = 2000
_FORMULA_GUARD = re.compile(r"^'(?=[-=+@'])")  # As we write a name that starts like a formula
_TEXT_GUARD = re.compile(r"""^(?:'|=")([^"]*)"?$""")  # Which keeps digits as text: '052 or ="052"


class Table(NamedTuple):
    separator: str
    columns: list[str]


def recognises(document: Document) -> Table | None:
    text = document.line.text
    if len(text) > _LONGEST_HEADER or re.search(r"[\d.]{9}", text):
        return None
    for separator in (mark for mark in ",;\t|" if mark in text):
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        columns = [field.strip() for field in fields]
        titled = [column for column in columns if column]
        roles = {"rules" if claims.is_for_rules(name) else role(name) for name in titled} - {""}
        if len(titled) < 2 or not roles & {"puzzle", "rules"}:
            continue  # "Sudoku;;;;;;;;" is a title,
        is_prose = separator + " " in text or re.search(r"\d", text)  # and so is "Sudoku, week 12".
        has_cells = lines.has_a_puzzle(text) or titles.unread(text, "")
        if (len(roles) == 1 and is_prose) or has_cells or claims.settings_in(text):
            continue
        below = "" if "puzzle" in roles else document.ahead(2)[-1].text  # "Variant,x" is no header.
        if "puzzle" in roles or (separator in below and lines.has_a_puzzle(below)):
            return Table(separator, columns)
    return None


def read(document: Document) -> Iterator[Item]:
    """Up to the next header. A line that is no record is read as in any other file."""
    table = recognises(document)
    assert table
    yield Title(document.take().where, names.NAMELESS)
    while line := document.peek():
        if isinstance(line, Line) and recognises(document):
            return
        if isinstance(line, Line) and line.is_ended and _is_record(table, line):
            yield from _record(table, document)
        else:
            yield from document.read_next()


def _cut(table: Table, texts: Iterator[str]) -> tuple[list[str], int]:
    """The fields of a record, or none if one is of absurd length; and how many lines it has."""
    reader = csv.reader(texts, delimiter=table.separator, skipinitialspace=True)
    try:
        return [field.strip() for field in next(reader)], reader.line_num
    except csv.Error:
        return [], reader.line_num


def _is_record(table: Table, line: Line) -> bool:
    values, count = _cut(table, iter([line.text + "\n", "\n"]))
    if count > 1:
        return True  # A quoted field goes on in the next line.
    if len(values) < 2 or not "".join(values).strip("-: "):  # Or the rule under a Markdown header
        return False
    places = [place for place, value in enumerate(values) if lines.is_puzzle(value)]
    if line.text.startswith("#") and not (places and role(table.columns[0]) == "name"):
        return False
    if places and len(values) < len(table.columns):  # The last fields may be left out.
        return role(table.columns[places[0]]) == "puzzle"
    if places:
        return len(values) == len(table.columns)
    if claims.is_for_rules(values[0]):  # Such as "Variant,diagonal", below the records
        return False
    # Rows of a grid show that the header was only a title.
    titled = [column for column in table.columns if column]
    longest_cell = lines.LONG if len(values) >= CLASSIC else 2
    is_row = len(values) >= SMALLEST and all(len(value) <= longest_cell for value in values)
    return not is_row or len(titled) >= min(len(values), CLASSIC)


def _record(table: Table, document: Document) -> list[Found]:
    where = document.line.where
    values, count = _cut(table, (line.text + "\n" for line in document.take_while()))
    # A lost quote makes one field of the records that follow, which must not go unnoticed.
    suspects = [value for value in values if "\n" in value and table.separator in value]
    if not values or any(map(lines.has_a_puzzle, suspects)):
        last = int(where.rpartition(":")[2]) + count - 1
        return [Problem(where, f"a quote is not closed, so nothing is read up to line {last}")]
    record = Bracket(where)
    for column, text in zip(table.columns, values, strict=False):
        record.add(column or "?", _value(column, text), where)
    found = fields.puzzles_in(record, document)
    if found and not isinstance(found[0], Claim):
        return found
    texts = [str(text) for column, text in record.fields.items() if role(column) == "puzzle"]
    text = max(texts, key=len, default="")
    if len(text) < lines.LONG and re.search(r"[^\W\d]{3}", text):
        return [Problem(where, f"{text!r} stands where a puzzle should")]
    return [from_line(text, where)]


def _value(column: str, text: str) -> str:
    if role(column) == "name":
        return _FORMULA_GUARD.sub("", names.single_spaced(text))
    return text if PLAIN.fullmatch(text) else lines.whole_numbers(_TEXT_GUARD.sub(r"\1", text))
