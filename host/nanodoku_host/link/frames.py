"""The frames of docs/protocol.md, and the ledger of those that await an answer."""

import json
import re
import secrets
import zlib
from collections import deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nanodoku_host.errors import InputError

ENVELOPE = len("@99999  *12345678\r")  # What a line adds to a request's text
PROBE = len("\rhello") + ENVELOPE
_SEAL = len(" *12345678")
_HIGHEST_ID = 99999
_WINDOW = 259  # Unanswered bytes that an ESP32 can hold
LONGEST_BESIDE_PROBES = _WINDOW - 2 * PROBE - ENVELOPE
_LONGEST_LINE = 250 + len("\r") - ENVELOPE
_LONGEST_REQUEST = 2000
_PIECE = 180  # Its line leaves room in the window for two probes.
_FRAME_START = re.compile(rb"(?P<kind>[+=])(?P<id>\d{1,5}) (?=\{)")

Reply = dict[str, Any]


@dataclass(eq=False)
class Request:
    text: str
    reply: Reply | None = None
    tries: int = 0  # Of lines that have not been answered
    held: int = 0  # How much of a long text the board has
    members: "list[Request]" = field(default_factory=list)  # Shorter ones that it stands for

    def __post_init__(self) -> None:
        if not re.fullmatch(f"[ -~]{{1,{_LONGEST_REQUEST}}}", self.text):
            raise InputError(
                f"a board takes 1 to {_LONGEST_REQUEST:,} ASCII characters, not {self.text[:300]!r}"
            )

    @property
    def in_pieces(self) -> bool:
        return len(self.text) > _LONGEST_LINE

    def settle(self, reply: Reply) -> "list[Request]":
        """Take the board's reply, and give the requests that are to follow from it."""
        self.reply = reply
        return []

    def next_line(self) -> str:
        """The text itself, or its next piece, or the word to run the pieces."""
        if not self.in_pieces:
            return self.text
        if self.held < len(self.text):
            return f"piece {self.held} {self.text[self.held : self.held + _PIECE]}"
        return f"pieces {zlib.crc32(self.text.encode()):08x}"


class Frame(NamedTuple):
    final: bool  # A reply, and not a part of one or a sign of life
    id: int
    content: Reply


@dataclass
class Sent:
    id: int
    size: int
    request: Request | None  # None for a probe
    parts: dict[int, Reply] = field(default_factory=dict)


def seal(text: bytes) -> bytes:
    return b"%s *%08x" % (text, zlib.crc32(text))


def unseal(line: bytes) -> Frame | None:
    """The frame that ends a line, if it is whole."""
    for start in _FRAME_START.finditer(line):
        frame = line[start.start() :]
        if seal(frame[:-_SEAL]) == frame:
            try:
                content = json.loads(line[start.end() : -_SEAL])
            except ValueError:
                return None
            return Frame(start["kind"] == b"=", int(start["id"]), content)
    return None


class Ledger(deque[Sent]):
    """Each try has a new id, so a late reply cannot be taken for another's."""

    def __init__(self) -> None:
        self._id = secrets.randbelow(_HIGHEST_ID)  # Unlike those in an earlier run's output

    def room(self) -> int:
        return _WINDOW - sum(sent.size for sent in self)

    def requests(self) -> list[Request]:
        """Those that are under way."""
        return [sent.request for sent in self if sent.request]

    def probes(self) -> int:
        return len(self) - len(self.requests())

    def enter(self, request: Request | None) -> bytes:
        """The line to send. A probe's first byte ends any half line that the board holds."""
        self._id = self._id % _HIGHEST_ID + 1
        if request:
            line = seal(f"@{self._id} {request.next_line()}".encode()) + b"\r"
        else:
            line = b"\r" + seal(f"@{self._id} hello".encode()) + b"\r"
        self.append(Sent(self._id, len(line), request))
        return line

    def reach(self, id: int) -> Sent | None:
        """The entry with this id. A board answers in order, so all before it were lost."""
        if all(sent.id != id for sent in self):
            return None
        while self[0].id != id:
            self.popleft()
        return self[0]
