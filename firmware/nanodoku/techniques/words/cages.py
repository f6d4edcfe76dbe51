"""The reasons of a killer's steps. A step's pattern has what stays in the cells of its sum."""

from ...parts import late
from . import cell_name, cell_names, digit_names, listed, unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Step
    from ..general import sums
else:
    sums = late("techniques.general.sums")


def last_cell(step: "Step") -> str:
    cage, total = _cage(step)
    if len(step.cells) == 1:
        return "%s has one cell and makes %d" % (cage, total)
    filled = total - step.placements[0][1]
    return "%s makes %d, of which its filled cells have %d" % (cage, total, filled)


def combinations(step: "Step") -> str:
    cage, total = _cage(step)
    return "%s can make its %d only as %s" % (cage, total, _ways(step, total))


def lone_digit(step: "Step") -> str:
    return "%s, %s" % (combinations(step), _one_place(step))


def permutations(step: "Step") -> str:
    return "%s makes %d, %s" % (_cage(step) + (_what_fits(step),))


def claiming(step: "Step") -> str:
    digit, unit = step.eliminations[0][1], unit_name(step, step.units[1])
    return "%s, and its %d must then lie in %s" % (combinations(step), digit, unit)


def rule_of_45(step: "Step") -> str:
    rules, cells = step.rules, sorted(step.cells)
    inside = set(b"".join([rules.units[unit] for unit in step.units]))
    whole = len(step.units) * rules.size * (rules.size + 1) // 2
    if cells[0] in inside:
        cages = [cage for cage in rules.cages if inside.issuperset(cage.cells)]
        which = "wholly in" if all(cage.total for cage in cages) else "with sums wholly in"
    else:
        cages = [cage for cage in rules.cages if not inside.isdisjoint(cage.cells)]
        which = "that cover"
    caged = sum(cage.total for cage in cages)
    total = abs(whole - caged)
    area = listed([unit_name(step, unit) for unit in step.units])
    them = "it" if len(step.units) == 1 else "them"
    text = "%s must make %d, and the cages %s %s make %d" % (area, whole, which, them, caged)
    text += ", which leaves %d for %s" % (total, cell_names(step, cells, "and"))
    if len(cells) == 1:
        return text
    text += ", as " + _ways(step, total)
    if step.placements and not step.eliminations:
        return "%s, %s" % (text, _one_place(step))
    if any(digit in step.digits for _, digit in step.eliminations):
        return "%s, %s" % (text, _what_fits(step))
    return text


def _cage(step: "Step") -> "tuple[str, int]":
    group = step.units[0]
    return unit_name(step, group), step.rules.cages[group - len(step.rules.units)].total


def _digits_of(step: "Step", cell: int) -> "list[int]":
    return [digit for other, digit in step.pattern if other == cell]


def _ways(step: "Step", total: int) -> str:
    """Such as "1+9, 2+8 or 3+7"."""
    masks = [sum(1 << digit for digit in _digits_of(step, cell)) for cell in step.cells]
    ways = sums.ways_to_make(total, masks)
    return listed(["+".join(map(str, digits)) for digits in ways], "or")


def _one_place(step: "Step") -> str:
    return "and just one of those cells can take the %d" % step.placements[0][1]


def _what_fits(step: "Step") -> str:
    fits = [
        "%s as %s" % (cell_name(step, cell), digit_names(step, _digits_of(step, cell), "or"))
        for cell in step.cells
    ]
    return "which the candidates allow only with " + listed(fits)
