"""Each puzzle with the region map, the rules and the solution that follow it."""

import re
from collections.abc import Iterable, Iterator

from .items import Addition, Entry, Found, Item, LateSolution, Problem, with_addition, with_solution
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
        self._waiting: Addition | None = None  # For the givens below it

    def release(self) -> Iterator[Item]:
        if self._last and self._is_held:
            self._is_held = False
            yield self._last

    def drop_waiting(self) -> Iterator[Problem]:
        if waiting := self._waiting:
            self._waiting = None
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
        yield from self.release()
        if self._waiting and self._waiting.size not in (None, entry.size):
            yield from self.drop_waiting()
        self._last = with_addition(entry, self._waiting) if self._waiting else entry
        self._is_held, self._waiting = True, None

    def addition(self, addition: Addition) -> Iterator[Item]:
        last = self._last
        if not (last and addition.adjoins and _may_take(last, addition)):
            yield from self.drop_waiting()
            self._waiting = addition
        elif isinstance(last, Problem):
            self._last = None  # Its givens have been reported.
        elif self._is_held:
            self._last = with_addition(last, addition)
        else:
            why = "these rules came after a pause, when the givens had been answered without them"
            yield Problem(addition.where, f"{why}: send both at once, or the rules first")

    def problem(self, problem: Problem) -> Iterator[Item]:
        yield from self.release()
        self._last, self._waiting = problem, None
        yield problem


def _may_take(item: Item, addition: Addition) -> bool:
    if isinstance(item, Problem) or not addition.is_map:
        return True
    return item.size == addition.size and "+jigsaw" not in item.puzzle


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
    fewest = _FEWEST_GIVENS if puzzle.size == CLASSIC else puzzle.size
    return len(givens) >= fewest or puzzle.puzzle != puzzle.cells
