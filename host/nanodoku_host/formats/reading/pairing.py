"""Each puzzle with the region map, the rules and the solution that follow it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .items import (
    Addition,
    Entry,
    Found,
    Item,
    LateSolution,
    Problem,
    with_addition,
    with_rules,
    with_solution,
)
from .names import SKETCH_NOT_SOLVED
from .parts import Pause
from .symbols import CLASSIC

_ANSWER = re.compile(r"solution|answer|solved$|not solved$", re.IGNORECASE)
_FEWEST_GIVENS = 17  # Of a classic puzzle with one solution


def paired_up(grids: Iterable[Found | Pause]) -> Iterator[Item | LateSolution]:
    pairer = _Pairer()
    for found in grids:
        if isinstance(found, Entry):
            yield from pairer.entry(found)
        elif isinstance(found, Addition):
            yield from pairer.addition(found)
        elif isinstance(found, Problem):
            yield from pairer.problem(found)
        else:
            yield from pairer.release()
    yield from pairer.release()
    yield from pairer.drop_waiting()


class _Pairer:
    """Holds each puzzle back until the next one comes, or a pipe pauses."""

    def __init__(self) -> None:
        self._last: Item | None = None
        self._is_held = False
        self._waiting: list[Addition] = []  # For the givens below them
        self._rules_come_first = False  # Whether the last puzzle had a line of rules above it

    def release(self) -> Iterator[Item]:
        if self._last and self._is_held:
            self._is_held = False
            yield self._last

    def drop_waiting(self) -> Iterator[Problem]:
        dropped, self._waiting = self._waiting, []
        for waiting in dropped:
            what = "region map" if waiting.is_map else "line of rules"
            yield Problem(waiting.where, f"this {what} has no givens to go with")

    def entry(self, entry: Entry) -> Iterator[Item | LateSolution]:
        last = self._last
        if not self._waiting and isinstance(last, Entry) and _answers(entry, last):
            if entry.is_complete:
                self._last = last = with_solution(last, entry)
                if not self._is_held:
                    yield LateSolution(last)
            return
        may_grow = self._is_held and not self._waiting
        if may_grow and isinstance(last, Entry) and (killer := _as_one_killer(last, entry)):
            self._last = killer
            return
        yield from self.release()
        if any(waiting.size not in (None, entry.size) for waiting in self._waiting):
            yield from self.drop_waiting()
        self._last = entry
        for waiting in self._waiting:
            if isinstance(self._last, Entry):
                self._last = with_addition(self._last, waiting)
        self._rules_come_first = any(not waiting.is_map for waiting in self._waiting)
        self._is_held, self._waiting = True, []

    def addition(self, addition: Addition) -> Iterator[Item]:
        last = self._last
        is_for_the_next = self._waiting or (self._rules_come_first and not addition.is_map)
        if is_for_the_next or not (last and addition.adjoins and _may_take(last, addition)):
            if addition.is_map and any(waiting.is_map for waiting in self._waiting):
                yield from self.drop_waiting()
            self._waiting.append(addition)
        elif isinstance(last, Problem):
            self._last = None  # Its givens have been reported.
        elif self._is_held:
            self._last = with_addition(last, addition)
        else:
            why = "these rules came after a pause, when the givens had been answered without them"
            yield Problem(addition.where, f"{why}: send both at once, or the rules first")

    def problem(self, problem: Problem) -> Iterator[Item]:
        yield from self.release()
        self._last, self._waiting = problem, []
        yield problem


def _may_take(item: Item, addition: Addition) -> bool:
    if isinstance(item, Problem) or not addition.is_map:
        return True
    return item.size == addition.size and "+jigsaw" not in item.puzzle


def _as_one_killer(first: Entry, second: Entry) -> Entry | None:
    """A list of cages belongs to a grid beside it that has too few to be a puzzle."""
    for givens, cages in ((first, second), (second, first)):
        is_plain = givens.puzzle == givens.cells and givens.size == cages.size
        if cages.is_cage_list and is_plain and not _has_enough_givens(givens):
            killer = with_rules(givens, cages.puzzle.lstrip("."))
            return replace(killer, name=first.name, where=first.where)
    return None


def _has_enough_givens(puzzle: Entry) -> bool:
    fewest = _FEWEST_GIVENS if puzzle.size == CLASSIC else puzzle.size
    return len(puzzle.cells.replace(".", "")) >= fewest


def _answers(entry: Entry, puzzle: Entry) -> bool:
    """Whether an entry is no puzzle of its own, but what came of the one before."""
    label = _ANSWER.match(entry.name or "")
    if not (label or entry.adjoins) or puzzle.solution or entry.size != puzzle.size:
        return False
    # Each given, and what the entry has in its place
    pairs = zip(with_solution(puzzle, entry).cells, entry.cells, strict=True)
    givens = [(given, digit) for given, digit in pairs if given != "."]
    changed = [digit for given, digit in givens if digit != given]
    if not entry.is_complete:  # The sketch shows how far it got.
        return entry.name == SKETCH_NOT_SOLVED and set(changed) <= {"."}
    if label and label[0] == entry.name and not puzzle.is_complete:
        return True  # With no number, it cannot be meant for another puzzle.
    if label:
        return len(changed) <= len(givens) // 4
    if changed or puzzle.is_complete or entry.puzzle != entry.cells:
        return False
    return _has_enough_givens(puzzle) or puzzle.puzzle != puzzle.cells
