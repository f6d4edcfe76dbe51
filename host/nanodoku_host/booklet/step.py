"""A step, drawn over a grid's pencil marks. Shapes tell its parts apart on a grey printer too."""

import math
from collections.abc import Sequence

from reportlab.lib.colors import Color, white

from nanodoku_host.records import Candidate, Step

from .grid import Grid

_BEHIND_STRUCK = Color(1, 0.78, 0.78)
_PATTERN, _STRUCK, _PLACED = Color(0, 0.35, 0.75), Color(0.85, 0, 0), Color(0, 0.5, 0.1)
_RADIUS = 0.535  # Of the shape around a mark, as a share of the distance from one to the next


def key(steps: Sequence[Step]) -> str:
    """How to read the drawings of these steps."""
    sentences = []
    if any(map(_circled, steps)):
        sentences.append("Circled digits make the pattern.")
    if any(step.eliminations for step in steps):
        sentences.append("Those with a stroke can be rubbed out.")
    if any(step.placements for step in steps):
        sentences.append("A digit in a square goes in its cell.")
    if any(step.links for step in steps):
        sentences.append(
            "A solid arrow leads to a digit that holds, a dotted one to one that fails."
        )
    return " ".join([*sentences, "r2c7 is row 2, column 7."]) if sentences else ""


def _circled(step: Step) -> list[Candidate]:
    linked = [(cell, digit) for link in step.links or () for cell, digit, _ in link]
    return sorted({*step.pattern, *linked} - {*step.placements, *step.eliminations})


def draw(
    grid: Grid,
    step: Step,
    givens: str,
    entries: str | None = None,
    masks: Sequence[int] | None = None,
) -> None:
    """The grid before the step, with the units that it argues from shaded.

    Every candidate that the step names shows as a mark, even in a grid without marks.
    """
    groups = grid.rules.groups()
    argued_from = {cell for unit in step.units for cell in groups[unit]} or step.cells
    named = [*step.pattern, *step.placements, *step.eliminations]
    marks, shown = list(masks or [0] * len(givens)), list(entries or givens)
    every_digit = (2 << grid.rules.size) - 2  # As most of a killer's cells have at first
    for cell in set(range(len(marks))) - {cell for cell, _ in named}:
        if grid.rules.cages and marks[cell] == every_digit:
            marks[cell] = 0
    for cell, digit in named:
        marks[cell] |= 1 << digit
        shown[cell] = givens[cell]  # A wrong entry is struck as a mark.
    grid.frame(highlights=argued_from)
    _draw_under_marks(grid, step)
    grid.fill(givens, "".join(shown), marks)


def _draw_under_marks(grid: Grid, step: Step) -> None:
    """The links, the pattern, and what is placed or struck."""
    canvas, radius = grid.canvas, _RADIUS * grid.mark_pitch
    canvas.saveState()
    canvas.setLineWidth(grid.mark_pitch / 12)
    canvas.setLineCap(1)
    canvas.setStrokeColor(_PATTERN)
    for (from_cell, from_digit, _), (cell, digit, holds) in step.links or ():
        _arrow(grid, (from_cell, from_digit), (cell, digit), is_solid=bool(holds))
    canvas.setDash([])
    canvas.setFillColor(white)
    for candidate in _circled(step):
        canvas.circle(*grid.mark_centre(*candidate), radius, fill=1)
    canvas.setStrokeColor(_PLACED)
    for candidate in step.placements:
        x, y = grid.mark_centre(*candidate)
        canvas.rect(x - radius, y - radius, 2 * radius, 2 * radius, fill=1)
    canvas.setStrokeColor(_STRUCK)
    canvas.setFillColor(_BEHIND_STRUCK)
    for candidate in step.eliminations:
        x, y = grid.mark_centre(*candidate)
        canvas.circle(x, y, radius, stroke=0, fill=1)
        canvas.line(x - radius, y + radius, x + radius, y - radius)
    canvas.restoreState()


def _arrow(grid: Grid, cause: Candidate, effect: Candidate, is_solid: bool) -> None:
    """From the edge of one mark's circle to the edge of another's."""
    (x, y), (to_x, to_y) = grid.mark_centre(*cause), grid.mark_centre(*effect)
    radius, angle = _RADIUS * grid.mark_pitch, math.atan2(to_y - y, to_x - x)
    if math.hypot(to_x - x, to_y - y) < 3 * radius:
        return  # They touch.

    def moved(x: float, y: float, distance: float, turn: float = 0) -> tuple[float, float]:
        return x + distance * math.cos(angle + turn), y + distance * math.sin(angle + turn)

    tip = moved(to_x, to_y, -radius)
    grid.canvas.setDash([] if is_solid else [radius / 4, radius / 2])
    grid.canvas.line(*moved(x, y, radius), *tip)
    grid.canvas.setDash([])
    for turn in (-0.45, 0.45):
        grid.canvas.line(*tip, *moved(*tip, -radius, turn))
