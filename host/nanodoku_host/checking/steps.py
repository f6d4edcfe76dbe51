"""Holds the steps that a board reports against the solution. Each call gives a fault, or None."""

from collections.abc import Iterable

from nanodoku_host.checking import geometry
from nanodoku_host.checking.geometry import SYMBOLS, Geometry
from nanodoku_host.records import Claim, Explained, Hinted, Step


def bad_hint(hint: Hinted, solution: str) -> str | None:
    if fault := unsound(hint, hint.puzzle, solution):
        return fault
    if hint.technique == "finished" and _filled_in(hint) != solution:
        return "it calls the puzzle finished"
    if hint.technique == "missing mark":
        [cell] = hint.cells
        marks = hint.marks[cell] if hint.marks else 0
        if not marks or marks >> SYMBOLS.index(solution[cell]) & 1:
            return "it says that a mark is missing, and none is"
    return None


def bad_explanation(explanation: Explained, solution: str) -> str | None:
    filled = list(_filled_in(explanation))
    for step in explanation.steps:
        if fault := unsound(step, explanation.puzzle, solution):
            return fault
        if step.technique == "wrong entry":  # There is no way on from it.
            [(cell, digit)] = step.eliminations
            return None if filled[cell] == SYMBOLS[digit] else "it erases a digit that is not there"
        for cell, digit in step.placements:
            filled[cell] = SYMBOLS[digit]
    return None if "".join(filled) == solution else "its steps do not finish the puzzle"


def _filled_in(result: Hinted | Explained) -> str:
    """The givens, with the player's entries."""
    pairs = zip(result.givens, result.entries or result.givens, strict=True)
    return "".join(given if entry == "." else entry for given, entry in pairs)


def unsound(step: Step, puzzle: str, solution: str) -> str | None:
    """What the step, or one that follows it in `then`, gets wrong."""
    rules, technique = geometry.of(puzzle), step.technique
    if technique is None:
        return "it offers no step, though the puzzle has one solution"
    if not _well_formed(step, rules):
        return "the step is malformed"
    for cell, digit in step.placements:
        if solution[cell] != SYMBOLS[digit]:
            return f"{technique} puts {_candidate(rules, cell, digit)}, which is {solution[cell]}"
    for cell, digit in step.eliminations:
        if solution[cell] == SYMBOLS[digit]:
            return f"{technique} strikes the true {_candidate(rules, cell, digit)}"
    for effect, causes in step.arguments():
        if all(_is_true(cause, solution) for cause in causes) and not _is_true(effect, solution):
            cell, digit, _ = effect
            return f"{technique} has a false link to {_candidate(rules, cell, digit)}"
    changes_nothing = not step.placements and not step.eliminations
    if changes_nothing and technique not in ("finished", "missing mark"):
        return f"{technique} neither places nor strikes anything"
    for later in step.then:
        if fault := unsound(later, puzzle, solution):
            return fault
    return None


def _well_formed(step: Step, rules: Geometry) -> bool:
    claims = [claim for link in step.links or () for claim in link]
    candidates = [*step.placements, *step.eliminations, *step.pattern]
    candidates += [(cell, digit) for cell, digit, _ in claims]
    return (
        isinstance(step.technique, str)
        and _within((cell for cell, _ in candidates), range(rules.size**2))
        and _within(step.cells, range(rules.size**2))
        and _within((digit for _, digit in candidates), range(1, rules.size + 1))
        and _within((holds for _, _, holds in claims), range(2))
        and _within(step.units, range(len(rules.groups)))
    )


def _within(numbers: Iterable[object], allowed: range) -> bool:
    return all(isinstance(number, int) and number in allowed for number in numbers)


def _is_true(claim: Claim, solution: str) -> bool:
    cell, digit, holds = claim
    return (solution[cell] == SYMBOLS[digit]) == bool(holds)


def _candidate(rules: Geometry, cell: int, digit: int) -> str:
    row, column = divmod(cell, rules.size)
    return f"{SYMBOLS[digit]} in r{row + 1}c{column + 1}"
