"""CSV whose header says which column holds the puzzle."""

import csv
import itertools
import math
import re
from typing import NamedTuple

from . import keys, names, words
from .assembly import from_field
from .cells import from_line, is_region_map, no_value
from .items import Addition, Found, Problem, named, paired
from .parts import Line, Lines, line_number, without_pauses
from .symbols import CLASSIC, NO_VALUE, SMALLEST

_LONGEST_HEADER = 2000
_FORMULA_GUARD = re.compile(r"^'(?=[-=+@'])")  # As we write a name that starts like a formula


class Table(NamedTuple):
    separator: str
    columns: list[str]


def header(text: str) -> Table | None:
    """The table that starts here, if this line names its columns."""
    text = text.lower()
    if len(text) > _LONGEST_HEADER or not keys.PUZZLE.search(text):
        return None
    if re.search(r"[\d.]{9}", text) or words.has_a_puzzle(text) or words.unread(text, ""):
        return None
    for separator in ",;\t|":
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        columns = [field.strip() for field in fields]
        titled = [column for column in columns if column]
        if len(titled) < 2 or not any(map(keys.PUZZLE.fullmatch, titled)):
            continue  # "Sudoku;;;;;;;;" is a title,
        is_prose = separator + " " in text or re.search(r"\d", text)  # and so is "Sudoku, week 12".
        is_known = any(keys.SOLUTION.fullmatch(name) or name in keys.NAMES for name in titled)
        if is_known or not is_prose:
            return Table(separator, columns)
    return None


def read(table: Table, line: Line, lines: Lines) -> list[Found]:
    """What the record that starts in this line holds. Nothing, if it is not of this table."""
    texts = (one.text + "\n" for one in itertools.chain([line], without_pauses(lines)))
    reader = csv.reader(texts, delimiter=table.separator, skipinitialspace=True)
    try:
        fields = [field.strip() for field in next(reader)]
    except csv.Error:  # A field of absurd length
        fields = None
    if reader.line_num > 1 and (fields is None or _has_swallowed_records(fields, table)):
        last = line_number(line.where) + reader.line_num - 1
        return [Problem(line.where, f"a quote is not closed, so nothing is read up to line {last}")]
    if not fields or not _is_record(fields, table, line):
        return []

    record = dict(zip(table.columns, fields, strict=False))
    puzzle = _grid(_field(record, keys.PUZZLE), line.where)
    if regions := _field(record, keys.REGIONS) or next(filter(_is_a_map, fields), ""):
        region_map = _grid(regions, line.where)
        puzzle = paired(puzzle, region_map)[0] if isinstance(region_map, Addition) else puzzle
    name = _FORMULA_GUARD.sub("", names.single_spaced(keys.name_in(record)))
    puzzle = named(keys.with_stated_rules(puzzle, record), name)
    solution = _field(record, keys.SOLUTION)
    if keys.has_the_only_solution(record) and _may_be_a_grid(solution):
        return paired(puzzle, _grid(solution, line.where))
    return [puzzle]


def _has_swallowed_records(fields: list[str], table: Table) -> bool:
    """A lost quote makes one field of the records that follow, which must not go unnoticed."""
    suspects = [field for field in fields if "\n" in field and table.separator in field]
    return any(map(words.has_a_puzzle, suspects))


def _is_record(fields: list[str], table: Table, line: Line) -> bool:
    if len(fields) < 2 or not "".join(fields).strip("-: "):  # Or the rule under a Markdown header
        return False
    has_a_puzzle = any(map(words.is_puzzle, fields))
    if line.text.startswith("#") and not (has_a_puzzle and table.columns[0] in keys.NAMES):
        return False
    if has_a_puzzle:
        return len(fields) == len(table.columns)
    # Rows of a grid show that the header was only a title.
    titled = [column for column in table.columns if column]
    longest_cell = words.LONG if len(fields) >= CLASSIC else 2
    is_row = len(fields) >= SMALLEST and all(len(field) <= longest_cell for field in fields)
    return not is_row or len(titled) >= min(len(fields), CLASSIC)


def _field(record: dict[str, str], key: re.Pattern[str]) -> str:
    """The longest, if several columns have such a name."""
    return max((record[name] for name in record if key.fullmatch(name)), key=len, default="")


def _is_a_map(field: str) -> bool:
    """Whatever its column is called."""
    size = math.isqrt(len(field))
    is_square = size >= SMALLEST and len(field) == size * size
    return is_square and field.isalnum() and len(set(field)) == size and is_region_map(field, size)


def _may_be_a_grid(field: str) -> bool:
    """Rather than a count of solutions, or a word."""
    if words.is_puzzle(field) or NO_VALUE.fullmatch(field):
        return True
    return len(re.findall(r"\d", field)) >= SMALLEST * SMALLEST


def _grid(field: str, where: str) -> Found:
    if formula := NO_VALUE.fullmatch(field):
        return Problem(where, no_value(formula))
    field = field.strip("='\"")  # Spreadsheets keep digits as text by '0520... or ="0520...".
    is_one_word = words.is_puzzle(field) and not re.search(r"[\s+:=<^]", field)
    found = words.from_word(field, where) if is_one_word else []
    if not is_one_word and len(field) > CLASSIC:
        found = from_field(field, where)
    if len(found) == 1:
        return found[0]
    if len(field) < words.LONG and field.isalpha():
        return Problem(where, f"{field!r} stands where a puzzle should")
    return from_line(field, where)
