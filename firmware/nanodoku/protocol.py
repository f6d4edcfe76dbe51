"""The console's side for programs: docs/protocol.md."""

import json

import nanodoku

from .commands import execute, since, ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .commands import Reply

try:
    from binascii import crc32
except ImportError:  # Small ports leave it out.

    def crc32(data: bytes) -> int:  # type: ignore[misc]
        crc = 0xFFFFFFFF
        for byte in data:
            crc ^= byte
            for _ in range(8):
                crc = crc >> 1 ^ (crc & 1) * 0xEDB88320
        return crc ^ 0xFFFFFFFF


def _seal(text: str) -> str:
    return "%s *%08x" % (text, crc32(text.encode()))


def serve(line: str) -> None:
    """Answer one request."""
    words = line[1:-10].split()
    if line != _seal(line[:-10]) or not words or not words[0].isdigit():
        print(_seal('=0 {"error": "damaged request"}'))
        return
    tag = words[0]
    parts = 0
    spoke = ticks()

    def emit(part: "Reply") -> None:
        nonlocal parts
        part["part"] = parts
        parts += 1
        print(_seal("+%s %s" % (tag, json.dumps(part))))

    def sign_of_life() -> None:
        nonlocal spoke
        if since(spoke) > 250000:
            spoke = ticks()
            print(_seal("+%s {}" % tag))

    idle, nanodoku.idle = nanodoku.idle, sign_of_life
    try:
        reply = execute(words[1:], emit)
    finally:
        nanodoku.idle = idle
    if parts:
        reply["parts"] = parts
    print(_seal("=%s %s" % (tag, json.dumps(reply))))
