"""The steps that a board reports: check them, and follow them."""

from collections.abc import Iterable, Iterator, Sequence

from nanodoku.grid import name
from nanodoku_host.checking.reference import PEERS
from nanodoku_host.records import Claim, Step


def unsound(step: Step, solution: str) -> str | None:
    """What the step, or one that follows it in `then`, gets wrong about the true solution."""
    technique = step.technique
    if technique is None:
        return "it offers no step, though the puzzle has one solution"
    named = [*step.placements, *step.eliminations, *step.pattern]
    claims = [claim for cause, effect in step.links or () for claim in (cause, effect)]
    named += [(cell, digit if holds in (0, 1) else 0) for cell, digit, holds in claims]
    if (
        type(technique) is not str
        or not all(
            type(cell) is type(digit) is int and 0 <= cell < 81 and 0 < digit < 10
            for cell, digit in named
        )
        or not all(unit in range(27) for unit in step.units)
    ):
        return "the step is malformed"
    for cell, digit in step.placements:
        if solution[cell] != str(digit):
            return f"{technique} puts {digit} in {name(cell)}, which is {solution[cell]}"
    for cell, digit in step.eliminations:
        if solution[cell] == str(digit):
            return f"{technique} strikes {digit} from {name(cell)}, which is {digit}"
    if link := _false_link(step, solution):
        return f"{technique} has a false link to {link}"
    if technique == "missing mark":
        if not any(solution[cell] == str(digit) for cell, digit in step.pattern):
            return "missing mark does not put back the true digit"
    elif technique != "finished" and not step.placements and not step.eliminations:
        return f"{technique} neither places nor strikes anything"
    return next(filter(None, (unsound(later, solution) for later in step.then)), None)


def _false_link(step: Step, solution: str) -> str | None:
    """A claim that the solution denies, though it bears out all the causes given for it."""

    def true(claim: Claim) -> bool:
        return (solution[claim[0]] == str(claim[1])) == claim[2]

    for effect, causes in step.arguments():
        if all(map(true, causes)) and not true(effect):
            return f"{effect[1]} in {name(effect[0])}"
    return None


def walk(
    masks: Sequence[int], filled: str, steps: Iterable[Step]
) -> Iterator[tuple[list[int], Step, str]]:
    """Each step of a path, with the masks and filled cells before it, as pencil.draw takes them."""
    masks = list(masks)
    for step in steps:
        yield list(masks), step, filled
        for cell, digit in step.eliminations:
            masks[cell] &= ~(1 << digit)
        for cell, digit in step.placements:
            for peer in PEERS[cell]:
                masks[peer] &= ~(1 << digit)
            masks[cell] = 1 << digit
            filled = f"{filled[:cell]}{digit}{filled[cell + 1 :]}"
