"""Saved games. docs/game.md gives the formats, which every later release must load."""

import os
import struct
from binascii import crc32

from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .position import Position
    from .storage_1 import Saved1

_MAGIC = b"ND"
_FORMAT = const(2)
# The magic, the format, the moves undone, and the lengths of the puzzle, the data and the start
_HEADER = "<2sBBHHH"
_HEADER_BYTES = const(10)
_CHANGE_BYTES = const(4)
_CRC_BYTES = const(4)
_MOST_DATA = const(65535)

_DAMAGED = "the saved game is damaged"


def pack(puzzle: str, data: bytes, position: "Position") -> bytes:
    if not isinstance(data, (bytes, bytearray)) or len(data) > _MOST_DATA:
        raise ValueError("a game's data is bytes, at most %d of them" % _MOST_DATA)
    start, log, undone = position.history()
    header = struct.pack(_HEADER, _MAGIC, _FORMAT, undone, len(puzzle), len(data), len(start))
    body = bytearray(header + puzzle.encode() + data)
    for changes in start, log:
        for change in changes:
            body += struct.pack("<I", change)
    return bytes(body + _checksum(body))


def unpack(save: bytes) -> "Saved | Saved1":
    if not isinstance(save, (bytes, bytearray, memoryview)) or bytes(save[:2]) != _MAGIC:
        raise ValueError("not a saved game")
    body, checksum = bytes(save[:-_CRC_BYTES]), bytes(save[-_CRC_BYTES:])
    if len(body) <= len(_MAGIC) or checksum != _checksum(body):
        raise ValueError(_DAMAGED)
    version = body[len(_MAGIC)]
    if version > _FORMAT:
        raise ValueError("the saved game needs a later nanodoku")
    try:
        if version == 1:
            from .storage_1 import Saved1

            return Saved1(body)
        return Saved(body)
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
    """A save of format 2: its `puzzle`, the gadget's `data`, and how many moves are `undone`."""

    def __init__(self, body: bytes) -> None:
        if len(body) < _HEADER_BYTES:
            raise ValueError("it has no header")
        header = struct.unpack_from(_HEADER, body)
        _, version, self.undone, puzzle_bytes, data_bytes, start_changes = header
        data_at = _HEADER_BYTES + puzzle_bytes
        start_at = data_at + data_bytes
        log_at = start_at + _CHANGE_BYTES * start_changes
        if version != _FORMAT or log_at > len(body) or (len(body) - log_at) % _CHANGE_BYTES:
            raise ValueError("it does not match its header")
        self.puzzle = body[_HEADER_BYTES:data_at]
        self.data = body[data_at:start_at]
        self._start = body[start_at:log_at]
        self._log = body[log_at:]

    def replay(self, position: "Position") -> None:
        """Make all the moves, the undone ones too."""
        _replay(self._start, position)
        position.forget_moves()
        _replay(self._log, position)
        position.end_move()


def _replay(changes: bytes, position: "Position") -> None:
    for at in range(0, len(changes), _CHANGE_BYTES):
        position.replay(struct.unpack_from("<I", changes, at)[0])


def _checksum(body: "bytes | bytearray") -> bytes:
    return struct.pack("<I", crc32(body))


def replace_file(path: str, content: bytes) -> None:
    """Put a whole new file in the old one's place, which littlefs and desktops do in one step."""
    new = "%s.new" % path
    with open(new, "wb") as file:
        file.write(content)
        if hasattr(os, "fsync"):  # A board writes the file out when it closes.
            file.flush()
            os.fsync(file.fileno())
    replace = getattr(os, "replace", os.rename)  # A board has only rename, which replaces.
    replace(new, path)
