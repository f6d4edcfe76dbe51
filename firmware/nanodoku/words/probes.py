"""Probes."""

from . import cell_name, digit_name, listed, unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step


def probe(step: "Step") -> str:
    """The pattern is the suspect, the singles, and a candidate of what runs out."""
    cell, digit = step.pattern[0]
    text = "if %s were %s, " % (cell_name(step, cell), digit_name(step, digit))
    singles = [
        "%s in %s" % (digit_name(step, digit), cell_name(step, cell))
        for cell, digit in step.pattern[1:-1]
    ]
    text += "singles would put %s, which" % listed(singles) if singles else "that"
    cell, digit = step.pattern[-1]
    if step.units:
        gap = "no %s in %s" % (digit_name(step, digit), unit_name(step, step.units[0]))
    else:
        gap = cell_name(step, cell) + " empty"
    return "%s would leave %s" % (text, gap)
