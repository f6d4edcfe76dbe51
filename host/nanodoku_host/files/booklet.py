"""A printable booklet: pages of puzzles, and pages of their answers."""

import shlex
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import IO, NamedTuple

from reportlab.lib.pagesizes import A4, LEGAL, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from nanodoku.grid import ANY, digits
from nanodoku_host.errors import InputError
from nanodoku_host.records import Generated, Rated
from nanodoku_host.terminal import printable

PAPERS = {"a4": A4, "letter": LETTER, "legal": LEGAL}
LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}  # Grids across and down
ANSWERS_A_PAGE = 12

MARGIN, GUTTER = 18 * mm, 10 * mm
HEADING, LABEL, CAPTION = 12 * mm, 6 * mm, 8 * mm  # Heights: of a page, above a grid, below it.
PLAIN, BOLD = "Helvetica", "Helvetica-Bold"
DIGIT_HEIGHT = 0.70  # Of Helvetica's digits, as a share of the font size.
BLACK, GREY = 0.0, 0.4
SMALLEST = 6  # Points. Text that does not fit at this size is cut short.
RULES = "Fill each row, each column and each box with the digits 1 to 9."


class Puzzle(NamedTuple):
    result: Rated
    solution: str
    recipe: str = ""  # The options that, with its seed, make it again

    @property
    def caption(self) -> str:
        if not isinstance(self.result, Generated):
            return ""
        return f"--seed {shlex.quote(str(self.result.seed))} {self.recipe}".strip()


class Font:
    """For users' own text: Helvetica, which every reader has, or a TrueType file to embed."""

    def __init__(self, path: str | None) -> None:
        self.plain, self.bold = (f"file:{path}",) * 2 if path else (PLAIN, BOLD)
        self._characters = set(bytes(range(32, 256)).decode("cp1252", "ignore"))
        if path:
            try:
                pdfmetrics.registerFont(font := TTFont(self.plain, path))
            except Exception as error:  # A damaged file may raise anything.
                raise InputError(f"{path}: cannot use it as a TrueType font: {error}") from None
            self._characters = {chr(code) for code, glyph in font.face.charToGlyph.items() if glyph}

    def fault(self, text: str) -> str | None:
        """Why the text cannot be drawn, if it cannot."""
        text = _spelled(text)
        if any(unicodedata.bidirectional(char) in ("R", "AL", "NSM") for char in text):
            return "right-to-left text and combining marks cannot be set"
        if missing := "".join(dict.fromkeys(char for char in text if char not in self._characters)):
            return f"the font has no {missing[:10]}. Name one that has with --font FILE.ttf"
        return None

    def drawn(self, text: str) -> str:
        return "" if self.fault(text) else _spelled(text)


def _spelled(text: str) -> str:
    """With accents joined to their letters, plain spaces, and nothing that has no shape."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return printable("".join(char for char in text if unicodedata.category(char) != "Cf"))


class Booklet:
    def __init__(self, stream: IO[bytes], paper: str, title: str, font: Font) -> None:
        self._width, self._height = PAPERS[paper]
        self._title, self._font = title, font
        self._canvas = Canvas(stream, pagesize=PAPERS[paper])
        self._canvas.setTitle(title)
        self._canvas.setCreator("nanodoku")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def add_puzzles(self, puzzles: Sequence[Puzzle], per_page: int) -> None:
        self._add(puzzles, per_page, answers=False)

    def add_answers(self, puzzles: Sequence[Puzzle]) -> None:
        self._add(puzzles, ANSWERS_A_PAGE, answers=True)

    def save(self) -> None:
        self._canvas.save()

    def _add(self, puzzles: Sequence[Puzzle], per_page: int, answers: bool) -> None:
        across, down = LAYOUTS[per_page]
        pitch_x = (self._width - 2 * MARGIN + GUTTER) / across
        pitch_y = (self._height - 2 * MARGIN - HEADING) / down
        size = min(pitch_x - GUTTER, pitch_y - LABEL - CAPTION)
        for first in range(0, len(puzzles), per_page):
            page = puzzles[first : first + per_page]
            span = f"{first + 1} to {first + len(page)}" if len(page) > 1 else f"{first + 1}"
            self._frame(f"Answers {span}" if answers else span, "" if answers else RULES)
            for place, puzzle in enumerate(page):
                row, column = divmod(place, across)
                left = MARGIN + column * pitch_x + (pitch_x - GUTTER - size) / 2
                middle = self._height - MARGIN - HEADING - (row + 0.5) * pitch_y
                self._canvas.saveState()
                self._canvas.translate(left, middle - size / 2)
                self._grid(size, puzzle, answers)
                self._labels(size, first + place + 1, puzzle.result, 10 if answers else 14)
                if answers:
                    self._caption(size, self._font.drawn(puzzle.caption))
                self._canvas.restoreState()
            self._canvas.showPage()

    def _frame(self, span: str, footer: str) -> None:
        canvas, right, baseline = self._canvas, self._width - MARGIN, self._height - MARGIN - 6 * mm
        self._pen(PLAIN, 11, GREY)
        canvas.drawRightString(right, baseline, span)
        room = right - MARGIN - canvas.stringWidth(span) - 5 * mm
        self._fit(MARGIN, baseline, room, self._font.drawn(self._title), self._font.bold, 20)
        canvas.setLineWidth(0.5)
        canvas.line(MARGIN, baseline - 3 * mm, right, baseline - 3 * mm)
        self._pen(PLAIN, 8, GREY)
        canvas.drawCentredString(self._width / 2, MARGIN - 1 * mm, footer)
        canvas.drawCentredString(self._width / 2, MARGIN - 6 * mm, str(canvas.getPageNumber()))

    def _grid(self, size: float, puzzle: Puzzle, answer: bool) -> None:
        pitch = size / 9
        self._canvas.setLineCap(2)
        for step, shade, weight in ((1, GREY, size / 600), (3, BLACK, size / 160)):
            self._canvas.setStrokeGray(shade)
            self._canvas.setLineWidth(weight)
            places = [line * pitch for line in range(0, 10, step)]
            self._canvas.grid(places, places)
        for cell, given in enumerate(puzzle.result.puzzle):
            x, y = (cell % 9 + 0.5) * pitch, (8.5 - cell // 9) * pitch
            if given != "." or answer:
                self._digit(x, y, pitch * 0.62, puzzle.solution[cell], given != ".")
            elif puzzle.result.masks and (mask := puzzle.result.masks[cell]) != ANY:
                for mark in digits(mask):  # Without them it may have several solutions.
                    down, across = (0.29 * pitch * (n - 1) for n in divmod(int(mark) - 1, 3))
                    self._digit(x + across, y - down, pitch * 0.27, mark, False)

    def _digit(self, x: float, y: float, points: float, digit: str, given: bool) -> None:
        self._pen(BOLD if given else PLAIN, points, BLACK if given else GREY)
        self._canvas.drawCentredString(x, y - points * DIGIT_HEIGHT / 2, digit)

    def _labels(self, size: float, number: int, result: Rated, points: float) -> None:
        """Above a grid: its number and name, and on the right its level and rating."""
        canvas, baseline = self._canvas, size + 2 * mm
        rating = f" {result.rating:.1f}" + "+" * bool(result.at_least) if result.rating else ""
        grade = f"{result.level or ''}{rating}"
        self._pen(BOLD, points, BLACK)
        canvas.drawString(0, baseline, str(number))
        left = canvas.stringWidth(f"{number}  ")
        self._pen(PLAIN, 0.7 * points, GREY)
        canvas.drawRightString(size, baseline, grade)
        room, name = size - left - canvas.stringWidth(f"  {grade}"), result.name or ""
        self._fit(left, baseline, room, self._font.drawn(name), self._font.plain, 0.8 * points)

    def _caption(self, size: float, text: str) -> None:
        """It shrinks as far as it must, for a recipe is no use in part."""
        lines = textwrap.wrap(text, max(44, len(text) // 2 + 12), break_on_hyphens=False)
        widest = max((self._canvas.stringWidth(x, self._font.plain, 1) for x in lines), default=1)
        points = min(SMALLEST, size / widest)
        self._pen(self._font.plain, points, GREY)
        for number, line in enumerate(lines, 1):
            self._canvas.drawString(0, -0.7 * mm - 1.1 * points * number, line)

    def _fit(self, x: float, y: float, room: float, text: str, font: str, points: float) -> None:
        width = self._canvas.stringWidth
        if width(text, font, SMALLEST) > room:
            while text and width(text + "...", font, SMALLEST) > room:
                text = text[: min(len(text) - 1, 300)]
            text += "..."
        self._pen(font, min(points, room / (width(text, font, 1) or 1)), BLACK)
        self._canvas.drawString(x, y, text)

    def _pen(self, font: str, points: float, shade: float) -> None:
        self._canvas.setFont(font, points)
        self._canvas.setFillGray(shade)
