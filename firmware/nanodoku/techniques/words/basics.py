"""Singles, intersections, subsets and fish."""

from . import cell_name, cell_names, digit_name, digit_names, listed, unit_name, unit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Step


def last_cell(step: "Step") -> str:
    return "%s has one empty cell" % unit_name(step, step.units[0])


def hidden_single(step: "Step") -> str:
    digit = digit_name(step, step.digits[0])
    return "%s has one place in %s" % (digit, unit_name(step, step.units[0]))


def naked_single(step: "Step") -> str:
    return "%s has one candidate left" % cell_name(step, step.cells[0])


def locked(step: "Step") -> str:
    source, cover = unit_names(step)[:2]
    return "the %s of %s must lie in %s" % (digit_name(step, step.digits[0]), source, cover)


def direct_locked(step: "Step") -> str:
    digit, unit = digit_name(step, step.digits[0]), unit_name(step, step.units[-1])
    return "%s, which leaves one place for %s in %s" % (locked(step), digit, unit)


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
