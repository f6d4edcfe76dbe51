"""The console's side for programs: docs/protocol.md."""

import gc
import json
import sys

import nanodoku

from .commands import execute, since, ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .commands import Reply

try:
    from binascii import crc32
except ImportError:  # Small ports leave it out.

    def crc32(data: bytes, crc: int = 0) -> int:  # type: ignore[misc]
        crc ^= 0xFFFFFFFF
        for byte in data:
            crc ^= byte
            for _ in range(8):
                crc = crc >> 1 ^ (crc & 1) * 0xEDB88320
        return crc ^ 0xFFFFFFFF


_write = sys.stdout.buffer.write


# Lines stay bytes, since MicroPython looks each new str up among all its names.
def _send(kind: bytes, tag: bytes, content: "Reply") -> None:
    head, body = kind + tag + b" ", json.dumps(content).encode()
    for piece in head, body, b" *%08x\r\n" % crc32(body, crc32(head)):  # Joining would copy.
        _write(piece)


def serve(line: bytes) -> None:
    """Answer one request."""
    words = line[1:-10].split()
    if line[-10:] != b" *%08x" % crc32(line[:-10]) or not words or not words[0].isdigit():
        _send(b"=", b"0", {"error": "damaged request"})
        return
    tag = words[0]
    parts = 0
    spoke = ticks()

    def emit(part: "Reply") -> None:
        nonlocal parts
        part["part"] = parts
        parts += 1
        _send(b"+", tag, part)

    def sign_of_life() -> None:
        nonlocal spoke
        idle()
        if since(spoke) > 250000:
            spoke = ticks()
            _send(b"+", tag, {})

    idle, nanodoku.idle = nanodoku.idle, sign_of_life
    try:
        reply = execute([word.decode() for word in words[1:]], emit)
    except UnicodeError:
        reply = {"error": "a request is ASCII text"}
    finally:
        nanodoku.idle = idle
    if parts:
        reply["parts"] = parts
    _send(b"=", tag, reply)
    if not int(tag) & 31:  # Or clearing away the console's garbage would fall in a timed call.
        gc.collect()
