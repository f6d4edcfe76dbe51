"""Which rows belong together.

A lost or doubled row shifts every row after it. So rows are never just counted off in nines:
a run of them is cut at its widest gaps, and a piece that does not come out even is reported whole.
"""

import re
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from .cells import BLANKS, DIGITS, SIXTEEN, Item, Problem, from_cells, plural


class Row(NamedTuple):
    where: str
    cells: Sequence[str]  # A str if they were written without separators
    gap: int = 0  # The weight of what parts it from the row above


Rows = list[Row]

# A gap weighs the sum of its lines: an empty line parts rows more than a rule, and less than two.
RULE, EMPTY_LINE = 2, 3
HELD_ROWS = 9000
COLUMN_NUMBERS = ("123456789", "012345678")
ROW_LABELS = (*COLUMN_NUMBERS, "ABCDEFGHI", "ABCDEFGHJ", "R1R2R3R4R5R6R7R8R9")
REMARK = re.compile(r"(?=...).*[^\W\dxX]{2}")


def finished(rows: Rows, ended: bool, paused: bool) -> tuple[list[Rows], Rows]:
    """The pieces to read, and the rows to keep. A pause or a long run must find them in step."""
    pieces = cut(rows)
    # Where grids are out of step, a column mostly has a digit twice.
    columns = (c for piece in pieces[-3:] for c in zip(*(row.cells for row in piece), strict=False))
    clashes = (column.count(digit) > 1 for column in columns for digit in DIGITS)
    if ended or pieces and _is_regular(pieces[-1]) and (paused or not any(clashes)):
        return pieces, []
    if len(rows) < HELD_ROWS + 90:
        return [], rows
    return pieces if any(row.gap for row in rows[1:]) else [rows], []


def cut(rows: Rows) -> list[Rows]:
    """The rows in pieces: nine for a grid, any other number for a fault."""
    marks = {cell for row in rows if not _is_void(row) for cell in row.cells}
    rows = _without(rows, [_is_void(r) and bool(marks) and r.cells[0] not in marks for r in rows])
    # The void rows that are left lie between the grids, or in them, or between the bands too.
    voids = [*map(_is_void, rows)]
    for spacers in (_between_grids(rows), [False] * len(rows)):
        if {*map(len, pieces := _split(_without(rows, spacers)))} == {9} or not any(voids):
            return pieces
    banded = _split(_without(rows, voids))
    return banded if all(_is_regular(piece) and piece[3].gap for piece in banded) else pieces


def _is_regular(rows: Rows) -> bool:
    """Whether these are nine rows, spaced alike in each band."""
    gaps = [row.gap for row in rows]
    return len(rows) == 9 and gaps[3] == gaps[6] and len({*gaps[1:3], *gaps[4:6], *gaps[7:]}) == 1


def _is_void(row: Row) -> bool:
    """Whether a row may as well be a rule or a spreadsheet's spacer as a row of blanks."""
    return row.cells[0] in ("", " ", "-", "_", "*", "#", "–", "—") and len({*row.cells}) == 1


def _between_grids(rows: Rows) -> list[bool]:
    """The empty rows that lie between grids, if no grid starts or ends with a void row."""
    spacers, count = [], 0
    for row in rows:
        if _is_void(row) and count % 9 == 8:
            return [False] * len(rows)
        spacers.append(not "".join(row.cells).strip() and count % 9 == 0)
        count += not spacers[-1]
    return spacers


def _without(rows: Rows, spacers: list[bool]) -> Rows:
    kept, gap = [], 0
    for row, spacer in zip(rows, spacers, strict=True):
        gap += row.gap + spacer * (RULE if row.cells[0].strip() else EMPTY_LINE)
        if not spacer:
            kept.append(row if gap == row.gap else row._replace(gap=gap))
            gap = 0
    return kept


def _split(rows: Rows) -> list[Rows]:
    if len(rows) == 10:  # The first may be column numbers or a numeric title.
        top, *others = (row.cells for row in rows)
        numbered = "".join(top) in COLUMN_NUMBERS and not BLANKS.isdisjoint(others[0])
        titled = len(top) != 9 and len("".join(top)) < 40 and {*map(len, others)} == {9}
        rows = rows[1:] if numbered or titled else rows
    gaps = [9, *(min(row.gap, 8) for row in rows[1:]), 9]

    def stands_apart(start: int) -> bool:
        banded = _is_regular(rows[start : start + 9]) and gaps[start + 3] > gaps[start + 1]
        return banded or max(gaps[start + 1 : start + 9]) <= min(gaps[start], gaps[start + 9])

    if len(rows) % 9 == 0 and all(map(stands_apart, starts := range(0, len(rows), 9))):
        return [rows[start : start + 9] for start in starts]
    widest = max(gaps[1:-1], default=0)
    spans = list(pairwise(place for place, gap in enumerate(gaps) if gap >= widest))
    if max(end - start for start, end in spans) < 7:  # These gaps part bands, not grids.
        return [rows]
    return [piece for start, end in spans for piece in _split(rows[start:end])]


def read(rows: Rows) -> Item:
    """The puzzle in one piece."""
    where, grid = rows[0].where, _trimmed([row.cells for row in rows])
    numbers = " ".join(cells if isinstance(cells, str) else "?" for cells in grid)
    if len(rows) > 3 and sum(len(cells) == 16 for cells in grid) > len(rows) / 2:
        return Problem(where, SIXTEEN)
    if len(rows) > 1 and re.fullmatch(r"(?=.*\b(?!\d{9})\d+0)(?:[1-9]\d*\b ?)+", numbers):
        return Problem(where, "some rows are short, as if a spreadsheet dropped their first zeros")
    if len(rows) > 9 and all(len(cells) == 3 for cells in grid):
        return Problem(where, "a list of givens as row, column and digit is not read")
    if len(rows) == 1 and len(rows[0].cells) != 9:
        return Problem(where, f"this line has {plural(len(rows[0].cells), 'cell')}, not 9 or 81")
    span = f"from here to line {rows[-1].where.rpartition(':')[2]}"
    if len(rows) > 13:
        return Problem(where, f"cannot tell the grids apart in the {len(rows)} rows {span}")
    if len(rows) != 9:
        empty = ", counting the empty ones" * (len(rows) > 9 and not all(map(any, grid)))
        return Problem(where, f"the grid {span} has {plural(len(rows), 'row')}{empty}, not 9")
    # In a grid of candidates, "12 345 6789" is three cells.
    pencilled = any(len(cell) > 1 and cell.isdecimal() for cells in grid for cell in cells)
    for row, cells in zip(rows, grid, strict=True):
        if len(cells) != 9:
            return Problem(row.where, f"this row has {plural(len(cells), 'cell')}, not 9")
        if pencilled and isinstance(cells, str):
            return Problem(row.where, "this row does not have 9 cells set apart, as others do")
    return from_cells([*chain(*grid)], where, [row.where for row in rows])


def _trimmed(grid: list[Sequence[str]]) -> list[Sequence[str]]:
    """The grid without row labels, or the margins and remarks that a spreadsheet has beside it."""
    widths = {*map(len, grid)}
    if widths == {10} and "".join(cells[0] for cells in grid).upper() in ROW_LABELS:
        return [cells[1:] for cells in grid]
    if len(widths) > 1 and not all(all(cells[:9]) for cells in grid):
        return grid
    filled = ((at, cell) for cells in grid for at, cell in enumerate(cells) if cell)
    used = {at for at, cell in filled if cell in BLANKS or not REMARK.match(cell)}
    starts = [start for start in range(min(widths) - 8) if used <= {*range(start, start + 9)}]
    return [cells[starts[0] : starts[0] + 9] for cells in grid] if len(starts) == 1 else grid
