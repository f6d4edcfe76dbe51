"""Naked subsets, hidden subsets and fish."""

from . import cell_names, digit_name, digit_names, listed, unit_name, unit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step


def naked(step: "Step") -> str:
    cells, digits = cell_names(step, sorted(step.cells)), digit_names(step, step.digits)
    return "%s use up %s in %s" % (cells, digits, unit_name(step, step.units[0]))


def hidden(step: "Step") -> str:
    cells, digits = cell_names(step, sorted(step.cells)), digit_names(step, step.digits)
    return "%s has room for %s only in %s" % (unit_name(step, step.units[0]), digits, cells)


def direct_hidden(step: "Step") -> str:
    _, placed = step.placements[0]
    digit, unit = digit_name(step, placed), unit_name(step, step.units[0])
    return "%s, which leaves one place for %s in %s" % (hidden(step), digit, unit)


def fish(step: "Step") -> str:
    lines = unit_names(step)
    bases, covers = listed(lines[: len(lines) // 2]), listed(lines[len(lines) // 2 :])
    return "the %ss of %s must lie in %s" % (digit_name(step, step.digits[0]), bases, covers)
