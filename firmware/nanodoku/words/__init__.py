"""The reasons that steps give, in a file for each family of techniques.

A row of the ladder names its function, which takes the Step and returns a clause such as "3 has
one place in row 2". sentences.py puts the technique before it, and the conclusion after it.
"""

from ..grid import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..techniques import Step


def listed(things: "Iterable[object]", last: str = "and") -> str:
    """Such as "1, 2 and 3"."""
    words = [str(thing) for thing in things]
    if len(words) < 2:
        return "".join(words)
    return "%s %s %s" % (", ".join(words[:-1]), last, words[-1])


def cell_name(step: "Step", cell: int) -> str:
    return step.rules.cell_name(cell) if step.rules else name(cell)


def digit_name(step: "Step", digit: int) -> str:
    return step.rules.symbols[digit] if step.rules else str(digit)


def unit_name(step: "Step", unit: int) -> str:
    if step.rules:
        return str(step.rules.unit_name(unit))
    return "%s %d" % (("row", "column", "box")[unit // 9], unit % 9 + 1)


def cell_names(step: "Step", cells: "Iterable[int]", last: str = "and") -> str:
    return listed([cell_name(step, cell) for cell in cells], last)


def digit_names(step: "Step", digits: "Iterable[int]", last: str = "and") -> str:
    return listed([digit_name(step, digit) for digit in digits], last)


def unit_names(step: "Step") -> list[str]:
    return [unit_name(step, unit) for unit in step.units]
