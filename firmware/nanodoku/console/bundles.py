"""`solves`, the request that carries several classic puzzles: docs/protocol.md.

It is the one path that is tuned, since a stream of puzzles spends more time here than in solving.
It loads with the console, while an ESP32 still has room for machine code.
"""

import nanodoku

from .. import kernels
from ..grid import const
from .commands import CLOCK_MASK, MOST_BUNDLED, ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels import packing
else:
    packing = kernels.load("packing")

_OPENING = b'{"answers": "'
_LONGEST_ANSWER = const(64)  # 41 characters, two numbers of up to ten digits, and three spaces

_cells = bytearray(81)
_reply = memoryview(bytearray(_OPENING + bytes(MOST_BUNDLED * _LONGEST_ANSWER + 1)))


def answer(runs: bytes) -> "bytes | memoryview":
    """The reply's JSON. Use it before the next request."""
    solve, unpack, pack = nanodoku.solve, packing.unpack, packing.pack
    read, end, written = 0, len(runs), len(_OPENING)
    for _ in range(MOST_BUNDLED):
        read = unpack(_cells, runs, read, end)
        if not read:
            break
        start = ticks()
        found = solve(_cells)
        us = (ticks() - start) & CLOCK_MASK
        solution = found.solution.encode() if found.status == "solved" else b""
        written = pack(_reply, written, solution, len(solution), us, found.guesses)
        if read == end:
            _reply[written - 1 : written + 1] = b'"}'  # In place of the last space
            return _reply[: written + 1]
    return b'{"error": "solves takes 1 to %d whole puzzles"}' % MOST_BUNDLED
