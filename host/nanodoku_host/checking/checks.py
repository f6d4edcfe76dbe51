"""Holds a board's results against the rules, and against the reference: the plain library.

Each check gives what is wrong, with both answers, or None.
"""

from typing import Any

import nanodoku
from nanodoku.grid import UNITS, digits, parse
from nanodoku.making.digging import SYMMETRIES
from nanodoku_host.checking.steps import unsound
from nanodoku_host.files.reading import Entry

Result = dict[str, Any]


def completes(solution: object, puzzle: str | tuple[int, ...]) -> bool:
    """Whether a grid keeps to the puzzle, and has each digit once in each unit."""
    return (
        isinstance(solution, str)
        and len(solution) == 81
        and all(
            {solution[cell] for cell in UNITS[start : start + 9]} == set("123456789")
            for start in range(0, len(UNITS), 9)
        )
        and all(mask >> int(digit) & 1 for mask, digit in zip(parse(puzzle), solution, strict=True))
    )


def _differs(result: Result, **reference: object) -> str | None:
    def spelled(answer: Result) -> str:
        values = (answer.get(key) for key in reference)
        return "  ".join(" ".join(map(str, v)) if isinstance(v, list) else str(v) for v in values)

    if all(result.get(key) == value for key, value in reference.items()):
        return None
    about = ", ".join(reference)
    return f"{about}\n  board:     {spelled(result)}\n  reference: {spelled(reference)}"


def solve(entry: Entry, result: Result) -> str | None:
    answer = nanodoku.solve(entry.grid)
    first, second = result.get("solution"), result.get("other")
    if answer.status == result["status"] == "multiple":  # Any two will do.
        if first != second and completes(first, entry.grid) and completes(second, entry.grid):
            return None
        return _differs(result, solution=answer.solution, other=answer.other)
    return (
        _differs(result, status=answer.status, solution=answer.solution)
        or _differs(result, clash=list(answer.clash))
        or _breaks_rules(entry, result)
    )


def _breaks_rules(entry: Entry, result: Result) -> str | None:
    if result["status"] == "solved" and not completes(result["solution"], entry.grid):
        return f"board and reference both break the rules\n  {result['solution']}"
    return None


def deduce(entry: Entry, result: Result) -> str | None:
    status, masks = nanodoku.deduce(entry.grid)
    candidates = [digits(mask) for mask in masks]
    return _differs(result, status=status, candidates=candidates) or _breaks_rules(entry, result)


def count(entry: Entry, result: Result, limit: int) -> str | None:
    try:
        return _differs(result, status="counted", solutions=nanodoku.count(entry.grid, limit))
    except nanodoku.GaveUp:
        return _differs(result, status="gave_up", solutions=None)


def rate(entry: Entry, result: Result) -> str | None:
    return _differs(result, **nanodoku.rate(entry.grid)._asdict())


def steps(entry: Entry, result: Result) -> str | None:
    """For a hint, which is a step, and for an explanation, whose steps must fill the grid."""
    status, solution = nanodoku.solve(entry.grid)[:2]
    if status != "solved" or result["status"] != status:
        return _differs(result, status=status)
    path = result.get("steps", [result])
    fault = next(filter(None, (unsound(step, solution) for step in path)), None)
    if not fault and "steps" in result:
        placed = {cell for step in path for cell, _ in step["placements"]}
        if any(given == "." and cell not in placed for cell, given in enumerate(entry.puzzle)):
            fault = "its steps do not finish the puzzle"
    return fault and f"a step\n  board:     {fault}\n  reference: {solution}"


def generated(result: Result, seed: int, options: dict[str, Any]) -> str | None:
    """One solution, the right rating, and each option. Minimality would take too long."""
    if result["status"] == "gave_up":
        return None
    puzzle = result["puzzle"]
    status, solution = nanodoku.solve(puzzle)[:2]
    fault = _differs(result, status=status, solution=solution) or rate(Entry(puzzle), result)
    if fault:
        return fault
    image = SYMMETRIES[options.get("symmetry", "none")]
    lowest, highest = options.get("ratings", (0, 99))
    met = {
        "one solution": status == "solved" and completes(solution, puzzle),
        "the seed": result["seed"] == seed,
        "the shuffle": "like" not in options or puzzle == nanodoku.shuffle(options["like"], seed),
        "the level": options.get("level") in (None, result["level"]),
        "the ratings": lowest <= (result["rating"] or 99) <= highest,
        "the clues": 81 - puzzle.count(".") >= options.get("min_clues", 0),
        "the symmetry": all((puzzle[c] == ".") == (puzzle[image(c)] == ".") for c in range(81)),
    }
    missed = [wish for wish, kept in met.items() if not kept]
    return f"{', '.join(missed)} asked for\n  board: {puzzle}" if missed else None
