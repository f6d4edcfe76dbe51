"""The line to the host, and the button or finger that it holds down."""

import json
import select
import sys

from utime import ticks_add, ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_BUTTON_MS = 50  # How long a button stays down, and then up. A much shorter time is a bounce.
_TOUCH_MS = 80  # The same for a finger
_BUSY_MS = 100  # How often a program that is at work is offered a key

chip = ""  # As in boards/, or empty for any
is_watched = False
hurry = False  # Sleeps take no real time
skipped_ms = 0  # How far the program's clock is ahead of the board's

buttons: "dict[str, Callable[[bool], None]]" = {}  # What pushing each down, or letting it go, does
has_touch = has_display = has_app = False
is_polled = False  # The program reads its inputs, so a key must wait until it has.
presses = 0  # So far
pressed: "Any" = None  # A button's name, or a point

_is_held = False  # Until the host lets go
_is_seen = False  # The program has had its chance to see the press.
_has_read = False  # It has read its inputs since it last slept.
_is_busy = False  # With the host, a pin's handler or the display
_span = 0  # How long the press, or the gap after it, lasts
_since = ticks_ms()
_keyboard: "Any" = select.poll()
_keyboard.register(sys.stdin.buffer, select.POLLIN)


def now() -> int:
    return ticks_add(ticks_ms(), skipped_ms)


def tell(**message: object) -> None:
    if is_watched:
        print("\2" + json.dumps(message))


def add_button(name: str, label: str, push: "Callable[[bool], None]") -> None:
    global is_polled
    buttons[name], is_polled = push, True
    tell(button=name, label=label)


def remove_buttons() -> None:
    while buttons:
        tell(button=buttons.popitem()[0], label=None)


def add_touch() -> None:
    global has_touch, is_polled
    has_touch = is_polled = True


def touched() -> "list[int] | None":
    read()
    if not isinstance(pressed, list):
        return None
    notice()
    return pressed


def typed_into(buffer: bytearray) -> "int | None":
    """One typed byte, if there is one."""
    byte = sys.stdin.buffer.read(1) if any(_keyboard.ipoll(0)) else b""
    if not byte:
        return None
    buffer[0] = byte[0]
    return 1


def notice() -> None:
    """The program has seen what is pressed."""
    global _is_seen
    _is_seen = True


def read() -> None:
    """The program is reading an input."""
    global _has_read, is_polled
    if not _is_busy:
        _has_read = is_polled = True
        _move_on(resting=False)


def sleeping() -> None:
    """The program is about to sleep. If it has read its inputs, it is ready for the next key."""
    global _is_seen, _has_read
    if not _is_busy and (_has_read or not is_polled):
        _is_seen, _has_read = True, False
        _move_on(resting=True)


def undisturbed(call: "Callable[..., object]", *arguments: object) -> None:
    """No key comes or goes during this call."""
    global _is_busy
    _is_busy = True
    try:
        call(*arguments)
    finally:
        _is_busy = False


def _move_on(resting: bool) -> None:
    """Let go of a press that has lasted long enough, or else ask for the next."""
    elapsed = ticks_diff(now(), _since)
    if pressed is not None and not _is_held:
        if _is_seen and elapsed >= _span:
            undisturbed(_press, None)
    elif is_watched and elapsed >= _span + (0 if resting else _BUSY_MS):
        undisturbed(_ask, resting)


def _ask(resting: bool) -> None:
    global hurry, skipped_ms, _is_held, _since, _span
    tell(resting=resting)
    answer = _answer()
    if "stop" in answer:
        raise SystemExit
    hurry = answer["hurry"]
    skipped_ms += answer.get("skip", 0)
    _is_held = answer.get("held", _is_held)
    if pressed is None:
        _span = 0
    _since = now()
    if "press" in answer:
        _span = _TOUCH_MS if isinstance(answer["press"], list) else _BUTTON_MS
        _press(answer["press"])


def _press(what: "Any") -> None:
    global pressed, presses, _is_seen, _since
    before, pressed, _is_seen, _since = pressed, what, False, now()
    if what is not None:
        presses += 1
    for name, is_down in (before, False), (what, True):
        if isinstance(name, str) and name in buttons:
            buttons[name](is_down)


def _answer() -> "dict[str, Any]":
    while True:
        character = sys.stdin.buffer.read(1)  # Typed keys that the program has not read come first.
        if not character:
            raise SystemExit
        if character == b"\2":
            answer: dict[str, Any] = json.loads(sys.stdin.buffer.readline())
            return answer
