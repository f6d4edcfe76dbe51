"""A game's grid. Each cell is a tile, and only those that have changed are painted."""

from array import array

from ...grid import ABOVE, LEFT, SYMBOLS, cell_name, const, units_of, walls
from ..surface import block, stamp
from .digits import LETTERS, SMALL_HEIGHT, Digits
from .geometry import Geometry
from .pieces import JOINTS, OUTLINE, Pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from framebuf import FrameBuffer

    from ...rules import Rules
    from ..surface import Area, Layer, Piece, Surface

    Candidates = Sequence[tuple[int, int]]

_BLANK = const(46)  # ord(".")
_TIGHT_PITCH = const(7)  # A digit has one pixel to spare.

# What a hint says of a candidate
_PATTERN = const(1)
_STRIKE = const(2)
_PLACE = const(3)

# A board takes longer to index a str the further in the place is, so the cells are kept as bytes.
_DIGITS = {ord(symbol): digit for digit, symbol in enumerate(SYMBOLS)}


class Board:
    """`place` it, tell it what to `show`, `point` at, `light` and `highlight`, and then `paint`.

    In the smallest cells a `terse` board has a dot where there is nothing, and a dash for marks.
    """

    def __init__(
        self, surface: "Surface", puzzle: str, rules: "Rules | None", terse: bool = False
    ) -> None:
        self.size = size = rules.size if rules else 9
        cells = range(size * size)
        self._surface, self._givens, self._terse = surface, puzzle[: len(cells)].encode(), terse
        self._is_mono = surface.colours.is_mono
        self._regions = rules.regions if rules else bytes([units_of(cell)[2] for cell in cells])
        self._shaded = rules.shaded() if rules else set()
        self._edges = array("H", [walls(cell, size, self._regions) for cell in cells])
        if self._shaded and self._is_mono:
            shading = bytes([cell in self._shaded for cell in cells])
            for cell in cells:
                self._edges[cell] |= walls(cell, size, shading) << OUTLINE
        if rules and not rules.box:
            self._find_joints()
        self._cage_walls, self._totals = b"", {}
        if rules and rules.cages:
            cages = rules.cage_numbers()
            self._cage_walls = bytes([cages[cell] and walls(cell, size, cages) for cell in cells])
            self._totals = {cage.cells[0]: cage.total for cage in rules.cages if cage.total}

        self.digits = b"." * len(cells)
        self.marks: Sequence[int] = [0] * len(cells)
        self._cursor: set[int] = set()  # One cell, or none
        self._near: set[int] = set()  # To the cursor
        self._wrong: set[int] = set()
        self._lit: set[int] = set()  # By a hint
        self._inverted: set[int] = set()  # The same, boldly
        self._roles: dict[int, dict[int, int]] = {}  # By cell, and then by digit
        self._letters: dict[int, FrameBuffer] = {}
        self._highlighted = 0
        self._alike: set[int] = set()  # The cells that hold the highlighted digit
        self.forget()

    def place(self, area: "Area") -> None:
        self.geometry = Geometry(area, self.size, bool(self._cage_walls))
        self._pieces = Pieces(self.geometry, self._is_mono, bool(self._cage_walls))
        self._is_terse = self._terse and not self._pieces.is_roomy
        self._overlaps = self._is_mono and not self.geometry.lined  # Neighbours share a frame.
        self.forget()

    def forget(self) -> None:
        """The next `paint` starts afresh."""
        self._stale = set(range(len(self.digits)))

    def show(self, digits: str, marks: "Sequence[int]", wrong: "Iterable[int]") -> None:
        stale, wrong = self._stale, set(wrong)
        old_digits, new_digits, old_marks = self.digits, digits.encode(), self.marks
        for cell in range(len(marks)):
            if marks[cell] != old_marks[cell] or new_digits[cell] != old_digits[cell]:
                stale.add(cell)
        stale.update(wrong ^ self._wrong)
        self.digits, self.marks, self._wrong = new_digits, marks, wrong
        self._find_alike()

    def point(self, cursor: "int | None", shades: bool = False) -> None:
        """Where the cursor is, and whether it `shades` its row, column and region."""
        cells, near, size = set(), set(), self.size
        if cursor is not None:
            cells.add(cursor)
            if shades:
                row, column = divmod(cursor, size)
                region = self._regions[cursor]
                near = {cell for cell, its in enumerate(self._regions) if its == region}
                near.update(range(row * size, (row + 1) * size), range(column, size * size, size))
        self._stale.update(cells ^ self._cursor, near ^ self._near)
        self._cursor, self._near = cells, near

    def light(
        self,
        cells: "Iterable[int]" = (),
        pattern: "Candidates" = (),
        strikes: "Candidates" = (),
        placements: "Candidates" = (),
        boldly: bool = False,
    ) -> None:
        """Light a hint's cells and candidates, in place of the last hint's.

        In two colours, `boldly` inverts the cells, which is for when no cursor is shown.
        """
        inverts = boldly and self._is_mono
        lit, inverted = set(() if inverts else cells), set(cells if inverts else ())
        self._stale.update(lit ^ self._lit, inverted ^ self._inverted, self._roles, self._letters)
        self._lit, self._inverted, self._roles, self._letters = lit, inverted, {}, {}
        for role, candidates in (_PATTERN, pattern), (_STRIKE, strikes), (_PLACE, placements):
            for cell, digit in candidates:
                self._roles.setdefault(cell, {})[digit] = role
        self._stale.update(self._roles)

    def lettered(self, text: str) -> str:
        """A compact grid has no lines to count r4c6 by. So until the next `light`, each empty cell
        that the text names gets a letter, in the grid and in the text that this gives."""
        if self.geometry.lined or self.size > 9:  # There letters are digits.
            return text
        names = [cell_name(cell, self.size) for cell in range(len(self.digits))]
        named = sorted(
            (text.index(name), cell)
            for cell, name in enumerate(names)
            if name in text and self.digits[cell] == _BLANK
        )
        shapes = Digits(9 + len(named), SMALL_HEIGHT).shapes[10:] if named else ()
        for (_, cell), letter, shape in zip(named, LETTERS, shapes):
            text = text.replace(names[cell], letter)
            self._letters[cell] = shape
        self._stale.update(self._letters)
        return text

    def highlight(self, digit: int) -> None:
        """Make one digit and its marks stand out, or with 0 none."""
        if digit != self._highlighted:
            marks, either = self.marks, 1 << digit | 1 << self._highlighted
            self._stale.update([cell for cell in range(len(marks)) if marks[cell] & either])
            self._highlighted = digit
            self._find_alike()

    def paint(self) -> None:
        if not self._stale:
            return
        filled, lit = self._cursor | self._inverted, self._lit | self._alike
        (filled if self._is_mono else lit).update(self._letters)
        order = [self._stale]
        if self._overlaps:  # A frame goes over its neighbours, and the weightier over the others.
            wrong = self._wrong - filled
            order = [self._stale - filled - wrong - lit, lit - wrong - filled, wrong, filled]
        for cells in order:
            for cell in sorted(cells) if self._overlaps else cells:
                self._paint_cell(cell, cell in filled, cell in lit)
        self._stale = set()

    def _find_joints(self) -> None:
        """In a jigsaw, a wall may turn at the corner of a cell that has no wall there."""
        size = self.size
        for first in range(size * (size - 1)):
            around = first + size + 1, first + size, first + 1, first  # By their corner there
            if first % size < size - 1 and len({self._regions[cell] for cell in around}) > 1:
                for corner, cell in enumerate(around):
                    self._edges[cell] |= 1 << JOINTS + corner

    def _find_alike(self) -> None:
        alike = set()
        symbol = SYMBOLS[self._highlighted].encode()
        cell = self.digits.find(symbol) if self._highlighted else -1
        while cell >= 0:
            alike.add(cell)
            cell = self.digits.find(symbol, cell + 1)
        self._stale.update(alike ^ self._alike)
        self._alike = alike

    def _paint_cell(self, cell: int, is_filled: bool, is_lit: bool) -> None:
        geometry, pieces, inks = self.geometry, self._pieces, self._surface.colours.inks
        row, column = (
            cell // self.size - geometry.first_row,
            cell % self.size - geometry.first_column,
        )
        if not (0 <= column < geometry.columns and 0 <= row < geometry.rows):
            return
        if is_filled:
            ground = inks.cursor
        elif is_lit:
            ground = inks.lit
        elif cell in self._shaded:
            ground = inks.shade
        else:
            ground = inks.near if cell in self._near else inks.paper
        is_inverted = is_filled and self._is_mono

        layers: list[Layer] = [(inks.line, pieces.lines)]
        is_stippled = self._is_mono and geometry.lined and cell in self._shaded
        if is_stippled and not (is_filled or is_lit or self.marks[cell]):
            layers.append((inks.ink, pieces.stipple))
            if self.digits[cell] != _BLANK:
                layers.append((ground, pieces.halo))
        if self._cage_walls:
            ink = inks.paper if is_inverted else inks.place
            layers.append((ink, pieces.cage(self._cage_walls[cell])))
            if cell in self._totals:
                gap, figures = pieces.total(self._totals[cell])
                layers += [(ground, gap), (ink, figures)]
        self._add_content(layers, cell, is_inverted)
        layers.append((inks.ink, pieces.edges(self._edges[cell])))
        if self._is_mono:
            self._add_frames(layers, is_inverted, is_lit, cell in self._wrong)

        width, height = geometry.across, geometry.down
        x, y = geometry.left + column * width, geometry.top + row * height
        width += geometry.wall if column == geometry.columns - 1 else self._overlaps
        height += geometry.wall if row == geometry.rows - 1 else self._overlaps
        self._surface.paint((x, y, width, height), ground, layers)

    def _add_content(self, layers: "list[Layer]", cell: int, is_inverted: bool) -> None:
        geometry, pieces, inks = self.geometry, self._pieces, self._surface.colours.inks
        x, y, mask = geometry.middle_x, geometry.middle_y, self.marks[cell]
        if geometry.pitch == _TIGHT_PITCH:  # Keep off a wall.
            lines = self._edges[cell] | self._edges[cell] >> OUTLINE
            x -= geometry.across == _TIGHT_PITCH and not lines & LEFT
            y -= geometry.down == _TIGHT_PITCH and not lines & ABOVE

        if self.digits[cell] != _BLANK:
            is_given = self._givens[cell] != _BLANK
            font, ink = (pieces.given, inks.ink) if is_given else (pieces.entry, inks.entry)
            ink = inks.strike if cell in self._wrong else ink
            shape = font.shapes[_DIGITS[self.digits[cell]]]
            content = [stamp(shape, x - font.half_width, y - font.half_height)]
        elif cell in self._letters:
            ink, content = inks.entry, [stamp(self._letters[cell], x - 2, y - 2)]
        elif self._is_terse:
            ink, content = inks.mark, [block(x - 1, y, 3, 1) if mask else block(x, y, 1, 1)]
            if mask >> self._highlighted & 1:
                ink, content = inks.pattern, [block(x - 1, y - 1, 3, 3)]
        else:
            self._add_marks(layers, cell, x, y, is_inverted)
            return
        layers.append((inks.paper if is_inverted else ink, content))

    def _add_marks(self, layers: "list[Layer]", cell: int, x: int, y: int, inverted: bool) -> None:
        """About that middle. One with a role stands on a patch, or is crossed out."""
        pieces, inks, mask = self._pieces, self._surface.colours.inks, self.marks[cell]
        roles = {self._highlighted: _PATTERN} if mask >> self._highlighted & 1 else {}
        marks: list[Piece] = []
        while mask:
            lowest = mask & -mask
            shape, across, down = pieces.marks[lowest]
            marks.append(stamp(shape, x + across, y + down))
            mask ^= lowest
        layers.append((inks.paper if inverted else inks.mark, marks))

        roles.update(self._roles.get(cell, ()))
        for digit, role in roles.items():
            shape, across, down = pieces.marks[1 << digit]
            left, top = x + across - 1, y + down - 1
            patch = {_PATTERN: inks.pattern, _STRIKE: inks.strike, _PLACE: inks.place}[role]
            figure = inks.ink if role == _PATTERN and not self._is_mono else inks.paper
            if inverted:
                patch, figure = figure, patch
            if self._is_mono and role == _STRIKE:
                layers.append((patch, [stamp(pieces.crossing_out, left, top)]))
                continue
            width, height = pieces.mark_width + 2, pieces.mark_height + 2
            layers.append((patch, [block(left, top, width, height)]))
            if self.geometry.legible_marks:
                layers.append((figure, [stamp(shape, left + 1, top + 1)]))

    def _add_frames(
        self, layers: "list[Layer]", is_inverted: bool, is_lit: bool, is_wrong: bool
    ) -> None:
        pieces, inks = self._pieces, self._surface.colours.inks
        if is_inverted and self._overlaps:  # A whole frame in paper would only shrink the cell.
            if is_lit or is_wrong:
                layers.append((inks.paper, pieces.dotted))
            return
        ink = inks.paper if is_inverted else inks.ink
        if is_lit:
            layers.append((ink, pieces.lit))
        if is_wrong:
            layers.append((ink, pieces.wrong))
