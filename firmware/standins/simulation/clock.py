"""`time`, whose sleeps tell the host that the program is at rest. In a hurry, it skips them."""

import sys

import utime

from . import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAP_MS = 10  # Between two looks for a key that may interrupt a sleep

timers: "list[Any]" = []  # The `machine.Timer`s that are running
set_ahead_s = 0  # How far `machine.RTC` has moved the date
_is_watching_asyncio = False


def __getattr__(name: str) -> "Any":
    return getattr(utime, name)


def ticks_ms() -> int:
    if not _is_watching_asyncio and "asyncio" in sys.modules:
        _watch_asyncio(sys.modules["asyncio"])
    return host.now()


def time() -> int:
    return int(utime.time()) + host.skipped_ms // 1000 + set_ahead_s


def localtime(seconds: "int | None" = None) -> "tuple[int, ...]":
    return utime.localtime(time() if seconds is None else seconds)[:8]


def sleep_ms(ms: int) -> None:
    end = utime.ticks_add(host.now(), ms)
    while ms > 0:
        _rest()
        nap = min([ms] + [max(1, timer.due_in()) for timer in timers])
        if host.hurry:
            host.skipped_ms += nap
        else:
            utime.sleep_ms(nap if host.is_polled else min(nap, NAP_MS))
        ms = utime.ticks_diff(end, host.now())
    _run_timers()


def sleep(seconds: float) -> None:
    sleep_ms(round(1000 * seconds))


def _rest() -> None:
    _run_timers()
    host.sleeping()


def _run_timers() -> None:
    for timer in tuple(timers):
        timer.catch_up()


def _watch_asyncio(asyncio: "Any") -> None:
    """A task's sleeps count as rest too. They take real time, as other tasks run in them."""
    global _is_watching_asyncio
    if not hasattr(asyncio, "sleep_ms"):  # It is still being imported.
        return
    _is_watching_asyncio = True
    real_sleep_ms = asyncio.sleep_ms

    def watched_sleep_ms(ms: int) -> "Any":
        if ms > 0:
            _rest()
        return real_sleep_ms(ms)

    asyncio.sleep_ms = watched_sleep_ms
    asyncio.sleep = lambda seconds: watched_sleep_ms(round(1000 * seconds))
