"""Three or four strong links. The units are the links', and then those where they meet."""

from ..kernels.sheet import UNIT_BITS
from . import cell_names, unit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..techniques import Step


def long_links(step: "Step") -> str:
    digit, units = step.digits[0], unit_names(step)
    link_count = len(units) // 2 + 1
    meetings = step.units[link_count:]
    far, start = _ends(step, step.units[0], meetings[0])
    text = "if %d is not in %s, then %s has it in %s" % (digit, start, units[0], far)
    for link in range(1, link_count):
        near, far = _ends(step, step.units[link], meetings[link - 1])
        text += "; then it is not in %s, so %s has it in %s" % (near, units[link], far)
    return "%s. Either way %d is in %s or in %s" % (text, digit, start, far)


def ring(step: "Step") -> str:
    closing = "which closes a ring: wherever two links meet, one of them has the digit"
    return "%s, %s" % (long_links(step), closing)


def _ends(step: "Step", link: int, meeting: int) -> tuple[str, str]:
    """The link's cells inside the meeting, and those outside it."""
    cells = [cell for cell in step.cells if UNIT_BITS[cell] & (1 << link)]
    inside = [cell for cell in cells if UNIT_BITS[cell] & (1 << meeting)]
    outside = [cell for cell in cells if cell not in inside]
    return cell_names(step, inside, "or"), cell_names(step, outside, "or")
