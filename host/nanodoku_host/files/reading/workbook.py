"""An Excel workbook, as the lines of CSV that each of its sheets would be saved as."""

import csv
import io
import warnings
from collections.abc import Sequence

from nanodoku_host.errors import InputError

from .parts import Line, Lines
from .text import normalise


def sheets(content: bytes, label: str) -> list[Lines]:
    import openpyxl  # Slow to import

    try:
        with warnings.catch_warnings(record=True):  # Of styles and the like
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs state them wrongly.
            tables = {sheet.title: [*sheet.values] for sheet in book.worksheets}
    except Exception:  # A damaged file may raise anything.
        why = "a zip archive, but no sound .xlsx workbook: unpack it, or save the sheet as CSV"
        raise InputError(f"{label}: this is {why}") from None
    return [_lines(tables[title], label + f"[{title}]" * (len(tables) > 1)) for title in tables]


def _lines(rows: Sequence[Sequence[object]], label: str) -> Lines:
    used = max((n for row in rows for n, cell in enumerate(row, 1) if cell is not None), default=0)
    for number, row in enumerate(rows, 1):
        # The last columns of a grid may have no given.
        width = max(used, 9 * all(len(str(cell or "")) < 2 for cell in row))
        csv.writer(text := io.StringIO()).writerow([*row, *width * [None]][:width])
        yield Line(f"{label}:{number}", normalise(" ".join(text.getvalue().splitlines())))
