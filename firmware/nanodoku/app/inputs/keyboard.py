"""What is typed at a serial terminal, or on a keyboard that sends the same bytes."""

import select
import sys

from ...grid import const
from . import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ESCAPE_MS = const(50)  # The bytes of one key come closer together than this.

_ESCAPE = "\x1b"
_TYPED = {
    "\x1b[A": "up",
    "\x1b[B": "down",
    "\x1b[D": "left",
    "\x1b[C": "right",
    "\r": "a",
    "\n": "a",
    " ": "a",
    "\t": "b",
    _ESCAPE: "b",
    "\x1b[3~": "0",  # Delete
    "\x7f": "0",  # Backspace, in its two forms
    "\b": "0",
}


class Keyboard(Source):
    """On the board's USB port, or on a stream such as a UART. A to G stay capitals, for digits."""

    def __init__(self, stream: "Any" = None) -> None:
        self._stream: Any = stream or sys.stdin.buffer
        self._poller: Any = None
        if hasattr(self._stream, "read"):  # Or else it has a `readinto` that never waits.
            self._poller = select.poll()
            self._poller.register(self._stream, select.POLLIN)
        self._byte = bytearray(1)
        self._typed = ""  # Bytes that have not been made into keys yet
        self._typed_at = 0
        self._after_return = False

    def read(self, now: int) -> "str | None":
        length = _key_length(self._typed)
        while not length:
            byte = self._next_byte()
            if not byte:
                break
            if byte != b"\n" or not self._after_return:
                self._typed, self._typed_at = self._typed + chr(byte[0]), now
            self._after_return = byte == b"\r"
            length = _key_length(self._typed)
        if not length and now - self._typed_at >= _ESCAPE_MS:
            length = len(self._typed)
        if not length:
            return None
        key, self._typed = self._typed[:length], self._typed[length:]
        if key == 2 * _ESCAPE:  # A PicoCalc's one Esc
            key = _ESCAPE
        key = key.replace("\x1bO", "\x1b[")
        return _TYPED.get(key, key.lower() if "H" <= key <= "Z" else key)

    def _next_byte(self) -> "bytes | None":
        if not self._poller:
            return bytes(self._byte) if self._stream.readinto(self._byte) else None
        return self._stream.read(1) if any(self._poller.ipoll(0)) else None

    def name(self, key: str) -> str:
        return {"a": "Enter", "b": "Esc"}.get(key, key)

    def help(self) -> str:
        return (
            "On a keyboard, type the digits. The arrows move, Enter chooses, "
            "and Esc opens the tools or goes back."
        )


def _key_length(typed: str) -> int:
    """How many of these bytes make the first key, or 0 if it may not be whole.

    A terminal's sequence is Esc, then [ or O, then any digits, then a letter or ~.
    """
    if not typed.startswith(_ESCAPE):
        return min(len(typed), 1)
    if len(typed) < 2:
        return 0
    if typed[1] == _ESCAPE:
        if len(typed) < 3:
            return 0
        return 1 if typed[2] in "[O" else 2  # The second may start a sequence.
    if typed[1] not in "[O":
        return 1
    return len(typed) if len(typed) > 2 and typed[-1] >= "@" else 0
