"""Wings, whose first cell is the pivot or the lone pincer; and aligned exclusion."""

from ..grid import name
from . import cell_names, listed, unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..techniques import Step


def xy_wing(step: "Step") -> str:
    return _whichever(step, step.cells[1:])


def xyz_wing(step: "Step") -> str:
    return _whichever(step, step.cells)


def _whichever(step: "Step", holders: "Sequence[int]") -> str:
    _, struck = step.eliminations[0]
    cells = cell_names(step, sorted(holders), "or")
    return "whichever digit %s takes, %s is %d" % (name(step.cells[0]), cells, struck)


def big_wing(step: "Step") -> str:
    (pincer, linked), (_, other) = step.pattern[:2]
    return (
        "%s. If %s is %d, they lose that digit and must use all the rest; if not, it is %d."
        " Either way one of these cells is %d"
    ) % (_one_to_spare(step), name(pincer), linked, other, other)


def double_wing(step: "Step") -> str:
    (pincer, low), (_, high) = sorted(step.pattern[:2])
    return (
        "%s. Whether %s is %d or %d, they lose that digit and must use all the rest."
        " Either way each of those digits is in one of these cells"
    ) % (_one_to_spare(step), name(pincer), low, high)


def _one_to_spare(step: "Step") -> str:
    unit, cells = unit_name(step, step.units[0]), cell_names(step, step.cells[1:])
    return "in %s, %s have only %s between them" % (unit, cells, listed(step.digits))


def aligned_pair(step: "Step") -> str:
    return _aligned(step, 2, "both")


def aligned_triplet(step: "Step") -> str:
    return _aligned(step, 3, "all")


def _aligned(step: "Step", size: int, together: str) -> str:
    aligned, peers = _with_marks(step, step.cells[:size]), _with_marks(step, step.cells[size:])
    wrong = listed(["%d in %s" % (digit, name(cell)) for cell, digit in step.eliminations], "or")
    text = "%s %s see %s. Each way to fill them that has %s empties one of those or repeats a digit"
    return text % (aligned, together, peers, wrong)


def _with_marks(step: "Step", cells: "Sequence[int]") -> str:
    """Such as "r1c2 (35) and r1c7 (358)"."""
    described = []
    for cell in cells:
        digits = [str(digit) for home, digit in step.pattern if home == cell]
        described.append("%s (%s)" % (name(cell), "".join(digits)))
    return listed(described)
