"""Wings of four to seven cells.

All the cells but one share a unit, and have one digit more than they need. The last, the pincer,
has two of those digits, and sees every place that one of the two has among the others.
"""

from ..grid import UNITS
from ..kernels.sheet import SIZE, candidates, members
from . import Move
from .deep import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique


def big_wing(sheet: "Sheet", row: "Technique", size: int, extra: str) -> "Findings":
    """The easiest wing, and of those the one that strikes most.

    `extra` has the tenths to add if the fullest cell has 2 candidates, 3, and so on.
    """
    best, rank = None, None
    for unit in range(27):
        if unit % 3 == 0:
            yield None
        for chosen, pincer, lost in kernel.wings(sheet, unit, size):
            cells = [UNITS[9 * unit + n - 1] for n in members(chosen)]
            sizes = [SIZE[sheet[cell]] for cell in cells]
            struck = [one for cell, mask in lost for one in candidates(cell, mask)]
            digit = struck[0][1]
            double = not sheet[pincer] >> digit & 1 or any(d != digit for _, d in struck)
            tenths = row.tenths + int(extra[max(sizes) - 2])
            key = tenths, -len(struck), -double, -max(sizes), -sum(sizes), cells, pincer
            if not rank or key < rank:
                # The pincer's first digit is one that the other cells would lose.
                pattern = sorted(candidates(pincer, sheet[pincer]), key=lambda x: x[1] == digit)
                pattern += [one for cell in cells for one in candidates(cell, sheet[cell])]
                name = "double " * double + row.name
                best, rank = Move(tenths, name, pattern, (unit,), (), struck), key
            yield None
    yield best
