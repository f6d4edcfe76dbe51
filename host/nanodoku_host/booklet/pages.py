"""Grids laid out on pages, with their headings, labels and captions."""

import functools
import operator
import textwrap
from collections.abc import Callable, Sequence
from typing import IO, NamedTuple

from reportlab.lib.colors import Color, black
from reportlab.lib.pagesizes import A4, LEGAL, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from nanodoku.grid import ANY

from . import step
from .font import BOLD, PLAIN, Font
from .grid import GREY, Grid
from .puzzle import Puzzle

PAPERS = {"a4": A4, "letter": LETTER, "legal": LEGAL}
_LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}  # Grids across and down
_LARGE = 12  # From this size on, fewer grids go on a page.

_MARGIN, _GUTTER = 18 * mm, 10 * mm
_HEADING, _LABEL = 18 * mm, 6 * mm  # Heights: at the top of a page, and above a grid
_CAPTION, _RULES_CAPTION = 8 * mm, 13 * mm  # Below a grid: for its seed, or how to play it
_STEP_CAPTION, _LONG_STEP_CAPTION = 22 * mm, 90 * mm
_LONG_SENTENCE = 420  # Characters. A step that takes more gets a page to itself.
_SMALLEST = 6  # Points. A name that does not fit at this size is cut short.


class _Section(NamedTuple):
    noun: str
    per_page: int
    caption_height: float
    label_points: float
    draw: Callable[[Grid, Puzzle], None]
    # What a reader must know of each grid. It is said once on a page where all have the same.
    instructions: Callable[[Puzzle], str]


class Booklet:
    def __init__(self, stream: IO[bytes], paper: str, title: str, font: Font) -> None:
        self._width, self._height = PAPERS[paper]
        self._title, self._font = title, font
        self._canvas = Canvas(stream, pagesize=PAPERS[paper])
        self._canvas.setTitle(title)
        self._canvas.setCreator("nanodoku")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def add_puzzles(self, puzzles: Sequence[Puzzle], per_page: int | None) -> None:
        per_page = per_page or (2 if _has_large_grids(puzzles) else 4)
        is_mixed = len({puzzle.instructions for puzzle in puzzles}) > 1
        height = _RULES_CAPTION if is_mixed else _CAPTION
        instructions = operator.attrgetter("instructions")
        self._add(puzzles, _Section("Puzzle", per_page, height, 14, self._puzzle, instructions))

    def add_answers(self, puzzles: Sequence[Puzzle]) -> None:
        if steps := [puzzle.step for puzzle in puzzles if puzzle.step]:
            key = step.key(steps)
            is_wordy = any(len(one.sentence or "") > _LONG_SENTENCE for one in steps)
            per_page, height = (1, _LONG_STEP_CAPTION) if is_wordy else (4, _STEP_CAPTION)
            draw = functools.partial(self._step, room=height - 3 * mm)
            self._add(puzzles, _Section("Step", per_page, height, 12, draw, lambda _: key))
        per_page = 6 if _has_large_grids(puzzles) else 12
        self._add(puzzles, _Section("Answer", per_page, _CAPTION, 10, self._answer, lambda _: ""))

    def save(self) -> None:
        self._canvas.save()

    def _add(self, puzzles: Sequence[Puzzle], section: _Section) -> None:
        for first in range(0, len(puzzles), section.per_page):
            self._page(puzzles[first : first + section.per_page], first + 1, section)
            self._canvas.showPage()

    def _page(self, puzzles: Sequence[Puzzle], first_number: int, section: _Section) -> None:
        if len(puzzles) == 1:
            self._heading(f"{section.noun} {first_number}")
        else:
            self._heading(f"{section.noun}s {first_number} to {first_number + len(puzzles) - 1}")
        instructions = [section.instructions(puzzle) for puzzle in puzzles]
        is_shared = len(set(instructions)) == 1
        if is_shared:
            top = self._height - _MARGIN - 10.5 * mm
            self._paragraph(_MARGIN, top, self._width - 2 * _MARGIN, 9 * mm, instructions[0], 10)

        across, down = _LAYOUTS[section.per_page]
        pitch_x = (self._width - 2 * _MARGIN + _GUTTER) / across
        pitch_y = (self._height - 2 * _MARGIN - _HEADING) / down
        width = min(pitch_x - _GUTTER, pitch_y - _LABEL - section.caption_height)
        spare = pitch_y - _LABEL - width - section.caption_height
        for place, puzzle in enumerate(puzzles):
            row, column = divmod(place, across)
            left = _MARGIN + column * pitch_x + (pitch_x - _GUTTER - width) / 2
            top = self._height - _MARGIN - _HEADING - row * pitch_y - spare / 2 - _LABEL
            self._canvas.saveState()
            self._canvas.translate(left, top - width)
            section.draw(Grid(self._canvas, puzzle.result.rules, width), puzzle)
            self._labels(width, first_number + place, puzzle, section.label_points)
            if not is_shared:
                room = section.caption_height - 3 * mm
                self._paragraph(0, -1.5 * mm, width, room, instructions[place], 8)
            self._canvas.restoreState()

    def _puzzle(self, grid: Grid, puzzle: Puzzle) -> None:
        grid.frame()
        _position(grid, puzzle)

    def _step(self, grid: Grid, puzzle: Puzzle, room: float) -> None:
        assert puzzle.step, "a booklet for practice has nothing else"
        step.draw_behind(grid, puzzle.step)
        grid.frame()
        step.draw_under_marks(grid, puzzle.step)
        _position(grid, puzzle)
        if not puzzle.result.masks:  # A single is set without marks, which would give it away.
            for cell, digit in dict.fromkeys([*puzzle.step.pattern, *puzzle.step.placements]):
                grid.marks(cell, 1 << digit)
        self._paragraph(0, -1.5 * mm, grid.width, room, puzzle.step.sentence or "", 9)

    def _answer(self, grid: Grid, puzzle: Puzzle) -> None:
        grid.frame(with_cages=False)
        for cell, given in enumerate(puzzle.result.givens):
            grid.digit(cell, puzzle.solution[cell], is_given=given != ".")
        self._recipe(grid.width, self._font.drawn(puzzle.caption))

    def _heading(self, span: str) -> None:
        canvas, right = self._canvas, self._width - _MARGIN
        baseline = self._height - _MARGIN - 6 * mm
        self._pen(PLAIN, 11, GREY)
        canvas.drawRightString(right, baseline, span)
        room = right - _MARGIN - canvas.stringWidth(span) - 5 * mm
        self._fit(_MARGIN, baseline, room, self._font.drawn(self._title), self._font.bold, 20)
        canvas.setLineWidth(0.5)
        canvas.line(_MARGIN, baseline - 3 * mm, right, baseline - 3 * mm)
        self._pen(PLAIN, 8, GREY)
        canvas.drawCentredString(self._width / 2, _MARGIN - 6 * mm, str(canvas.getPageNumber()))

    def _labels(self, width: float, number: int, puzzle: Puzzle, points: float) -> None:
        """Above a grid: its number and name, and on the right its kind, level and rating."""
        canvas, baseline = self._canvas, width + 2 * mm
        self._pen(BOLD, points, black)
        canvas.drawString(0, baseline, str(number))
        left = canvas.stringWidth(f"{number}  ")
        self._pen(PLAIN, 0.7 * points, GREY)
        canvas.drawRightString(width, baseline, puzzle.grade)
        room = width - left - canvas.stringWidth(f"  {puzzle.grade}")
        name = self._font.drawn(puzzle.name)
        self._fit(left, baseline, max(room, 0), name, self._font.plain, 0.8 * points)

    def _paragraph(
        self, left: float, top: float, width: float, height: float, text: str, points: float
    ) -> None:
        """Our own text, wrapped, and as much smaller as it must be to fit."""
        while True:
            lines = simpleSplit(text, PLAIN, points, width)
            if len(lines) * 1.2 * points <= height:
                break
            points *= 0.95
        self._pen(PLAIN, points, black)
        for number, line in enumerate(lines, 1):
            self._canvas.drawString(left, top - 1.2 * points * number, line)

    def _recipe(self, width: float, text: str) -> None:
        """In two lines at most. It shrinks as far as it must, for a recipe is no use in part."""
        font = self._font.plain
        lines = textwrap.wrap(text, max(44, len(text) // 2 + 12), break_on_hyphens=False)
        widest = max((self._canvas.stringWidth(line, font, 1) for line in lines), default=1)
        points = min(_SMALLEST, width / widest)
        self._pen(font, points, GREY)
        for number, line in enumerate(lines, 1):
            self._canvas.drawString(0, -0.7 * mm - 1.1 * points * number, line)

    def _fit(self, x: float, y: float, room: float, text: str, font: str, points: float) -> None:
        """A user's text in one line: smaller if it must be, and then cut short."""
        if not text:
            return
        width = self._canvas.stringWidth
        if width(text, font, _SMALLEST) > room:
            text = text[:300]  # More than any page has room for
            while text and width(text + "...", font, _SMALLEST) > room:
                text = text[:-1]
            text += "..."
        self._pen(font, min(points, room / width(text, font, 1)), black)
        self._canvas.drawString(x, y, text)

    def _pen(self, font: str, points: float, colour: Color) -> None:
        self._canvas.setFont(font, points)
        self._canvas.setFillColor(colour)


def _position(grid: Grid, puzzle: Puzzle) -> None:
    """The givens, and any pencil marks: without them it may have several solutions."""
    result = puzzle.result
    for cell, given in enumerate(result.givens):
        if given != ".":
            grid.digit(cell, given, is_given=True)
        elif result.masks and (result.masks[cell] != ANY or puzzle.step):
            grid.marks(cell, result.masks[cell])


def _has_large_grids(puzzles: Sequence[Puzzle]) -> bool:
    return any(puzzle.result.rules.size >= _LARGE for puzzle in puzzles)
