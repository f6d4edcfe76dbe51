"""What to do next, as data for a display. sentences.py puts a step into words."""

import nanodoku

from .grid import const, parse, tidied
from .jobs import Job, run
from .ladder import marks_of, next_move, position_of
from .parts import late
from .solver import solve, solving
from .techniques import Step as Step
from .techniques import striking
from .techniques.reading import DIGIT_OF, TEXT, Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any, Literal

    from .grid import Puzzle, Written
    from .jobs import Work
    from .rules import Rules
    from .techniques import Candidates, Move, pruning

    Entries = Written | None
    Marks = Sequence[int] | None
else:
    pruning = late("techniques.pruning")

_ZERO = const(48)  # The character. A blank is this, or a dot, which comes before it.

# A puzzle and its solution. A player asks for hint after hint in the same one.
_last_solved: "tuple[Puzzle, bytes]" = (b"", b"")


def hint(
    puzzle: "Written",
    entries: "Entries" = None,
    marks: "Marks" = None,
    deep: bool = False,
    run_on: "bool | None" = None,
) -> Step:
    """The player's first mistake, or else the easiest next step.

    A mask of 0 in `marks` is a cell without marks. A step that would change none of the player's
    marks runs on to a digit, with just the steps that the digit rests on. With `run_on` true
    every step does, and with `run_on` false none does. With `deep` the ladder goes on from 5.0.
    """
    attempt = Attempt(puzzle, entries, marks)
    step: Step = Job(_hint(attempt, attempt.position(deep), run_on)).finish()
    return step


class HintJob(Job):
    """`hint` in short steps. It takes the same arguments."""

    def __init__(
        self,
        puzzle: "Written",
        entries: "Entries" = None,
        marks: "Marks" = None,
        deep: bool = False,
        run_on: "bool | None" = None,
    ) -> None:
        attempt = Attempt(puzzle, entries, marks)
        super().__init__(_hint(attempt, attempt.position(deep), run_on))


def explain(puzzle: "Written", deep: bool = False, entries: "Entries" = None) -> "Iterator[Step]":
    """Every step from the puzzle to its solution, or one that says why there is no such path."""
    attempt = Attempt(puzzle, entries, None)
    return _path(attempt, attempt.position(deep))


def pencil_marks(puzzle: "Written", entries: "Entries" = None, marks: "Marks" = None) -> list[int]:
    """The masks on which `hint` works. A filled cell has its digit."""
    attempt = Attempt(puzzle, entries, marks)
    return marks_of(attempt.position(False), attempt.cells)


def as_dict(step: Step) -> "dict[str, Any]":
    """The step, but for its rules, in a form that `json` takes on any board."""
    # Most boards' named tuples have neither _fields nor _asdict.
    names = "status technique rating cells digits units pattern placements eliminations then links"
    fields = dict(zip(names.split(), step))
    fields["then"] = [as_dict(later) for later in step.then]
    return fields


class Attempt(Reading):
    """A puzzle as a player has it: `cells` includes the entries, and `masks` the marks.

    A caller that knows the `solution` may set it, and else `fault` does.
    """

    entered: "Sequence[int]" = ()  # The cells that have entries
    marks: "Sequence[int]" = ()
    solution = b""

    def __init__(self, puzzle: "Written", entries: "Entries", marks: "Marks") -> None:
        super().__init__(puzzle)
        if entries is not None:
            try:
                self._enter(entries)
            except ValueError as error:
                raise ValueError("entries: %s" % error)
        if marks is not None:
            try:
                self._mark(marks)
            except ValueError as error:
                raise ValueError("marks: %s" % error)

    def _enter(self, written: "Written") -> None:
        cells = self.cells
        is_whole = isinstance(written, TEXT) and len(written) == len(cells)
        entries = written if is_whole else tidied(written)  # Which takes time
        if not isinstance(entries, TEXT) or len(entries) != len(cells):
            raise ValueError("give %d characters" % len(cells))
        text: bytes | bytearray = entries.encode() if isinstance(entries, str) else bytes(entries)
        if text.strip(b".0123456789") or self.rules:
            if b"+" in text:
                raise ValueError("give the %d cells alone" % len(cells))
            text = Reading(text + self.rules.text.encode() if self.rules else entries).cells
            if len(text) != len(cells):  # Spaces made up the length of a smaller grid.
                raise ValueError("give %d characters" % len(cells))
        self.entered = entered = bytearray()
        for cell in range(len(cells)):
            if text[cell] > _ZERO:
                cells[cell] = text[cell]
                entered.append(cell)

    def _mark(self, marks: "Sequence[int]") -> None:
        if isinstance(marks, TEXT):
            raise ValueError("give %d masks" % len(self.cells))
        self.marks = _checked_masks(marks, self.rules) if self.rules else parse(marks)
        if not self.masks:
            self.masks = self.marks
        else:
            self.masks = [mask & own if own else mask for mask, own in zip(self.masks, self.marks)]

    def position(self, deep: bool) -> "Any":
        return position_of(self.rules, self.cells, self.masks, deep)

    def fault(self) -> "Work[Step | Literal[False]]":
        """Why there is no next step, if the puzzle or the player is at fault."""
        global _last_solved
        puzzle, solution = _last_solved
        if not self.solution and self.puzzle != puzzle:
            answer = (yield from solving(self.puzzle)) if self.rules else solve(self.puzzle)
            if answer.status != "solved":
                return _notice(self.rules, None, status=answer.status)
            solution = answer.solution.encode()
            _last_solved = (self.puzzle, solution)
        self.solution = self.solution or solution
        cells, solution = self.cells, self.solution
        for cell in self.entered:
            if cells[cell] != solution[cell]:
                wrong = ((cell, DIGIT_OF[cells[cell]]),)
                return _notice(self.rules, "wrong entry", wrong, wrong)
        for cell in range(len(self.marks)):
            mask = self.marks[cell]
            if mask and cells[cell] <= _ZERO and not mask & (1 << DIGIT_OF[solution[cell]]):
                # Any fewer than all the digits would say something of the true one.
                size = self.rules.size if self.rules else 9
                pattern = [(cell, digit) for digit in range(1, size + 1)]
                return _notice(self.rules, "missing mark", pattern)
        if self.rules:  # A large grid has taken a step's time by now.
            yield None
        return False


def _checked_masks(marks: "Sequence[int]", rules: "Rules") -> list[int]:
    count = rules.size * rules.size
    try:
        masks = list(marks)
    except TypeError:
        masks = []
    if len(masks) != count:
        raise ValueError("give %d masks" % count)
    all_digits = (2 << rules.size) - 2
    for cell in range(count):
        if not isinstance(masks[cell], int) or masks[cell] & ~all_digits:
            raise ValueError(rules.cell_name(cell) + " is not a mask")
    return masks


def _hint(attempt: Attempt, position: "Any", run_on: "bool | None") -> "Work[Step]":
    fault = yield from attempt.fault()
    if fault:
        return fault
    if position.finished():
        return _notice(attempt.rules, "finished")

    # The cells in which a strike is progress enough
    nowhere = bytes(len(attempt.cells))
    if run_on is None:
        marked = attempt.marks or nowhere
    else:
        marked = nowhere if run_on else b"\1" * len(nowhere)
    move = yield from next_move(position, attempt.solution, marked)
    if move.placements or any(marked[cell] for cell, _ in move.eliminations):
        return step_of(position.rules, move)

    yield "techniques.pruning"
    trail = pruning.Trail(position)
    while not move.placements:
        yield None
        trail.add(move)
        position.play(move)
        move = yield from next_move(position, attempt.solution, nowhere)
    yield None
    trail.add(move)
    yield from trail.prune()
    first = yield from trail.take()
    then = []
    while trail.moves:
        later = yield from trail.take()
        then.append(step_of(position.rules, later))
    return step_of(position.rules, first, then)


def first_undone(
    attempt: Attempt, position: "Any", is_done: "Callable[[int, int], bool]"
) -> "Work[Step]":
    """The first step that does more than strike candidates for which `is_done`, less those."""
    fault = yield from attempt.fault()
    if fault:
        return fault
    if position.finished():
        return _notice(attempt.rules, "finished")
    everywhere = b"\1" * len(attempt.cells)
    while True:
        move = yield from next_move(position, attempt.solution, everywhere)
        to_do = [struck for struck in move.eliminations if not is_done(*struck)]
        if to_do or move.placements:
            return step_of(attempt.rules, move, eliminations=to_do)
        position.play(move)
        yield None


def _path(attempt: Attempt, position: "Any") -> "Iterator[Step]":
    fault = run(attempt.fault())
    if fault:
        yield fault
        return
    everywhere = b"\1" * len(attempt.cells)
    while not position.finished():
        nanodoku.idle()
        move = run(next_move(position, attempt.solution, everywhere))
        position.play(move)
        yield step_of(position.rules, move)


def _notice(
    rules: "Rules | None",
    technique: "str | None",
    pattern: "Candidates" = (),
    eliminations: "Candidates" = (),
    status: str = "solved",
) -> Step:
    """A step that is no deduction."""
    return step_of(rules, striking(0, technique, pattern, (), eliminations, ()), (), status)


def step_of(
    rules: "Rules | None",
    move: "Move",
    then: "Sequence[Step]" = (),
    status: str = "solved",
    eliminations: "Candidates" = (),
) -> Step:
    """The move as users get it. With steps to follow, it takes the placement of the last.

    `eliminations` take the place of the move's own.
    """
    cells: list[int] = []
    digits: list[int] = []
    for cell, digit in move.pattern:
        if cell not in cells:
            cells.append(cell)
        if digit not in digits:
            digits.append(digit)
    digits.sort()
    return Step(
        status,
        move.technique,
        move.tenths / 10 if move.tenths and not rules else None,
        tuple(cells),
        tuple(digits),
        tuple(move.units),
        tuple(move.pattern),
        tuple(then[-1].placements if then else move.placements),
        tuple(eliminations or move.eliminations),
        tuple(then),
        tuple(move.links),
        rules,
    )
