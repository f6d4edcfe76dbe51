"""`time`, whose sleeps tell the host that the program is at rest. In a hurry, it skips them."""

import sys

import utime

from . import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NAP_MS = 10  # Between two looks for a key that may interrupt a sleep

timers: "list[Timer]" = []  # Those that are running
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


class Timer:
    """Its callback runs when the program sleeps."""

    ONE_SHOT, PERIODIC = 0, 1

    def __init__(self, id: int = -1, **settings: "Any") -> None:
        if host.chip.startswith("rp2") and id != -1:
            raise ValueError("Timer doesn't exist")
        if settings:
            self.init(**settings)

    def init(
        self,
        *,
        mode: int = PERIODIC,
        period: int = 1 << 28,
        freq: float = 0,
        tick_hz: int = 1000,
        callback: "Callable[[Timer], object] | None" = None,
        hard: bool = False,
    ) -> None:
        self.deinit()
        self._mode, self._callback = mode, callback
        self._period_ms = max(1, round(1000 / freq) if freq else 1000 * period // tick_hz)
        self._due_at = utime.ticks_add(host.now(), self._period_ms)
        timers.append(self)

    def deinit(self) -> None:
        if self in timers:
            timers.remove(self)

    def due_in(self) -> int:
        return utime.ticks_diff(self._due_at, host.now())

    def catch_up(self) -> None:
        """Fire once for each period that has ended."""
        for _ in range(1 + -self.due_in() // self._period_ms):
            if self not in timers or self.due_in() > 0:
                return
            self._due_at = utime.ticks_add(self._due_at, self._period_ms)
            if self._mode == Timer.ONE_SHOT:
                self.deinit()
            if self._callback:
                self._callback(self)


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
