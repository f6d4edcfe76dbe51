"""The XY-Wing and the XYZ-Wing."""

from ..sheet import SIZE, UNIT_BITS, candidates, members, seen_by
from . import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..sheet import Sheet
    from . import Findings, Technique


def wing(sheet: "Sheet", row: "Technique", size: int) -> "Findings":
    """A pivot of `size` candidates and two peers, one of which it forces to their common digit."""
    pairs = [cell for cell in range(81) if SIZE[sheet[cell]] == 2]
    for pivot in pairs if size == 2 else [cell for cell in range(81) if SIZE[sheet[cell]] == 3]:
        mask, unit_bits = sheet[pivot], UNIT_BITS[pivot]
        wings = [
            cell for cell in pairs if UNIT_BITS[cell] & unit_bits and SIZE[mask | sheet[cell]] == 3
        ]
        while wings:
            one = wings.pop(0)
            for two in wings:
                a, b = sheet[one], sheet[two]
                if a != b and SIZE[mask | a | b] == 3:
                    cells = (pivot, one, two)
                    struck = seen_by(sheet, members(a & b)[0], cells[3 - size :])
                    if struck:
                        pattern = [x for cell in cells for x in candidates(cell, sheet[cell])]
                        yield Move(row.tenths, row.name, pattern, (), (), struck)
            yield None
