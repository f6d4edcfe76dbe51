"""Results as text that we and QQWing read back."""

import csv
from typing import IO

from nanodoku.grid import digits, parse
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

    def __init__(self, stream: IO[str], format: str, for_qqwing: bool = False) -> None:
        self._stream, self._format, self._started = stream, format, False

    def write(self, result: Result) -> None:
        if self._format == "csv":
            rows = [_row(result)] if self._started else [list(COLUMNS), _row(result)]
            csv.writer(self._stream, lineterminator="\n").writerows(rows)
            self._started = True
            return
        cells = _cells(result)
        name = printable(result.name or "")
        name, note = name and f"# {name}", _note(result)
        if result.masks and self._format != "candidates" and max(map(len, cells)) > 1:
            note += ", given pencil marks that are not shown"
        if self._format == "sdm":
            text = "".join(map(_digit, cells))
        elif self._format == "line":
            text = "  ".join(filter(None, ["".join(map(_digit, cells)), note, name]))
        else:
            grid = framed([*map(_digit, cells)]) if self._format == "grid" else ruled(cells)
            text = "\n".join(filter(None, [name, grid, note])) + "\n"
        self._stream.write(text + "\n")


def _cells(result: Result) -> list[str]:
    """The candidates of each cell of the grid to show."""
    if isinstance(result, Deduced) and result.status != "unsolvable":
        return list(result.candidates)
    solution = isinstance(result, Solved) and result.status == "solved" and result.solution
    return [digits(mask) for mask in parse(solution or result.grid)]


def _note(result: Result) -> str:
    """What the grid itself does not say."""
    notes: list[str | None] = [None if result.status in ("solved", "counted") else result.status]
    if isinstance(result, Counted) and result.solutions is not None:
        notes.insert(0, counted(result.solutions, result.at_limit))
    if isinstance(result, Rated) and result.level:
        rated = f"rated {result.rating}" + " or more" * bool(result.at_least)
        notes += [
            f"level {result.level}",
            None if result.rating is None else rated,
            result.technique,
        ]
    if isinstance(result, Generated):
        notes.append(f"seed {result.seed}")
    return printable(", ".join(filter(None, notes)))


def _row(result: Result) -> list[str]:
    row = {column: _field(getattr(result, column, None)) for column in COLUMNS}
    if result.masks:  # As 729 characters, or it would read back as another puzzle.
        row["puzzle"] = "".join(
            str(d) if m >> d & 1 else "." for m in result.masks for d in range(1, 10)
        )
    if isinstance(result, Rated) and result.at_least:
        row["rating"] += "+"
    return list(row.values())


def _digit(cell: str) -> str:
    return cell if len(cell) == 1 else "."


def _field(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(cell or "X" for cell in value)
    if not isinstance(value, str):
        return "" if value is None else str(value)
    # A spreadsheet would run text that starts like a formula.
    text = printable(value).strip()
    return "'" + text if text.startswith(("=", "+", "-", "@", "'")) else text
