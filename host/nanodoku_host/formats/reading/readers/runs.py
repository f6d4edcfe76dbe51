"""Which rows of a run belong together, and the size of their grids.

A run is all the rows between two titles. A lost or doubled row shifts every row after it, so rows
are never just counted off. There is one rule: a run is grids of the smallest size that tiles it.
If none does, it is cut at its widest gaps, and what cannot be cut is reported.
"""

import itertools
import statistics
from collections.abc import Iterator, Sequence

from ..cells import BLANKS, CLASSIC, DIGITS, LARGEST, SMALLEST, TOO_LARGE, from_line, highest_digit
from ..document import Document
from ..items import Break, Item, Problem
from . import grids, titles
from .rows import EMPTY_LINE, RULE, Row, row_in

Rows = list[Row]
Piece = tuple[int, Rows]  # A size and a grid's rows. With 0, one line that is a whole 4 by 4.

_WIDEST_GAP = 8  # Any wider counts as this.
_ALIKE = 3  # So many doubtful lines that are alike are rows.
# A run is held until it ends. A long one is let go as soon as it is in step, for which it gets
# some tries, or else reported. Both lengths are multiples of the common sizes.
_LONG_RUN, _TRIES, _LONGEST_RUN = 5040, 40, 5760


def read(document: Document) -> Iterator[Item]:
    rows: Rows = []
    gap = empty_rows = 0
    for line in document.stretch():
        if isinstance(line, Break):
            if rows and _is_in_step(rows, is_paused=True):
                yield from _items(rows)
                rows = []
            yield line
        elif isinstance(row := row_in(line), Row):
            empty_rows = empty_rows + 1 if row.is_empty else 0
            if empty_rows <= LARGEST:  # More than a grid can hold say nothing more.
                rows.append(row._replace(gap=gap))
                gap = 0
            if _LONG_RUN <= len(rows) < _LONG_RUN + _TRIES and _is_in_step(rows, is_paused=False):
                yield from _items(rows)
                rows = []
            elif len(rows) == _LONGEST_RUN:
                yield Problem(rows[0].where, grids.miscounted_rows(rows, CLASSIC))
                rows = []
        else:
            gap += row or 0
    yield from _items(rows)
    if gap > RULE:
        yield Break.GAP


def _items(rows: Rows) -> Iterator[Item]:
    for are_titles, run in _runs(rows):
        if not are_titles:
            yield from grids_in(run)
            continue
        for row in run:
            yield from [Break.GAP] if row.gap > RULE else []
            yield from titles.items_in(row.line)


def _runs(rows: Rows) -> Iterator[tuple[bool, Rows]]:
    """The rows in groups, and whether each is only titles that look like rows."""
    judged: list[tuple[bool, Row]] = []
    for _, group in itertools.groupby(rows, lambda row: row.likeness):
        alike = list(group)
        judged += [(row.is_doubtful and len(alike) < _ALIKE, row) for row in alike]
    for are_titles, pairs in itertools.groupby(judged, lambda pair: pair[0]):
        yield are_titles, [row for _, row in pairs]


def grids_in(rows: Rows) -> Iterator[Item]:
    for size, piece in _pieces(rows):
        yield from [Break.GAP] if piece[0].gap > RULE else []
        yield grids.read(piece, size) if size else from_line(piece[0].cells, piece[0].where)


def _is_in_step(rows: Rows, is_paused: bool) -> bool:
    """Whether a run that may go on has just finished a grid, so that it can be read so far."""
    *_, (are_titles, run) = _runs(rows)
    pieces = [] if are_titles else list(_pieces(run))
    if not pieces or not pieces[-1][0]:
        return bool(pieces)
    size, (top, *others) = pieces[-1]
    gaps = {row.gap for row in others}
    if len(others) != size - 1 or not (len(gaps) == 1 or grids.band_height([top, *others])):
        return False
    if (is_paused or top.gap > max(gaps)) and not grids.is_column_labels(top.cells):
        return True
    return not any(_is_out_of_step(piece) for _, piece in pieces[-3:])


def _is_out_of_step(piece: Rows) -> bool:
    """Parts of two grids mostly have a digit twice in a column, or many void rows between them."""
    if sum(row.is_void for row in piece) > len(piece) / 2:
        return True
    columns = zip(*(row.cells for row in piece), strict=False)
    has_blanks = any(not BLANKS.isdisjoint(row.cells) for row in piece)  # Unlike a region map
    return has_blanks and any(column.count(digit) > 1 for column in columns for digit in DIGITS)


def _pieces(rows: Rows) -> Iterator[Piece]:
    for stretch in _by_width(_without_odd_rules(rows)):
        # The lines decide together, so that neither a slip nor a sparse row changes the size.
        if sum(map(_is_small_puzzle, stretch)) * 2 > len(stretch):
            yield from ((0, [row]) for row in stretch)
        elif stretch:
            yield from _grids(stretch)


def _grids(rows: Rows) -> list[Piece]:
    width = statistics.mode(len(row.cells) for row in rows)
    cells = {cell for row in rows for cell in row.cells}
    for size in range(max(highest_digit(cells), SMALLEST), min(width, LARGEST) + 1):
        tiles = _tiles(rows, size)
        if tiles and all(grids.is_whole(tile, size) for tile in tiles):
            return [(size, tile) for tile in tiles]
    # Unless all points to another size, what is damaged is reported as a classic grid.
    is_small = (
        SMALLEST <= width < CLASSIC and highest_digit(cells) <= width and len(rows) != CLASSIC
    )
    is_large = width in (LARGEST, TOO_LARGE) or (width in (10, 12) and cells - BLANKS - DIGITS)
    size = width if len(rows) > 2 and (is_small or is_large) else CLASSIC
    tiles = _tiles(rows, size)
    is_in_step = len(tiles) == 1 or any(grids.is_whole(tile, size) for tile in tiles)
    gaps = [min(row.gap, _WIDEST_GAP) for row in rows[1:]]
    widest = max(gaps, default=0)
    parts = _cut_at(rows, [place for place, gap in enumerate(gaps, 1) if gap == widest])
    are_bands = max(map(len, parts)) <= size * 2 // 3
    if is_in_step or are_bands:
        return [(size, tile) for tile in tiles or [rows]]
    return [piece for part in parts for piece in _grids(part)]


def _tiles(rows: Rows, size: int) -> list[Rows]:
    """Grids of `size` rows, if the rows come out even. Void rows lie between, in or within them."""
    labelled = rows
    rows = _as_gaps(rows, [_is_labels(rows[at : at + size]) for at in range(len(rows))])
    if not any(row.is_void for row in rows):
        return _counted_off(rows, size) or _counted_off(labelled, size)
    banded = _counted_off(_as_gaps(rows, [row.is_void for row in rows]), size)
    banded = banded if all(map(grids.band_height, banded)) else []
    if banded and size > SMALLEST:  # Two sparse 4 by 4s look like the bands of one.
        return banded
    for reading in (_without_spacers(rows, size), rows):
        tiles = _counted_off(reading, size)
        doubtful = [tile for tile in tiles if len(tiles) > 1 and any(row.is_void for row in tile)]
        if tiles and not any(map(_is_out_of_step, doubtful)):
            return tiles
    return banded


def _is_labels(rows: Rows) -> bool:
    """Whether the first is column labels. If 1 2 3 … were givens, they would not come again."""
    top = rows[0].cells
    if "123" not in "".join(top) or not grids.is_column_labels(top):
        return False
    pairs = (pair for row in rows[1:] for pair in zip(top, row.cells, strict=False))
    return any(label == cell and cell in DIGITS for label, cell in pairs)


def _counted_off(rows: Rows, size: int) -> list[Rows]:
    """None, if rows are left over, or if a grid has a wider gap within it than at its ends."""
    if len(rows) == size + 1 and grids.is_heading(rows[0], rows[1:]):
        rows = rows[1:]
    # The gap above each row, and below the last. The run's ends are wider than any.
    ends = _WIDEST_GAP + 1
    gaps = [ends, *(min(row.gap, _WIDEST_GAP) for row in rows[1:]), ends]

    def stands_apart(start: int) -> bool:
        end = start + size
        is_closest = max(gaps[start + 1 : end]) <= min(gaps[start], gaps[end])
        return is_closest or bool(grids.band_height(rows[start:end]))

    starts = range(0, len(rows), size)
    is_even = len(rows) % size == 0 and all(map(stands_apart, starts))
    return [rows[start : start + size] for start in starts if is_even]


def _without_spacers(rows: Rows, size: int) -> Rows:
    """Without the empty rows before each grid. None, if it also ends in one and may lie higher."""
    spacers: list[bool] = []
    count = 0
    for row in rows:
        if row.is_void and count % size == size - 1 and any(spacers[-size:]):
            return []
        spacers.append(row.is_empty and count % size == 0)
        count += not spacers[-1]
    return _as_gaps(rows, spacers)


def _without_odd_rules(rows: Rows) -> Rows:
    """A void row is no row if no other row has its width and its mark."""
    solid = [row for row in rows if not row.is_void]
    if len(solid) == len(rows):
        return rows
    if not solid:  # Empty rows are never a puzzle, but a square of dashes is.
        return rows if len(rows) == len(rows[0].cells) and not rows[0].is_empty else []
    kinds = {(len(row.cells), cell) for row in solid for cell in row.cells}
    return _as_gaps(rows, [r.is_void and (len(r.cells), r.cells[0]) not in kinds for r in rows])


def _as_gaps(rows: Rows, spacers: Sequence[bool]) -> Rows:
    """The rows that are no spacers, each with the weight of the spacers above it."""
    if not any(spacers):
        return rows
    kept, gap = [], 0
    for row, is_spacer in zip(rows, spacers, strict=True):
        gap += row.gap
        if is_spacer:
            gap += EMPTY_LINE if row.is_empty else RULE
        else:
            kept.append(row._replace(gap=gap))
            gap = 0
    return kept


def _by_width(rows: Rows) -> list[Rows]:
    """Grids of different sizes part where four rows of a new width follow a gap."""
    places, width = [], 0
    for place, row in enumerate(rows):
        if len(row.cells) == width:
            continue
        widths = [len(other.cells) for other in rows[place : place + SMALLEST]]
        is_a_puzzle = _is_small_puzzle(row)
        if is_a_puzzle or widths == [len(row.cells)] * SMALLEST:
            if width and (row.gap or is_a_puzzle or _is_small_puzzle(rows[place - 1])):
                places.append(place)
            width = len(row.cells)
    return _cut_at(rows, places)


def _is_small_puzzle(row: Row) -> bool:
    """Sixteen cells with no digit above 4 are a 4 by 4, or a poor row of a 16 by 16."""
    return len(row.cells) == 16 and set(row.cells) - BLANKS <= set("1234") and not row.is_void


def _cut_at(rows: Rows, places: Sequence[int]) -> list[Rows]:
    return [rows[start:end] for start, end in itertools.pairwise([0, *places, len(rows)])]
