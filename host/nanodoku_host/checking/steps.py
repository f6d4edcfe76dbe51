"""The steps that a board reports, as dicts from nanodoku.hints.as_dict: check and follow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from nanodoku.grid import UNITS, name

Step = Mapping[str, Any]


def unsound(step: Step, solution: str) -> str | None:
    """What the step, or one that follows it in `then`, gets wrong about the true solution."""
    try:
        return _fault(step, solution)
    except (KeyError, TypeError, ValueError):
        return "the step is malformed"


def _fault(step: Step, solution: str) -> str | None:
    placements, eliminations, pattern = (
        [_candidate(*pair) for pair in step[key]]
        for key in ("placements", "eliminations", "pattern")
    )
    technique = step["technique"]
    if technique is None:
        return "it offers no step, though the puzzle has one solution"
    known = all(type(unit) is int and 0 <= unit < 27 for unit in step["units"])
    if not known or type(technique) is not str:
        raise ValueError
    for cell, digit in placements:
        if solution[cell] != str(digit):
            return f"{technique} puts {digit} in {name(cell)}, which is {solution[cell]}"
    for cell, digit in eliminations:
        if solution[cell] == str(digit):
            return f"{technique} strikes {digit} from {name(cell)}, which is {digit}"
    if technique == "missing mark":
        if not any(solution[cell] == str(digit) for cell, digit in pattern):
            return "missing mark does not put back the true digit"
    elif technique != "finished" and not placements and not eliminations:
        return f"{technique} neither places nor strikes anything"
    return next(filter(None, (_fault(later, solution) for later in step["then"])), None)


def _candidate(cell: object, digit: object) -> tuple[int, int]:
    if type(cell) is not int or type(digit) is not int or not (0 <= cell < 81 and 0 < digit < 10):
        raise ValueError
    return cell, digit


def walk(
    masks: Sequence[int], filled: str, steps: Iterable[Step]
) -> Iterator[tuple[list[int], Step, str]]:
    """Each step of a path, with the masks and filled cells before it, as pencil.draw takes them."""
    masks = list(masks)
    for step in steps:
        yield list(masks), step, filled
        for cell, digit in step["eliminations"]:
            masks[cell] &= ~(1 << digit)
        for cell, digit in step["placements"]:
            for start in range(0, len(UNITS), 9):
                for peer in unit if cell in (unit := UNITS[start : start + 9]) else ():
                    masks[peer] &= ~(1 << digit)
            masks[cell] = 1 << digit
            filled = f"{filled[:cell]}{digit}{filled[cell + 1 :]}"
