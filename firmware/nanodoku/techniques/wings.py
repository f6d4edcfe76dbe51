"""The XY-Wing and the XYZ-Wing.

A pivot of two or three candidates sees two pincers of two. Whichever digit it takes, one of the
three cells has the digit that the pincers share.
"""

from ..kernels.sheet import candidates_in, members, seen_by
from . import as_they_stand, striking
from .links import patterns  # One kernel serves both families.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Findings, Technique
    from .classic import Position


def wing(position: "Position", row: "Technique") -> "Findings":
    """The row's argument is the pivot's number of candidates."""
    sheet = position.sheet
    cells = patterns.wing(sheet, row.arguments)
    if cells:
        _, first, second = cells
        digit = members(sheet[first] & sheet[second])[0]
        holders = [cell for cell in cells if sheet[cell] & (1 << digit)]
        struck = seen_by(sheet, digit, holders)
        pattern = candidates_in(sheet, cells)
        yield striking(row.tenths, row.name, pattern, (), struck, as_they_stand(sheet, cells))
