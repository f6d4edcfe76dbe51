"""How hard a puzzle is: the hardest step on its easiest path, on Sukaku Explainer's scale."""

from collections import namedtuple

from .grid import LEVELS, const
from .jobs import Job
from .ladder import NO_CEILING as NO_CEILING
from .ladder import easiest, marks_of, position_of
from .solver import solve, solving
from .techniques import TOP as TOP
from .techniques.reading import Reading, cells_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .grid import Written
    from .jobs import Work
    from .rules import Rules

Rating = namedtuple("Rating", "status rating level technique at_least")
Hardest = namedtuple("Hardest", "tenths technique at_least")

# Each level's lowest and highest tenths. `beginner` is `easy` with more givens.
TENTHS = dict(zip(LEVELS, ((10, 14), (10, 14), (15, 24), (25, 49), (50, NO_CEILING))))

BUDGET = 100  # The most moves from 5.0 up that one rating takes
_BEYOND = const(90)  # Here starts Sukaku Explainer's next technique: chains with subsets inside.


def rate(puzzle: "Written", deep: bool = False) -> Rating:
    """Rate a puzzle. Unless its status is "solved", it has no rating, level or technique.

    Beyond the ladder the level is "diabolical", with no rating or technique: it is 5.0 or more.
    With `deep` the ladder goes on, and `at_least` marks a rating that is only a lower bound.
    Other grids than the classic one have a level and a technique, but no number.
    """
    rated: Rating = RatingJob(puzzle, deep).finish()
    return rated


class RatingJob(Job):
    """`rate` in short steps."""

    def __init__(self, puzzle: "Written", deep: bool = False) -> None:
        reading = Reading(puzzle)
        super().__init__(_rating(reading, _position(reading, deep)))


def grade(clues: "Written", ceiling: int = TOP, deep: bool = False, floor: int = 0) -> "Work[int]":
    """The rating in tenths, or 0 if it is above the ceiling. Yields to pause.

    It does not check that there is one solution. If no two givens clash, a rating of 44 or less
    proves it; unique rectangles and loops take it for granted. With `deep` the ceiling may pass 49;
    a rating that is only a lower bound is above any ceiling.

    It is quicker with a floor of up to 24, which it gives in place of any lower rating.
    """
    found = yield from hardest(clues, ceiling, deep, floor)
    return 0 if found.at_least else found.tenths


def grade_grid(
    rules: "Rules", masks: "Sequence[int]", ceiling: int = TOP, floor: int = 0
) -> "Work[int]":
    """As `grade`, from another grid's candidates. A cell with one candidate counts as filled."""
    position = position_of(rules, cells_of(masks), masks)
    yield None
    found = yield from _climb(position, ceiling, floor)
    return int(found.tenths)


def hardest(
    clues: "Written", ceiling: int = TOP, deep: bool = False, floor: int = 0
) -> "Work[Hardest]":
    """As `grade`, but with the hardest technique, and whether the tenths are only a bound.

    Above the ceiling, the technique is the hardest that was taken before the path stuck.
    """
    return _climb(_position(Reading(clues), deep and ceiling > TOP), ceiling, floor)


def first_need(
    clues: "Written", technique: str, deep: bool = False
) -> "Work[tuple[str, list[int]]]":
    """Where a classic puzzle's path first takes a technique: the digits so far, and the masks."""
    reading = Reading(clues)
    position, cells = _position(reading, deep), reading.cells
    while True:
        move = yield from easiest(position)
        if not move:
            raise ValueError("this puzzle's path does not take " + technique)
        if move.technique == technique:
            return cells.decode().replace("0", "."), marks_of(position, cells)
        position.play(move)
        for cell, digit in move.placements:
            cells[cell] = ord("0") + digit
        yield None


def _position(reading: Reading, deep: bool) -> "Any":
    return position_of(reading.rules, reading.cells, reading.masks, deep)


def _rating(reading: Reading, position: "Any") -> "Work[Rating]":
    puzzle = reading.puzzle
    status = ((yield from solving(puzzle)) if reading.rules else solve(puzzle)).status
    if status != "solved":
        return Rating(status, None, None, None, False)
    tenths, technique, at_least = yield from _climb(position, NO_CEILING, 0)
    if not tenths:
        return Rating(status, None, "diabolical", "probe" if reading.rules else None, False)
    number = None if reading.rules else tenths / 10
    return Rating(status, number, level_of(tenths), technique, at_least)


def level_of(tenths: int) -> str:
    for level in LEVELS[1:]:
        if tenths <= TENTHS[level][1]:
            break
    return level


def _climb(position: "Any", ceiling: int, floor: int) -> "Work[Hardest]":
    """Take the easiest move until the puzzle is solved, and keep the hardest of them."""
    first_row = position.ladder[0]
    tenths, technique = max(floor, first_row.tenths), first_row.name
    if tenths > ceiling:
        return Hardest(0, technique, False)
    deep_moves = 0
    while True:
        # Singles and sums that are no harder than a step already taken cannot change the rating,
        # in whatever order they come, so they go in with no moves made of them.
        done = position.fill(tenths)
        if position.finished():
            return Hardest(tenths, technique, False)
        if deep_moves == BUDGET:
            return Hardest(tenths, technique, True)
        if position.rules:  # There, to fill is a step's work.
            yield None
        move = None if done >= ceiling else (yield from easiest(position, ceiling, done))
        if not move:
            break
        position.play(move)
        if move.tenths > TOP:
            deep_moves += 1
        if move.tenths > tenths:
            tenths, technique = move.tenths, move.technique
        yield None
    if not position.deep or ceiling < NO_CEILING:
        return Hardest(0, technique, False)
    return Hardest(tenths, technique, True) if tenths >= _BEYOND else Hardest(_BEYOND, None, True)
