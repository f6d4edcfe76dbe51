"""Wings of four to seven cells.

All the cells but one share a unit, and have one digit more than they need. The last, the pincer,
has two of those digits, and sees every place that one of the two has among the others. In a
double wing it does so for both.
"""

from ...grid import UNITS
from .. import as_they_stand, striking
from ..classic import BIT_COUNT, candidates, candidates_in, members
from .claims import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Findings, Technique
    from ..classic.position import ClassicPosition

# The tenths that a wing adds to its row's: by its size, and then by its fullest cell's candidates
_EXTRA_TENTHS = {4: {3: 1}, 5: {2: 1, 3: 2, 4: 1}, 6: {2: 1, 3: 1, 4: 1, 5: 1, 6: 1}}


def big_wing(position: "ClassicPosition", row: "Technique") -> "Findings":
    """The easiest wing, and of those the one that strikes most."""
    sheet = position.sheet
    size = row.size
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
            is_single = BIT_COUNT[lost_digits] == 1 and bool(lost_digits & sheet[pincer])
            tenths = row.tenths + _EXTRA_TENTHS.get(size, {}).get(max(sizes), 0)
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
