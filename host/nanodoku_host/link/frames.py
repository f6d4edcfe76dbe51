"""The frames of docs/protocol.md, and the ledger of those that await an answer."""

import json
import re
import secrets
import zlib
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from nanodoku_host.errors import InputError

ENVELOPE = len("@99999  *12345678\r")
PROBE = len("\rhello") + ENVELOPE
_WINDOW = 259  # Unanswered bytes that an ESP32 can hold
_LONGEST = 251 - ENVELOPE
_FRAME_START = re.compile(rb"([+=])(\d{1,5}) (?=\{)")

Reply = dict[str, Any]


@dataclass(eq=False)
class Request:
    text: str
    reply: Reply | None = None
    tries: int = 0

    def __post_init__(self) -> None:
        if not re.fullmatch(f"[ -~]{{1,{_LONGEST}}}", self.text):
            raise InputError(
                f"a board takes 1 to {_LONGEST} ASCII characters, not {self.text[:300]!r}"
            )


@dataclass
class Sent:
    id: int
    size: int
    request: Request | None  # None for a probe
    parts: dict[int, Reply] = field(default_factory=dict)


def seal(text: bytes) -> bytes:
    return b"%s *%08x" % (text, zlib.crc32(text))


def unseal(line: bytes) -> tuple[bool, int, Reply] | None:
    """The frame that ends a line, if it is whole: is it a final reply, its id, its content."""
    for start in _FRAME_START.finditer(line):
        if seal(line[start.start() : -10]) == line[start.start() :]:
            try:
                return start[1] == b"=", int(start[2]), json.loads(line[start.end() : -10])
            except ValueError:
                return None
    return None


class Ledger(deque[Sent]):
    """Each try has a new id, so a late reply cannot be taken for another's."""

    def __init__(self) -> None:
        self._id = secrets.randbelow(99999)  # Unlike the ids in an earlier run's stale output

    def room(self) -> int:
        return _WINDOW - sum(sent.size for sent in self)

    def enter(self, request: Request | None) -> bytes:
        """The line to send. A probe's first byte ends any half line that the board holds."""
        self._id = self._id % 99999 + 1
        line = seal(f"@{self._id} {request.text if request else 'hello'}".encode()) + b"\r"
        line = line if request else b"\r" + line
        self.append(Sent(self._id, len(line), request))
        return line

    def reach(self, id: int) -> Sent | None:
        """The entry with this id. A board answers in order, so all before it were lost."""
        if all(sent.id != id for sent in self):
            return None
        while self[0].id != id:
            self.popleft()
        return self[0]
