"""Results as text that reads back."""

import csv
from collections.abc import Sequence
from typing import IO

from nanodoku.grid import SYMBOLS
from nanodoku.rules import Rules
from nanodoku.text import counted, framed, ruled
from nanodoku_host.records import Counted, Deduced, Generated, Rated, Result, Solved
from nanodoku_host.terminal import printable

FORMATS = ("line", "grid", "candidates", "csv", "sdm")
COLUMNS = (
    *("puzzle", "solution", "status", "name", "solutions", "rating", "level", "technique"),
    *("seed", "board_us", "candidates"),
)


class Writer:
    """Writes results in one of FORMATS."""

    def __init__(self, stream: IO[str], format: str) -> None:
        self._stream, self._format = stream, format
        self._has_header = False

    def write(self, result: Result) -> None:
        if self._format != "csv":
            self._stream.write(_LAYOUTS[self._format](result) + "\n")
            return
        table = csv.writer(self._stream, lineterminator="\n")
        if not self._has_header:
            table.writerow(COLUMNS)
            self._has_header = True
        table.writerow(_record(result))


def _sdm(result: Result) -> str:
    """A variant keeps its rules, for its cells alone would pass for another puzzle."""
    return "".join(_digits(result)) + result.rules.text


def _line(result: Result) -> str:
    separator = "," if _uses_numbers(result) else ""
    puzzle = separator.join(_in_own_symbols(_digits(result), result)) + result.rules.text
    return "  ".join(filter(None, [puzzle, _note(result), _name(result)]))


def _grid(result: Result) -> str:
    cells, size = _in_own_symbols(_digits(result), result), result.rules.size
    if result.rules.box:
        rows = framed(cells, None if result.classic else Rules(size))
    else:  # A jigsaw has no boxes to draw, and the line above it gives its regions.
        starts = range(0, len(cells), size)
        rows = "\n".join(" " + " ".join(cells[start : start + size]) for start in starts)
    return _block(result, rows, _note(result))


def _candidates(result: Result) -> str:
    cells = _candidates_left(result)
    if not _uses_numbers(result):  # 1, 2 and 12 could not be told apart.
        cells = _in_own_symbols(cells, result)
    return _block(result, ruled(cells), _note(result, shows_marks=True))


_LAYOUTS = {"sdm": _sdm, "line": _line, "grid": _grid, "candidates": _candidates}


def _block(result: Result, rows: str, note: str) -> str:
    return "\n".join(filter(None, [_name(result), result.rules.text, rows, note])) + "\n"


def _candidates_left(result: Result) -> list[str]:
    """For each cell of the grid to show: the solution, what deduction found, or the puzzle."""
    if isinstance(result, Deduced) and result.status != "unsolvable":
        return list(result.candidates)
    if isinstance(result, Solved) and result.status == "solved" and result.solution:
        return list(result.solution)
    if result.masks:
        return [_places(mask).replace(".", "") for mask in result.masks]
    every_digit = SYMBOLS[1 : result.rules.size + 1]
    return [every_digit if given == "." else given for given in result.givens]


def _digits(result: Result) -> list[str]:
    return [cell if len(cell) == 1 else "." for cell in _candidates_left(result)]


def _places(mask: int) -> str:
    """A classic cell's candidates in nine characters, such as 1.3...7.."""
    return "".join(str(digit) if mask & (1 << digit) else "." for digit in range(1, 10))


def _uses_numbers(result: Result) -> bool:
    return any(len(symbol) > 1 for symbol in result.symbols or ())


def _in_own_symbols(cells: Sequence[str], result: Result) -> list[str]:
    own = dict(zip(map(ord, SYMBOLS[1:]), result.symbols or (), strict=False))
    return [cell.translate(own) for cell in cells]


def _name(result: Result) -> str:
    return f"# {printable(result.name)}" if result.name else ""


def _note(result: Result, shows_marks: bool = False) -> str:
    """What the grid itself does not say."""
    notes = []
    if isinstance(result, Counted) and result.solutions is not None:
        notes.append(counted(result.solutions, result.at_limit))
    if result.status not in ("solved", "counted"):
        notes.append(result.status)
    if isinstance(result, Rated) and result.level:
        notes.append(f"level {result.level}")
        if result.rating is not None:
            notes.append(f"rated {result.rating}" + (" or more" if result.at_least else ""))
        if result.technique:
            notes.append(result.technique)
    if isinstance(result, Generated):
        notes.append(f"seed {result.seed}")
    if result.masks and not shows_marks and "." in _digits(result):
        notes.append("given pencil marks that are not shown")
    return printable(", ".join(notes))


def _record(result: Result) -> list[str]:
    record = {column: _field(getattr(result, column, None)) for column in COLUMNS}
    if result.masks:  # As 729 characters, or it would read back as another puzzle.
        record["puzzle"] = "".join(map(_places, result.masks))
    if isinstance(result, Rated) and result.at_least and record["rating"]:
        record["rating"] += "+"
    return list(record.values())


def _field(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(cell or "X" for cell in value)
    if not isinstance(value, str):
        return "" if value is None else str(value)
    # A spreadsheet would run text that starts like a formula.
    text = printable(value).strip()
    return "'" + text if text.startswith(("=", "+", "-", "@", "'")) else text
