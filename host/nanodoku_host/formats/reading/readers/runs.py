"""Which rows of a run belong together, and the size of their grids.

A run is all the rows between two titles. A lost or doubled row shifts every row after it, so rows
are never just counted off: a run is cut at its widest gaps, and a piece that does not come out
even is reported whole.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from ..cells import BLANKS, CLASSIC, DIGITS, LARGEST, SMALLEST, TOO_LARGE, from_line, highest_digit
from ..document import Document
from ..items import Break, Item, Problem
from . import grids, titles
from .rows import EMPTY_LINE, RULE, Row, row_in

Rows = list[Row]

_RULE_MARKS = ("-", "_", "*", "#")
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
            empty_rows = empty_rows + 1 if _is_empty(row) else 0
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
    for stretch in _by_width(rows):
        if _are_small_puzzles(stretch):
            yield from (from_line(row.cells, row.where) for row in stretch)
        else:
            yield from _grids(stretch)


def _grids(rows: Rows) -> Iterator[Item]:
    size, pieces = _sized(rows)
    for piece in pieces:
        if len(pieces) == 1 or grids.is_whole(piece, size):
            yield from [Break.GAP] if piece[0].gap > RULE else []
            yield grids.read(piece, size)
        else:  # It may have another size.
            yield from _grids(piece)


def _is_in_step(rows: Rows, is_paused: bool) -> bool:
    """Whether a run that may go on has just finished a grid, so that it can be read so far."""
    *_, (are_titles, run) = _runs(rows)
    if are_titles:
        return False
    *_, stretch = _by_width(run)
    if not stretch or _are_small_puzzles(stretch):
        return bool(stretch)
    size, pieces = _sized(stretch)
    if not pieces or len(pieces[-1]) != size or not _is_regular(pieces[-1]):
        return False
    top, *others = pieces[-1]
    stands_apart = top.gap > max(row.gap for row in others)
    if (is_paused or stands_apart) and not grids.is_column_labels(top):
        return True
    # Where grids are out of step, a column mostly has a digit twice.
    return not any(_has_clash(piece) for piece in pieces[-3:] if grids.has_blanks(piece))


def _has_clash(piece: Rows) -> bool:
    columns = zip(*(row.cells for row in piece), strict=False)
    return any(column.count(digit) > 1 for column in columns for digit in DIGITS)


def _cut_at(rows: Rows, places: Sequence[int]) -> list[Rows]:
    return [rows[start:end] for start, end in itertools.pairwise([0, *places, len(rows)])]


def _by_width(rows: Rows) -> list[Rows]:
    """Grids of different sizes part where four rows of a new width follow a gap."""
    rows = _without_odd_rules(rows)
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
    return len(row.cells) == 16 and set(row.cells) - BLANKS <= set("1234") and not _is_void(row)


def _are_small_puzzles(rows: Rows) -> bool:
    """The lines decide together, so that neither a slip nor a sparse row changes the size."""
    return sum(map(_is_small_puzzle, rows)) * 2 > len(rows)


def _sized(rows: Rows) -> tuple[int, list[Rows]]:
    """The smallest size for which the rows come out as whole grids, and those grids."""
    if not rows:
        return CLASSIC, []
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    cells = list({cell for row in rows for cell in row.cells})
    highest = highest_digit(cells)
    for size in range(max(highest, SMALLEST), min(width, LARGEST) + 1):
        pieces = _cut(rows, size)
        if all(grids.is_whole(piece, size) for piece in pieces):
            return size, pieces
    # Something is damaged. Unless all points to another size, it is reported as a classic grid.
    has_large_digits = any(cell not in BLANKS and cell not in DIGITS for cell in cells)
    is_small = SMALLEST <= width < CLASSIC and highest <= width and len(rows) != CLASSIC
    is_large = width in (LARGEST, TOO_LARGE) or (width in (10, 12) and has_large_digits)
    is_labelled = width < LARGEST and any(grids.is_whole(p, CLASSIC) for p in _cut(rows, CLASSIC))
    size = width if len(rows) > 2 and (is_small or is_large) and not is_labelled else CLASSIC
    return size, _cut(rows, size)


# A void row is all empty fields, or all one mark such as a dash. It may be a row of blanks, or a
# spreadsheet's spacer or a drawn rule.


def _is_void(row: Row) -> bool:
    return (_is_empty(row) or row.cells[0] in _RULE_MARKS) and len(set(row.cells)) == 1


def _is_empty(row: Row) -> bool:
    return not "".join(row.cells).strip()


def _without_odd_rules(rows: Rows) -> Rows:
    """A void row is no row if no other row has its width and its mark."""
    solid = [row for row in rows if not _is_void(row)]
    if len(solid) == len(rows):
        return rows
    if not solid:  # Empty rows are never a puzzle, but a square of dashes is.
        is_square = len(rows) == len(rows[0].cells) and not _is_empty(rows[0])
        return rows if is_square else []
    kinds = {(len(row.cells), cell) for row in solid for cell in row.cells}
    is_odd = [_is_void(row) and (len(row.cells), row.cells[0]) not in kinds for row in rows]
    return _without_long_voids(_as_gaps(rows, is_odd))


def _without_long_voids(rows: Rows) -> Rows:
    """Of nine empty rows or more, only the first and the last can be part of a grid."""
    spacers: list[bool] = []
    for are_empty, group in itertools.groupby(rows, _is_empty):
        count = len(list(group))
        is_long = are_empty and count >= CLASSIC
        spacers += [False, *[True] * (count - 2), False] if is_long else [False] * count
    return _as_gaps(rows, spacers)


def _as_gaps(rows: Rows, spacers: Sequence[bool]) -> Rows:
    """The rows that are no spacers, each with the weight of the spacers above it."""
    kept, gap = [], 0
    for row, is_spacer in zip(rows, spacers, strict=True):
        gap += row.gap
        if is_spacer:
            gap += EMPTY_LINE if _is_empty(row) else RULE
        else:
            kept.append(row if gap == row.gap else row._replace(gap=gap))
            gap = 0
    return kept


def _cut(rows: Rows, size: int) -> list[Rows]:
    """The rows in pieces: `size` of them for a grid, any other number for a fault."""
    voids = [_is_void(row) for row in rows]
    if not any(voids):
        return _split(rows, size)
    # The void rows lie between the grids, or in them, or between the bands too.
    apart = _split(_as_gaps(rows, _between_grids(rows, size)), size)
    if all(len(piece) == size for piece in apart):
        return apart
    within = _split(rows, size)
    if any(len(piece) != size for piece in within):
        banded = _split(_as_gaps(rows, voids), size)
        if all(len(piece) == size and grids.band_height(piece) for piece in banded):
            return banded
    return [piece for piece in within if not all(map(_is_empty, piece))]


def _between_grids(rows: Rows, size: int) -> list[bool]:
    """The empty rows that lie between grids, if no grid starts or ends with a void row."""
    spacers, count = [], 0
    for row in rows:
        if _is_void(row) and count % size == size - 1:
            return [False] * len(rows)
        spacers.append(_is_empty(row) and count % size == 0)
        if not spacers[-1]:
            count += 1
    return spacers


def _split(rows: Rows, size: int) -> list[Rows]:
    if len(rows) == size + 1 and grids.is_heading(rows[0], rows[1:]):
        rows = rows[1:]
    # The gap above each row, and below the last. The run's ends are wider than any.
    inner = [min(row.gap, _WIDEST_GAP) for row in rows[1:]]
    gaps = [_WIDEST_GAP + 1, *inner, _WIDEST_GAP + 1]

    def stands_apart(start: int) -> bool:
        end = start + size
        is_closest = max(gaps[start + 1 : end]) <= min(gaps[start], gaps[end])
        return is_closest or bool(grids.band_height(rows[start:end]))

    starts = range(0, len(rows), size)
    if len(rows) % size == 0 and all(map(stands_apart, starts)):
        return [rows[start : start + size] for start in starts]
    widest = max(inner, default=0)
    pieces = _cut_at(rows, [place for place, gap in enumerate(inner, 1) if gap == widest])
    if max(map(len, pieces)) <= size * 2 // 3:  # These gaps part bands, not grids.
        return [rows]
    return [grid for piece in pieces for grid in _split(piece, size)]


def _is_regular(piece: Rows) -> bool:
    """Whether the rows are evenly spaced, or spaced alike in each band."""
    return len({row.gap for row in piece[1:]}) == 1 or bool(grids.band_height(piece))
