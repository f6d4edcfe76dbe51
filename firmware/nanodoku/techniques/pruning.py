"""Of the moves that lead to a digit, the ones that it rests on. It serves every kind of grid.

There may be dozens of chains among them, so each is kept as bytes until it proves to be needed.
"""

from collections import namedtuple

from .. import parts
from ..grid import const
from . import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator
    from typing import Any

    from . import Candidate

# A move, with two bytes for a candidate and six for a link.
# needs    the candidates, struck on the way, that would spoil the move if they were still there
# ignores  the candidates, struck on the way, that would only have been part of its pattern
Packed = namedtuple("Packed", "tenths technique pattern units eliminations links needs ignores")

# The heap that a step will take, with its sentence: so much for each, and for each packed byte
_HEAP_A_STEP = const(400)
_HEAP_A_BYTE = const(16)
_LITTLE_HEAP = const(2000)


class Trail:
    """Add each move before it is played, up to one that places a digit. Then prune, and take."""

    def __init__(self, position: "Any") -> None:
        self._position = position
        self._first_sheet = position.sheet[:]
        self.moves: list[Packed] = []
        self._placements = ()
        self._struck: set[Candidate] = set()  # By the moves that have been taken

    def add(self, move: Move) -> None:
        position = self._position
        needs: list[Candidate] = []
        ignores: list[Candidate] = []
        for word, allowed in move.premises:
            struck = self._first_sheet[word] & ~position.sheet[word]
            if struck & ~allowed:
                needs += position.candidates(word, struck & ~allowed)
            # A technique's pattern shows all the choices of its words. A probe's is only singles.
            if struck & allowed and move.tenths:
                if any(one in move.pattern for one in position.candidates(word, allowed)):
                    ignores += position.candidates(word, struck & allowed)
        claims = (claim for link in move.links for claim in link)
        packed = Packed(
            tenths=move.tenths,
            technique=bytearray(move.technique.encode()),
            pattern=_pack(move.pattern),
            units=bytes(move.units),
            eliminations=_pack(move.eliminations),
            links=_pack(claims),
            needs=_pack(needs),
            ignores=_pack(ignores),
        )
        self.moves.append(packed)
        self._placements = move.placements

    def prune(self) -> "Iterator[None]":
        """Drop each move that strikes nothing that a later one needs. Yields to pause."""
        kept = [self.moves.pop()]
        needed = set(_unpack(kept[0].needs, 2))
        while self.moves:
            move = self.moves.pop()
            if any(one in needed for one in _unpack(move.eliminations, 2)):
                kept.append(move)
                needed.update(_unpack(move.needs, 2))
            yield None
        self.moves = kept[::-1]
        self._room = sum(_heap_for(move) for move in kept)
        self._is_long = self._room > _LITTLE_HEAP
        if self._is_long:
            self._room = parts.free() // 3  # The rest is the program's, and may be in pieces.

    def take(self) -> "Generator[None, None, Move]":
        """After pruning, hand over the next move. Yields to pause.

        Where the heap has no room for them all, some between the first and the last keep only
        their conclusions.
        """
        if self._is_long:  # So that the steps lie together, and leave a block for their sentence
            yield None
            parts.free()
            yield None
        move = self.moves.pop(0)
        is_first, is_last = not self._struck, not self.moves
        pattern, units, links = [], b"", []
        if _heap_for(move) <= self._room or is_first or is_last:
            self._room -= _heap_for(move)
            pattern = _unpack(move.pattern, 2)
            pattern += [one for one in _unpack(move.ignores, 2) if one not in self._struck]
            units = move.units
            links = _unpack(_unpack(move.links, 3), 2)
            yield None
        eliminations = _unpack(move.eliminations, 2)
        self._struck.update(eliminations)
        placed = self._placements if is_last else ()
        technique = move.technique.decode()  # A copy: the old one lies wherever it was made.
        return Move(move.tenths, technique, pattern, units, placed, eliminations, links, ())


def _pack(tuples: "Iterable[tuple[int, ...]]") -> bytes:
    return bytes(number for numbers in tuples for number in numbers)


def _unpack(packed: "Iterable[Any]", size: int) -> "list[Any]":
    """The items in tuples of this size."""
    columns = [iter(packed)] * size  # They are one iterator, so each takes the next item.
    return list(zip(*columns))


def _heap_for(move: Packed) -> int:
    return _HEAP_A_STEP + _HEAP_A_BYTE * (len(move.pattern) + len(move.links))
