"""Aligned exclusion: two or three cells may not between them empty a cell that they all see."""

from .. import as_they_stand, striking
from ..classic import BIT_COUNT, UNIT_BITS, candidates, candidates_in
from .claims import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Findings, Technique
    from ..classic.position import ClassicPosition


def exclusion(position: "ClassicPosition", row: "Technique") -> "Findings":
    """The pattern has the aligned cells, and then the peers that they could empty."""
    sheet = position.sheet
    size = row.size
    for second in range(81):
        if not BIT_COUNT[sheet[second]]:
            continue
        found = kernel.exclusion(sheet, second, size)
        if found:
            aligned = [cell for cell, _ in found]
            struck = []
            for cell, kept in found:
                struck += candidates(cell, sheet[cell] ^ kept)
            small = [cell for cell in range(81) if 0 < BIT_COUNT[sheet[cell]] <= size]
            cells = aligned + [cell for cell in small if _sees_all(cell, aligned)]
            pattern = candidates_in(sheet, cells)
            yield striking(row.tenths, row.name, pattern, (), struck, as_they_stand(sheet, cells))
        if size == 3 or second % 4 == 0:
            yield None


def _sees_all(viewer: int, cells: list[int]) -> bool:
    return all(cell != viewer and UNIT_BITS[cell] & UNIT_BITS[viewer] for cell in cells)
