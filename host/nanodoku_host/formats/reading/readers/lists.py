"""The grids in a list of cells, of rows or of puzzles."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from nanodoku_host.errors import InputError

from .. import claims
from ..cells import BLANKS, CLASSIC, SMALLEST, from_line, is_candidates
from ..document import Line
from ..items import Claim, Entry, Found, Problem, described
from . import cutting, lines, runs, titles
from .rows import Row, is_tuple, row_in
from .statements import statements_in
from .values import Bracket, Word

_MOST_VALUES = 9000  # Cells or rows directly in one bracket


def contents(
    bracket: Bracket, held: Sequence[Sequence[Found | Row]], is_a_grid: bool
) -> Sequence[Found | Row]:
    """Its puzzles, or else the row that it is. `held` is what each of its values comes to."""
    rows = [one for found in held for one in found if isinstance(one, Row)]
    puzzles = [one for found in held for one in found if not isinstance(one, Row)]
    left = [value for value, found in zip(bracket.values, held, strict=False) if not found]
    words = [word for word in left if isinstance(word, str) and word not in ("+", "|")]
    if puzzles and not rows:
        return _among_puzzles(bracket, held)
    if len(words) + len(rows) > _MOST_VALUES and {len(word) for word in words} != {16}:
        raise InputError(f"{bracket.where}: this list has over {_MOST_VALUES:,} cells or rows")
    own = _as_rows(words) or _as_cells(words, bracket.where)
    if own and not all(map(is_tuple, rows)):
        return [
            *puzzles,
            Problem(bracket.where, "this list mixes rows and cells: check its brackets"),
        ]
    rows += own
    if len(rows) == 1 and not puzzles:
        cells = rows[0].cells
        is_whole = len(cells) > cutting.WIDEST_PACKED or (is_a_grid and len(cells) == 16)
        return [from_line(cells, bracket.where)] if is_whole else rows
    return [*puzzles, *(grids_in(rows) or titles.unread(" ".join(words), bracket.where))]


def _among_puzzles(bracket: Bracket, held: Sequence[Sequence[Found | Row]]) -> list[Found | Row]:
    """Here sixteen cells are no row, and other values may be about any of the puzzles."""
    puzzles: list[Found | Row] = []
    said: list[Claim] = []
    for value, found in zip(bracket.values or [""] * len(held), held, strict=True):
        if isinstance(value, Word) and len(value) == 16 and cutting.resemble_cells(value):
            found = [from_line(value, value.where)]
        puzzles += found
        said += [] if found else statements_in("", value, 0, bracket.where)
    said = [claims.weakened(claim) for claim in claims.distinct(said)]
    return [described(one, None, said) for one in puzzles]


def is_a_row(text: str) -> bool:
    line = Line("", text)
    return (
        isinstance(row := row_in(line), Row)
        and not row.is_doubtful
        and not lines.has_a_puzzle(text)
    )


def grids_in(rows: list[Row]) -> list[Found]:
    """Tuples count if they are a square, or so nearly one that a row or a cell is lost."""
    width = statistics.median_high(len(row.cells) for row in rows) if rows else 0
    if all(map(is_tuple, rows)) and (width < SMALLEST or abs(len(rows) - width) > 1):
        return []
    found = [one for one in runs.grids_in(rows) if isinstance(one, Found)]
    return [replace(one, is_in_rows=False) if isinstance(one, Entry) else one for one in found]


def _as_rows(words: list[str]) -> list[Row]:
    """Such as "052000910", if most of the words are. Candidates such as "1479" are not."""
    if all(word in BLANKS or is_candidates(word) for word in words):
        return []
    long = [word for word in words if isinstance(word, Word) and word not in BLANKS]
    rows = [row for word in long if isinstance(row := row_in(Line(word.where, word)), Row)]
    return rows if len(rows) * 2 > len(words) else []


def _as_cells(words: list[str], where: str) -> list[Row]:
    cells = cutting.without_decimals(words)
    good = sum(cell in BLANKS or cell.isdecimal() for cell in cells)
    are_labels = len(cells) <= CLASSIC and len(set(cells)) == len(cells)  # "A", "B", "C"
    is_row = good * 2 > len(cells) or (cutting.are_lettered(cells) and not are_labels)
    return [Row(Line(where, ""), cells)] if is_row else []
