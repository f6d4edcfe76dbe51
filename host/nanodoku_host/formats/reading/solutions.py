"""Which complete grid is the solution of which puzzle."""

import re
from collections.abc import Iterable
from dataclasses import replace

from . import names
from .cells import CLASSIC, in_symbols
from .items import Claim, Entry, Found, Item, Problem, Weight, described

_ANSWER = re.compile(r"solution|answer|solved$|not solved$", re.IGNORECASE)
_FEWEST_GIVENS = 17  # Of a classic puzzle with one solution


def answers(entry: Entry, puzzle: Entry, is_titled: bool) -> bool:
    """Whether an entry is no puzzle of its own, but what came of the one before."""
    label = _ANSWER.match(entry.name or "")
    adjoins = entry.is_in_rows and entry.is_complete and not is_titled
    if not (label or adjoins) or puzzle.solution or entry.size != puzzle.size:
        return False
    # Each given, and what the entry has in its place
    pairs = zip(with_solution(puzzle, entry).cells, entry.cells, strict=True)
    givens = [(given, digit) for given, digit in pairs if given != "."]
    changed = [digit for given, digit in givens if digit != given]
    if not entry.is_complete:  # The sketch shows how far it got.
        return entry.name == names.SKETCH_NOT_SOLVED and set(changed) <= {"."}
    if label and label[0] == entry.name and not puzzle.is_complete:
        return True  # With no number, it cannot be meant for another puzzle.
    if label:
        return len(changed) <= len(givens) // 4
    if changed or puzzle.is_complete or entry.puzzle != entry.cells:
        return False
    has_rules = "+" in puzzle.puzzle or any(c.weight is Weight.STATED for c in puzzle.claims)
    return has_rules or len(givens) >= (_FEWEST_GIVENS if puzzle.size == CLASSIC else puzzle.size)


def with_solution(entry: Entry, solution: Entry) -> Entry:
    # Givens with neither a 0 nor a G may be in 0-F or in 1-G. Their solution tells which.
    if solution.symbols and not entry.symbols:
        entry = in_symbols(entry, solution.symbols)
    return replace(entry, solution=solution.cells)


def solved(puzzle: Found, solution: Found) -> list[Found]:
    """A puzzle with what stands in its solution's place. Damage there does not cost the puzzle."""
    if not isinstance(puzzle, Entry) or isinstance(solution, Claim):
        return [puzzle]
    if isinstance(solution, Problem):
        return [puzzle, Problem(solution.where, f"in the solution, {solution.message}")]
    if solution.size != puzzle.size:
        return [puzzle, Problem(solution.where, "the solution is not of the puzzle's size")]
    return [with_solution(puzzle, solution) if solution.is_complete else puzzle]


def joined(items: Iterable[Item]) -> list[Found]:
    """The grids of one line or field, where they are a puzzle, its rules and its solution."""
    found = [item for item in items if isinstance(item, Found)]
    claims = [one for one in found if isinstance(one, Claim)]
    grids: list[Found] = [one for one in found if not isinstance(one, Claim)]
    if len(grids) > 1 and grids[0] == grids[1] and _has_blanks(grids[0]):
        del grids[0]  # One puzzle in two notations
    if len(grids) == 2 and isinstance(grids[0], Entry) and _has_blanks(grids[1]):
        grids = grids[::-1] if grids[0].is_complete else grids
    if len(grids) == 2 and not _has_blanks(grids[1]):
        grids = solved(grids[0], grids[1])
    return [described(grid, None, claims) for grid in grids] or found


def _has_blanks(found: Found) -> bool:
    return isinstance(found, Entry) and not found.is_complete
