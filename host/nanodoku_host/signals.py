"""Every request to stop acts as Ctrl-C does: the work ends, and what is finished is kept."""

import contextlib
import os
import signal
import threading
from collections.abc import Iterator

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has them all.
_GRACE = 10  # Seconds to tidy up, for nobody may be there to ask again
_KILLED_BY = 128  # A shell adds the signal's number to this.

_received: list[int] = []
_holding: list[bool] = []  # No Event, whose own lock an interrupt could leave taken


def status() -> int:
    """The exit status, as a shell reports the signal that stopped the work."""
    return _KILLED_BY + (_received[-1] if _received else signal.SIGINT)


@contextlib.contextmanager
def heeded() -> Iterator[None]:
    """Turn the signals into KeyboardInterrupt, but for those that are ignored, as under nohup."""
    deadline = threading.Timer(_GRACE, lambda: os._exit(status()))

    def stop(number: int, frame: object) -> None:
        if any(earlier != signal.SIGINT for earlier in _received):
            return  # A closing terminal sends two, and the second must not spoil the tidying.
        _received.append(number)
        if number != signal.SIGINT:
            deadline.start()
        if not _holding:
            raise KeyboardInterrupt

    _received.clear()
    with contextlib.ExitStack() as stack:
        stack.callback(deadline.cancel)
        for name in _NAMES:
            number = getattr(signal, name, None)
            if number is None or signal.getsignal(number) == signal.SIG_IGN:
                continue
            with contextlib.suppress(ValueError):  # Only the main thread gets signals.
                old_handler = signal.signal(number, stop)
                stack.callback(signal.signal, number, old_handler)
        yield


@contextlib.contextmanager
def held() -> Iterator[None]:
    """Put off a stop to the block's end, so that no result is half written or lock left taken."""
    before = len(_received)
    _holding.append(True)
    try:
        yield
    finally:
        _holding.pop()
    if len(_received) > before:
        raise KeyboardInterrupt
