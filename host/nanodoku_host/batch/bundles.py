"""Several classic puzzles in one `solves` request, in a third of the bytes: docs/protocol.md."""

import re
from collections import deque

from nanodoku_host.link.frames import LONGEST_BESIDE_PROBES, Reply, Request

_COMMAND = "solves "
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


class Bundle(Request):
    def settle(self, reply: Reply) -> list[Request]:
        """A puzzle without exactly one solution has no answer here, and is asked for by itself."""
        try:
            fields = reply["answers"].split(" ")
            answers = zip(self.members, fields[::3], fields[1::3], fields[2::3], strict=True)
            for member, pairs, us, guesses in list(answers):
                if pairs:
                    member.reply = _as_for_solve(pairs, int(us), int(guesses))
        except (AttributeError, LookupError, ValueError):
            pass  # An error, or nonsense. The plain requests will show which.
        return [member for member in self.members if member.reply is None]


def take(waiting: deque[Request], most: int) -> Request:
    """The first of the waiting requests, or a bundle of up to `most` of them."""
    text, members = _COMMAND, list[Request]()
    while waiting and len(members) < most:
        classic = _CLASSIC.fullmatch(waiting[0].text)
        if not classic or (not members and len(waiting) == 1):
            break
        packed = "".join([_CHARACTER_OF_RUN[run] for run in _RUN.findall(classic["cells"])])
        if len(text + packed) > LONGEST_BESIDE_PROBES:
            break
        text += packed
        members.append(waiting.popleft())
    return Bundle(text, members=members) if members else waiting.popleft()


def _as_for_solve(pairs: str, us: int, guesses: int) -> Reply:
    solution = pairs.translate(_PAIR_OF_CODE)[:81]
    return dict(status="solved", solution=solution, other=None, clash=[], guesses=guesses, us=us)
