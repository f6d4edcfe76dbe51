"""Unique rectangles and loops."""

from ..grid import name
from . import unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step


def type_1(step: "Step") -> str:
    """The pattern starts with the loop's two digits in its first cell."""
    (cell, low), (_, high) = step.pattern[:2]
    shape = step.technique.split()[1]  # As its name has it: a rectangle or a loop
    text = "the %s through %s would have two solutions if it held only %d and %d"
    return text % (shape, name(cell), low, high)


def type_2(step: "Step") -> str:
    _, extra = step.eliminations[0]
    return "%s, and its only other candidate is %d" % (type_1(step), extra)


def type_3(step: "Step") -> str:
    unit = unit_name(step, step.units[0])
    return "%s, and its other candidates complete a subset in %s" % (type_1(step), unit)


def type_4(step: "Step") -> str:
    (_, low), (_, high) = step.pattern[:2]
    _, struck = step.eliminations[0]
    locked = high if struck == low else low
    return "%s, and %s must have its %d there" % (
        type_1(step),
        unit_name(step, step.units[0]),
        locked,
    )
