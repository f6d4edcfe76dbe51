"""The picture of a game. It repaints only the cells that have changed, which keeps keys quick.

It paints layer by layer, with one loop for each. On a board, a call for each cell would cost more
than all the pixels.
"""

from . import BLANK, pixels_needed
from .digits import Digits
from .geometry import Geometry
from .marks import PATTERN, PLACE, STRIKE, Marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ..rules import Rules
    from .old import Surface

    Candidates = Sequence[tuple[int, int]]

SYMBOLS = ".123456789ABCDEFG"

# A board takes longer to index a str the further in the place is, so the cells are kept as bytes.
_DIGITS = {ord(symbol): digit for digit, symbol in enumerate(SYMBOLS)}


class Board:
    """Tell it what to `show`, `point` at, `light` and `highlight`, and then `paint`.

    In the smallest cells, a `terse` board has one dot for all of a cell's marks.
    """

    def __init__(
        self,
        surface: "Surface",
        pixels: int,
        puzzle: str,
        rules: "Rules | None",
        terse: bool = False,
    ) -> None:
        size = rules.size if rules else 9
        needed = pixels_needed(size, rules.variant if rules else "")
        if pixels < needed:
            raise ValueError("the grid needs %d pixels" % needed)
        self.geometry = geometry = Geometry(pixels, size, rules)
        self._surface, self._givens = surface, puzzle[: size * size].encode()
        self._given_font = Digits(size, geometry.digit_height, bold=True)
        self._entry_font = Digits(size, geometry.digit_height)
        self._pencil = Marks(surface, geometry, one_dot=terse and geometry.pitch < 9)
        self._cages = self._frames = None
        if rules and rules.cages:
            from .cages import Cages

            self._cages = Cages(surface, geometry, rules)
        if surface.colours.mono or not geometry.lined:
            from .frames import Frames

            self._frames = Frames(surface, geometry, solid_lines=bool(self._cages))

        self._digits = b"." * (size * size)
        self._marks: Sequence[int] = [0] * (size * size)
        self._cursor: set[int] = set()  # One cell, or none
        self._wrong: set[int] = set()
        self._lit: set[int] = set()  # By a hint
        self._inverted: set[int] = set()  # The same, boldly
        self._roles: dict[int, dict[int, int]] = {}  # By cell, and then by digit
        self._highlighted = 0
        self._alike: set[int] = set()  # The cells that hold the highlighted digit
        self.forget()

    def forget(self) -> None:
        """The display has been cleared to paper, so the next `paint` starts afresh."""
        self._cleared = True
        self._stale = set(range(len(self._digits)))

    def show(self, digits: str, marks: "Sequence[int]", wrong: "Iterable[int]") -> None:
        stale, wrong = self._stale, set(wrong)
        old_digits, new_digits, old_marks = self._digits, digits.encode(), self._marks
        for cell in range(len(marks)):
            if marks[cell] != old_marks[cell] or new_digits[cell] != old_digits[cell]:
                stale.add(cell)
        stale.update(wrong ^ self._wrong)
        self._digits, self._marks, self._wrong = new_digits, marks, wrong
        self._find_alike()

    def point(self, cursor: "int | None") -> None:
        cells = set() if cursor is None else {cursor}
        self._stale.update(cells ^ self._cursor)
        self._cursor = cells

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
        inverts = boldly and self._surface.colours.mono
        lit, inverted = set(() if inverts else cells), set(cells if inverts else ())
        self._stale.update(lit ^ self._lit, inverted ^ self._inverted, self._roles)
        self._lit, self._inverted, self._roles = lit, inverted, {}
        for role, candidates in (PATTERN, pattern), (STRIKE, strikes), (PLACE, placements):
            for cell, digit in candidates:
                self._roles.setdefault(cell, {})[digit] = role
        self._stale.update(self._roles)

    def highlight(self, digit: int) -> None:
        """Make one digit and its marks stand out, or with 0 none."""
        if digit != self._highlighted:
            marks, either = self._marks, 1 << digit | 1 << self._highlighted
            self._stale.update([cell for cell in range(len(marks)) if marks[cell] & either])
            self._highlighted = digit
            self._find_alike()

    def paint(self) -> None:
        stale, geometry, surface = self._stale, self.geometry, self._surface
        if not stale:
            return
        colours = surface.colours
        filled, lit = self._cursor | self._inverted, self._lit | self._alike
        inverted = filled if colours.mono else set()
        grounds = self._paint_grounds(lit, filled)
        if self._frames:
            self._frames.paint_inside(stale, lit, self._wrong, inverted, self._digits, self._marks)
        if self._cages:
            self._cages.paint(stale, grounds, inverted)
        self._paint_digits(inverted)
        self._pencil.paint(stale, self._marks, inverted)
        self._paint_roles(inverted)
        for x, y, width, height in geometry.walls:
            surface.display.fill_rect(
                geometry.left + x, geometry.top + y, width, height, colours.ink
            )
        if self._frames:
            self._frames.paint_between(lit, self._wrong, filled)
        self._stale, self._cleared = set(), False

    def _find_alike(self) -> None:
        alike = set()
        symbol = SYMBOLS[self._highlighted].encode()
        cell = self._digits.find(symbol) if self._highlighted else -1
        while cell >= 0:
            alike.add(cell)
            cell = self._digits.find(symbol, cell + 1)
        self._stale.update(alike ^ self._alike)
        self._alike = alike

    def _paint_grounds(self, lit: "set[int]", filled: "set[int]") -> "dict[int, int]":
        """Gives the colour of each cell that is not plain paper."""
        geometry, colours = self.geometry, self._surface.colours
        display, lefts, tops = self._surface.display, geometry.lefts, geometry.tops
        grounds = {}
        layers = (geometry.shaded, colours.shade), (lit, colours.lit), (filled, colours.cursor)
        for cells, colour in layers:
            for cell in cells:
                grounds[cell] = colour

        # Solid lines are drawn once. Any others are wiped with their cell, and drawn with it.
        keeps_lines = not self._frames or self._frames.solid_lines
        if keeps_lines and self._cleared:
            for at in range(0, geometry.length, geometry.pitch):
                display.fill_rect(
                    geometry.left + at, geometry.top, 1, geometry.length, colours.line
                )
                display.fill_rect(
                    geometry.left, geometry.top + at, geometry.length, 1, colours.line
                )
        inset = 1 if keeps_lines else 0
        paper = colours.paper
        side = geometry.pitch + 1 - 2 * inset
        for cell in grounds if self._cleared else self._stale:
            display.fill_rect(
                lefts[cell] + inset, tops[cell] + inset, side, side, grounds.get(cell, paper)
            )
        return grounds

    def _paint_digits(self, inverted: "set[int]") -> None:
        surface, digits, givens = self._surface, self._digits, self._givens
        colours, xs, ys = surface.colours, self.geometry.xs, self.geometry.ys
        for cell in self._stale:
            if digits[cell] == BLANK:
                continue
            if givens[cell] == BLANK:
                font, ink = self._entry_font, colours.entry
            else:
                font, ink = self._given_font, colours.ink
            if cell in inverted:
                ink = colours.paper
            elif cell in self._wrong:
                ink = colours.strike
            shape = font.shapes[_DIGITS[digits[cell]]]
            x, y = xs[cell] - font.half_width, ys[cell] - font.half_height
            surface.display.blit(shape, x, y, ink ^ 1, surface.palettes[ink])

    def _paint_roles(self, inverted: "set[int]") -> None:
        marks, digit = self._marks, self._highlighted
        if digit:
            cells = [cell for cell in self._stale if marks[cell] >> digit & 1]
            self._pencil.paint_role(PATTERN, [(cell, digit) for cell in cells], inverted)
        for cell, roles in self._roles.items():
            if cell in self._stale and self._digits[cell] == BLANK:
                for digit, role in roles.items():
                    self._pencil.paint_role(role, [(cell, digit)], inverted)
