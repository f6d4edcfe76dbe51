"""What is said of a mistake, of a digit that is revealed, and when there is no step."""

from . import cell_name, digit_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step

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
