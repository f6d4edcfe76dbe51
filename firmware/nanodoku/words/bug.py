"""The BUG. The pattern starts with its extra candidates."""

from ..grid import name
from . import cell_names, listed, unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Candidates
    from ..techniques import Step


def bug(step: "Step") -> str:
    return _unless(step.pattern)


def type_3(step: "Step") -> str:
    """The last cells complete the subset: one fewer than it has digits."""
    others = step.cells[-(len(step.digits) - 1) :]
    extras = [(cell, digit) for cell, digit in step.pattern if cell not in others]
    cells, unit = cell_names(step, others), unit_name(step, step.units[0])
    digits = listed(step.digits)
    return "%s, and with %s that uses up %s in %s" % (_unless(extras), cells, digits, unit)


def type_4(step: "Step") -> str:
    """The pattern ends with the two places of the locked digit."""
    _, locked = step.pattern[-1]
    text = "%s, and %s must have its %d in the other of those cells"
    return text % (_unless(step.pattern[:-2]), unit_name(step, step.units[0]), locked)


def _unless(extras: "Candidates") -> str:
    return (
        "unless %s, each open cell has two candidates and each digit two places in a unit,"
        " which cannot give just one solution"
    ) % listed(["%s is %d" % (name(cell), digit) for cell, digit in extras], "or")
