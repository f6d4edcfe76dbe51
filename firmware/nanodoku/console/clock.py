"""Microseconds. A board's count wraps after 18 minutes, so longer work is misreported."""

import time

from ..grid import const

_WRAP = const(0x3FFFFFFF)


def _cpython_ticks() -> int:
    return int(time.perf_counter() * 1000000)


ticks = getattr(time, "ticks_us", _cpython_ticks)


def between(start: int, end: int) -> int:
    return (end - start) & _WRAP


def since(start: int) -> int:
    return between(start, ticks())
