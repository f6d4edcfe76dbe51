"""The words around a grid, made to fit."""

import textwrap

from reportlab.lib.colors import Color, black
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from .font import BOLD, PLAIN, Font
from .grid import GREY

_SMALLEST = 6  # Points. A name that does not fit at this size is cut short.
_LEADING = 1.2


def height_of(text: str, width: float, points: float) -> float:
    """Of a paragraph."""
    return len(simpleSplit(text, PLAIN, points, width)) * _LEADING * points


class Lettering:
    def __init__(self, canvas: Canvas, font: Font) -> None:
        self._canvas, self._font = canvas, font

    def labels(self, width: float, number: str, name: str, grade: str, points: float) -> None:
        """Above a grid: its number and name, and on the right its kind, level and rating."""
        canvas, baseline = self._canvas, width + 2 * mm
        self.pen(BOLD, points, black)
        canvas.drawString(0, baseline, number)
        left = canvas.stringWidth(f"{number}  ") if number else 0
        self.pen(PLAIN, 0.7 * points, GREY)
        canvas.drawRightString(width, baseline, grade)
        room = width - left - canvas.stringWidth(f"  {grade}")
        name = self._font.drawn(name)
        self.fit(left, baseline, max(room, 0), name, self._font.plain, 0.8 * points)

    def paragraph(
        self, left: float, top: float, width: float, height: float, text: str, points: float
    ) -> None:
        """Our own text, wrapped, and as much smaller as it must be to fit."""
        while height_of(text, width, points) > height:
            points *= 0.95
        self.pen(PLAIN, points, black)
        for number, line in enumerate(simpleSplit(text, PLAIN, points, width), 1):
            self._canvas.drawString(left, top - _LEADING * points * number, line)

    def recipe(self, width: float, text: str) -> None:
        """In two lines at most. It shrinks as far as it must, for a recipe is no use in part."""
        font = self._font.plain
        lines = textwrap.wrap(text, max(44, len(text) // 2 + 12), break_on_hyphens=False)
        widest = max((self._canvas.stringWidth(line, font, 1) for line in lines), default=1)
        points = min(_SMALLEST, width / widest)
        self.pen(font, points, GREY)
        for number, line in enumerate(lines, 1):
            self._canvas.drawString(0, -0.7 * mm - 1.1 * points * number, line)

    def fit(self, x: float, y: float, room: float, text: str, font: str, points: float) -> None:
        """A user's text in one line: smaller if it must be, and then cut short."""
        if not text:
            return
        width = self._canvas.stringWidth
        if width(text, font, _SMALLEST) > room:
            text = text[:300]  # More than any page has room for
            while text and width(text + "...", font, _SMALLEST) > room:
                text = text[:-1]
            text += "..."
        self.pen(font, min(points, room / width(text, font, 1)), black)
        self._canvas.drawString(x, y, text)

    def pen(self, font: str, points: float, colour: Color) -> None:
        self._canvas.setFont(font, points)
        self._canvas.setFillColor(colour)
