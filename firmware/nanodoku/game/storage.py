"""Saved games. docs/game.md gives the formats, which every later release must load."""

import struct
from binascii import crc32

from ..files import replace_file as replace_file
from ..grid import const
from ..parts import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from . import storage_1
    from .position import Position
    from .storage_1 import Saved1
else:
    storage_1 = late("game.storage_1")

_MAGIC = b"ND"
_PLAIN_FORMAT = const(2)
_CHECKPOINTS_FORMAT = const(3)
# The magic, the format, the moves undone, and the lengths of the puzzle, the data and the start
_HEADER = "<2sBBHHH"
_HEADER_BYTES = const(10)
_CHANGE_BYTES = const(4)
_CHANGES_A_PIECE = const(32)
_CRC_BYTES = const(4)
_MOST_DATA = const(65535)

_DAMAGED = "the saved game is damaged"


def pack(puzzle: str, data: bytes, position: "Position") -> "Iterator[bytes]":
    """A save in small pieces, so that a file can be written when the heap has no large block."""
    if not isinstance(data, (bytes, bytearray)) or len(data) > _MOST_DATA:
        raise ValueError("a game's data is bytes, at most %d of them" % _MOST_DATA)
    checksum = 0
    for piece in _body(puzzle, bytes(data), position):
        checksum = crc32(piece, checksum)
        yield piece
    yield struct.pack("<I", checksum)


def _body(puzzle: str, data: bytes, position: "Position") -> "Iterator[bytes]":
    start, moves, undone = position.history()
    checkpoints = position.checkpoints
    version = _CHECKPOINTS_FORMAT if checkpoints else _PLAIN_FORMAT
    yield struct.pack(_HEADER, _MAGIC, version, undone, len(puzzle), len(data), len(start))
    yield puzzle.encode()
    yield data
    if checkpoints:
        yield struct.pack("<B%dH" % len(checkpoints), len(checkpoints), *map(len, checkpoints))
    for changes in checkpoints + [start] + moves:
        for at in range(0, len(changes), _CHANGES_A_PIECE):
            piece = changes[at : at + _CHANGES_A_PIECE]
            yield struct.pack("<%dI" % len(piece), *piece)


def unpack(save: bytes) -> "Saved | Saved1":
    if not isinstance(save, (bytes, bytearray, memoryview)) or bytes(save[:2]) != _MAGIC:
        raise ValueError("not a saved game")
    body, checksum = memoryview(save)[:-_CRC_BYTES], bytes(save[-_CRC_BYTES:])
    if len(body) <= len(_MAGIC) or checksum != struct.pack("<I", crc32(body)):
        raise ValueError(_DAMAGED)
    version = body[len(_MAGIC)]
    if version > _CHECKPOINTS_FORMAT:
        raise ValueError("the saved game needs a later nanodoku")
    try:
        return storage_1.Saved1(bytes(body)) if version == 1 else Saved(body)
    except ValueError:
        raise ValueError(_DAMAGED)


def restore(saved: "Saved | Saved1", position: "Position") -> None:
    """Bring a position that has only its givens to where the save left off."""
    try:
        saved.replay(position)
    except ValueError:
        raise ValueError(_DAMAGED)
    for _ in range(saved.undone):
        if not position.undo():
            raise ValueError(_DAMAGED)


class Saved:
    """Of format 2 or 3: its `puzzle`, the gadget's `data`, and how many moves are `undone`."""

    def __init__(self, body: memoryview) -> None:
        self._rest = body
        header = struct.unpack(_HEADER, self._take(_HEADER_BYTES))
        _, version, self.undone, puzzle_bytes, data_bytes, start_changes = header
        self.puzzle = bytes(self._take(puzzle_bytes))
        self.data = bytes(self._take(data_bytes))
        checkpoints = self._take(1)[0] if version == _CHECKPOINTS_FORMAT else 0
        lengths = struct.unpack("<%dH" % checkpoints, self._take(2 * checkpoints))
        self._checkpoints = [self._take(_CHANGE_BYTES * length) for length in lengths]
        self._start = self._take(_CHANGE_BYTES * start_changes)
        if version < _PLAIN_FORMAT or len(self._rest) % _CHANGE_BYTES:
            raise ValueError("it does not match its header")

    def replay(self, position: "Position") -> None:
        """Make all the moves, the undone ones too."""
        for checkpoint in self._checkpoints:
            position.go_to(_changes(checkpoint))
            position.checkpoints.append(position.snapshot())
            position.forget_moves()
        position.go_to(_changes(self._start))
        position.forget_moves()
        for change in _changes(self._rest):
            position.replay(change)
        position.end_move()

    def _take(self, length: int) -> memoryview:
        if length > len(self._rest):
            raise ValueError("it is too short")
        taken, self._rest = self._rest[:length], self._rest[length:]
        return taken


def _changes(packed: memoryview) -> "Iterator[int]":
    for at in range(0, len(packed), _CHANGE_BYTES):
        yield struct.unpack_from("<I", packed, at)[0]
