"""The classic techniques from 4.0 to 4.9."""

from . import cell_name, cell_names, unit_name, unit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .. import Step


# Two strong links. The units are those of the links, and then the one where they meet.


def two_links(step: "Step") -> str:
    first, second, meeting = unit_names(step)
    losers = cell_names(step, sorted(cell for cell, _ in step.eliminations))
    text = "%s and %s cannot both have their %d in %s, and their other places all see %s"
    return text % (first, second, step.digits[0], meeting, losers)


# The XY-Wing and the XYZ-Wing. The first cell is the pivot.


def xy_wing(step: "Step") -> str:
    return _whichever(step, step.cells[1:])


def xyz_wing(step: "Step") -> str:
    return _whichever(step, step.cells)


def _whichever(step: "Step", holders: "Sequence[int]") -> str:
    _, struck = step.eliminations[0]
    cells = cell_names(step, sorted(holders), "or")
    return "whichever digit %s takes, %s is %d" % (cell_name(step, step.cells[0]), cells, struck)


# Unique rectangles and loops, of each type


def loop_1(step: "Step") -> str:
    """The pattern starts with the loop's two digits in its first cell."""
    (cell, low), (_, high) = step.pattern[:2]
    shape = step.technique.split()[1]  # As its name has it: a rectangle or a loop
    text = "the %s through %s would have two solutions if it held only %d and %d"
    return text % (shape, cell_name(step, cell), low, high)


def loop_2(step: "Step") -> str:
    _, extra = step.eliminations[0]
    return "%s, and its only other candidate is %d" % (loop_1(step), extra)


def loop_3(step: "Step") -> str:
    unit = unit_name(step, step.units[0])
    return "%s, and its other candidates complete a subset in %s" % (loop_1(step), unit)


def loop_4(step: "Step") -> str:
    (_, low), (_, high) = step.pattern[:2]
    _, struck = step.eliminations[0]
    locked = high if struck == low else low
    return "%s, and %s must have its %d there" % (
        loop_1(step),
        unit_name(step, step.units[0]),
        locked,
    )
