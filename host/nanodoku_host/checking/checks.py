"""Holds a board's results against the reference. docs/tool.md says what each check can find.

Each check gives what is wrong, with both answers, or None. One that cannot tell raises GaveUp.
"""

import itertools
from typing import Any

import nanodoku
from nanodoku.making.digging import SYMMETRIES
from nanodoku_host.checking import reference
from nanodoku_host.checking.reference import completes
from nanodoku_host.checking.steps import unsound
from nanodoku_host.records import (
    Counted,
    Deduced,
    Explained,
    Generated,
    Hinted,
    Rated,
    Result,
    Solved,
)

MOST_COUNTED = 100_000  # The reference takes some seconds for these.
MOST_SLICES = 20_000  # Of the ladder's work on one rating, which take about as long.


def _differs(result: object, **right: object) -> str | None:
    def spelled(values: list[Any]) -> str:
        return "  ".join(" ".join(map(str, v)) if isinstance(v, list) else str(v) for v in values)

    theirs, ours = [getattr(result, key) for key in right], list(right.values())
    if theirs == ours:
        return None
    return f"{', '.join(right)}\n  board:     {spelled(theirs)}\n  reference: {spelled(ours)}"


def solved(result: Solved) -> str | None:
    if result.status == "gave_up":  # Which claims nothing
        return _differs(result, solution=None)
    if result.status == "multiple":
        both = {result.solution, result.other}
        if len(both) == 2 and all(completes(solution, result.grid) for solution in both):
            return None
    status, solution = reference.solve(result.grid)
    if status == result.status == "multiple":
        return _differs(result, solution="two that differ", other="and keep the rules")
    return _differs(result, status=status, solution=solution) or _clash(result)


def _clash(result: Result) -> str | None:
    """Any two givens that clash will do. An older board names them for `solve` only."""
    clashes = result.status == "unsolvable" and reference.clashes(result.grid) or [[]]
    return None if result.clash in (None, *clashes) else _differs(result, clash=clashes[0])


def deduced(result: Deduced) -> str | None:
    status, candidates = reference.deduce(result.grid)
    return _differs(result, status=status, candidates=candidates)


def counted(result: Counted, limit: int) -> str | None:
    if result.status == "gave_up":
        return _differs(result, solutions=None)
    claimed = result.solutions or 0
    enough = min(limit, claimed + 1)  # One more than the board found would refute it.
    found = reference.count(result.grid, min(enough, MOST_COUNTED))
    if found == MOST_COUNTED < enough and claimed <= limit:
        raise reference.GaveUp(f"the reference stops counting at {MOST_COUNTED:,}")
    if claimed < found < limit:
        return _differs(result, solutions=f"{found} or more")
    return _differs(result, status="counted", solutions=found, at_limit=found == limit)


def rated(result: Rated, deep: bool = False) -> str | None:
    """The rating comes from the firmware's own ladder, so only the status is independent."""
    if result.status == "gave_up":
        return _differs(result, rating=None, level=None)
    status = reference.solve(result.grid)[0]
    return _differs(result, status=status) or _clash(result) or _same_rating(result, deep)


def _same_rating(result: Rated, deep: bool) -> str | None:
    slices = itertools.count()

    def spend() -> None:
        if next(slices) > MOST_SLICES:
            raise reference.GaveUp("it would take too long to repeat the rating on this computer")

    idle, nanodoku.idle = nanodoku.idle, spend
    try:
        return _differs(result, **nanodoku.rate(result.grid, deep)._asdict())
    finally:
        nanodoku.idle = idle


def stepped(result: Hinted | Explained) -> str | None:
    """For a hint, which is a step, and for an explanation, whose steps must fill the grid."""
    if result.status == "gave_up":
        return None
    status, solution = reference.solve(result.grid)
    if not solution or result.status != status:
        return _differs(result, status=status) or _clash(result)
    if isinstance(result, Hinted):
        fault = unsound(result, solution)
        filled = map(max, result.puzzle, result.entries or result.puzzle)
        if result.technique == "finished" and "".join(filled) != solution:
            fault = "it calls the puzzle finished"
    else:
        fault = next(filter(None, (unsound(step, solution) for step in result.steps)), None)
        placed = {cell for step in result.steps for cell, _ in step.placements}
        if any(given == "." and cell not in placed for cell, given in enumerate(result.puzzle)):
            fault = fault or "its steps do not finish the puzzle"
    return fault and f"a step\n  board:     {fault}\n  reference: {solution}"


def generated(result: Generated, seed: int | str, options: dict[str, Any]) -> str | None:
    """One solution, the right rating, and each option. Minimality would take too long."""
    puzzle = result.puzzle
    status, solution = reference.solve(puzzle)
    lowest, highest = options.get("ratings", (0, 99))
    if fault := _differs(result, status=status, solution=solution):
        return fault
    image = SYMMETRIES[options.get("symmetry", "none")]
    level, fewest = options.get("level"), options.get("min_clues", 0)
    if level == "beginner":
        level, fewest = "easy", max(fewest, 38)
    met = {
        "one solution": solution,
        "the seed": result.seed == seed,
        "the shuffle": "like" not in options or puzzle == nanodoku.shuffle(options["like"], seed),
        "the level": level in (None, result.level),
        "the ratings": lowest <= (result.rating or 99) <= highest,
        "the givens": 81 - puzzle.count(".") >= fewest,
        "the symmetry": all((puzzle[c] == ".") == (puzzle[image(c)] == ".") for c in range(81)),
    }
    deep = "ratings" in options and highest >= 5
    missed = [wish for wish, kept in met.items() if not kept]
    return (
        f"{', '.join(missed)} asked for\n  board: {puzzle}"
        if missed
        else _same_rating(result, deep)
    )
