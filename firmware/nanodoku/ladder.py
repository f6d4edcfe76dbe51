"""What hints and ratings share: a puzzle's position, its easiest move, and work that pauses.

The ladder itself is the table of techniques/table.py, or for other grids that of
techniques/general/. Work that pauses is a generator, which yields None and returns its result.
"""

from .grid import const, is_classic, parse
from .jobs import run as run
from .kernels.guard import claim, loading
from .techniques import TOP, make_way

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from .grid import Puzzle
    from .rules import Rules
    from .techniques import Move

NO_CEILING = 999
TEXT = (str, bytes, bytearray)
_ZERO = const(48)  # The character. A blank is this, or a dot, which comes before it.
_FIRST_SLOW_TENTHS = const(36)  # The finders below this are quick, even all together.

_classic: "Any" = None  # That module, once loaded: even then, an import costs a tenth of a hint.


class Reading:
    """A puzzle of any kind, checked and copied. Malformed input raises ValueError.

    puzzle  as `solve` takes it
    cells   a character for each cell
    masks   the candidates that it allows, or None
    rules   None if it is classic
    """

    puzzle: "Puzzle"
    masks: "Sequence[int] | None" = None
    rules: "Rules | None" = None

    def __init__(self, puzzle: "Puzzle") -> None:
        if not isinstance(puzzle, TEXT):
            self.puzzle = self.masks = parse(puzzle)
            self.cells = bytearray(map(_character_of, self.masks))
            return
        self.puzzle = text = puzzle.encode() if isinstance(puzzle, str) else bytes(puzzle)
        if len(text) == 81 and not text.strip(b".0123456789"):  # Far quicker than `parse`
            self.cells = bytearray(text)
            return
        if is_classic(puzzle) or is_classic(text):
            parse(puzzle)  # It names the fault.
        with claim(loading):
            from .rules import read
        digits, self.rules = read(text)
        self.cells = bytearray(text[: len(digits)].upper())

    def position(self, deep: bool) -> "Any":
        """A new Position of the puzzle's kind. Each kind loads nothing of the other."""
        global _classic
        if self.rules:
            make_way("general")
            with claim(loading):
                from .techniques.general.position import Position
            return Position(digits_of(self.cells), self.masks, False, self.rules)
        if _classic is None:
            make_way("classic")
            with claim(loading):
                from .techniques import classic
            _classic = classic
        return _classic.Position(self.cells, self.masks, deep)

    def pencil_marks(self, position: "Any") -> list[int]:
        """Each empty cell's candidates in that position, and each filled cell's digit."""
        return [
            position.mask(cell) if character <= _ZERO else 1 << digit_of(character)
            for cell, character in enumerate(self.cells)
        ]


def _character_of(mask: int) -> int:
    """A cell with one candidate counts as filled."""
    if not mask or mask & (mask - 1):
        return _ZERO
    digit = 1
    while mask != 1 << digit:
        digit += 1
    return _ZERO + digit


def digit_of(character: int) -> int:
    """The digit that a cell's character stands for, or 0."""
    if character >= ord("A"):
        return character - ord("A") + 10
    return max(character - _ZERO, 0)


def digits_of(cells: "bytes | bytearray") -> bytearray:
    return bytearray(map(digit_of, cells))


def easiest(
    position: "Any", ceiling: int = NO_CEILING, filled: int = 0
) -> "Generator[None, None, Move | None]":
    """The first move that the ladder finds, if it is within the ceiling.

    The caller knows that no single is left that is rated `filled` or less.
    """
    if not position.deep:
        ceiling = min(ceiling, TOP)
    for row in position.ladder:
        tenths, _, finder, _, family, _ = row
        if not finder or (tenths <= filled and family == "singles"):
            continue
        if tenths > ceiling:
            break
        if tenths >= _FIRST_SLOW_TENTHS:
            make_way(finder)
            yield None
        for move in finder(position, row):
            if move:
                return move if move.tenths <= ceiling else None
            yield None
    return None
