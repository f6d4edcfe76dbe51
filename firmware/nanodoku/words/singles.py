"""Singles."""

from . import cell_name, digit_name, unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step


def last_cell(step: "Step") -> str:
    return "%s has one empty cell" % unit_name(step, step.units[0])


def hidden_single(step: "Step") -> str:
    digit = digit_name(step, step.digits[0])
    return "%s has one place in %s" % (digit, unit_name(step, step.units[0]))


def naked_single(step: "Step") -> str:
    return "%s has one candidate left" % cell_name(step, step.cells[0])
