"""What to do next, as data for a display. sentences.py puts a step into words."""

from array import array
from collections import namedtuple

import nanodoku

from .grid import ANY, parse
from .kernels.sheet import SETTLED, candidates, finished, members
from .ladder import easiest, run
from .solver import solve
from .techniques import Move, new_sheet, play, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from .grid import Puzzle
    from .kernels.sheet import Sheet

Step = namedtuple(
    "Step", "status technique rating cells digits units pattern placements eliminations then"
)


def hint(
    puzzle: "Puzzle",
    entries: "str | bytes | None" = None,
    marks: "Sequence[int] | None" = None,
    deep: bool = False,
) -> Step:
    """The player's first mistake, or else the easiest next step.

    A mask of 0 in `marks` is a cell without marks. A step that would change none of the
    player's marks comes with the steps that follow it up to a digit, and with that placement.
    With `deep` the ladder goes on from 5.0, and each step has one more field, `links`.
    """
    givens, masks, entered, marked = _position(puzzle, entries, marks)
    status, solution = solve(puzzle)[:2]
    if status != "solved":
        return _notice(status, None, deep)
    truth = solution.encode()
    for cell in entered:
        if givens[cell] != truth[cell]:
            wrong = ((cell, givens[cell] - 48),)
            return _step(Move(0, "wrong entry", wrong, (), (), wrong), deep)
    for cell in range(81) if marks else ():
        if marked[cell] and givens[cell] < 49 and not marked[cell] >> truth[cell] - 48 & 1:
            lost = new_sheet(givens, masks)[cell] & ~marked[cell]
            return _step(Move(0, "missing mark", candidates(cell, lost), (), (), ()), deep)
    sheet = _marked_sheet(givens, masks, marked)
    if finished(sheet):
        return _notice(status, "finished", deep)

    first = move = _advance(sheet, truth, marked, deep)
    if move.placements or any(marked[cell] for cell, _ in move.eliminations):
        return _step(move, deep)
    then: list[Step] = []
    while not move.placements:
        move = _advance(sheet, truth, bytes(81), deep)
        step = _step(move, deep)
        then.append(nanodoku.deep_ladder.brief(step, then) if deep else step)
    return _step(first[:4] + (move.placements,) + first[5:], deep, then)


def explain(puzzle: "Puzzle", deep: bool = False) -> "Iterator[Step]":
    """Every step from the puzzle to its solution, or one that says why there is no such path."""
    status, solution = solve(puzzle)[:2]
    if status != "solved":
        return iter((_notice(status, None, deep),))
    return _path(new_sheet(*read(puzzle)), solution.encode(), deep)


def pencil_marks(
    puzzle: "Puzzle", entries: "str | bytes | None" = None, marks: "Sequence[int] | None" = None
) -> list[int]:
    """The 81 masks on which `hint` works. A filled cell has its digit."""
    givens, masks, _, marked = _position(puzzle, entries, marks)
    sheet = _marked_sheet(givens, masks, marked)
    return [1 << givens[cell] - 48 if sheet[cell] == SETTLED else sheet[cell] for cell in range(81)]


def as_dict(step: Step) -> "dict[str, Any]":
    """The step in a form that `json` takes on any board."""
    # Most boards' named tuples have neither _fields nor _asdict.
    names = "status technique rating cells digits units pattern placements eliminations then links"
    return dict(zip(names.split(), step), then=[as_dict(later) for later in step.then])


def _position(
    puzzle: "Puzzle", entries: "str | bytes | None", marks: "Sequence[int] | None"
) -> "tuple[bytearray, Sheet | None, list[int], Sequence[int]]":
    """The givens with the entries, the puzzle's masks if any, the entered cells, and the marks."""
    text, masks = read(puzzle)
    givens, entered = bytearray(text), []
    marked: Sequence[int] = bytes(81)
    try:
        which = "entries"
        if entries is not None:
            text, grid = read(entries)
            if grid:
                raise ValueError("give 81 characters")
            entered = [cell for cell in range(81) if text[cell] > 48]
            for cell in entered:
                givens[cell] = text[cell]
        which = "marks"
        if isinstance(marks, (str, bytes, bytearray)):
            raise ValueError("give 81 masks")
        if marks is not None:
            marked = parse(marks)
    except ValueError as error:
        raise ValueError("%s: %s" % (which, error))
    return givens, masks, entered, marked


def _marked_sheet(givens: bytearray, masks: "Sheet | None", marked: "Sequence[int]") -> "Sheet":
    if any(marked):
        masks = array("H", map(lambda a, b: a & (b or ANY), masks, marked) if masks else marked)
    return new_sheet(givens, masks)


def _path(sheet: "Sheet", truth: bytes, deep: bool) -> "Iterator[Step]":
    while not finished(sheet):
        yield _step(_advance(sheet, truth, truth, deep), deep)  # Any 81 true values mark all cells.


def _notice(status: str, technique: "str | None", deep: bool) -> Step:
    return _step((0, technique, (), (), (), ()), deep, (), status)


def _step(
    move: "tuple[Any, ...]", deep: bool, then: "Sequence[Step]" = (), status: str = "solved"
) -> Step:
    tenths, technique, pattern, units, placements, eliminations = move[:6]
    cells, digits = [], 0
    for cell, digit in pattern:
        digits |= 1 << digit
        if cell not in cells:
            cells.append(cell)
    lists = (cells, members(digits), units, pattern, placements, eliminations, then)
    step = Step(status, technique, tenths / 10 if tenths else None, *map(tuple, lists))
    if deep:
        step = nanodoku.deep_ladder.DeepStep(*step[:] + (tuple(move[6]) if move[6:] else (),))
    return step


def _advance(sheet: "Sheet", truth: bytes, marked: "Sequence[int]", deep: bool) -> Move:
    """Make the next move: on the ladder, by a probe, or else by looking at the solution."""
    nanodoku.idle()
    move = run(easiest(sheet, 999, 0, nanodoku.deep_ladder.ROWS) if deep else easiest(sheet))
    if not move:
        from .techniques.probes import last_resort

        move = last_resort(sheet, truth, marked)
    play(sheet, move)
    return move
