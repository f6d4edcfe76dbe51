"""A grid part of the way to its solution, and a hint's way through it, as drawings take them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import nanodoku
from nanodoku.grid import SYMBOLS
from nanodoku.rules import LABELS, Rules, read
from nanodoku.sentences import sentence
from nanodoku_host.records import Result, Step, digits_in


@dataclass(frozen=True)
class MarkedGrid:
    rules: Rules
    digits: Sequence[int]  # 0 in an empty cell
    masks: Sequence[int]

    @staticmethod
    def of(
        result: Result, entries: str | None = None, marks: Sequence[int] | None = None
    ) -> "MarkedGrid":
        digits, _ = read(result.puzzle)
        for cell, symbol in enumerate(entries or ""):
            digits[cell] = digits[cell] or SYMBOLS.index(symbol)
        return MarkedGrid(result.rules, digits, nanodoku.pencil_marks(result.grid, entries, marks))

    def candidates(self, cell: int) -> list[int]:
        return digits_in(self.masks[cell])

    def after(self, step: Step) -> "MarkedGrid":
        digits, masks = list(self.digits), list(self.masks)
        for cell, digit in step.eliminations:
            masks[cell] &= ~(1 << digit)
        for cell, digit in step.placements:
            for peer in self.rules.peers(cell):
                masks[peer] &= ~(1 << digit)
            digits[cell], masks[cell] = digit, 1 << digit
        return MarkedGrid(self.rules, digits, masks)

    def words(self, step: Step) -> str:
        """The board's own sentence would have neither a file's symbols, nor one step at a time."""
        return sentence(step.for_library(self.rules))

    def to_draw(self, step: Step) -> Step:
        """What a cell's marks lack may be its true digit alone, so point at the marks instead."""
        if step.technique != "missing mark":
            return step
        cell = step.cells[0]
        return replace(step, pattern=[(cell, digit) for digit in self.candidates(cell)])


class Stage(NamedTuple):
    number: int
    before: MarkedGrid
    step: Step
    is_drawn: bool


def stages(start: MarkedGrid, path: Iterable[Step], drawn: Sequence[Step]) -> Iterator[Stage]:
    for number, step in enumerate(path, 1):
        yield Stage(number, start, step, any(step is one for one in drawn))
        start = start.after(step)


def hint_stages(start: MarkedGrid, hint: Step, draw_all: bool) -> list[Stage]:
    """Every step up to the hint's digit. The first and the hardest are drawn in any case."""
    # With later steps, the hint's placement is that of the last.
    first = replace(hint, then=(), placements=()) if hint.then else hint
    path = [first, *hint.then]
    hardest = max(path, key=lambda step: step.rating or 0)
    return list(stages(start, path, path if draw_all else [first, hardest]))


def cage_labels(rules: Rules) -> dict[int, str]:
    """What is written at a cell: its cage's sum, and a letter on each piece of a cage in pieces."""
    labels = {cage.cells[0]: str(cage.total) for cage in rules.cages if cage.total}
    firsts = [_first_cells(set(cage.cells), rules.size) for cage in rules.cages]
    for letter, cells in zip(LABELS, [cells for cells in firsts if len(cells) > 1], strict=False):
        for cell in cells:
            labels[cell] = labels.get(cell, "") + letter
    return labels


def _first_cells(cells: set[int], size: int) -> list[int]:
    """Of each piece whose cells join at their sides."""
    firsts = []
    while cells:
        firsts.append(min(cells))
        edge = {min(cells)}
        while edge:
            cells = cells - edge
            places = [divmod(cell, size) for cell in edge]
            edge = {
                cell for cell in cells if 1 in (math.dist(divmod(cell, size), at) for at in places)
            }
    return firsts
