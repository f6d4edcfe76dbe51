"""Hints for a player who pencils in only some marks.

Such marks are notes: no argument rests on what they leave out. They only show which strikes are
done, namely where a cell's notes hold its true digit and not the struck one.
"""

from ..grid import SYMBOLS
from ..jobs import Job, run
from ..parts import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .. import hints
    from ..grid import Written
    from ..hints import Step
    from ..jobs import Work
    from .position import Position
else:
    hints = late("hints")

_WITHOUT_ARGUMENT = ("wrong entry", "missing mark", "finished")


class GameHint(Job):
    """A game's next step, found a little at a time. It holds only until the position changes."""

    def __init__(
        self, puzzle: str, entries: str, solution: str, position: "Position", deep: bool
    ) -> None:
        self._puzzle, self._entries = puzzle, entries
        self._possible = _not_struck(position, solution)
        self._candidates: list[int] | None = None
        work = _next_step(puzzle, entries, position.marks, self._possible, deep, solution)
        super().__init__(work)

    def candidates(self) -> "list[int] | None":
        """The masks that the step argues from, with 0 for a filled cell."""
        if not self.result or self.result.technique in _WITHOUT_ARGUMENT:
            return None
        if not self._candidates:
            masks = hints.pencil_marks(self._puzzle, self._entries, self._possible)
            cells = zip(self._entries, masks)
            self._candidates = [mask if entry == "." else 0 for entry, mask in cells]
        return self._candidates


def from_notes(
    puzzle: "Written", entries: "Written | None", notes: "Sequence[int]", deep: bool = False
) -> "Step":
    """As a game's hint, but with no memory: a step that changes no note runs on to a digit."""
    size = round(len(notes) ** 0.5)
    all_digits = (2 << size) - 2
    possible = [all_digits] * len(notes)
    step = run(_next_step(puzzle, entries, notes, possible, deep))
    if step.placements or not step.eliminations or step.technique in _WITHOUT_ARGUMENT:
        return step
    if any(notes[cell] & (1 << digit) for cell, digit in step.eliminations):
        return step
    return hints.hint(puzzle, entries, possible, deep, run_on=True)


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
        true_bit = 1 << SYMBOLS.find(solution[cell])
        possible[cell] ^= struck & ~true_bit
        marks = position.marks[cell]
        if struck & true_bit and marks:
            free = free or position.free_digits()
            never_listed = free[cell] & ~(marks | struck)
            if not never_listed:
                possible[cell] = marks
    return possible


def _next_step(
    puzzle: "Written",
    entries: "Written | None",
    notes: "Sequence[int]",
    possible: "list[int]",
    deep: bool,
    solution: str = "",
) -> "Work[Step]":
    """The first step that the notes do not show as done. The done strikes leave `possible`."""
    yield "hints"
    attempt = hints.Attempt(puzzle, entries, possible)
    attempt.solution = solution.encode()

    def is_done(cell: int, digit: int) -> bool:
        true_digit = SYMBOLS.find(chr(attempt.solution[cell]))
        if notes[cell] & (1 << digit) or not notes[cell] & (1 << true_digit):
            return False
        possible[cell] &= ~(1 << digit)
        return True

    yield None
    position = attempt.position(deep)
    yield None
    return (yield from hints.first_undone(attempt, position, is_done))
