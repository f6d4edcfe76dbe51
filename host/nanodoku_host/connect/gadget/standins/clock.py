"""`time`, whose sleeps tell the host that the program is at rest. In a hurry, it skips them."""

import sys

import utime

from . import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_watching_asyncio = False


def __getattr__(name: str) -> "Any":
    return getattr(utime, name)


def ticks_ms() -> int:
    if not _watching_asyncio and "asyncio" in sys.modules:
        _watch_asyncio(sys.modules["asyncio"])
    return host.now()


def sleep_ms(ms: int) -> None:
    host.sleeping(ms)
    if host.hurry:
        host.skipped_ms += ms
    else:
        utime.sleep_ms(ms)


def sleep(seconds: float) -> None:
    sleep_ms(round(1000 * seconds))


def _watch_asyncio(asyncio: "Any") -> None:
    """A task's sleeps count as rest too. They take real time, as other tasks run in them."""
    global _watching_asyncio
    if not hasattr(asyncio, "sleep_ms"):  # It is still being imported.
        return
    _watching_asyncio = True
    real_sleep_ms = asyncio.sleep_ms

    def watched_sleep_ms(ms: int) -> "Any":
        host.sleeping(ms)
        return real_sleep_ms(ms)

    asyncio.sleep_ms = watched_sleep_ms
    asyncio.sleep = lambda seconds: watched_sleep_ms(round(1000 * seconds))
