"""Aligned exclusion: two or three cells may not between them empty a cell that they all see."""

from ..kernels.sheet import SIZE, UNIT_BITS, candidates
from . import Move
from .deep import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique


def exclusion(sheet: "Sheet", row: "Technique", size: int) -> "Findings":
    """The pattern has the aligned cells, and then the peers that they could empty."""
    for second in range(81):
        if not SIZE[sheet[second]]:
            continue
        found = kernel.exclusion(sheet, second, size)
        if found:
            cells = [cell for cell, _ in found[:size]]
            struck = [
                x for cell, kept in found[:size] for x in candidates(cell, sheet[cell] ^ kept)
            ]
            cells += [
                peer
                for peer in range(81)
                if 0 < SIZE[sheet[peer]] <= size
                if all(peer != cell and UNIT_BITS[peer] & UNIT_BITS[cell] for cell in cells)
            ]
            pattern = [one for cell in cells for one in candidates(cell, sheet[cell])]
            yield Move(row.tenths, row.name, pattern, (), (), struck)
        if size == 3 or second % 4 == 0:
            yield None
