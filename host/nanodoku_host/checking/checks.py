"""Holds a board's results against the reference. docs/checking.md says what each check can find.

Each check gives what is wrong, with both answers, or None. One that cannot tell raises GaveUp.
"""

from typing import Any

import nanodoku
from nanodoku_host.checking import reference, steps, wishes
from nanodoku_host.checking.reference import Deadline, completes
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


def _differs(result: object, **right: object) -> str | None:
    """Compares the named fields of a result with their right values."""
    theirs, ours = [getattr(result, key) for key in right], list(right.values())
    if theirs == ours:
        return None
    return f"{', '.join(right)}\n  board:     {_spelled(theirs)}\n  reference: {_spelled(ours)}"


def _spelled(values: list[Any]) -> str:
    return "  ".join(
        " ".join(map(str, value)) if isinstance(value, list) else str(value) for value in values
    )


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
    """If givens clash, the result names two of them, and any two will do. If not, it names none."""
    clashes = reference.clashes(result.grid) if result.status == "unsolvable" else []
    if not clashes:
        return _differs(result, clash=[]) if result.clash else None
    return None if list(result.clash or ()) in clashes else _differs(result, clash=clashes[0])


def deduced(result: Deduced) -> str | None:
    status, candidates = reference.deduce(result.grid)
    return _differs(result, status=status, candidates=candidates)


def counted(result: Counted, limit: int) -> str | None:
    if result.status == "gave_up":
        return _differs(result, solutions=None)
    claimed = result.solutions or 0
    if not 0 <= claimed <= limit:
        return _differs(result, solutions=f"{limit} at most")
    found = reference.count(result.grid, min(limit, claimed + 1))  # One more refutes the board.
    if claimed < found < limit:
        return _differs(result, solutions=f"{found} or more")
    return _differs(result, status="counted", solutions=found, at_limit=found == limit)


def rated(result: Rated, deep: bool = False) -> str | None:
    """The rating comes from the firmware's own ladder, so only the status is independent."""
    if result.status == "gave_up":
        return _differs(result, rating=None, level=None)
    deadline = Deadline()
    status, _ = reference.solve(result.grid, deadline)
    return _differs(result, status=status) or _clash(result) or _same_rating(result, deep, deadline)


def _same_rating(result: Rated, deep: bool, deadline: Deadline) -> str | None:
    idle, nanodoku.idle = nanodoku.idle, deadline.heed
    try:
        right = nanodoku.rate(result.grid, deep)._asdict()
    finally:
        nanodoku.idle = idle
    if not right["at_least"] and not result.at_least:
        del right["at_least"]  # A reply may leave it out if it is false.
    return _differs(result, **right)


def stepped(result: Hinted | Explained) -> str | None:
    """For a hint, which is a step, and for an explanation, whose steps must fill the grid."""
    if result.status == "gave_up":
        return None
    status, solution = reference.solve(result.grid)
    if not solution or result.status != status:
        return _differs(result, status=status) or _clash(result)
    if isinstance(result, Hinted):
        fault = steps.bad_hint(result, solution)
    else:
        fault = steps.bad_explanation(result, solution)
    return fault and f"a step\n  board:     {fault}\n  reference: {solution}"


def generated(result: Result, seed: int | str, options: dict[str, Any]) -> str | None:
    """One solution, each option, and the right rating. Minimality would take too long."""
    if not isinstance(result, Generated):  # The board gave up.
        return None
    deadline = Deadline()
    status, solution = reference.solve(result.grid, deadline)
    if fault := _differs(result, status=status, solution=solution):
        return fault
    if not solution:
        return f"one solution asked for\n  board: {result.puzzle}"
    if missed := wishes.unmet(result, seed, options):
        return f"{', '.join(missed)} asked for\n  board: {result.puzzle}"
    if result.step and (fault := steps.unsound(result.step, result.puzzle, solution)):
        return f"the step to practise\n  board:     {fault}\n  reference: {solution}"
    _, highest = options.get("ratings", (0, 0))
    return _same_rating(result, highest >= 5 or "technique" in options, deadline)
