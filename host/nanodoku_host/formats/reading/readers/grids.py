"""The rows of one grid to a puzzle, without the labels and margins beside them."""

import itertools
import re
import string
from collections.abc import Sequence
from dataclasses import replace

from nanodoku import rules

from .. import claims, layouts
from ..cells import (
    BLANKS,
    CLASSIC,
    DIGITS,
    NO_VALUE,
    SMALLEST,
    TOO_LARGE,
    TOO_LARGE_MESSAGE,
    from_cells,
    highest_digit,
    is_region_map,
)
from ..items import Claim, Entry, Found, Problem, described, plural
from ..solutions import joined
from .cutting import WORDY, cells_of
from .rows import Row

Grid = list[Sequence[str]]  # The cells of each row

_LABELS = (  # For rows or columns
    [str(number) for number in range(1, 17)],
    [str(number) for number in range(16)],
    list(string.ascii_uppercase),
    list(string.ascii_uppercase.replace("I", "")),
    [f"R{number}" for number in range(1, 17)],
)
_REMARK = re.compile(r"(?=...).*[^\W\dxX]{2}")  # Three characters or more, with a word in them


def read(rows: Sequence[Row], size: int) -> Found:
    if _are_two_grids(rows, size):
        return _with_its_map(rows, size)
    grid = _trimmed([row.cells for row in rows], size)
    cells = list(itertools.chain(*grid))
    if problem := _misshapen(rows, grid, size):
        if len(rows) >= size - 2 and is_region_map(cells, size):
            fault = f"in this region map, {problem.message}"
            return Claim(problem.where, layouts.JIGSAW, size=size, fault=fault)
        return problem
    found = from_cells(cells, rows[0].where, [row.where for row in rows])
    if not isinstance(found, Entry):
        return found
    if _has_walls(rows):
        why = "the bars in this grid are not those of boxes: give a jigsaw its regions as a map"
        return Problem(found.where, why)
    entry = replace(found, puzzle=found.puzzle + _upright_boxes(rows, size), is_in_rows=True)
    return described(entry, None, [claim for row in rows for claim in _remarks(row)])


def _remarks(row: Row) -> list[Claim]:
    """Words beside a row, or in a sheet's next column, may be about the rules."""
    if not WORDY.search(row.line.text):
        return []
    texts = [row.line.text.replace(row.text, " ", 1), *filter(WORDY.search, row.cells)]
    return [claim for text in texts for claim in claims.in_text(text, row.where)]


def _are_two_grids(rows: Sequence[Row], size: int) -> bool:
    """Whether labels stand beside the givens. Labels repeat in a row, and digits do not."""
    halves = [half for row in rows for half in (row.cells[:size], row.cells[size:])]
    if len(rows) != size or any(len(half) != size or len("".join(half)) != size for half in halves):
        return False
    return sum(len(set(half)) < size and set(half) & BLANKS <= {"x"} for half in halves) > size / 2


def _with_its_map(rows: Sequence[Row], size: int) -> Found:
    halves = [[c for row in rows for c in row.cells[at : at + size]] for at in (0, size)]
    found = joined(from_cells(half, rows[0].where) for half in halves)
    if len(found) == 1 and isinstance(found[0], Entry) and found[0].claims:
        return replace(found[0], is_in_rows=True)
    return Problem(rows[0].where, "labels stand beside these givens, but are no region map")


def is_whole(rows: Sequence[Row], size: int) -> bool:
    """Whether so many rows make a grid, whatever its cells are."""
    grid = _trimmed([row.cells for row in rows], size)
    is_square = all(len(cells) == size for cells in grid) and not _is_padded(grid, size)
    return is_square or _are_two_grids(rows, size)


def _is_padded(grid: Grid, size: int) -> bool:
    """Whether it may be only margins or labels that make it so large."""
    if size in (SMALLEST, CLASSIC):
        return False
    edges = [[cells[at] for cells in grid[1:]] for at in (0, -1)]
    if is_column_labels(grid[0]) and _are_labels(edges[0]):
        return True
    used = set().union(*grid)
    fits_a_smaller = used <= BLANKS | DIGITS and highest_digit(used) < size
    return fits_a_smaller and not all(map(any, edges))


def _misshapen(rows: Sequence[Row], grid: Grid, size: int) -> Problem | None:
    where = rows[0].where
    if size == TOO_LARGE:
        return Problem(where, TOO_LARGE_MESSAGE)
    if _have_lost_zeros(grid, size):
        return Problem(where, "some rows are short, as if a spreadsheet dropped their first zeros")
    if len(rows) > CLASSIC and all(len(cells) == 3 for cells in grid):
        return Problem(where, "a list of givens as row, column and digit is not read")
    if len(rows) == 1 and len(grid[0]) != size:
        return Problem(where, f"this line has {plural(len(grid[0]), 'cell')}, not 9 or 81")
    if len(rows) != size:
        return Problem(where, miscounted_rows(rows, size))
    if _is_padded(grid, size):
        return Problem(where, "this grid cannot be told from its labels or margins: remove those")
    # In a grid of candidates, "12 345 6789" is three cells.
    is_pencilled = any(len(cell) > 1 and cell.isdecimal() for cell in set().union(*grid))
    for row, cells in zip(rows, grid, strict=True):
        if len(cells) != size:
            return Problem(row.where, f"this row has {plural(len(cells), 'cell')}, not {size}")
        if is_pencilled and isinstance(cells, str) and len(row.text.split()) != size:
            return Problem(
                row.where, f"this row does not have {size} cells set apart, as others do"
            )
    return None


def _have_lost_zeros(grid: Grid, size: int) -> bool:
    """Whether the rows are numbers, none starts with a 0, and one that has a 0 is short."""
    numbers = [row for row in grid if isinstance(row, str) and re.fullmatch(r"[1-9]\d*", row)]
    is_short = any(len(number) < size and "0" in number for number in numbers)
    return len(numbers) == len(grid) > 1 and is_short


def miscounted_rows(rows: Sequence[Row], size: int) -> str:
    span = f"from here to line {rows[-1].where.rpartition(':')[2]}"
    if len(rows) > size * 1.5:
        return f"cannot tell the grids apart in the {len(rows)} rows {span}"
    count = plural(len(rows), "row")
    if len(rows) > size and not all(any(row.cells) for row in rows):
        count += ", counting the empty ones"
    return f"the grid {span} has {count}, not {size}"


def is_column_labels(cells: Sequence[str]) -> bool:
    """They may have a mark in the corner."""
    labels = [cell for cell in cells if cell.strip()]
    return _are_labels(labels) or (labels[:1] in (["*"], ["-"]) and _are_labels(labels[1:]))


def _are_labels(cells: Sequence[str]) -> bool:
    labels = [cell.upper() for cell in cells]
    return len(labels) >= 4 and any(labels == known[: len(labels)] for known in _LABELS)


def is_heading(top: Row, others: Sequence[Row]) -> bool:
    """Whether the first of one row too many is column labels, or a title made of digits."""
    size = len(others)
    if is_column_labels(top.cells) and not BLANKS.isdisjoint(others[0].cells):
        return True
    filled = [cell for cell in top.cells if cell]
    if len(filled) == 1 and filled[0].isdecimal() and int(filled[0][:9]) > size:
        return True
    are_even = all(len(row.cells) == size for row in others)
    return are_even and len(top.cells) != size and len("".join(top.cells)) < 40


def _trimmed(grid: Grid, size: int) -> Grid:
    """Just `size` columns, if there is only one way to leave out none that holds a cell."""
    widths = {len(cells) for cells in grid}
    if widths == {size}:
        return _without_attached_lead(grid)
    if len(widths) > 1 and not all(all(cells[:size]) for cells in grid):
        return grid  # An empty field too many or too few would shift its row unnoticed.
    columns = list(itertools.zip_longest(*grid, fillvalue=""))
    spare = min(widths) - size
    used = {place for place, column in enumerate(columns) if any(map(_is_of_a_grid, column))}
    leads = {place for place in range(spare) if _is_a_lead(columns[place], columns[spare:])}
    starts = range(max(leads, default=-1) + 1, spare + 1)
    fits = [start for start in starts if used - leads <= set(range(start, start + size))]
    return [cells[fits[0] : fits[0] + size] for cells in grid] if len(fits) == 1 else grid


def _is_a_lead(column: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether it is row labels, or one mark that all the rows start with, such as a comment's *."""
    mark = column[0]
    if len(set(column)) > 1 or not mark or mark.isdecimal():
        return _are_labels(column)
    # If it is the blank too, it may be a column with no givens, and the last one a margin.
    is_a_bullet = mark in "*-" and len(others) == CLASSIC and not BLANKS.issuperset(others[-1])
    return is_a_bullet or not any(mark in other for other in others)


def _without_attached_lead(grid: Grid) -> Grid:
    """Such as the * of "*0 5 2", with no space after it."""
    firsts = [cells[0] for cells in grid]
    mark = firsts[0][:1]
    if mark.isalnum() or not all(len(f) == 2 and f[0] == mark and f != "-1" for f in firsts):
        return grid
    return [[cells[0][1], *cells[1:]] for cells in grid]


def _is_of_a_grid(cell: str) -> bool:
    if cell in BLANKS:
        return cell != ""
    return not (_REMARK.match(cell) or NO_VALUE.fullmatch(cell))


def band_height(rows: Sequence[Row]) -> int:
    """How many rows lie between the wider gaps, if those are evenly spread. If not, 0."""
    for height in range(2, len(rows) // 2 + 1):
        between = {row.gap for row in rows[height::height]}
        within = {row.gap for place, row in enumerate(rows) if place % height}
        is_even = len(rows) % height == 0 and len(between) == len(within) == 1
        if is_even and min(between) > min(within):
            return height
    return 0


def _upright_boxes(rows: Sequence[Row], size: int) -> str:
    """A jigsaw's text for boxes that are drawn taller than wide, since ours lie on their side."""
    width, height = rules.BOXES.get(size, (0, 0))
    if width == height:
        return ""
    drawn = {_box_widths(row.text) for row in rows}
    if band_height(rows) == height or drawn == {(width,) * height}:
        return layouts.jigsaw(layouts.boxes(height, width)).text
    return ""


def _has_walls(rows: Sequence[Row]) -> bool:
    """Whether the bars wander from row to row, as those of a drawn jigsaw do."""
    barred = [row for row in rows if "|" in row.text]
    drawn = {_box_widths(row.text) for row in barred if " " not in row.cells}
    spaced = {re.sub("[^|]", " ", row.text.strip()) for row in barred if " " in row.cells}
    return len({widths for widths in drawn if sum(widths) == len(rows)}) > 2 or len(spaced) > 2


def _box_widths(text: str) -> tuple[int, ...]:
    """How many cells stand between each two bars, or else in each word."""
    if "|" not in text:
        return tuple(len(word) for word in text.split())
    return tuple(len(cells_of(box)) for box in text.strip().split("|") if box)
