"""Hints for a player who pencils in only some marks, and what following one does to a game."""

from array import array

import nanodoku

from ..grid import ANY
from ..hints import hint
from ..solver import solve
from . import _fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..hints import Step
    from ..kernels.sheet import Candidates
    from . import Game


def for_game(game: "Game", deep: bool) -> "Step":
    """A game knows which marks were struck, so its hint builds on the ones struck rightly."""
    words, truth, possible = game._words, game.solution.encode(), [ANY] * 81
    for cell, word in enumerate(words):
        struck, true = word >> 10 & ANY, 1 << truth[cell] - 48
        possible[cell] ^= struck & ~true
        if struck & true and word & ANY:
            full = words[:]
            _fill(full, array("i"))
            if not full[cell] & ~(word | struck):  # The player had listed every candidate.
                possible[cell] = word & ANY
    return from_notes(game.puzzle, game.digits, game.marks, deep, possible)


def from_notes(
    puzzle: str,
    entries: "str | None",
    notes: "Sequence[int]",
    deep: bool = False,
    possible: "list[int] | None" = None,
) -> "Step":
    """As `hint`, but no argument rests on the notes: they only show which strikes are done.

    A strike is done where the notes hold the true digit and not the struck one. A step that would
    change no note runs on to a digit.
    """
    possible, truth = possible or [ANY] * 81, solve(puzzle).solution
    steps: list[Step] = []
    while True:
        step = hint(puzzle, entries, possible, deep)
        if not step.placements and (not step.eliminations or step.technique == "wrong entry"):
            return step
        news = []
        for cell, digit in step.eliminations:
            possible[cell] &= ~(1 << digit)
            if notes[cell] >> digit & 1 or not notes[cell] >> int(truth[cell]) & 1:
                news.append((cell, digit))
        if news or step.placements:
            step = _with(step, step.placements, news, ())
            steps.append(nanodoku.deep_ladder.brief(step, steps[1:]) if deep and steps else step)
        if step.placements or len(steps) == 1 and any(notes[c] >> d & 1 for c, d in news):
            return _with(steps[0], step.placements, steps[0].eliminations, steps[1:])


def _with(
    step: "Step", placements: "Candidates", eliminations: "Candidates", then: "Sequence[Step]"
) -> "Step":
    fields = list(step)
    fields[7:10] = [placements, tuple(eliminations), tuple(then)]
    return type(step)(*fields)


def actions(game: "Game", step: "Step") -> "list[int]":
    """The actions that carry out a step. What the player has done meanwhile is left out."""
    try:
        struck = [one for part in (step,) + step.then for one in part.eliminations]
        lacking = step.pattern if step.technique == "missing mark" else ()
        placed = [game._action(0, cell, digit) for cell, digit in step.placements]
        words, found = game._words, []
        for cell, digit in struck:
            if not words[cell] >> 20:
                found.append(game._action(2, cell, digit))
            elif words[cell] >> 20 == digit:
                found.append(game._action(0, cell, 0))
        for cell, digit in lacking:
            if not words[cell] >> 20 and not words[cell] >> digit & 1:
                found.append(game._action(1, cell, digit))
    except (AttributeError, IndexError, TypeError):
        raise ValueError("that is not a step")
    return found + placed
