"""A game in progress: docs/game.md.

A cell is one word:

    bit 0           it is a given
    bits 1 to 9     its marks, as a mask
    bits 11 to 19   the marks that the player has struck, which hints take as settled
    bits 20 to 23   its digit, or 0. A filled cell has no marks of either kind

A move is one or more actions, and an action is `kind << 12 | digit << 8 | more << 7 | cell`, with
`more` set in all but a move's first. The log has each action as `~action`, followed by what it
changed: `flipped bits << 6 | cell` for each cell. Flipping those again is both undo and redo.
Saves hold words and actions, so neither their layout nor their meaning may change.
"""

import sys
from array import array

from ..grid import ANY, UNITS, name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..grid import Puzzle
    from ..hints import Step


class Game:
    """`puzzle` and `solution` are 81 characters. A candidate grid's masks become marks."""

    def __init__(self, puzzle: "Puzzle") -> None:
        laid: tuple[array[int], str, str] = _storage().lay_out(puzzle)
        self._words, self.puzzle, self.solution = laid
        self._log = array("i")
        self._at = self._moves = 0  # How much of the log is not undone, in entries and in moves

    @property
    def digits(self) -> str:
        return bytes([b".123456789"[word >> 20] for word in self._words]).decode()

    @property
    def marks(self) -> "list[int]":
        return [word & ANY for word in self._words]

    @property
    def solved(self) -> bool:
        return self.digits == self.solution

    def remaining(self, digit: int) -> int:
        """How many more of this digit the grid needs."""
        return max(0, 9 - self.digits.count(str(_within(digit, 1, 9))))

    def mistakes(self) -> "list[int]":
        """The cells whose entries differ from the solution."""
        words, truth = self._words, self.solution.encode()
        return [cell for cell in range(81) if 0 < words[cell] >> 20 != truth[cell] - 48]

    def conflicts(self) -> "list[int]":
        """The cells, givens too, that share their digit with a peer."""
        words, found = self._words, []
        for cell in self.mistakes():  # Two true digits never clash.
            digit = words[cell] >> 20
            for peer in _seen_from(cell):
                if words[peer] >> 20 == digit and peer != cell:
                    found += [cell, peer]
        return sorted(set(found))

    def enter(self, cell: int, digit: int) -> None:
        """Fill a cell, and clear that mark from its peers. 0 erases the digit and the marks."""
        self._move((self._action(0, cell, digit),))

    def mark(self, cell: int, digit: int) -> None:
        """Toggle a mark in an empty cell."""
        self._move((self._action(1, cell, digit),))

    def fill_marks(self) -> None:
        """Mark in every empty cell just the digits that no peer holds."""
        self._move((0x3000,))

    def undo(self) -> bool:
        if not self._at:
            return False
        self._at = self._flip(self._at - 1, -1)
        self._moves -= 1
        return True

    def redo(self) -> bool:
        if self._at == len(self._log):
            return False
        self._at = self._flip(self._at + 1, 1)
        self._moves += 1
        return True

    def hint(self, deep: bool = False) -> "Step":
        """A mistake, or else the easiest step that the player has not taken."""
        from .advice import for_game

        return for_game(self, deep)

    def apply(self, step: "Step") -> None:
        """Do what a hint says, as one move."""
        from .advice import actions

        self._move(actions(self, step))

    def save(self) -> bytes:
        return _storage().pack(self)  # type: ignore[no-any-return]

    @staticmethod
    def load(data: bytes) -> "Game":
        return _storage().unpack(data)  # type: ignore[no-any-return]

    def save_file(self, path: str) -> None:
        """A power cut leaves the old game or the new one."""
        _storage().write(path, self)

    @staticmethod
    def load_file(path: str) -> "Game":
        return _storage().read(path)  # type: ignore[no-any-return]

    def _action(self, kind: int, cell: int, digit: int) -> int:
        """Kind 0 enters, 1 toggles a mark, and 2 strikes one whether or not it is there."""
        word = self._words[_within(cell, 0, 80)]
        if word & 1 or kind and word >> 20:
            raise ValueError(name(cell) + (" is a given" if word & 1 else " is filled"))
        return kind << 12 | _within(digit, kind > 0, 9) << 8 | cell

    def _move(self, actions: "Sequence[int]") -> None:
        words, new = self._words, array("i")
        for action in actions:
            kind, digit, cell = action >> 12, action >> 8 & 15, action & 127
            start, bit, old = len(new), 1 << digit, words[cell]
            new.append(~(action | 128 if start else action))
            if kind == 3:
                _fill(words, new)
            else:
                if not kind:
                    words[cell] = digit << 20 if digit or old & 0xF003FE else old
                    for peer in _seen_from(cell) if digit else b"":
                        if words[peer] & bit:
                            words[peer] ^= bit
                            new.append(bit << 6 | peer)
                else:
                    both = bit | bit << 10
                    words[cell] = old & ~both | (bit << 10 if kind == 2 or old & bit else bit)
                if words[cell] != old:
                    new.append((words[cell] ^ old) << 6 | cell)
            if len(new) == start + 1:  # It changed nothing.
                new = new[:start]
        if new:
            log = self._log
            log[self._at :] = new
            if self._moves < 100:
                self._moves += 1
            else:
                log[: self._flip(1, 1, 0)] = new[:0]
            self._at = len(log)

    def _flip(self, at: int, step: int, bits: int = -2) -> int:
        """Go through the log to where a move starts, flipping those `bits` of each change."""
        words, log = self._words, self._log
        for at in range(at, len(log) if step > 0 else -1, step):  # noqa: B020
            entry = log[at]
            if entry >= 0:
                words[entry & 127] ^= entry >> 6 & bits
            elif entry & 128:
                return at
        return len(log)


def _storage() -> "Any":
    """What starts, saves and loads a game. A board loads it quickly, and so need not keep it."""
    from . import storage

    if storage.__file__.endswith(".mpy"):
        del sys.modules[storage.__name__], globals()["storage"]
    return storage


def _within(number: int, low: int, high: int) -> int:
    if not isinstance(number, int) or not low <= number <= high:
        raise ValueError("%r is not a number from %d to %d" % (number, low, high))
    return number


def _seen_from(cell: int) -> bytes:
    """The cells of a cell's row, column and box."""
    row, column, box = cell - cell % 9, 81 + cell % 9 * 9, 162 + cell // 27 * 27 + cell % 9 // 3 * 9
    return UNITS[row : row + 9] + UNITS[column : column + 9] + UNITS[box : box + 9]


def _fill(words: "array[int]", log: "array[int]") -> None:
    """Give each empty cell all its candidates as marks, and log the changes."""
    rows, columns, boxes = [ANY] * 9, [ANY] * 9, [ANY] * 9
    for cell in range(81):
        if words[cell] >> 20:
            keep = ~(1 << (words[cell] >> 20))
            rows[cell // 9] &= keep
            columns[cell % 9] &= keep
            boxes[cell // 27 * 3 + cell % 9 // 3] &= keep
    for cell in range(81):
        old = words[cell]
        if not old >> 20:
            mask = rows[cell // 9] & columns[cell % 9] & boxes[cell // 27 * 3 + cell % 9 // 3]
            if old & 0x3FE != mask:
                log.append((old ^ mask) << 6 | cell)
                words[cell] = mask
