"""Two strong links. The units are those of the links, and then the one where they meet."""

from . import cell_names, unit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step


def two_links(step: "Step") -> str:
    first, second, meeting = unit_names(step)
    losers = cell_names(step, sorted(cell for cell, _ in step.eliminations))
    text = "%s and %s cannot both have their %d in %s, and their other places all see %s"
    return text % (first, second, step.digits[0], meeting, losers)
