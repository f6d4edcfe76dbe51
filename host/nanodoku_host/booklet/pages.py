"""Grids laid out on pages, with their headings, labels and captions."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import IO, NamedTuple

from reportlab.lib.colors import black
from reportlab.lib.pagesizes import A4, LEGAL, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from . import step
from .font import PLAIN, Font
from .grid import GREY, Grid
from .lettering import Lettering
from .puzzle import Puzzle

PAPERS = {"a4": A4, "letter": LETTER, "legal": LEGAL}
_LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}  # Grids across and down
_LARGE = 12  # From this size on, fewer grids go on a page.

_MARGIN, _GUTTER = 18 * mm, 10 * mm
_HEADING, _LABEL = 18 * mm, 6 * mm  # Heights: at the top of a page, and above a grid
_NAME_LINE = 12 * mm
_CAPTION, _RULES_CAPTION = 8 * mm, 13 * mm  # Below a grid: for its seed, or how to play it
_STEP_CAPTION, _LONG_STEP_CAPTION = 22 * mm, 90 * mm
_LONG_SENTENCE = 420  # Characters. A step that takes more gets a page to itself.


class _Section(NamedTuple):
    noun: str
    per_page: int
    caption_height: float
    label_points: float
    draw: Callable[[Grid, Puzzle], None]
    # What a reader must know of each grid. It is said once on a page where all have the same.
    instructions: Callable[[Puzzle], str]
    has_name_line: bool = False


class Booklet:
    def __init__(self, stream: IO[bytes], paper: str, title: str, font: Font) -> None:
        self._width, self._height = PAPERS[paper]
        self._title, self._font = title, font
        self._canvas = Canvas(stream, pagesize=PAPERS[paper])
        self._lettering = Lettering(self._canvas, font)
        self._canvas.setTitle(title)
        self._canvas.setCreator("nanodoku")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def add_puzzles(
        self, puzzles: Sequence[Puzzle], per_page: int | None, name_line: bool = False
    ) -> None:
        per_page = per_page or (2 if _has_large_grids(puzzles) else 4)
        is_mixed = len({puzzle.instructions for puzzle in puzzles}) > 1
        height = _RULES_CAPTION if is_mixed else _CAPTION
        instructions = operator.attrgetter("instructions")
        section = _Section("Puzzle", per_page, height, 14, self._puzzle, instructions, name_line)
        self._add(puzzles, section)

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
        page_top = self._height - _MARGIN
        if section.has_name_line:
            page_top -= _NAME_LINE
            self._name_line(page_top - 7 * mm)
        if is_shared:
            top = page_top - 10.5 * mm
            self._lettering.paragraph(
                _MARGIN, top, self._width - 2 * _MARGIN, 9 * mm, instructions[0], 10
            )

        across, down = _LAYOUTS[section.per_page]
        pitch_x = (self._width - 2 * _MARGIN + _GUTTER) / across
        pitch_y = (page_top - _MARGIN - _HEADING) / down
        width = min(pitch_x - _GUTTER, pitch_y - _LABEL - section.caption_height)
        spare = pitch_y - _LABEL - width - section.caption_height
        for place, puzzle in enumerate(puzzles):
            row, column = divmod(place, across)
            left = _MARGIN + column * pitch_x + (pitch_x - _GUTTER - width) / 2
            top = page_top - _HEADING - row * pitch_y - spare / 2 - _LABEL
            self._canvas.saveState()
            self._canvas.translate(left, top - width)
            section.draw(Grid(self._canvas, puzzle.result.rules, width), puzzle)
            number = str(first_number + place)
            self._lettering.labels(width, number, puzzle.name, puzzle.grade, section.label_points)
            if not is_shared:
                room = section.caption_height - 3 * mm
                self._lettering.paragraph(0, -1.5 * mm, width, room, instructions[place], 8)
            self._canvas.restoreState()

    def _puzzle(self, grid: Grid, puzzle: Puzzle) -> None:
        grid.frame()
        grid.fill(puzzle.result.givens, masks=puzzle.marks)

    def _step(self, grid: Grid, puzzle: Puzzle, room: float) -> None:
        assert puzzle.step, "a booklet for practice has nothing else"
        step.draw(grid, puzzle.step, puzzle.result.givens, masks=puzzle.marks)
        self._lettering.paragraph(0, -1.5 * mm, grid.width, room, puzzle.step.sentence or "", 9)

    def _answer(self, grid: Grid, puzzle: Puzzle) -> None:
        grid.frame(with_cages=False)
        grid.fill(puzzle.result.givens, puzzle.solution)
        self._lettering.recipe(grid.width, self._font.drawn(puzzle.caption))

    def _name_line(self, baseline: float) -> None:
        room = self._width - 2 * _MARGIN
        self._lettering.pen(PLAIN, 11, black)
        for word, start, end in ("Name", 0, 0.64), ("Date", 0.68, 1):  # As shares of the room
            left = _MARGIN + start * room
            self._canvas.drawString(left, baseline, word)
            self._canvas.line(left + 12 * mm, baseline - 1, _MARGIN + end * room, baseline - 1)

    def _heading(self, span: str) -> None:
        canvas, right = self._canvas, self._width - _MARGIN
        baseline = self._height - _MARGIN - 6 * mm
        self._lettering.pen(PLAIN, 11, GREY)
        canvas.drawRightString(right, baseline, span)
        room = right - _MARGIN - canvas.stringWidth(span) - 5 * mm
        self._lettering.fit(
            _MARGIN, baseline, room, self._font.drawn(self._title), self._font.bold, 20
        )
        canvas.setLineWidth(0.5)
        canvas.line(_MARGIN, baseline - 3 * mm, right, baseline - 3 * mm)
        self._lettering.pen(PLAIN, 8, GREY)
        canvas.drawCentredString(self._width / 2, _MARGIN - 6 * mm, str(canvas.getPageNumber()))


def _has_large_grids(puzzles: Sequence[Puzzle]) -> bool:
    return any(puzzle.result.rules.size >= _LARGE for puzzle in puzzles)
