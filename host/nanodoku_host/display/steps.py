"""Hints and explanations: steps in words, and drawn on the pencil marks."""

import itertools
from collections.abc import Sequence

from nanodoku_host.display import page, pencil
from nanodoku_host.marked import MarkedGrid, Stage, hint_stages, stages
from nanodoku_host.records import Step
from nanodoku_host.terminal import out


def one(marked: MarkedGrid, step: Step) -> None:
    page.drawing(pencil.draw(marked, step, page.columns()))
    page.paragraph(marked.words(step))


def hint(marked: MarkedGrid, step: Step, draw_all: bool) -> None:
    if not step.then:
        one(marked, step)
        return
    path = hint_stages(marked, step, draw_all)
    page.paragraph(f"The next digit takes {len(path)} steps. Each builds on the strikes before it.")
    for stage in path:
        _tell(stage)


def explanation(marked: MarkedGrid, path: Sequence[Step], draw: bool, fold: bool) -> None:
    """With `fold`, each run of singles takes one line. The steps keep their numbers."""
    told = stages(marked, path, path if draw else ())
    for folded, run in itertools.groupby(told, lambda stage: fold and _is_single(stage.step)):
        if folded:
            _tell_singles(list(run))
            continue
        for stage in run:
            _tell(stage)


def _is_single(step: Step) -> bool:
    """Whether the argument involves nothing but the digit that it places."""
    return bool(step.placements) and step.pattern == step.placements and step.technique != "reveal"


def _tell(stage: Stage) -> None:
    if stage.is_drawn:
        out.print()
        page.drawing(pencil.draw(stage.before, stage.step, page.columns()))
    page.paragraph(stage.before.words(stage.step), _label(stage.number, stage.step.rating))


def _tell_singles(run: Sequence[Stage]) -> None:
    rules = run[0].before.rules
    placed = [
        f"{rules.cell_name(cell)}={rules.symbols[digit]}"
        for stage in run
        for cell, digit in stage.step.placements
    ]
    singles = "1 single" if len(run) == 1 else f"{len(run)} singles"
    page.paragraph(f"{singles}: {' '.join(placed)}", _label(run[0].number, None), "dim")


def _label(number: int, rating: float | None) -> str:
    rated = f"{rating:.1f}" if rating else ""
    return f"{number:3} {rated:5}"
