"""Hints for a player who pencils in only some marks.

Such marks are notes: no argument rests on what they leave out. They only show which strikes are
done, namely where a cell's notes hold its true digit and not the struck one.
"""

from ..hints import Step, hint, hinting, pencil_marks
from ..jobs import Job, run
from ..ladder import digit_of
from ..solver import solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from .position import Position

_WITHOUT_ARGUMENT = ("wrong entry", "missing mark", "finished")


class GameHint(Job):
    """A game's next step, found a little at a time. It holds only until the position changes."""

    def __init__(
        self, puzzle: str, entries: str, solution: str, position: "Position", deep: bool
    ) -> None:
        self._puzzle, self._entries = puzzle, entries
        self._possible = _not_struck(position, solution)
        self._candidates: list[int] | None = None
        super().__init__(_next_step(puzzle, entries, position.marks, self._possible, deep))

    def candidates(self) -> "list[int] | None":
        """The masks that the step argues from, with 0 for a filled cell."""
        if not self.result or self.result.technique in _WITHOUT_ARGUMENT:
            return None
        if not self._candidates:
            masks = pencil_marks(self._puzzle, self._entries, self._possible)
            cells = zip(self._entries, masks)
            self._candidates = [mask if entry == "." else 0 for entry, mask in cells]
        return self._candidates


def from_notes(
    puzzle: str, entries: "str | None", notes: "Sequence[int]", deep: bool = False
) -> Step:
    """As a game's hint, but with no memory: a step that changes no note runs on to a digit."""
    size = round(len(notes) ** 0.5)
    all_digits = (2 << size) - 2
    possible = [all_digits] * len(notes)
    step: Step = run(_next_step(puzzle, entries, notes, possible, deep))
    if step.placements or not step.eliminations or step.technique in _WITHOUT_ARGUMENT:
        return step
    if any(notes[cell] & 1 << digit for cell, digit in step.eliminations):
        return step
    return hint(puzzle, entries, possible, deep, run_on=True)


def _not_struck(position: "Position", solution: str) -> "list[int]":
    """For each cell, all digits but those that the player has struck rightly.

    Where they had listed every candidate and then struck the true one, it is their marks, so that
    the hint is `missing mark`.
    """
    possible = [position.all_digits] * len(solution)
    free = None
    for cell, struck in enumerate(position.struck):
        if not struck:
            continue
        true_bit = 1 << digit_of(ord(solution[cell]))
        possible[cell] ^= struck & ~true_bit
        marks = position.marks[cell]
        if struck & true_bit and marks:
            free = free or position.free_digits()
            never_listed = free[cell] & ~(marks | struck)
            if not never_listed:
                possible[cell] = marks
    return possible


def _next_step(
    puzzle: str, entries: "str | None", notes: "Sequence[int]", possible: "list[int]", deep: bool
) -> "Generator[None, None, Step]":
    """The first step that the notes do not show as done. The done strikes leave `possible`."""
    solution = None
    while True:
        step: Step = yield from hinting(puzzle, entries, possible, deep, run_on=False)
        if not step.eliminations or step.technique in _WITHOUT_ARGUMENT:
            return step
        to_do = []
        for cell, digit in step.eliminations:
            if notes[cell] and not notes[cell] & 1 << digit:
                solution = solution or solve(puzzle).solution
                if notes[cell] & 1 << digit_of(ord(solution[cell])):
                    possible[cell] &= ~(1 << digit)
                    continue
            to_do.append((cell, digit))
        if to_do or step.placements:
            return _with_eliminations(step, tuple(to_do))
        yield None


def _with_eliminations(step: Step, eliminations: "tuple[tuple[int, int], ...]") -> Step:
    """A board's named tuples have no `_replace`."""
    return Step(
        status=step.status,
        technique=step.technique,
        rating=step.rating,
        cells=step.cells,
        digits=step.digits,
        units=step.units,
        pattern=step.pattern,
        placements=step.placements,
        eliminations=eliminations,
        then=step.then,
        links=step.links,
        rules=step.rules,
    )
