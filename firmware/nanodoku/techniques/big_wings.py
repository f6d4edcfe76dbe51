"""Wings of four to seven cells.

All the cells but one share a unit, and have one digit more than they need. The last, the pincer,
has two of those digits, and sees every place that one of the two has among the others. In a
double wing it does so for both.
"""

from ..grid import UNITS
from ..kernels.sheet import BIT_COUNT, candidates, candidates_in, members
from . import as_they_stand, striking
from .claims import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Findings, Technique
    from .classic import Position


def big_wing(position: "Position", row: "Technique") -> "Findings":
    """The easiest wing, and of those the one that strikes most.

    The row's arguments are the tenths to add if the fullest cell has 2 candidates, 3, and so on
    up to the wing's size.
    """
    sheet = position.sheet
    size = len(row.arguments) + 1
    best = best_rank = None
    for unit in range(27):
        if unit % 3 == 0:
            yield None
        for places, pincer, losses in kernel.wings(sheet, unit, size):
            cells = [UNITS[9 * unit + place - 1] for place in members(places)]
            sizes = [BIT_COUNT[sheet[cell]] for cell in cells]
            struck = []
            lost_digits = 0
            for cell, digits in losses:
                struck += candidates(cell, digits)
                lost_digits |= digits
            # A single wing strikes just one digit, which is the pincer's.
            is_single = BIT_COUNT[lost_digits] == 1 and lost_digits & sheet[pincer] != 0
            tenths = row.tenths + row.arguments[max(sizes) - 2]
            rank = (tenths, -len(struck), is_single, -max(sizes), -sum(sizes), cells, pincer)
            if best_rank is None or rank < best_rank:
                # The pincer comes first, and its first digit is one that the others would lose.
                _, digit = struck[0]
                pattern = candidates_in(sheet, (pincer,), ~(1 << digit))
                pattern += candidates_in(sheet, (pincer,), 1 << digit)
                pattern += candidates_in(sheet, cells)
                name = row.name if is_single else "double " + row.name
                premises = as_they_stand(sheet, cells + [pincer])
                best, best_rank = striking(tenths, name, pattern, (unit,), struck, premises), rank
            yield None
    yield best
