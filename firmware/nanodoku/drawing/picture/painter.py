"""The tiles of a board's cells and marks.

A tile is painted before the next is asked for, so one list serves for all. That, and a loop that
makes few calls, halves the time: on a board each call and each long tuple searches the heap.
"""

from ...grid import ABOVE, LEFT, const
from ..surface import block
from .pieces import OUTLINE, TIGHT_PITCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from ..colours import Inks
    from ..surface import Layer, Piece, Tile
    from .board import Board

# The bits of a cell's state. Where two cells share a frame, the higher has it.
GIVEN = const(1)
NEAR = const(2)  # In the cursor's row, column or region
SHADED = const(4)  # On a diagonal or in a window
ALIKE = const(8)  # It has the highlighted digit.
LIT = const(16)  # By a hint
WRONG = const(32)
INVERTED = const(64)  # By a hint, in two colours
CURSOR = const(128)
FILLED = const(INVERTED | CURSOR)
BRIGHT = const(ALIKE | LIT)

# What a hint says of a candidate
_PATTERN = const(0)
_STRIKE = const(1)
_PLACE = const(2)
ROLES = _PATTERN, _STRIKE, _PLACE


def cell_tiles(board: "Board", cells: "Iterable[int]") -> "Iterator[Tile]":
    geometry, pieces, inks = board.geometry, board.pieces, board.surface.colours.inks
    size, across, down, is_mono = board.size, geometry.across, geometry.down, board.is_mono
    last_column, last_row = geometry.columns - 1, geometry.rows - 1
    lines, paper, ink = (inks.line, pieces.lines), inks.paper, inks.ink
    shift = 0
    tile: list[Any] = [0] * 6
    figure: Any = [0] * 5  # A piece: the cell's digit, letter or sign
    figures = [figure]
    for cell in cells:
        column, row = cell % size - geometry.first_column, cell // size - geometry.first_row
        if not (0 <= column <= last_column and 0 <= row <= last_row):
            continue
        state, edges, digit = board.states[cell], board.edges[cell], board.digits[cell]
        ground = _ground(inks, state) if state > GIVEN else paper
        is_inverted = is_mono and state & FILLED
        layers: list[Layer] = [lines] if pieces.lines else []
        if is_mono and state & SHADED:
            pieces.add_stipple(board, layers, cell)
        if board.cage_walls:
            _add_cage(board, layers, cell, ground, paper if is_inverted else inks.place)
        if geometry.pitch == TIGHT_PITCH:
            sides = edges | edges >> OUTLINE
            shift = 1 if across == TIGHT_PITCH and not sides & LEFT else 0
            shift += 2 if down == TIGHT_PITCH and not sides & ABOVE else 0

        figure[4] = None
        if digit:
            font, colour = (pieces.given, ink) if state & GIVEN else (pieces.entry, inks.entry)
            colour = inks.strike if state & WRONG else colour
            figure[4], left, up = font.shapes[digit], font.half_width, font.half_height
        elif cell in board.letters:
            colour, figure[4], left, up = inks.entry, board.letters[cell], 2, 2
        elif pieces.signs:
            mask = board.marks[cell]
            sign = (mask != 0) + (mask >> board.highlighted & 1)
            colour, figure[4], left, up = inks.mark, pieces.signs[sign], 1, 1
        elif board.marks[cell] or cell in board.roles:
            _add_marks(board, layers, cell, shift)
        if figure[4] is not None:
            figure[0] = geometry.middle_x - left - (shift & 1)
            figure[1] = geometry.middle_y - up - (shift >> 1)
            layers.append((paper if is_inverted else colour, figures))

        if is_mono and state & (WRONG | BRIGHT):
            pieces.add_frames(board, layers, state)
        if edges and not (is_inverted and board.overlaps):
            layers.append((ink, pieces.known_edges.get(edges) or pieces.edges(edges)))
        tile[0], tile[1] = geometry.left + column * across, geometry.top + row * down
        tile[2] = across + (geometry.wall if column == last_column else board.overlaps)
        tile[3] = down + (geometry.wall if row == last_row else board.overlaps)
        tile[4], tile[5] = ground, layers
        yield tile


def mark_tiles(board: "Board", marks: "Iterable[tuple[int, int]]") -> "Iterator[Tile]":
    """The places of single marks, each a cell and a digit's bit, in a grid that is shown whole."""
    geometry, pieces, inks = board.geometry, board.pieces, board.surface.colours.inks
    size, margin, highlighted = board.size, pieces.mark_margin, 1 << board.highlighted
    tile: list[Any] = [0, 0, pieces.mark_width + 2 * margin, pieces.mark_height + 2 * margin, 0, 0]
    figure: Any = [margin, margin, 0, 0, None]
    plain, paper = [(inks.mark, [figure])], inks.paper
    on_patch = [(_on_patch(board, _PATTERN), [figure])] if geometry.legible_marks else []
    left, top, places = geometry.left - margin, geometry.top - margin, pieces.shifted_marks[0]
    across, down, states, masks = geometry.across, geometry.down, board.states, board.marks
    for cell, bit in marks:
        x, y, _, _, figure[4] = places[bit]
        tile[0], tile[1] = left + cell % size * across + x, top + cell // size * down + y
        shown = masks[cell] & bit
        if shown == highlighted:
            tile[4], tile[5] = inks.pattern, on_patch
        else:
            tile[4] = _ground(inks, states[cell]) if states[cell] else paper
            tile[5] = plain if shown else ()
        yield tile


def _ground(inks: "Inks", state: int) -> "Any":
    if state & FILLED:
        return inks.cursor
    if state & BRIGHT:
        return inks.lit
    if state & SHADED:
        return inks.shade
    return inks.near if state & NEAR else inks.paper


def _on_patch(board: "Board", role: int) -> "Any":
    inks = board.surface.colours.inks
    return inks.ink if role == _PATTERN and not board.is_mono else inks.paper


def _add_cage(board: "Board", layers: "list[Layer]", cell: int, ground: int, ink: int) -> None:
    layers.append((ink, board.pieces.cage(board.cage_walls[cell])))
    if cell in board.totals:
        gap, figures = board.pieces.total(board.totals[cell])
        layers += (ground, gap), (ink, figures)


def _add_marks(board: "Board", layers: "list[Layer]", cell: int, shift: int) -> None:
    """One that is highlighted or has a role stands on a patch, or is crossed out."""
    pieces, inks, mask = board.pieces, board.surface.colours.inks, board.marks[cell]
    is_inverted, marks = board.is_mono and board.states[cell] & FILLED, pieces.shifted_marks[shift]
    shown: list[Piece] = []
    rest = mask
    while rest:
        shown.append(marks[rest & -rest])
        rest &= rest - 1
    layers.append((inks.paper if is_inverted else inks.mark, shown))

    roles = [(board.highlighted, _PATTERN)] if mask >> board.highlighted & 1 else []
    if cell in board.roles:
        roles += board.roles[cell].items()
    for digit, role in roles:
        mark = marks[1 << digit]
        left, top = mark[0] - 1, mark[1] - 1
        patch, figure = (inks.pattern, inks.strike, inks.place)[role], _on_patch(board, role)
        if is_inverted:
            patch, figure = figure, patch
        if board.is_mono and role == _STRIKE:
            layers.append((patch, [pieces.crossing_out(left, top)]))
        else:
            width, height = pieces.mark_width + 2, pieces.mark_height + 2
            layers.append((patch, [block(left, top, width, height)]))
            if board.geometry.legible_marks:
                layers.append((figure, [mark]))
