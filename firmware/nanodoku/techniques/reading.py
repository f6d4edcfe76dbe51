"""A puzzle of any kind, read into the form that a position starts from."""

from ..grid import SYMBOLS, const, is_classic, parse, tidied
from ..parts import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .. import rules
    from ..grid import Puzzle, Written
    from ..rules import Rules
else:
    rules = late("rules")

TEXT = (str, bytes, bytearray)
_ZERO = const(48)  # The character. A blank is this, or a dot, which comes before it.
# By a cell's character: its digit, or 0
DIGIT_OF = bytes([max(SYMBOLS.find(chr(code)), 0) for code in range(ord(SYMBOLS[-1]) + 1)])
_CHARACTERS = b"0" + SYMBOLS.encode()  # The two blanks, and then the digits


class Reading:
    """A puzzle, checked and copied. Malformed input raises ValueError.

    puzzle  as `solve` takes it
    cells   a character for each cell
    masks   the candidates that it allows, or None
    rules   None if it is classic
    """

    puzzle: "Puzzle"
    masks: "Sequence[int] | None" = None
    rules: "Rules | None" = None

    def __init__(self, written: "Written") -> None:
        if isinstance(written, TEXT) and len(written) == 81:  # Far quicker than what follows
            text = written.encode() if isinstance(written, str) else bytes(written)
            if not text.strip(b".0123456789"):
                self.puzzle, self.cells = text, bytearray(text)
                return
        puzzle = tidied(written)
        if not isinstance(puzzle, TEXT):
            self.puzzle = self.masks = parse(puzzle)
            self.cells = cells_of(self.masks)
            return
        self.puzzle = text = puzzle.encode() if isinstance(puzzle, str) else bytes(puzzle)
        if is_classic(puzzle) or is_classic(text):
            self.cells = cells_of(parse(puzzle))
            return
        cells, self.rules = rules.split(text)
        self.cells = bytearray(cells.upper())
        if cells.upper().strip(_CHARACTERS[: self.rules.size + 2]):
            rules.read(text)  # It names the fault.


def cells_of(masks: "Sequence[int]") -> bytearray:
    """A character for each mask. A cell with one candidate counts as filled."""
    characters = {1 << digit: ord(symbol) for digit, symbol in enumerate(SYMBOLS)}
    return bytearray([characters.get(mask, _ZERO) for mask in masks])
