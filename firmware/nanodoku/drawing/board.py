"""The picture of a game. It repaints only the cells that have changed, which keeps keys quick."""

from . import pixels_needed
from .digits import Digits
from .geometry import Geometry
from .marks import PATTERN, PLACE, STRIKE, Marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from framebuf import FrameBuffer

    from ..rules import Rules
    from .colours import Surface

    Candidates = Sequence[tuple[int, int]]

SYMBOLS = ".123456789ABCDEFG"


class Board:
    """Tell it what to `show`, `point` at, `light` and `highlight`, and then `paint`."""

    def __init__(
        self,
        surface: "Surface",
        pixels: int,
        puzzle: str,
        rules: "Rules | None",
        terse: bool = False,
    ) -> None:
        """In the smallest cells, a `terse` board has one dot for all of a cell's marks."""
        size = rules.size if rules else 9
        needed = pixels_needed(size, rules.variant if rules else "")
        if pixels < needed:
            raise ValueError("the grid needs %d pixels" % needed)
        self.geometry = geometry = Geometry(pixels, size, rules)
        self.left = self.top = 0  # Of the grid, on the display
        self._display, self._stamp = surface.display, surface.stamp
        self._colours = colours = surface.colours
        self._size, self._puzzle = size, puzzle

        self._given_font = Digits(size, geometry.digit_height, bold=True)
        self._entry_font = Digits(size, geometry.digit_height)
        self._pencil = Marks(surface, geometry, terse and geometry.pitch < 9)
        self._cages = None
        if rules and rules.cages:
            from .cages import Cages

            self._cages = Cages(surface, rules, geometry.pitch)
        # Lines are drawn once. But where they are dotted or left out, each cell draws its own.
        self._has_solid_lines = geometry.lined and (not colours.mono or bool(self._cages))
        if colours.mono or not geometry.lined:
            from .frames import Frames

            self._frames = Frames(geometry.pitch)

        self._digits = "." * (size * size)
        self._marks: Sequence[int] = [0] * (size * size)
        self._wrong: set[int] = set()
        self._lit: set[int] = set()
        self._inverted: set[int] = set()
        self._roles: dict[int, dict[int, int]] = {}  # By cell, and then by digit
        self._cursor: int | None = None
        self._highlighted = 0
        self.forget()

    def forget(self) -> None:
        """The display has been cleared to paper, so the next `paint` starts afresh."""
        self._cleared = True
        self._stale = set(range(self._size * self._size))

    def show(self, digits: str, marks: "Sequence[int]", wrong: "Iterable[int]") -> None:
        stale = self._stale
        if digits != self._digits:
            for cell, old in enumerate(self._digits):
                if old != digits[cell]:
                    stale.add(cell)
        if marks != self._marks:
            for cell, old_mask in enumerate(self._marks):
                if old_mask != marks[cell]:
                    stale.add(cell)
        wrong = set(wrong)
        stale |= wrong ^ self._wrong
        self._digits, self._marks, self._wrong = digits, marks, wrong

    def point(self, cursor: "int | None") -> None:
        if cursor != self._cursor:
            self._stale.update([cell for cell in (cursor, self._cursor) if cell is not None])
            self._cursor = cursor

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
        lit = set(cells)
        inverted: set[int] = set()
        if boldly and self._colours.mono:
            lit, inverted = inverted, lit
        self._stale.update(lit ^ self._lit, inverted ^ self._inverted, self._roles)
        self._lit, self._inverted, self._roles = lit, inverted, {}
        for role, candidates in (PATTERN, pattern), (STRIKE, strikes), (PLACE, placements):
            for cell, digit in candidates:
                self._roles.setdefault(cell, {})[digit] = role
        self._stale.update(self._roles)

    def highlight(self, digit: int) -> None:
        """Make one digit and its marks stand out, or with 0 none."""
        if digit == self._highlighted:
            return
        symbols = (SYMBOLS[digit] + SYMBOLS[self._highlighted]).replace(".", "")
        mask = 1 << digit | 1 << self._highlighted
        for cell, symbol in enumerate(self._digits):
            if self._marks[cell] & mask or symbol in symbols:
                self._stale.add(cell)
        self._highlighted = digit

    def paint(self) -> None:
        if not self._stale:
            return
        geometry, left, top = self.geometry, self.left, self.top
        fill_rect, colours = self._display.fill_rect, self._colours
        if self._cleared and self._has_solid_lines:
            for at in range(0, geometry.length, geometry.pitch):
                fill_rect(left + at, top, 1, geometry.length, colours.line)
                fill_rect(left, top + at, geometry.length, 1, colours.line)
        for cell in self._stale:
            self._paint_cell(cell)
        for x, y, width, height in geometry.walls:
            fill_rect(left + x, top + y, width, height, colours.ink)
        if not self._has_solid_lines:
            self._paint_frames()
        self._stale, self._cleared = set(), False

    def _paint_cell(self, cell: int) -> None:
        geometry, colours = self.geometry, self._colours
        row, column = cell // self._size, cell % self._size
        left, top = self.left + column * geometry.pitch, self.top + row * geometry.pitch
        digit = SYMBOLS.find(self._digits[cell])
        lit = cell in self._lit or 0 < digit == self._highlighted
        inverted = (cell == self._cursor and colours.mono) or cell in self._inverted

        if cell == self._cursor or inverted:
            paper = colours.cursor
        elif lit:
            paper = colours.lit
        elif cell in geometry.shaded:
            paper = colours.shade
        else:
            paper = colours.paper
        self._paint_ground(left, top, paper)
        if colours.mono and geometry.lined:
            self._paint_signs(cell, left, top, lit, inverted)
        if self._cages:
            self._cages.draw(cell, left, top, colours.paper if inverted else colours.cage, paper)

        x, y = left + geometry.middle_x[column], top + geometry.middle_y[row]
        if digit:
            if self._puzzle[cell] == ".":
                font, ink = self._entry_font, colours.entry
            else:
                font, ink = self._given_font, colours.ink
            if inverted:
                ink = colours.paper
            elif cell in self._wrong:
                ink = colours.strike
            self._stamp(font.shapes[digit], x - font.half_width, y - font.half_height, ink)
            return
        mask = self._marks[cell]
        self._pencil.draw(mask, x, y, colours.paper if inverted else colours.mark)
        if cell in self._roles:
            for digit, role in self._roles[cell].items():
                self._pencil.draw_role(digit, role, x, y, inverted)
        elif mask >> self._highlighted & 1:
            self._pencil.draw_role(self._highlighted, PATTERN, x, y, inverted)

    def _paint_ground(self, left: int, top: int, paper: int) -> None:
        pitch, colours = self.geometry.pitch, self._colours
        if self._has_solid_lines:
            if paper != colours.paper or not self._cleared:
                self._display.fill_rect(left + 1, top + 1, pitch - 1, pitch - 1, paper)
            return
        if paper != colours.paper or not self._cleared:
            self._display.fill_rect(left, top, pitch + 1, pitch + 1, paper)
        if self.geometry.lined:
            self._stamp(self._frames.dotted, left, top, colours.line)
        elif pitch > 8:
            self._stamp(self._frames.corner_dots, left, top, colours.line)

    def _paint_signs(self, cell: int, left: int, top: int, lit: bool, inverted: bool) -> None:
        """What a lined grid in two colours has in place of the others."""
        display, colours, pitch = self._display, self._colours, self.geometry.pitch
        ink = colours.paper if inverted else colours.ink
        if lit:
            inset = 2 if pitch > 15 or inverted else 1
            side = pitch + 1 - 2 * inset
            display.rect(left + inset, top + inset, side, side, ink)
        elif cell in self.geometry.shaded and not self._marks[cell] and not inverted:
            self._stamp(self._frames.stipple, left, top, ink)
            if self._digits[cell] != ".":  # Stipple would blur it.
                inset = pitch // 5 + 1
                side = pitch + 1 - 2 * inset
                display.fill_rect(left + inset, top + 2, side, pitch - 2, colours.paper)
        if cell in self._wrong:
            display.line(left + 1, top + pitch - 1, left + pitch - 1, top + 1, ink)

    def _paint_frames(self) -> None:
        """Neighbours share the pixels of frames, so all of them are drawn again."""
        colours, frames, cursor = self._colours, self._frames, self._cursor
        lit = set(self._lit)
        if self._highlighted:
            highlighted = SYMBOLS[self._highlighted]
            lit.update([cell for cell, symbol in enumerate(self._digits) if symbol == highlighted])
        filled = self._inverted if cursor is None else {cursor}
        if self.geometry.lined:
            self._frame(self.geometry.shaded | lit | filled, frames.solid, colours.ink)
            return
        if colours.mono:
            self._frame(self.geometry.shaded, frames.corners, colours.ink)
            self._frame(lit, frames.dotted, colours.ink)
        else:
            self._frame(lit, frames.solid, colours.pattern)
        self._frame(self._wrong, frames.solid, colours.strike)
        self._frame(filled, frames.solid, colours.cursor)
        self._frame(filled & (lit | self._wrong), frames.dotted, colours.paper)

    def _frame(self, cells: "Iterable[int]", shape: "FrameBuffer", ink: int) -> None:
        size, pitch = self._size, self.geometry.pitch
        for cell in cells:
            x, y = self.left + cell % size * pitch, self.top + cell // size * pitch
            self._stamp(shape, x, y, ink)
