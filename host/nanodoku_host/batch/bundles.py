"""Several classic puzzles in one `solves` request, in a third of the bytes: docs/protocol.md."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from nanodoku_host.link.link import Link, Reply, Request

_COMMAND = "solves "
_LONGEST = 107  # So that a second request fits in the window, and the board need not wait
_CLASSIC = re.compile(r"solve (?P<cells>[.1-9]{81})")
_RUN = re.compile(r"\.{0,8}.")  # Some blanks, and one more cell

_CHARACTER_OF_RUN = {
    blanks * "." + cell: chr(ord("!") + 10 * blanks + digit)
    for blanks in range(9)
    for digit, cell in enumerate(".123456789")
}
_PAIRS = [first + second for first in "123456789" for second in "123456789"]
_PAIR_CODES = [code for code in range(ord("#"), ord("t") + 1) if chr(code) != "\\"]
_PAIR_OF_CODE = dict(zip(_PAIR_CODES, _PAIRS, strict=True))


@dataclass(eq=False)
class Bundle(Request):
    members: list[Request] = field(default_factory=list)

    def settle(self, reply: Reply) -> list[Request]:
        """A puzzle without exactly one solution has no answer here, and is asked for by itself."""
        try:
            for member, answer in zip(self.members, reply["answers"], strict=True):
                if answer:
                    member.reply = _as_for_solve(*answer)
        except (AttributeError, LookupError, TypeError, ValueError):
            pass  # An error, or nonsense. The plain requests will show which.
        return [member for member in self.members if member.reply is None]


def take(waiting: deque[Request], link: Link) -> Request:
    """The first of the waiting requests, or a bundle of as many as this link has room for."""
    text, members = _COMMAND, list[Request]()
    room = min(_LONGEST, link.room())
    while waiting and len(members) < link.hello.get("solves", 0):
        classic = _CLASSIC.fullmatch(waiting[0].text)
        if not classic or (not members and len(waiting) == 1):
            break
        packed = "".join([_CHARACTER_OF_RUN[run] for run in _RUN.findall(classic["cells"])])
        if members and len(text + packed) > room:
            break
        text += packed
        members.append(waiting.popleft())
    return Bundle(text, members=members) if members else waiting.popleft()


def untied(requests: Iterable[Request]) -> list[Request]:
    """For another board, which may be too old for bundles."""
    groups = (request.members if isinstance(request, Bundle) else [request] for request in requests)
    return [request for group in groups for request in group]


def _as_for_solve(pairs: str, us: int, guesses: int) -> Reply:
    solution = pairs.translate(_PAIR_OF_CODE)[:81]
    fields = {"solution": solution, "other": None, "clash": [], "guesses": guesses, "us": us}
    return {"status": "solved", **fields}
