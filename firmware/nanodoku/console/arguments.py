"""What the words after a command stand for: docs/protocol.md."""

from ..grid import ANY, const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..grid import Puzzle

# A packed grid has two characters for each of 81 cells: "g5" for a given 5, "h5" for an entry,
# or else the cell's candidates as a number in base 32, with bit 0 for digit 1.
_PACKED_LENGTH = const(162)
_GIVEN, _ENTRY = "g", "h"
_BASE_32 = "0123456789abcdefghijklmnopqrstuv"
_HEX_PER_MASK = const(4)


def is_packed(word: str) -> bool:
    return len(word) == _PACKED_LENGTH and "." not in word and "+" not in word


def puzzle_in(word: str) -> "Puzzle":
    """The text of a puzzle, or the masks of a packed grid, whose entries are left blank."""
    if not is_packed(word):
        return word
    masks = []
    for pair in _pairs(word):
        if pair[0] == _GIVEN:
            masks.append(1 << int(pair[1], 32))
        elif pair[0] == _ENTRY:
            masks.append(ANY)
        else:
            masks.append(int(pair, 32) << 1)
    return masks


def position_word(puzzle: str, masks: "Sequence[int]") -> str:
    """A position for practice as a packed grid, or as plain text if it has a naked single.

    A packed grid would take that for a given, and nothing is struck while there is one.
    """
    pairs = []
    for given, mask in zip(puzzle, masks):
        if given == "." and not mask & (mask - 1):
            return puzzle
        high, low = divmod(mask >> 1, 32)
        pairs.append(_BASE_32[high] + _BASE_32[low] if given == "." else _GIVEN + given)
    return "".join(pairs)


def _pairs(word: str) -> "list[str]":
    return [word[at : at + 2] for at in range(0, _PACKED_LENGTH, 2)]


def _digits_of(word: str, kind: str) -> str:
    """A packed grid's givens, or its entries."""
    return "".join([pair[1] if pair[0] == kind else "." for pair in _pairs(word)])


class Progress:
    """The words after `hint`: a puzzle, a player's entries and marks, and if those are notes."""

    def __init__(self, word: str, *others: str) -> None:
        self.puzzle = puzzle_in(word)
        self._givens = _digits_of(word, _GIVEN) if is_packed(word) else word.split("+")[0]
        self.entries = _digits_of(word, _ENTRY) if is_packed(word) else None
        self.marks: Any = None
        self.as_notes = False
        for number, other in enumerate(others):
            key = other.split("=")[0]
            if key not in ("marks", "notes") and number == 0:
                self.entries = other
            elif key not in ("marks", "notes") or self.marks:
                raise ValueError("after the puzzle come the entries, and then marks or notes")
            else:
                self.as_notes = key == "notes"
                if other == key and is_packed(word):
                    self.puzzle, self.marks = self._givens, self.puzzle
                else:
                    self.marks = _masks(other[len(key) + 1 :])

    def filled(self) -> str:
        """The givens with the entries, and a dot for each empty cell."""
        cells = zip(self._givens, self.entries or self._givens)
        filled = "".join([given if entry in ".0" else entry for given, entry in cells])
        return filled.replace("0", ".").upper()


def _masks(text: str) -> "list[int]":
    if not text or len(text) % _HEX_PER_MASK or text.strip("0123456789abcdefABCDEF"):
        raise ValueError("marks and notes are four hex digits for each cell")
    starts = range(0, len(text), _HEX_PER_MASK)
    return [int(text[at : at + _HEX_PER_MASK], 16) << 1 for at in starts]


def number(text: str) -> int:
    if not text.isdigit():
        raise ValueError("expected a whole number")
    return int(text)
