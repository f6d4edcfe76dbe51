"""A grid of any kind, part way to its solution: what hints and ratings work on."""

from .sheet import SETTLED, Sheet
from .table import LADDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from ...rules import Rules
    from .. import Move
    from .sheet import Candidate
    from .sums import Search


class Position:
    """It offers what the classic Position does. `pencil` is the Sheet that the finders read."""

    ladder = LADDER

    def __init__(
        self, digits: bytearray, masks: "Sequence[int] | None", deep: bool, rules: "Rules"
    ) -> None:
        self.rules = rules
        self.deep = deep
        self.pencil = Sheet(rules)
        self.pencil.load(digits, masks)
        self.sheet = self.pencil.words
        self.searches: dict[str, Search] = {}  # What each technique has learnt of the cages

    def release(self) -> None:
        """The next position may have another size, so nothing is kept for it."""

    def mask(self, cell: int) -> int:
        return self.sheet[cell] & ~SETTLED

    def candidates(self, word: int, bits: int) -> "list[Candidate]":
        return self.pencil.candidates(word, bits)

    def play(self, move: "Move") -> None:
        for cell, digit in move.eliminations:
            self.pencil.strike(cell, digit)
        for cell, digit in move.placements:
            self.pencil.place(cell, digit)

    def finished(self) -> bool:
        return not any(self.pencil.empty)

    def fill(self, tenths: int) -> int:
        """Singles go in one at a time here: all of a large grid's at once would be a long block."""
        return 0

    def last_resort(
        self, solution: "Sequence[int]", marked: "Sequence[int]"
    ) -> "Generator[None, None, Move]":
        from .probes import last_resort

        return last_resort(self.pencil, solution, marked)
