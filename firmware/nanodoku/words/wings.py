"""The XY-Wing and the XYZ-Wing. The first cell is the pivot."""

from ..grid import name
from . import cell_names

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
