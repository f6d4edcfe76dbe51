"""Each sheet of an .xlsx workbook, as the lines of CSV that it would be saved as."""

import csv
import io
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from nanodoku_host.errors import InputError

from .cells import LARGEST
from .decoding import normalise
from .document import Line

SIGNATURE = b"PK\3\4"
LAST_COLUMN = 702  # ZZ

Sheet = dict[int, list[object]]  # The rows in use, by number, each up to its last value


def sheets(content: bytes, label: str) -> dict[str, Iterator[Line]]:
    """By their titles."""
    try:
        with warnings.catch_warnings(record=True):  # Of styles and the like
            found = _load(content, label)
    except InputError:
        raise
    except Exception:  # A damaged file may raise anything.
        why = "a zip archive, but no sound .xlsx workbook: unpack it, or save the sheet as CSV"
        raise InputError(f"{label}: this is {why}") from None
    labels = {title: f"{label}[{title}]" if len(found) > 1 else label for title in found}
    return {title: _as_csv(sheet, labels[title]) for title, sheet in found.items()}


def _load(content: bytes, label: str) -> dict[str, Sheet]:
    from openpyxl import load_workbook  # Slow to import

    # openpyxl gives either the formulas or their stored values, so a sheet may be read twice.
    as_typed = load_workbook(io.BytesIO(content), read_only=True)
    as_stored = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    found = {}
    for typed, stored in zip(as_typed.worksheets, as_stored.worksheets, strict=True):
        found[typed.title] = sheet = _rows_in_use(typed, label)
        if any(_is_formula(value) for row in sheet.values() for value in row):
            _fill_in_values(sheet, stored)
    return found


def _rows_in_use(worksheet: Any, label: str) -> Sheet:
    worksheet.reset_dimensions()  # Some programs state them wrongly.
    sheet = {}
    for number, values in enumerate(worksheet.values, 1):
        if not values:
            continue
        beyond = values[LAST_COLUMN:]
        if beyond.count(None) != len(beyond):
            why = f"row {number} has a cell beyond column ZZ, which is the last that is read"
            raise InputError(f"{label}[{worksheet.title}]: {why}")
        row = list(values[:LAST_COLUMN])
        while row and row[-1] is None:
            row.pop()
        if row:
            sheet[number] = row
    return sheet


def _is_formula(value: object) -> bool:
    from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula

    if isinstance(value, str):
        return value.startswith("=")
    return isinstance(value, ArrayFormula | DataTableFormula)


def _fill_in_values(sheet: Sheet, stored: Any) -> None:
    stored.reset_dimensions()
    for number, cells in enumerate(stored.rows, 1):
        row = sheet.get(number, [])
        for column, cell in enumerate(cells[: len(row)]):
            if _is_formula(row[column]):
                is_stored = cell.value is not None or cell.data_type == "str"  # Or empty text
                row[column] = cell.value if is_stored else f"={cell.coordinate}?"


def _as_csv(sheet: Sheet, label: str) -> Iterator[Line]:
    width = max(map(len, sheet.values()), default=0)
    if width + 1 in (4, 6, 8, 9, 12, 16):  # The last column of a grid may have no given.
        width += 1
    last = 0
    for number, row in sheet.items():
        # More empty rows than a grid can hold say nothing more.
        for empty in range(last + 1, number)[:LARGEST]:
            yield Line(f"{label}:{empty}", _record([], width))
        yield Line(f"{label}:{number}", _record(row, width))
        last = number


def _record(row: Sequence[object], width: int) -> str:
    text = io.StringIO()
    csv.writer(text).writerow([*row, *[None] * (width - len(row))])
    return normalise(" ".join(text.getvalue().splitlines()))
