"""A classic puzzle on its way to being solved."""

from array import array

from ...grid import const
from .. import SETTLED
from . import MISSING, candidates, scans, strike, unit_of, words_of
from .basics import candidate_of, single
from .table import LADDER as LADDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .. import Candidate, Move, Technique

# Each kind of single's tenths and first word, hardest first. Easier ones lie later on the sheet.
_SINGLES = [(row.tenths, row.among[0]) for row in reversed(LADDER) if row.finder is single]
_ONLY_SINGLES = const(15)  # The tenths up to which every row is a single's

_BLANK_SHEET = array("H", bytes(2 * scans.WORDS))  # To copy one takes half the heap of making one.


class ClassicPosition:
    """All that hints and ratings know of a puzzle: its sheet, and the ladder to try on it."""

    rules = None
    deep = False
    ladder: "Sequence[Technique]" = LADDER
    cell_count = 81
    word_count = MISSING  # Of those whose choices are candidates

    candidates = staticmethod(candidates)
    words_of = staticmethod(words_of)
    unit_of = staticmethod(unit_of)

    def __init__(self, cells: "bytes | bytearray", masks: "Sequence[int] | None") -> None:
        """`cells` is 81 characters. `masks` limit the candidates, but for those that are 0."""
        self.sheet = _BLANK_SHEET[:]
        if masks:
            self.sheet[:81] = array("H", masks)
        scans.lay_out(self.sheet, cells)

    def play(self, move: "Move") -> None:
        for cell, digit in move.eliminations:
            strike(self.sheet, cell, digit)
        for cell, digit in move.placements:
            scans.place(self.sheet, cell, digit)

    def fill(self, tenths: int) -> int:
        """Enter all singles up to this rating. Returns one up to which no row has a move left."""
        for single_tenths, first_word in _SINGLES:
            if single_tenths <= tenths:
                scans.fill(self.sheet, first_word)
                break
        return tenths if tenths < _ONLY_SINGLES else _ONLY_SINGLES

    def finished(self) -> bool:
        for row in range(9):
            if self.sheet[MISSING + row] != SETTLED:
                return False
        return True

    # For probes

    def assume(self, cell: int, digit: int) -> int:
        """Enter a candidate. Returns a word that this leaves empty, or -1."""
        return scans.place(self.sheet, cell, digit)

    def next_single(self) -> "Candidate | None":
        """The first on the sheet."""
        found = scans.single(self.sheet, 0, MISSING)
        return candidate_of(found) if found else None

    def save(self) -> None:
        self.saved = self.sheet[:]

    def restore(self) -> None:
        """Take back all that was assumed since `save`."""
        self.sheet[:] = self.saved

    def unstrike(self, solution: "Sequence[int]") -> None:
        """Put back every candidate that the digits allow. A heap may have no room for a copy."""
        filled = (solution[cell] if self.sheet[cell] == SETTLED else 0 for cell in range(81))
        cells = bytes(ord("0") + digit for digit in filled)
        self.sheet[:] = _BLANK_SHEET
        scans.lay_out(self.sheet, cells)
