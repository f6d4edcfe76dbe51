"""Unique rectangles and loops, and the BUG: all that rests on there being one solution."""

from ..grid import name
from . import cell_names, listed, unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Candidates
    from ..techniques import Step


def loop(step: "Step") -> str:
    """The pattern starts with the loop's two digits in its first cell."""
    (cell, low), (_, high) = step.pattern[:2]
    _, shape, _ = step.technique.split(" ", 2)  # Its name calls it a rectangle or a loop.
    text = "the %s through %s would have two solutions if it held only %d and %d"
    return text % (shape, name(cell), low, high)


def loop_one_extra(step: "Step") -> str:
    _, extra = step.eliminations[0]
    return "%s, and its only other candidate is %d" % (loop(step), extra)


def loop_subset(step: "Step") -> str:
    unit = unit_name(step, step.units[0])
    return "%s, and its other candidates complete a subset in %s" % (loop(step), unit)


def loop_locked(step: "Step") -> str:
    (_, low), (_, high) = step.pattern[:2]
    _, struck = step.eliminations[0]
    locked = high if struck == low else low
    return "%s, and %s must have its %d there" % (
        loop(step),
        unit_name(step, step.units[0]),
        locked,
    )


def bug(step: "Step") -> str:
    return _unless(step.pattern)


def bug_subset(step: "Step") -> str:
    """The last cells complete the subset: one fewer than it has digits."""
    others = step.cells[-(len(step.digits) - 1) :]
    extras = [(cell, digit) for cell, digit in step.pattern if cell not in others]
    cells, unit = cell_names(step, others), unit_name(step, step.units[0])
    digits = listed(step.digits)
    return "%s, and with %s that uses up %s in %s" % (_unless(extras), cells, digits, unit)


def bug_locked(step: "Step") -> str:
    """The pattern ends with the two places of the locked digit."""
    _, locked = step.pattern[-1]
    text = "%s, and %s must have its %d in the other of those cells"
    return text % (_unless(step.pattern[:-2]), unit_name(step, step.units[0]), locked)


def _unless(extras: "Candidates") -> str:
    return (
        "unless %s, each open cell has two candidates and each digit two places in a unit,"
        " which cannot give just one solution"
    ) % listed(["%s is %d" % (name(cell), digit) for cell, digit in extras], "or")
