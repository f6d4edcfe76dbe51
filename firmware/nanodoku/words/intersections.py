"""Pointing and claiming."""

from . import digit_name, unit_name, unit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step


def locked(step: "Step") -> str:
    source, cover = unit_names(step)[:2]
    return "the %s of %s must lie in %s" % (digit_name(step, step.digits[0]), source, cover)


def direct_locked(step: "Step") -> str:
    digit, unit = digit_name(step, step.digits[0]), unit_name(step, step.units[-1])
    return "%s, which leaves one place for %s in %s" % (locked(step), digit, unit)
