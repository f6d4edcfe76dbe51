"""A printable booklet: puzzles at the front, answers at the back."""

from collections.abc import Sequence
from typing import IO, Any

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from nanodoku_host.terminal import printable

PAPERS = {"a4": A4, "letter": LETTER}

MARGIN, GUTTER = 18 * mm, 10 * mm
HEADING, LABEL, CAPTION = 12 * mm, 6 * mm, 6 * mm  # Heights: of a page, above a grid, below it.
FONT, BOLD = "Helvetica", "Helvetica-Bold"
DIGIT_HEIGHT = 0.70  # Of Helvetica's digits, as a share of the font size.
BLACK, GREY = 0.0, 0.4

# Heading, what fills the cells, grids across and down.
SECTIONS = (("Sudoku", "puzzle", 2, 2), ("Answers", "solution", 3, 4))


def write(stream: IO[bytes], results: Sequence[dict[str, Any]], paper: str) -> None:
    """Each result has `puzzle` and `solution`, and may have `level`, `seed` and `recipe`."""
    width, height = PAPERS[paper]
    canvas = Canvas(stream, pagesize=(width, height))
    canvas.setTitle("Sudoku")
    canvas.setCreator("nanodoku")
    canvas.setAuthor("")
    canvas.setSubject("")
    for heading, key, across, down in SECTIONS:
        pitch_x = (width - 2 * MARGIN + GUTTER) / across
        pitch_y = (height - 2 * MARGIN - HEADING) / down
        size = min(pitch_x - GUTTER, pitch_y - LABEL - CAPTION)
        step_x = (width - 2 * MARGIN - size) / (across - 1)
        for first in range(0, len(results), across * down):
            page = results[first : first + across * down]
            span = f"{first + 1} to {first + len(page)}" if len(page) > 1 else f"{first + 1}"
            _page(canvas, width, height, heading, span)
            for place, result in enumerate(page):
                row, column = divmod(place, across)
                top = height - MARGIN - HEADING - row * pitch_y - (pitch_y - size) / 2
                canvas.saveState()
                canvas.translate(MARGIN + column * step_x, top - size)
                _grid(canvas, size, result["puzzle"], result[key])
                _labels(canvas, size, first + place + 1, result, key == "puzzle")
                canvas.restoreState()
            canvas.showPage()
    canvas.save()


def _page(canvas: Canvas, width: float, height: float, heading: str, span: str) -> None:
    baseline = height - MARGIN - 6 * mm
    _pen(canvas, BOLD, 20, BLACK)
    canvas.drawString(MARGIN, baseline, heading)
    _pen(canvas, FONT, 10, GREY)
    canvas.drawRightString(width - MARGIN, baseline, span)
    canvas.setLineWidth(0.5)
    canvas.line(MARGIN, baseline - 3 * mm, width - MARGIN, baseline - 3 * mm)
    _pen(canvas, FONT, 8, GREY)
    canvas.drawCentredString(width / 2, MARGIN - 4 * mm, str(canvas.getPageNumber()))
    if heading == "Sudoku":
        rules = "Fill each row, each column and each box with the digits 1 to 9."
        canvas.drawCentredString(width / 2, MARGIN + 2 * mm, rules)


def _grid(canvas: Canvas, size: float, puzzle: str, digits: str) -> None:
    pitch = size / 9
    canvas.setLineCap(2)
    for step, shade, weight in ((1, GREY, size / 600), (3, BLACK, size / 160)):
        canvas.setStrokeGray(shade)
        canvas.setLineWidth(weight)
        places = [line * pitch for line in range(0, 10, step)]
        canvas.grid(places, places)
    points = pitch * 0.62
    for cell, digit in enumerate(digits):
        if digit != ".":
            given = puzzle[cell] != "."
            _pen(canvas, BOLD if given else FONT, points, BLACK if given else GREY)
            x, y = (cell % 9 + 0.5) * pitch, (8.5 - cell // 9) * pitch
            canvas.drawCentredString(x, y - points * DIGIT_HEIGHT / 2, digit)


def _labels(canvas: Canvas, size: float, number: int, result: dict[str, Any], full: bool) -> None:
    _pen(canvas, BOLD, 14 if full else 10, BLACK)
    canvas.drawString(0, size + 2 * mm, str(number))
    _pen(canvas, FONT, 11 if full else 8, BLACK if full else GREY)
    canvas.drawRightString(size, size + 2 * mm, printable(result.get("level") or ""))
    if full:
        seed = "" if result.get("seed") is None else f"seed {result['seed']}"
        caption = printable(f"{seed}   {result.get('recipe') or ''}".strip())
        # A long recipe shrinks to fit, for it is no use in part.
        _pen(canvas, FONT, min(8, size / (canvas.stringWidth(caption, FONT, 1) or 1)), GREY)
        canvas.drawString(0, -4.5 * mm, caption)


def _pen(canvas: Canvas, font: str, points: float, shade: float) -> None:
    canvas.setFont(font, points)
    canvas.setFillGray(shade)
