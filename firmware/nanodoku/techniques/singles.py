"""Singles: a question of the sheet that has one answer left."""

from ..grid import const
from ..kernels import load
from ..kernels.sheet import LINES, MISSING, unit_of
from . import placing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Move, Technique
    from .classic import Position

# How scans.single packs its answer
_WORD_SHIFT = const(11)
_CELL_SHIFT = const(4)
_CELL_MASK = const(127)
_DIGIT_MASK = const(15)

scans = load("scans")


def single(position: "Position", row: "Technique") -> "Findings":
    """The row's arguments are the range of words in which to look."""
    start, stop = row.arguments
    found = scans.single(position.sheet, start, stop)
    return (_move(position.sheet, row, found),) if found else ()


def _move(sheet: "Sheet", row: "Technique", found: int) -> "Move":
    word = found >> _WORD_SHIFT
    placed = (candidate_of(found),)
    units = (unit_of(word),) if word >= LINES else ()
    premises = ((word, sheet[word]),) if word < MISSING else ()
    return placing(row, placed, units, placed, premises)


def candidate_of(found: int) -> tuple[int, int]:
    return (found >> _CELL_SHIFT) & _CELL_MASK, found & _DIGIT_MASK
