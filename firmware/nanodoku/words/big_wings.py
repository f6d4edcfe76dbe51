"""Wings of four to seven cells. The first cell is the pincer."""

from ..grid import name
from . import cell_names, listed, unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step


def big_wing(step: "Step") -> str:
    (pincer, linked), (_, other) = step.pattern[:2]
    return (
        "%s. If %s is %d, they lose that digit and must use all the rest; if not, it is %d."
        " Either way one of these cells is %d"
    ) % (_one_to_spare(step), name(pincer), linked, other, other)


def double(step: "Step") -> str:
    (pincer, low), (_, high) = sorted(step.pattern[:2])
    return (
        "%s. Whether %s is %d or %d, they lose that digit and must use all the rest."
        " Either way each of those digits is in one of these cells"
    ) % (_one_to_spare(step), name(pincer), low, high)


def _one_to_spare(step: "Step") -> str:
    unit, cells = unit_name(step, step.units[0]), cell_names(step, step.cells[1:])
    return "in %s, %s have only %s between them" % (unit, cells, listed(step.digits))
