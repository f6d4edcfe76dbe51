"""A gadget's keys, from all its sources, each exactly once and in order: docs/inputs.md.

A key is up, down, left, right, next, previous, a or b, a character, or the (x, y) of a touch.
"""

# mypy: disable-error-code="attr-defined"

import sys
import time

import micropython

from ...grid import const
from ...parts import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Key = str | tuple[int, int]

ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}  # Across, down
TURNS = {"next": 1, "previous": -1}  # Of a knob

_POLL_MS = const(10)
SHORTEST_PRESS_MS = 40

_HOMES = {
    "Buttons": "buttons",
    "Matrix": "buttons",
    "Encoder": "encoder",
    "Touch": "touch",
    "Keyboard": "keyboard",
}


def __getattr__(name: str) -> "Any":
    """A gadget loads only the kinds of input that it has."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(load("app.inputs." + _HOMES[name]), name)


def moved(place: int, key: str, columns: int, count: int) -> "int | None":
    """Where an arrow or a turn leads in a table, round its edges. None for any other key."""
    if key in TURNS:
        return (place + TURNS[key]) % count
    if key not in ARROWS:
        return None
    across, down = ARROWS[key]
    row, column = divmod(place, columns)
    in_row = min(columns, count - row * columns)  # The last row may be short.
    in_column = (count - column + columns - 1) // columns
    return (row + down) % in_column * columns + (column + across) % in_row


class Source:
    """What the app asks of an input. A maker's own needs only `read`."""

    is_repeating = False  # Its last key came of holding a button down.

    def read(self, now: int) -> "Key | None":
        """The next key, if there is one. It never waits. `now` is in milliseconds."""
        raise NotImplementedError

    def name(self, key: str) -> str:
        """What a player does for that key, such as "hold X". Empty if it cannot give it."""
        return key.upper()

    def help(self) -> str:
        """How to move and choose with it."""
        return ""

    def may_interrupt(self, display: object) -> bool:
        """Whether it is safe to read while the display is part of the way through `show()`."""
        return True


class _Foreign(Source):
    def __init__(self, source: "Any") -> None:
        self.read = source.read  # type: ignore[method-assign]

    def may_interrupt(self, display: object) -> bool:
        return False


class Inputs:
    """`source` gave the latest key. `misses_presses` once `show()` has proved too slow for one."""

    def __init__(self, sources: "Sequence[Any]", display: object) -> None:
        self.sources = [one if isinstance(one, Source) else _Foreign(one) for one in sources]
        self.source = self.sources[0] if sources else Source()
        self.misses_presses = False
        self._watched = [source for source in self.sources if source.may_interrupt(display)]
        self._waiting: list[tuple[Source, Key]] = []
        self._now, self._ticks = 0, time.ticks_ms()  # At the last poll
        self._is_showing = False
        # Elsewhere timers are few, and the program may want them.
        self._timer = __import__("machine").Timer() if sys.platform == "rp2" else None
        self._failure: BaseException | None = None

    def read(self, now: int) -> "Key | None":
        self._now, self._ticks = now, time.ticks_ms()
        self._take(self.sources)
        if not self._waiting:
            return None
        self.source, key = self._waiting.pop(0)
        return key

    def poll(self) -> None:
        """Call this often in work that outlasts a press."""
        ticks = time.ticks_ms()
        elapsed = time.ticks_diff(ticks, self._ticks)
        if elapsed >= _POLL_MS - 1:  # The clock rounds down.
            self._now, self._ticks = self._now + elapsed, ticks
            self._take(self._watched if self._is_showing else self.sources)

    def during(self, show: "Callable[[], object]") -> None:
        """Call a display's `show`, and listen meanwhile."""
        start, timer = time.ticks_ms(), self._timer
        self._is_showing = True
        try:
            if timer:
                timer.init(period=_POLL_MS, callback=self._interrupt)
            else:
                self._interrupt(None)
            show()
        finally:
            self._is_showing = False
            if timer:
                timer.deinit()
        is_slow = time.ticks_diff(time.ticks_ms(), start) > SHORTEST_PRESS_MS
        self.misses_presses |= is_slow and len(self._watched) < len(self.sources)
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def name(self, key: str) -> str:
        """For a prompt: as the input that is in use has it, or else the first that has it."""
        for source in [self.source] + self.sources:
            if source.name(key):
                return source.name(key)
        return ""

    def help(self) -> str:
        """A paragraph for each input."""
        return "\n".join([source.help() for source in self.sources if source.help()])

    def _take(self, sources: "list[Source]") -> None:
        """A button that is held adds nothing to a backlog, or the cursor would run on."""
        for source in sources:
            key = source.read(self._now)
            if key is not None and not (source.is_repeating and self._waiting):
                self._waiting.append((source, key))

    def _interrupt(self, timer: object) -> None:
        """With no timer it schedules itself, and runs at each of the driver's loops and waits."""
        try:
            if self._is_showing:
                self.poll()
                if not timer:
                    micropython.schedule(self._interrupt, None)
        except RuntimeError:  # The scheduler is full of the program's own callbacks.
            pass
        except BaseException as failure:  # MicroPython would only print it, and lose a Ctrl-C.
            self._failure = failure
