"""What a game's grid shows, and which of its cells and marks have changed since it was painted."""

from array import array

from ...grid import ABOVE, BELOW, LEFT, RIGHT, cell_name, units_of, walls
from ...parts import late
from . import Geometry, painter
from .digits import FIRST_LETTER, LETTERS, SMALL_HEIGHT, Digits
from .painter import ALIKE, CURSOR, GIVEN, INVERTED, LIT, NEAR, SHADED, WRONG
from .pieces import JOINTS, OUTLINE, Pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from framebuf import FrameBuffer

    from ...rules import Rules
    from ..surface import Area, Surface
    from . import mono

    Candidates = Sequence[tuple[int, int]]
else:
    mono = late("drawing.picture.mono")

_SIDES_AT = ABOVE | LEFT, ABOVE | RIGHT, BELOW | LEFT, BELOW | RIGHT  # Each corner


class Board:
    """`place` it, tell it what to `show`, `point` at, `light` and `highlight`, and then `paint`.

    In the smallest cells a `terse` board has a dot where there is nothing, and a dash for marks.
    """

    def __init__(
        self, surface: "Surface", puzzle: str, rules: "Rules | None", terse: bool = False
    ) -> None:
        self.size = size = rules.size if rules else 9
        cells = range(size * size)
        self.surface, self._terse, self.is_mono = surface, terse, surface.colours.is_mono
        self._regions = rules.regions if rules else bytes([units_of(cell)[2] for cell in cells])
        self.edges = array("H", [walls(cell, size, self._regions) for cell in cells])
        self.cage_walls = b""
        self.totals: dict[int, int] = {}  # By a cage's first cell
        self.digits = bytes(len(cells))
        self.marks: Sequence[int] = [0] * len(cells)
        self.states = bytearray([GIVEN * (symbol != ".") for symbol in puzzle[: len(cells)]])
        self.roles: dict[int, dict[int, int]] = {}  # By cell, and then by digit
        self.letters: dict[int, FrameBuffer] = {}
        self.highlighted = 0
        self.spent = 0  # A mask of the digits that the grid has enough of
        self._counts = [len(cells)] + [0] * size
        self._having: dict[int, set[int]] = {}  # The cells that have each state
        self._pointed: tuple[int | None, bool] = None, False
        self.forget()
        if rules:
            self._take(rules)

    def place(self, area: "Area") -> None:
        geometry = Geometry(area, self.size, bool(self.cage_walls))
        self.pieces: Any = None  # The old ones go first.
        self.pieces = (mono.MonoPieces if self.is_mono else Pieces)(geometry, self._terse)
        self.geometry = geometry
        self.overlaps = self.is_mono and not geometry.lined  # Neighbours share a frame.
        self.forget()

    def forget(self) -> None:
        """The next `paint` starts afresh."""
        self._stale = set(range(len(self.digits)))
        self._stale_marks: list[tuple[int, int]] = []  # A cell and a digit's bit

    def show(self, digits: "Sequence[int]", marks: "Sequence[int]", wrong: "Iterable[int]") -> None:
        """A digit or 0 for each cell, and a mask of its marks. It keeps copies."""
        old_digits, new_digits, old_marks = self.digits, bytes(digits), self.marks
        for cell in range(len(marks)):
            if new_digits[cell] != old_digits[cell]:
                self._stale.add(cell)
                self._count(old_digits[cell], -1)
                self._count(new_digits[cell], 1)
            elif marks[cell] != old_marks[cell]:
                self._remark(cell, old_marks[cell], marks[cell])
        self.digits, self.marks = new_digits, marks[:]
        self._give(WRONG, wrong)
        if self.highlighted:
            self._find_alike()

    def point(self, cursor: "int | None", shades: bool = False) -> None:
        """Where the cursor is, and whether it `shades` its row, column and region."""
        if (cursor, shades) != self._pointed:
            self._give(CURSOR, () if cursor is None else (cursor,))
            if shades or self._pointed[1]:
                self._give(NEAR, self._near(cursor) if shades and cursor is not None else ())
            self._pointed = cursor, shades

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
        inverts = boldly and self.is_mono
        self._give(LIT, () if inverts else cells)
        self._give(INVERTED, cells if inverts else ())
        self._stale.update(self.roles, self.letters)
        self.roles, self.letters = {}, {}
        for role, candidates in zip(painter.ROLES, (pattern, strikes, placements)):
            for cell, digit in candidates:
                self.roles.setdefault(cell, {})[digit] = role
        self._stale.update(self.roles)

    def lettered(self, text: str) -> str:
        """Until the next `light`, letter the empty cells that a text names, here and in the text.

        That is for a compact grid, which has no lines to count "r4c6" by.
        """
        if self.geometry.lined or self.size > 9:  # There letters are digits.
            return text
        places = [
            (text.find(cell_name(cell, self.size)), cell)
            for cell, digit in enumerate(self.digits if "c" in text else b"")
            if not digit
        ]
        named = [cell for place, cell in sorted([one for one in places if one[0] >= 0])]
        shapes = (
            Digits(FIRST_LETTER + len(named), SMALL_HEIGHT).shapes[FIRST_LETTER:] if named else ()
        )
        for cell, letter, shape in zip(named, LETTERS, shapes):
            text = text.replace(cell_name(cell, self.size), letter)
            self.letters[cell] = shape
        state = INVERTED if self.is_mono else LIT
        self._give(state, list(self._having.get(state, ())) + named)
        self._stale.update(named)
        return text

    def highlight(self, digit: int) -> None:
        """Make one digit and its marks stand out, or with 0 none."""
        if digit != self.highlighted:
            for bit in [1 << either for either in (self.highlighted, digit) if either]:
                cells = [cell for cell, mask in enumerate(self.marks) if mask & bit]
                if self.pieces.mark_margin > 0:
                    self._stale_marks += [(cell, bit) for cell in cells]
                else:
                    self._stale.update(cells)
            self.highlighted = digit
            self._find_alike()

    def paint(self) -> None:
        stale, marks = self._stale, []
        for mark in self._stale_marks:
            cell = mark[0]
            if cell in self.roles or cell in self.letters or self.is_mono and self.states[cell]:
                stale.add(cell)  # Something else may lie where the mark does.
            elif cell not in stale and not self.digits[cell]:
                marks.append(mark)
        if marks:
            self.surface.paint_all(painter.mark_tiles(self, marks))
        if stale:
            cells: Iterable[int] = stale
            if self.overlaps:
                framed: set[int] = set()
                framed.update(*self._having.values())
                cells = self.pieces.in_order(self, stale, framed)
            self.surface.paint_all(painter.cell_tiles(self, cells))
            self._stale = set()
        self._stale_marks.clear()

    def _take(self, rules: "Rules") -> None:
        size, cells, shaded = self.size, range(len(self.digits)), rules.shaded()
        for cell in shaded:
            self.states[cell] |= SHADED
        if shaded and self.is_mono:
            shading = bytes([cell in shaded for cell in cells])
            for cell in cells:
                self.edges[cell] |= walls(cell, size, shading) << OUTLINE
        if rules.cages:
            cages = rules.cage_numbers()
            self.cage_walls = bytes([cages[cell] and walls(cell, size, cages) for cell in cells])
            self.totals = {cage.cells[0]: cage.total for cage in rules.cages if cage.total}
        # In a jigsaw, a wall may turn at the corner of a cell that has no wall there.
        for first in () if rules.box else cells[:-size]:
            around = first + size + 1, first + size, first + 1, first  # By their corner there
            if first % size < size - 1 and len({rules.regions[cell] for cell in around}) > 1:
                for corner, cell in enumerate(around):
                    if not self.edges[cell] & _SIDES_AT[corner]:
                        self.edges[cell] |= 1 << JOINTS + corner

    def _give(self, state: int, cells: "Iterable[int]") -> None:
        """To these cells and to no others."""
        cells = set(cells)
        for cell in cells ^ self._having.get(state, set()):
            self.states[cell] ^= state
            self._stale.add(cell)
        self._having[state] = cells

    def _count(self, digit: int, more: int) -> None:
        self._counts[digit] += more
        self.spent &= ~(1 << digit)
        self.spent |= (self._counts[digit] >= self.size) << digit

    def _remark(self, cell: int, old: int, new: int) -> None:
        """One mark that comes or goes is painted alone, if it can be."""
        changed = old ^ new
        margin = changed >> self.highlighted & 1  # Its patch
        if changed & changed - 1 == 0 and self.pieces.mark_margin >= margin:
            self._stale_marks.append((cell, changed))
        elif not (self.pieces.signs and old and new and not margin):  # A dash stays a dash.
            self._stale.add(cell)

    def _near(self, cursor: int) -> "list[int]":
        size, region = self.size, self._regions[cursor]
        row, column = divmod(cursor, size)
        near = [cell for cell, its in enumerate(self._regions) if its == region]
        return near + list(range(row * size, (row + 1) * size)) + list(range(column, size**2, size))

    def _find_alike(self) -> None:
        alike, wanted = [], bytes([self.highlighted])
        cell = self.digits.find(wanted) if self.highlighted else -1
        while cell >= 0:
            alike.append(cell)
            cell = self.digits.find(wanted, cell + 1)
        self._give(ALIKE, alike)
