"""The console's side for programs: docs/protocol.md."""

import gc
import json
import sys

import nanodoku

from ..grid import const
from .clock import since, ticks
from .commands import execute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .commands import Reply

LONGEST_REQUEST = 250
_LONGEST_IN_PIECES = const(2000)
_SEAL = b" *%08x"
_SEAL_LENGTH = const(10)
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
_pieces = b""  # Of the latest long request


def serve(line: bytes) -> None:
    """Answer one request. Lines stay bytes, as MicroPython looks each new str up in its names."""
    text, seal = line[:-_SEAL_LENGTH], line[-_SEAL_LENGTH:]
    words = text[1:].split()
    if seal != _SEAL % crc32(text) or not words or not words[0].isdigit():
        _send(b"=", b"0", {"error": "damaged request"})
        return
    tag = words.pop(0)
    name = words[0] if words else b""
    if name == b"piece":
        reply = _hold(text)
    elif name != b"pieces":
        reply = _answer(tag, words)
    elif words[1:] == [b"%08x" % crc32(_pieces)]:
        reply = _answer(tag, _pieces.split())
    else:
        reply = {"error": "the pieces do not match their checksum", "held": 0}
    _send(b"=", tag, reply)
    if int(tag) % _REQUESTS_PER_COLLECTION == 0:
        gc.collect()  # Or clearing away the console's garbage would fall in a timed call.


def _hold(text: bytes) -> "Reply":
    """Keep the TEXT of `@ID piece OFFSET TEXT`, unless what comes before it is missing."""
    global _pieces
    fields = text.split(b" ", 3)
    if len(fields) < 4 or not fields[2].isdigit():
        return {"error": "a piece has an offset and some text"}
    offset, piece = int(fields[2]), fields[3]
    if offset + len(piece) > _LONGEST_IN_PIECES:
        return {"error": "a request has at most %d characters" % _LONGEST_IN_PIECES}
    if offset > len(_pieces):
        return {"held": 0}
    _pieces = _pieces[:offset] + piece
    return {"held": len(_pieces)}


def _answer(tag: bytes, words: "list[bytes]") -> "Reply":
    """Run a command, and send its parts and signs of life meanwhile."""
    parts = 0
    spoke = ticks()
    users_idle = nanodoku.idle

    def emit(part: "Reply") -> None:
        nonlocal parts
        part["part"] = parts
        parts += 1
        _send(b"+", tag, part)

    def sign_of_life() -> None:
        nonlocal spoke
        users_idle()
        if since(spoke) > _SIGN_OF_LIFE_US:
            spoke = ticks()
            _send(b"+", tag, {})

    nanodoku.idle = sign_of_life
    try:
        reply = execute([word.decode() for word in words], emit)
    except UnicodeError:
        reply = {"error": "a request is ASCII text"}
    finally:
        nanodoku.idle = users_idle
    if parts:
        reply["parts"] = parts
    return reply


def _send(kind: bytes, tag: bytes, content: "Reply") -> None:
    head, body = kind + tag + b" ", json.dumps(content).encode()
    _write(head)  # One by one, since joining them would copy a long body.
    _write(body)
    _write(_SEAL % crc32(body, crc32(head)) + b"\r\n")
