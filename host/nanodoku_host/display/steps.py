"""Hints and explanations: steps in words, and drawn on the pencil marks."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nanodoku.sentences import sentence
from nanodoku_host.display import page, pencil
from nanodoku_host.display.position import Position
from nanodoku_host.records import Step
from nanodoku_host.terminal import out


class _Stage(NamedTuple):
    number: int
    position: Position  # Before the step
    step: Step


def one(position: Position, step: Step) -> None:
    page.drawing(pencil.draw(position, step, page.columns()))
    page.paragraph(_words(position, step))


def hint(position: Position, step: Step, draw_all: bool) -> None:
    """Every step up to the hint's digit. The first and the hardest are drawn in any case."""
    if not step.then:
        one(position, step)
        return
    first = replace(step, then=(), placements=())  # Its placement is that of the last step.
    path = [first, *step.then]
    hardest = max(path, key=lambda later: later.rating or 0)
    drawn = path if draw_all else [first, hardest]
    page.paragraph(f"The next digit takes {len(path)} steps. Each builds on the strikes before it.")
    for stage in _stages(position, path):
        _tell(stage, stage.step in drawn)


def explanation(position: Position, path: Sequence[Step], draw: bool, fold: bool) -> None:
    """With `fold`, each run of singles takes one line. The steps keep their numbers."""
    stages = _stages(position, path)
    for folded, run in itertools.groupby(stages, lambda stage: fold and _is_single(stage.step)):
        if folded:
            _tell_singles(list(run))
            continue
        for stage in run:
            _tell(stage, draw)


def _stages(position: Position, path: Iterable[Step]) -> Iterator[_Stage]:
    for number, step in enumerate(path, 1):
        yield _Stage(number, position, step)
        position = position.after(step)


def _is_single(step: Step) -> bool:
    """Whether the argument involves nothing but the digit that it places."""
    return bool(step.placements) and step.pattern == step.placements and step.technique != "reveal"


def _tell(stage: _Stage, draw: bool) -> None:
    number, position, step = stage
    if draw:
        out.print()
        page.drawing(pencil.draw(position, step, page.columns()))
    page.paragraph(_words(position, step), _label(number, step.rating))


def _tell_singles(run: Sequence[_Stage]) -> None:
    rules = run[0].position.rules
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


def _words(position: Position, step: Step) -> str:
    """The board's own sentence would have neither a file's symbols, nor one step at a time."""
    return sentence(step.for_library(position.rules))
