"""A step's sentence: its technique, its reason, and its conclusion.

The reasons are in a file for each part of the ladders. A row names its function, which takes the
Step and returns a clause such as "3 has one place in row 2".
"""

from ... import grid, parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .. import Step, Technique


def sentence(step: "Step", row: "Technique | None") -> str:
    """A step's own sentence. Its row is None if it is on no ladder."""
    if not row and step.technique != "probe":
        return _said("notices.notice", step)
    if step.pattern:
        reason = _said(row.sentence if row else "notices.probe", step)
    else:
        reason = "the pattern is left out here, for lack of memory"
    return "%s: %s, so %s." % (title(step), reason, _conclusion(step))


def _said(name: str, step: "Step") -> str:
    """What a function of this package says, such as "basics.naked". It loads if need be."""
    module, function = name.split(".")
    return str(getattr(parts.load("techniques.words." + module), function)(step))


def title(step: "Step") -> str:
    name: str = step.technique or step.status
    return name[0].upper() + name[1:]


def _conclusion(step: "Step") -> str:
    """Such as "r2c3 is 1", or "strike 2 and 7 from r1c4; 5 from r1c4 and r1c6"."""
    if not step.eliminations:
        cell, digit = step.placements[0]
        return "%s is %s" % (cell_name(step, cell), digit_name(step, digit))
    digits_by_losers: dict[str, list[int]] = {}
    for digit in sorted({digit for _, digit in step.eliminations}):
        losers = cell_names(step, sorted(cell for cell, lost in step.eliminations if lost == digit))
        digits_by_losers.setdefault(losers, []).append(digit)
    strikes = sorted((digits, losers) for losers, digits in digits_by_losers.items())
    phrases = ["%s from %s" % (digit_names(step, digits), losers) for digits, losers in strikes]
    return "strike " + "; ".join(phrases)


def listed(things: "Iterable[object]", last: str = "and") -> str:
    """Such as "1, 2 and 3"."""
    words = [str(thing) for thing in things]
    if len(words) < 2:
        return "".join(words)
    return "%s %s %s" % (", ".join(words[:-1]), last, words[-1])


def cell_name(step: "Step", cell: int) -> str:
    return step.rules.cell_name(cell) if step.rules else grid.cell_name(cell)


def digit_name(step: "Step", digit: int) -> str:
    return step.rules.symbols[digit] if step.rules else str(digit)


def unit_name(step: "Step", unit: int) -> str:
    return step.rules.unit_name(unit) if step.rules else grid.unit_name(unit)


def cell_names(step: "Step", cells: "Iterable[int]", last: str = "and") -> str:
    return listed([cell_name(step, cell) for cell in cells], last)


def digit_names(step: "Step", digits: "Iterable[int]", last: str = "and") -> str:
    return listed([digit_name(step, digit) for digit in digits], last)


def unit_names(step: "Step") -> list[str]:
    return [unit_name(step, unit) for unit in step.units]
