"""A result as a PNG or SVG picture, in the booklet's own drawing."""

import functools
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple, cast

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from nanodoku.grid import SYMBOLS
from nanodoku.rules import spell
from nanodoku.text import verdict
from nanodoku_host.errors import InputError
from nanodoku_host.formats import kinds
from nanodoku_host.formats.output import drafted
from nanodoku_host.marked import MarkedGrid, hint_stages
from nanodoku_host.records import Counted, Deduced, Hinted, Nudged, Rated, Result, Solved
from nanodoku_host.terminal import say

from . import step
from .font import Font, PngFont, ViewersFont
from .grid import Grid
from .lettering import Lettering, height_of
from .puzzle import Puzzle
from .svg import SvgCanvas

_WIDTH, _MARGIN, _LABEL, _GAP = 120 * mm, 5 * mm, 6 * mm, 2.5 * mm
_LABEL_POINTS, _TEXT_POINTS = 14, 10
_DOTS_PER_INCH, _MOST_DOTS = 240, 30_000  # The most from top to bottom, for a very long hint


class _Block(NamedTuple):
    """A picture is some of these, one under another."""

    text: str
    draw: Callable[[Grid], None] | None = None  # A grid, above the text

    @property
    def height(self) -> float:
        grid_height = _WIDTH + _GAP if self.draw else 0
        return grid_height + height_of(self.text, _WIDTH, _TEXT_POINTS) + _GAP


class Pictures:
    """One result goes to `path`. Several go to files that have -1, -2 and so on in their names."""

    def __init__(self, path: str, kind: kinds.Kind, draw_all: bool) -> None:
        self._path, self._kind, self._draw_all = Path(path), kind, draw_all
        self._font = ViewersFont(None) if kind == kinds.SVG else PngFont(None)
        self._first: Result | None = None  # Its file's name depends on whether a second comes.
        self._count = 0

    def add(self, result: Result) -> None:
        self._count += 1
        if self._count == 1:
            self._first = result
            return
        first, self._first = self._first, None
        if first:
            self._write(first, self._numbered(1))
        self._write(result, self._numbered(self._count))

    def close(self) -> None:
        if self._first:
            self._write(self._first, str(self._path))

    def _numbered(self, number: int) -> str:
        return str(self._path.with_stem(f"{self._path.stem}-{number}"))

    def _write(self, result: Result, path: str) -> None:
        puzzle = Puzzle(result)
        if fault := self._font.fault(puzzle.name):
            say(f'{result.where}: "{puzzle.name}" is left out of the picture: {fault}', "yellow")
        blocks = list(_blocks(puzzle, self._draw_all))
        kinds.refuse_other_kind(path, self._kind)
        with drafted(path, binary=True) as stream:
            if self._kind == kinds.SVG:
                _draw(cast(type[Canvas], SvgCanvas), stream, puzzle, blocks, self._font)
            else:
                _draw(Canvas, pdf := io.BytesIO(), puzzle, blocks, self._font)
                _rasterise(pdf.getvalue(), stream)
        say(f"Wrote {path}")


def _blocks(puzzle: Puzzle, draw_all: bool) -> Iterator[_Block]:
    result = puzzle.result
    entries = None
    marks: Sequence[int] | None = puzzle.marks
    text = verdict(result.as_json())
    match result:
        case Nudged(status="solved"):
            entries, marks, text = result.entries, result.marks or marks, result.sentence or ""
        case Hinted(status="solved"):
            yield from _hint_blocks(result, draw_all)
            return
        case Solved(status="solved") | Deduced(status="solved"):
            entries, text = result.solution, ""
        case Deduced(status="not_solved"):
            entries = "".join(cell if len(cell) == 1 else "." for cell in result.candidates)
            marks = [sum(1 << SYMBOLS.index(one) for one in cell) for cell in result.candidates]
        case Rated(status="solved") | Counted(solutions=1, at_limit=False | None):
            text = puzzle.instructions

    def draw(grid: Grid) -> None:
        grid.frame(highlights=result.clash or ())
        grid.fill(result.givens, entries, marks)

    yield _Block(text, draw)


def _hint_blocks(result: Hinted, draw_all: bool) -> Iterator[_Block]:
    path = hint_stages(MarkedGrid.of(result, result.entries, result.marks), result, draw_all)
    for number, before, taken, is_drawn in path:
        draw = functools.partial(
            step.draw,
            step=before.to_draw(taken),
            givens=result.givens,
            entries=spell(before.digits),
            masks=before.masks,
        )
        label = f"{number}. " if len(path) > 1 else ""
        yield _Block(label + before.words(taken), draw if is_drawn else None)
    yield _Block(step.key([one.before.to_draw(one.step) for one in path if one.is_drawn]))


def _draw(
    new_canvas: type[Canvas], stream: IO[bytes], puzzle: Puzzle, blocks: list[_Block], font: Font
) -> None:
    label = _LABEL if font.drawn(puzzle.name) or puzzle.grade else 0
    height = _MARGIN + label + sum(block.height for block in blocks) + _GAP
    canvas = new_canvas(stream, pagesize=(_WIDTH + 2 * _MARGIN, height))
    lettering = Lettering(canvas, font)
    canvas.translate(_MARGIN, height - _MARGIN - label - _WIDTH)
    if label:
        lettering.labels(_WIDTH, "", puzzle.name, puzzle.grade, _LABEL_POINTS)
    for block in blocks:  # The origin is a grid's height under the top of each.
        if block.draw:
            block.draw(Grid(canvas, puzzle.result.rules, _WIDTH))
        top = -_GAP / 2 if block.draw else _WIDTH + _GAP / 2
        lettering.paragraph(0, top, _WIDTH, block.height, block.text, _TEXT_POINTS)
        canvas.translate(0, -block.height)
    canvas.save()


def _rasterise(pdf: bytes, stream: IO[bytes]) -> None:
    try:
        import pypdfium2  # type: ignore[import-untyped]
    except ImportError:  # It has no wheel for the oldest Raspberry Pis.
        raise InputError("a PNG needs pypdfium2, which is not installed. Write SVG") from None
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        scale = min(_DOTS_PER_INCH / 72, _MOST_DOTS / page.get_height())
        page.render(scale=scale).to_pil().save(stream, "PNG", dpi=(72 * scale, 72 * scale))
