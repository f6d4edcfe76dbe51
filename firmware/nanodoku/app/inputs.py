"""Sources of keys. `read(now)` gives the next key or None, and never waits.

A key is up, down, left, right, a or b, a character, or the (x, y) of a touch.
"""

import select
import sys

from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    Key = str | tuple[int, int]

    class Source(Protocol):
        def read(self, now: int) -> Key | None: ...


ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}  # Across, down

_BOUNCE_MS = const(15)
_FIRST_REPEAT_MS = const(350)
_REPEAT_MS = const(110)
_LIFT_MS = const(50)  # A touch panel loses a finger for shorter times than this.
_ESCAPE_MS = const(50)  # An arrow key's bytes come closer together than this.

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
    "\x1b[3~": "0",  # Delete
    "\x7f": "0",  # Backspace, in its two forms
    "\b": "0",
}


class Buttons:
    """A d-pad, A and B. Each has `value()`, which is `pressed` while it is down. Arrows repeat."""

    def __init__(
        self,
        up: "Any",
        down: "Any",
        left: "Any",
        right: "Any",
        a: "Any",
        b: "Any",
        pressed: int = 0,
    ) -> None:
        pins = zip(("up", "down", "left", "right", "a", "b"), (up, down, left, right, a, b))
        self._buttons = [_Button(key, pin, pressed) for key, pin in pins]

    def read(self, now: int) -> "str | None":
        for button in self._buttons:
            if button.fires(now):
                return button.key
        return None


class _Button:
    """It believes a change at once, and then ignores the pin while the contact bounces."""

    def __init__(self, key: str, pin: "Any", pressed: int) -> None:
        self.key, self._pin, self._pressed = key, pin, pressed
        self._down = False
        self._settled_at = self._repeat_at = 0

    def fires(self, now: int) -> bool:
        down: bool = self._pin.value() == self._pressed
        if now < self._settled_at:
            return False
        if down != self._down:
            self._down = down
            self._settled_at, self._repeat_at = now + _BOUNCE_MS, now + _FIRST_REPEAT_MS
            return down
        if down and now >= self._repeat_at and self.key in ARROWS:
            self._repeat_at = now + _REPEAT_MS
            return True
        return False


class Touch:
    """A panel as micropython-touch has them: while `poll()` is true, `col` and `row` say where."""

    def __init__(self, panel: "Any") -> None:
        self._panel = panel
        self._down = False
        self._lifted_at = 0

    def read(self, now: int) -> "tuple[int, int] | None":
        try:
            touched = self._panel.poll()
        except OSError:  # How those drivers refuse a noisy reading
            return None
        if not touched:
            self._down = self._down and now < self._lifted_at
            return None
        is_new = not self._down
        self._down, self._lifted_at = True, now + _LIFT_MS
        return (self._panel.col, self._panel.row) if is_new else None


class Keyboard:
    """What is typed at a serial terminal: on the board's USB port, or a stream such as a UART."""

    def __init__(self, stream: "Any" = None) -> None:
        self._stream = stream or sys.stdin.buffer
        self._poller = select.poll()
        self._poller.register(self._stream, select.POLLIN)
        self._typed = ""  # The start of a key that takes several bytes
        self._typed_at = 0
        self._after_return = False

    def read(self, now: int) -> "str | None":
        while any(self._poller.ipoll(0)):  # type: ignore[attr-defined]
            byte = self._stream.read(1)
            if not byte:
                break
            self._typed, self._typed_at = self._typed + chr(byte[0]), now
            if _is_whole(self._typed):
                typed, self._typed = self._typed.replace("\x1bO", "\x1b["), ""
                ends_a_return = typed == "\n" and self._after_return
                self._after_return = typed == "\r"
                if not ends_a_return:
                    return _TYPED.get(typed, typed)
        if self._typed and now - self._typed_at >= _ESCAPE_MS:
            typed, self._typed = self._typed, ""
            return "b" if typed == _ESCAPE else None
        return None


def _is_whole(typed: str) -> bool:
    """A terminal's sequence is Esc, then [ or O, then any digits, then a letter or ~."""
    if typed[0] != _ESCAPE:
        return True
    return len(typed) > 2 and typed[-1] >= "@"
