"""One grid on the page: its regions, diagonals, windows and cages, its digits and its marks."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

from reportlab.lib.colors import Color, black, white
from reportlab.pdfgen.canvas import Canvas

from nanodoku.grid import ABOVE, BELOW, LEFT, RIGHT, SYMBOLS, walls
from nanodoku.rules import Rules
from nanodoku_host.marked import cage_labels
from nanodoku_host.records import digits_in

from .font import BOLD, PLAIN

Point = tuple[float, float]
Line = tuple[float, float, float, float]
Side = tuple[int, int]  # The step to the neighbour on that side, in rows and columns

GREY, _SHADE = Color(0.4, 0.4, 0.4), Color(0.87, 0.87, 0.87)
_HIGHLIGHT, _SHADED_HIGHLIGHT = Color(1, 0.96, 0.8), Color(0.9, 0.85, 0.66)
_WALLS = {(-1, 0): ABOVE, (1, 0): BELOW, (0, -1): LEFT, (0, 1): RIGHT}  # By Side
_DIGIT_HEIGHT = 0.70  # Of Helvetica's digits, as a share of the font size
_MARK_SIZE, _WIDE_MARK_SIZE = 0.93, 0.72  # As shares of the distance from one to the next

# As shares of a cell's width
_DIGIT_SIZE, _CAGED_DIGIT_SIZE, _NUMBER_SIZE = 0.62, 0.52, 0.55
_MARKS_ROOM, _CAGED_MARKS_ROOM = 0.87, 0.58
_CAGED_MARKS_DROP = 0.09  # Clear of the sum
_CAGE_INSET, _SUM_SIZE = 0.09, 0.24


class Grid:
    """Draws with its lower left corner at the canvas's origin."""

    def __init__(self, canvas: Canvas, rules: Rules, width: float) -> None:
        self.canvas, self.rules = canvas, rules
        self.pitch = width / rules.size
        self.width = width
        self._marks_across = max(3, math.ceil(math.sqrt(rules.size)))
        room = _CAGED_MARKS_ROOM if rules.cages else _MARKS_ROOM
        self.mark_pitch = self.pitch * room / self._marks_across
        self._has_wide_symbols = len(rules.symbols[rules.size]) > 1
        self._fills: dict[int, Color] = {}

    def centre(self, cell: int) -> Point:
        row, column = divmod(cell, self.rules.size)
        return (column + 0.5) * self.pitch, self.width - (row + 0.5) * self.pitch

    def mark_centre(self, cell: int, digit: int) -> Point:
        """Marks stand in a square, as on a telephone."""
        x, y = self.centre(cell)
        if self.rules.cages:
            y -= _CAGED_MARKS_DROP * self.pitch
        row, column = divmod(digit - 1, self._marks_across)
        middle = (self._marks_across - 1) / 2
        return x + (column - middle) * self.mark_pitch, y - (row - middle) * self.mark_pitch

    def _shade(self, cells: Collection[int], colour: Color) -> None:
        self.canvas.setFillColor(colour)
        for cell in cells:
            x, y = self.centre(cell)
            half = self.pitch / 2
            self.canvas.rect(x - half, y - half, self.pitch, self.pitch, stroke=0, fill=1)
            self._fills[cell] = colour

    def frame(self, with_cages: bool = True, highlights: Collection[int] = ()) -> None:
        """All that shows the rules. Cages would only crowd a small answer."""
        self._extra_units(highlights)
        places = [line * self.pitch for line in range(self.rules.size + 1)]
        self.canvas.setLineCap(2)  # Square, so that thick lines meet in a corner
        self._pen(GREY, self.width / 600)
        self.canvas.grid(places, places)
        if with_cages and self.rules.cages:
            self._cages()
        self._pen(black, min(self.width / 115, self.pitch / 12.5))
        self.canvas.lines(list(self._outlines(self.rules.regions, range(self.rules.size**2), 0)))

    def fill(
        self, givens: str, entries: str | None = None, masks: Sequence[int] | None = None
    ) -> None:
        """Each cell's given, or else its entry, or else its marks."""
        for cell, (given, entry) in enumerate(zip(givens, entries or givens, strict=True)):
            if given != ".":
                self._digit(cell, given, is_given=True)
            elif entry != ".":
                self._digit(cell, entry, is_given=False)
            elif masks:
                self._marks(cell, masks[cell])

    def _digit(self, cell: int, char: str, is_given: bool) -> None:
        share = _CAGED_DIGIT_SIZE if self.rules.cages else _DIGIT_SIZE
        if self._has_wide_symbols:
            share = _NUMBER_SIZE
        symbol = self.rules.symbols[SYMBOLS.index(char)]
        self._text(self.centre(cell), symbol, share * self.pitch, is_given)

    def _marks(self, cell: int, mask: int) -> None:
        points = self.mark_pitch * (_WIDE_MARK_SIZE if self._has_wide_symbols else _MARK_SIZE)
        for digit in digits_in(mask):
            self._text(self.mark_centre(cell, digit), self.rules.symbols[digit], points, False)

    def _text(self, centre: Point, text: str, points: float, is_given: bool) -> None:
        x, y = centre
        self.canvas.setFont(BOLD if is_given else PLAIN, points)
        self.canvas.setFillColor(black if is_given else Color(0.25, 0.25, 0.25))
        self.canvas.drawCentredString(x, y - points * _DIGIT_HEIGHT / 2, text)

    def _pen(self, colour: Color, width: float, dashes: Sequence[float] = ()) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(width)
        self.canvas.setDash(list(dashes))

    def _extra_units(self, highlights: Collection[int]) -> None:
        """They are shaded. Beside other shaded units, diagonals are lines instead."""
        rules = self.rules
        units = zip(rules.units, rules.kinds, strict=True)
        signed = [row.units.kind for row in rules.variants if row.units and row.units.sign]
        has_lines = "diagonal" in signed and len(signed) > 1
        if has_lines:
            signed.remove("diagonal")
        shaded = {cell for unit, kind in units if kind in signed for cell in unit}
        self._shade(shaded.difference(highlights), _SHADE)
        self._shade(shaded.intersection(highlights), _SHADED_HIGHLIGHT)
        self._shade(set(highlights) - shaded, _HIGHLIGHT)
        if has_lines:
            self._pen(Color(0.65, 0.65, 0.65), self.width / 250)
            self.canvas.line(0, 0, self.width, self.width)
            self.canvas.line(0, self.width, self.width, 0)

    def _point(self, cell: int, down: float, across: float) -> Point:
        """So many cell widths from the cell's centre."""
        x, y = self.centre(cell)
        return x + across * self.pitch, y - down * self.pitch

    def _outlines(self, areas: Sequence[int], cells: Iterable[int], inset: float) -> Iterator[Line]:
        """A line along each side of these cells on which their area ends, that far inside it."""
        for cell in cells:
            for (down, across), wall in _WALLS.items():
                if walls(cell, self.rules.size, areas) & wall:
                    start = self._end(areas, cell, (down, across), (across, down), inset)
                    end = self._end(areas, cell, (down, across), (-across, -down), inset)
                    yield (*start, *end)

    def _end(self, areas: Sequence[int], cell: int, side: Side, along: Side, inset: float) -> Point:
        """Where the line on one side of a cell ends, going along that side."""
        size = self.rules.size
        if walls(cell, size, areas) & _WALLS[along]:
            reach = 0.5 - inset  # It turns inwards,
        elif walls(cell + along[0] * size + along[1], size, areas) & _WALLS[side]:
            reach = 0.5  # or goes straight on,
        else:
            reach = 0.5 + inset  # or turns outwards.
        out = 0.5 - inset
        return self._point(cell, side[0] * out + along[0] * reach, side[1] * out + along[1] * reach)

    def _cages(self) -> None:
        canvas, cages = self.canvas, self.rules.cages
        caged = [cell for cage in cages for cell in cage.cells]
        canvas.saveState()
        canvas.setLineCap(0)
        self._pen(black, self.pitch / 70, dashes=(self.pitch / 16, self.pitch / 20))
        canvas.lines(list(self._outlines(self.rules.cage_numbers(), caged, _CAGE_INSET)))
        canvas.restoreState()
        for cell, label in sorted(cage_labels(self.rules).items()):
            self._sum(cell, label)

    def _sum(self, first: int, text: str) -> None:
        """It interrupts the outline at the top left."""
        canvas = self.canvas
        points = _SUM_SIZE * self.pitch
        left, top = self._point(first, -0.445, -0.445)
        width, height = canvas.stringWidth(text, BOLD, points), points * _DIGIT_HEIGHT
        margin = points / 6
        canvas.setFillColor(self._fills.get(first, white))
        canvas.rect(left, top - height - margin, width + margin, height + margin, stroke=0, fill=1)
        canvas.setFont(BOLD, points)
        canvas.setFillColor(black)
        canvas.drawString(left, top - height, text)
