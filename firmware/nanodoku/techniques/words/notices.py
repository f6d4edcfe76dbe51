"""What is said off the ladder: of a mistake, of a probe, and when there is no step."""

from . import cell_name, digit_name, listed, unit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Step

_NOTICES = {  # By the step's technique, or else its status
    "multiple": "The puzzle has more than one solution.",
    "unsolvable": "The puzzle has no solution.",
    "gave_up": "The solver gave up on this puzzle.",
    "finished": "The puzzle is solved.",
    "wrong entry": "{cell} is not {digit}: erase it.",
    "missing mark": "The marks in {cell} lack its true digit: look at that cell again.",
    "reveal": "No simple step fills a cell here, so one is revealed: {cell} is {digit}.",
}


def notice(step: "Step") -> str:
    """A whole sentence."""
    text = _NOTICES[step.technique or step.status]
    if not step.pattern:
        return text
    cell, digit = step.pattern[0]
    return text.format(cell=cell_name(step, cell), digit=digit_name(step, digit))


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
