"""The classic techniques from 5.0 up, but for chains."""

from ...grid import units_of
from . import cell_name, cell_names, listed, unit_name, unit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .. import Candidates, Step


# Three or four strong links. The units are the links', and then those where they meet.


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
    cells = [cell for cell in step.cells if link in units_of(cell)]
    inside = [cell for cell in cells if meeting in units_of(cell)]
    outside = [cell for cell in cells if cell not in inside]
    return cell_names(step, inside, "or"), cell_names(step, outside, "or")


# Wings of four to seven cells. The first cell is the pincer.


def big_wing(step: "Step") -> str:
    (pincer, linked), (_, other) = step.pattern[:2]
    return (
        "%s. If %s is %d, they lose that digit and must use all the rest; if not, it is %d."
        " Either way one of these cells is %d"
    ) % (_one_to_spare(step), cell_name(step, pincer), linked, other, other)


def double_wing(step: "Step") -> str:
    (pincer, low), (_, high) = sorted(step.pattern[:2])
    return (
        "%s. Whether %s is %d or %d, they lose that digit and must use all the rest."
        " Either way each of those digits is in one of these cells"
    ) % (_one_to_spare(step), cell_name(step, pincer), low, high)


def _one_to_spare(step: "Step") -> str:
    unit, cells = unit_name(step, step.units[0]), cell_names(step, step.cells[1:])
    return "in %s, %s have only %s between them" % (unit, cells, listed(step.digits))


# The BUG. The pattern starts with its extra candidates.


def bug(step: "Step") -> str:
    return _unless(step, step.pattern)


def bug_3(step: "Step") -> str:
    """The last cells complete the subset: one fewer than it has digits."""
    others = step.cells[-(len(step.digits) - 1) :]
    extras = [(cell, digit) for cell, digit in step.pattern if cell not in others]
    cells, unit = cell_names(step, others), unit_name(step, step.units[0])
    digits = listed(step.digits)
    return "%s, and with %s that uses up %s in %s" % (_unless(step, extras), cells, digits, unit)


def bug_4(step: "Step") -> str:
    """The pattern ends with the two places of the locked digit."""
    _, locked = step.pattern[-1]
    text = "%s, and %s must have its %d in the other of those cells"
    return text % (_unless(step, step.pattern[:-2]), unit_name(step, step.units[0]), locked)


def _unless(step: "Step", extras: "Candidates") -> str:
    return (
        "unless %s, each open cell has two candidates and each digit two places in a unit,"
        " which cannot give just one solution"
    ) % listed(["%s is %d" % (cell_name(step, cell), digit) for cell, digit in extras], "or")


# Aligned exclusion. The aligned cells come first, and then the peers.


def pair(step: "Step") -> str:
    return _aligned(step, 2, "both")


def triplet(step: "Step") -> str:
    return _aligned(step, 3, "all")


def _aligned(step: "Step", size: int, together: str) -> str:
    aligned, peers = _with_marks(step, step.cells[:size]), _with_marks(step, step.cells[size:])
    wrong = listed(
        ["%d in %s" % (digit, cell_name(step, cell)) for cell, digit in step.eliminations], "or"
    )
    text = "%s %s see %s. Each way to fill them that has %s empties one of those or repeats a digit"
    return text % (aligned, together, peers, wrong)


def _with_marks(step: "Step", cells: "Sequence[int]") -> str:
    """Such as "r1c2 (35) and r1c7 (358)"."""
    described = []
    for cell in cells:
        digits = [str(digit) for home, digit in step.pattern if home == cell]
        described.append("%s (%s)" % (cell_name(step, cell), "".join(digits)))
    return listed(described)
