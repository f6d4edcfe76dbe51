"""Aligned exclusion. The aligned cells come first, and then the peers."""

from ..grid import name
from . import listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..techniques import Step


def pair(step: "Step") -> str:
    return _aligned(step, 2, "both")


def triplet(step: "Step") -> str:
    return _aligned(step, 3, "all")


def _aligned(step: "Step", size: int, together: str) -> str:
    aligned, peers = _with_marks(step, step.cells[:size]), _with_marks(step, step.cells[size:])
    wrong = listed(["%d in %s" % (digit, name(cell)) for cell, digit in step.eliminations], "or")
    text = "%s %s see %s. Each way to fill them that has %s empties one of those or repeats a digit"
    return text % (aligned, together, peers, wrong)


def _with_marks(step: "Step", cells: "Sequence[int]") -> str:
    """Such as "r1c2 (35) and r1c7 (358)"."""
    described = []
    for cell in cells:
        digits = [str(digit) for home, digit in step.pattern if home == cell]
        described.append("%s (%s)" % (name(cell), "".join(digits)))
    return listed(described)
