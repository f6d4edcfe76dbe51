"""A classic puzzle on its way to being solved. general/ has the same for other grids."""

from array import array

from ..kernels import make_room
from ..kernels.guard import claim, loading
from ..kernels.sheet import MISSING, SETTLED, SPARE, candidates, strike
from . import make_way
from .first_rows import FIRST_ROWS
from .singles import scans, single

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from ..kernels.sheet import Candidates, Sheet
    from . import Move, Technique

# Each kind of single's tenths and first word, hardest first. Easier ones lie later on the sheet.
_SINGLES = [(row.tenths, row.arguments[0]) for row in reversed(FIRST_ROWS) if row.finder is single]
_NO_MASKS = array("H", bytes(2 * 81))

# A sheet that no position is using. A heap in pieces may have no block that fits a new one.
_unused: "Sheet | None" = SPARE[:]

# To open a file takes a block of over 1 KB. A short heap may have none left by the first probe.
if make_room() < 64 * 1024:
    from . import probes  # noqa: F401


class Position:
    """All that hints and ratings know of a puzzle: its sheet, and the ladder to try on it."""

    rules = None
    ladder: "Sequence[Technique]" = FIRST_ROWS

    def __init__(self, cells: "bytes | bytearray", masks: "Sequence[int] | None", deep: bool):
        """`cells` is 81 characters. `masks` limit the candidates, but for those that are 0."""
        global _unused
        self.deep = deep
        with claim(loading):  # So that two cores cannot both take it
            sheet, _unused = _unused, None
        self.sheet = sheet or SPARE[:]  # To copy one takes half the heap of making one.
        self.sheet[:81] = array("H", masks) if masks else _NO_MASKS
        scans.load(self.sheet, cells)
        if deep:
            make_way("deep")
            with claim(loading):
                # The chains' large blocks are best taken before a long hint has cut up the heap.
                from . import claims  # noqa: F401
                from .table import LADDER
            self.ladder = LADDER

    def release(self) -> None:
        """Leave the sheet to the next position. This one must not be used again."""
        global _unused
        _unused = self.sheet

    def mask(self, cell: int) -> int:
        """An empty cell's candidates."""
        return self.sheet[cell]

    def candidates(self, word: int, bits: int) -> "Candidates":
        return candidates(word, bits)

    def play(self, move: "Move") -> None:
        for cell, digit in move.eliminations:
            strike(self.sheet, cell, digit)
        for cell, digit in move.placements:
            scans.place(self.sheet, cell, digit)

    def fill(self, tenths: int) -> int:
        """Enter all singles up to this rating. Returns the rating up to which none is left."""
        for single_tenths, first_word in _SINGLES:
            if single_tenths <= tenths:
                scans.fill(self.sheet, first_word)
                break
        return tenths

    def finished(self) -> bool:
        return max(self.sheet[MISSING : MISSING + 9]) == SETTLED

    def last_resort(
        self, solution: "Sequence[int]", marked: "Sequence[int]"
    ) -> "Generator[None, None, Move]":
        """The move for when the ladder has none. A strike would show in the marked cells."""
        from .probes import last_resort

        return last_resort(self.sheet, solution, marked)
