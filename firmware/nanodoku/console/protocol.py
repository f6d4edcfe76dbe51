"""The console's side for programs: docs/protocol.md."""

import gc
import json
import sys

import nanodoku

from .. import parts
from ..grid import const
from . import bundles
from .commands import execute, since, ticks, with_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .commands import Reply

LONGEST_REQUEST = 250
_LONGEST_IN_PIECES = const(2000)
_LONGEST_JOINED = const(600)  # A reply that may be copied, to go in one write
_SEAL_LENGTH = const(11)  # With the line's end
_SIGN_OF_LIFE_US = const(250000)
_REQUESTS_PER_COLLECTION = const(32)

try:
    from binascii import crc32
except ImportError:  # Small ports leave it out.

    def crc32(data: bytes, crc: int = 0) -> int:  # type: ignore[misc]
        polynomial, all_bits = 0xEDB88320, 0xFFFFFFFF
        crc ^= all_bits
        for byte in data:
            crc ^= byte
            for _ in range(8):
                crc = (crc >> 1) ^ polynomial if crc & 1 else crc >> 1
        return crc ^ all_bits


_write = sys.stdout.buffer.write
_CRC_OF_AT_SIGN = crc32(b"@")


class Server:
    """Lines stay bytes here, as MicroPython looks each new str up among its names."""

    def __init__(self) -> None:
        self._pieces = b""  # Of the latest long request
        self._served = 0
        self._idle = self._sign_of_life  # Bound once
        # Of the request in hand
        self._tag = b""
        self._parts = 0
        self._spoke = 0
        self._users_idle = nanodoku.idle

    def serve(self, line: bytes) -> None:
        """Answer one request, given all that follows its @, and an LF."""
        text = line[:-_SEAL_LENGTH]
        words = text.split()
        is_whole = line.endswith(b" *%08x\n" % crc32(text, _CRC_OF_AT_SIGN))
        if not is_whole or not words or not words[0].isdigit():
            _send(b"=0 ", b'{"error": "damaged request"}')
            return
        self._tag, self._spoke = words[0], ticks()
        self._users_idle, nanodoku.idle = nanodoku.idle, self._idle
        try:
            if len(words) == 3 and words[1] == b"solves":
                reply = bundles.answer(words[2])
            else:
                reply = with_room(_as_json, self._reply(text, words[1:]))
        finally:
            nanodoku.idle = self._users_idle
        _send(b"=%s " % self._tag, reply)
        self._served += 1
        if self._served % _REQUESTS_PER_COLLECTION == 0:
            gc.collect()  # Or clearing away the console's garbage would fall in a timed call.

    def _reply(self, text: bytes, words: "list[bytes]") -> "Reply":
        name = words[0] if words else b""
        if name == b"piece":
            return with_room(self._hold, text)  # type: ignore[no-any-return]
        if name == b"pieces":
            if words[1:] != [b"%08x" % crc32(self._pieces)]:
                return {"error": "the pieces do not match their checksum", "held": 0}
            words = with_room(bytes.split, self._pieces)
        self._parts = 0
        parts.begin()
        try:
            reply = execute(with_room(_decoded, words), self._send_part)
        except UnicodeError:
            return {"error": "a request is ASCII text"}
        if self._parts:
            reply["parts"] = self._parts
        return reply

    def _hold(self, text: bytes) -> "Reply":
        """Keep the TEXT of `ID piece OFFSET TEXT`, unless what comes before it is missing."""
        fields = text.split(b" ", 3)
        if len(fields) < 4 or not fields[2].isdigit():
            return {"error": "a piece has an offset and some text"}
        offset, piece = int(fields[2]), fields[3]
        if offset + len(piece) > _LONGEST_IN_PIECES:
            return {"error": "a request has at most %d characters" % _LONGEST_IN_PIECES}
        if offset > len(self._pieces):
            return {"held": 0}
        self._pieces = self._pieces[:offset] + piece
        return {"held": len(self._pieces)}

    def _send_part(self, part: "Reply") -> None:
        part["part"] = self._parts
        _send(b"+%s " % self._tag, _as_json(part))
        self._parts += 1

    def _sign_of_life(self) -> None:
        self._users_idle()
        if since(self._spoke) > _SIGN_OF_LIFE_US:
            self._spoke = ticks()
            _send(b"+%s " % self._tag, b"{}")


def _decoded(words: "list[bytes]") -> "list[str]":
    return [word.decode() for word in words]


def _as_json(reply: "Reply") -> bytes:
    return json.dumps(reply).encode()


def _send(head: bytes, body: "bytes | memoryview") -> None:
    if len(body) <= _LONGEST_JOINED:  # Each write costs a USB packet.
        line = head + body
        _write(line + b" *%08x\r\n" % crc32(line))
    else:
        _write(head)
        _write(body)
        _write(b" *%08x\r\n" % crc32(body, crc32(head)))
