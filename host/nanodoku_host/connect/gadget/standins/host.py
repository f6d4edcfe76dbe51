"""The line to the host, and the key that it has pressed. ../__init__.py gives the messages."""

import json
import sys

from utime import ticks_add, ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BUTTON_MS = 20  # How long a button stays down, and then up
_TOUCH_MS = 80  # The same for a finger
_BUSY_MS = 100  # How often a program that is at work is offered a key

buttons = 0  # How many the program has made
has_inputs = False  # Buttons, or a touch panel
hurry = False  # Sleeps take no real time
skipped_ms = 0  # How far the program's clock is ahead of the board's

_pressed: "int | list[int] | None" = None  # A button's number, or a point
_seen = False  # Whether the program has had its chance to see that
_has_read = False  # Whether it has read its inputs since it last slept
_span = 0  # How long the press, or the gap after it, lasts
_since = ticks_ms()


def now() -> int:
    return ticks_add(ticks_ms(), skipped_ms)


def tell(**message: object) -> None:
    print("\2" + json.dumps(message))


def is_pressed(button: int) -> bool:
    global _seen
    _read()
    if _pressed == button:
        _seen = True
    return _pressed == button


def touched() -> "list[int] | None":
    global _seen
    _read()
    if isinstance(_pressed, list):
        _seen = True
        return _pressed
    return None


def sleeping(ms: int) -> None:
    """The program is about to sleep. If it has read its inputs, it is ready for the next key."""
    global _seen, _has_read
    if ms > 0 and (_has_read or not has_inputs):
        _seen, _has_read = True, False
        if _pressed is not None:
            _release_in_time()
        elif _elapsed() >= _span:
            _ask(resting=True)


def _read() -> None:
    global _has_read
    _has_read = True
    if _pressed is not None:
        _release_in_time()
    elif _elapsed() >= _span + _BUSY_MS:
        _ask(resting=False)


def _elapsed() -> int:
    return ticks_diff(now(), _since)


def _release_in_time() -> None:
    global _pressed, _since
    if _seen and _elapsed() >= _span:
        _pressed, _since = None, now()


def _ask(resting: bool) -> None:
    global hurry, skipped_ms, _pressed, _seen, _since, _span
    tell(resting=resting, buttons=buttons)
    answer = _answer()
    if "stop" in answer:
        raise SystemExit
    hurry = answer["hurry"]
    skipped_ms += answer.get("skip", 0)
    _pressed, _seen, _since = answer.get("button", answer.get("touch")), False, now()
    if _pressed is None:
        _span = 0
    else:
        _span = _TOUCH_MS if "touch" in answer else _BUTTON_MS


def _answer() -> "dict[str, Any]":
    while True:
        character = sys.stdin.buffer.read(1)  # Typed keys that the program has not read come first.
        if not character:
            raise SystemExit
        if character == b"\2":
            answer: dict[str, Any] = json.loads(sys.stdin.buffer.readline())
            return answer
