"""A game from a puzzle, and to and from bytes. The format, in docs/game.md, may never change."""

import os
import struct
from array import array
from binascii import crc32

from ..grid import ANY, parse
from ..solver import solve
from . import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..grid import Puzzle

_MAGIC = b"ND"
_ACTIONS = 4 + 3 * 81  # Where they start


def lay_out(puzzle: "Puzzle") -> "tuple[array[int], str, str]":
    """A new game's words, its givens and its solution."""
    words, givens = array("i", bytes(324)), bytearray(81 * b".")
    for cell, mask in enumerate(parse(puzzle)):
        if mask & mask - 1:
            words[cell] = mask % ANY
        elif mask:
            digit = len(bin(mask)) - 3
            words[cell], givens[cell] = digit << 20 | 1, 48 + digit
    answer = solve(givens)
    if answer.status != "solved":
        from ..text import outcome

        raise ValueError("not a puzzle to play: " + outcome(answer.status, answer.clash))
    return words, givens.decode(), answer.solution


def pack(game: Game) -> bytes:
    """The cells as they were before the oldest move in the log, and the moves since."""
    words, actions, undone = game._words[:], [], 0
    for at, entry in enumerate(game._log):
        if entry < 0:
            actions.append(~entry)
            undone += at >= game._at and entry & 128 > 0
        elif at < game._at:
            words[entry & 127] ^= entry >> 6 & -2
    data = _MAGIC + bytes((1, undone)) + b"".join([word.to_bytes(3, "little") for word in words])
    data += struct.pack("<%dH" % len(actions), *actions)
    return data + struct.pack("<I", crc32(data))


def unpack(data: bytes) -> Game:
    if not isinstance(data, (bytes, bytearray, memoryview)) or bytes(data[:2]) != _MAGIC:
        raise ValueError("not a saved game")
    data = bytes(data)
    if len(data) > 6 and data[-4:] == struct.pack("<I", crc32(data[:-4])):
        if data[2] != 1:
            raise ValueError("the saved game needs a later nanodoku")
        game = _replay(data)
        if pack(game) == data:  # Which also refuses all that pack would never write.
            return game
    raise ValueError("the saved game is damaged")


def _replay(data: bytes) -> Game:
    words = [int.from_bytes(data[at : at + 3], "little") for at in range(4, _ACTIONS, 3)]
    game = Game(bytes([48 + (word >> 20) * (word & 1) for word in words]))
    for cell, word in enumerate(words):
        if not word & 1:
            game._words[cell] = min(word >> 20, 9) << 20 or word & 0xFFBFE
    move: list[int] = []
    for at in range(_ACTIONS, len(data) - 5, 2):
        kind, digit, cell = data[at + 1] >> 4, data[at + 1] & 15, data[at] & 127
        if data[at] < 128:
            game._move(move)
            move = []
        move.append(game._action(kind, cell, digit) if kind < 3 else 0x3000)
    game._move(move)
    for _ in range(data[3]):
        game.undo()
    return game


def read(path: str) -> Game:
    with open(path, "rb") as file:
        return unpack(file.read())


def write(path: str, game: Game) -> None:
    """Put a whole new file in the old one's place, which littlefs and desktops do in one step."""
    new, data = "%s.new" % path, pack(game)
    with open(new, "wb") as file:
        file.write(data)
        if hasattr(os, "fsync"):  # A board writes the file out when it closes.
            file.flush()
            os.fsync(file.fileno())
    getattr(os, "replace", os.rename)(new, path)
