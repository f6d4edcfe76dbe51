"""A step, drawn over a grid's pencil marks. Shapes tell its parts apart on a grey printer too."""

import math
from collections.abc import Iterable

from reportlab.lib.colors import Color, white

from nanodoku_host.records import Candidate, Step

from .grid import Grid

_KEY = "Circled digits make the pattern, crossed ones are struck, and a boxed one is placed."
_CHAIN_KEY = "A solid arrow leads to a digit that then holds, and a dotted one to one that fails."

_UNITS = Color(1, 0.96, 0.8)
_PATTERN, _STRUCK, _PLACED = Color(0, 0.35, 0.75), Color(0.85, 0, 0), Color(0, 0.5, 0.1)
_RADIUS = 0.155  # Of the shape around a mark, as a share of a cell's width


def key(steps: Iterable[Step]) -> str:
    return f"{_KEY} {_CHAIN_KEY}" if any(step.links for step in steps) else _KEY


def draw_behind(grid: Grid, step: Step) -> None:
    """Shade the units that the step argues from."""
    groups = grid.rules.groups()
    grid.shade({cell for unit in step.units for cell in groups[unit]}, _UNITS)


def draw_under_marks(grid: Grid, step: Step) -> None:
    canvas, radius = grid.canvas, _RADIUS * grid.pitch
    canvas.saveState()
    canvas.setLineWidth(grid.pitch / 40)
    canvas.setLineCap(1)
    canvas.setStrokeColor(_PATTERN)
    for cause, (cell, digit, holds) in step.links or ():
        _arrow(grid, (cause[0], cause[1]), (cell, digit), is_solid=bool(holds))
    canvas.setDash([])
    canvas.setFillColor(white)
    linked = [(cell, digit) for link in step.links or () for cell, digit, _ in link]
    for candidate in dict.fromkeys([*step.pattern, *linked]):
        if candidate not in step.placements and candidate not in step.eliminations:
            canvas.circle(*grid.mark_centre(*candidate), radius, fill=1)
    canvas.setStrokeColor(_PLACED)
    for candidate in step.placements:
        x, y = grid.mark_centre(*candidate)
        canvas.rect(x - radius, y - radius, 2 * radius, 2 * radius, fill=1)
    canvas.setStrokeColor(_STRUCK)
    for candidate in step.eliminations:
        x, y = grid.mark_centre(*candidate)
        canvas.line(x - radius, y - radius, x + radius, y + radius)
        canvas.line(x - radius, y + radius, x + radius, y - radius)
    canvas.restoreState()


def _arrow(grid: Grid, cause: Candidate, effect: Candidate, is_solid: bool) -> None:
    """From the edge of one mark's circle to the edge of another's."""
    (x, y), (to_x, to_y) = grid.mark_centre(*cause), grid.mark_centre(*effect)
    radius, angle = _RADIUS * grid.pitch, math.atan2(to_y - y, to_x - x)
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
