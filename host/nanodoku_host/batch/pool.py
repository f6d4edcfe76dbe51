"""Spreads requests over one or more boards, and returns the replies in order."""

import contextlib
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import nanodoku
from nanodoku_host import signals
from nanodoku_host.batch import bundles
from nanodoku_host.connect import ports as _ports
from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.link.link import Link, Reply, Request
from nanodoku_host.terminal import say

T = TypeVar("T")
_READ_AHEAD = 256


@contextlib.contextmanager
def connect(ports: Sequence[str]) -> Iterator["Pool"]:
    """A pool of the named ports, or of the one attached board, or of the virtual board."""
    names = list(ports) or [_ports.automatic()]
    for name in names:
        if name not in _ports.SIMULATED and names.count(name) > 1:
            raise InputError(f"--port {name} is given twice")
    with contextlib.ExitStack() as stack:
        devices = [stack.enter_context(_ports.powered(name)) for name in names]
        links = [stack.enter_context(link) for link in map(_ports.link, names, devices)]
        for link in links:
            # Only a user who has named a board has agreed to stop what runs on it.
            link.break_in = bool(ports) or link.name in _ports.SIMULATED
            link.synchronise()
            if link.hello.get("version") != nanodoku.__version__:
                say(
                    f"{link.name} has nanodoku {link.hello.get('version')}, and this tool is "
                    f"{nanodoku.__version__}. To match them: nanodoku deploy --port {link.name}"
                )
        # By default a busy main thread holds up each read of a port for 5 ms, and boards starve.
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0002)
        pool = Pool(links)
        stack.callback(pool.close)
        yield pool


@dataclass
class _Batch(Generic[T]):
    jobs: deque[tuple[T, Request | None]] = field(default_factory=deque)  # Read, not yet yielded
    all_read: bool = False
    abandoned: bool = False
    error: BaseException | None = None

    def take_finished(self, most: int) -> list[tuple[T, Reply | None]]:
        finished: list[tuple[T, Reply | None]] = []
        while self.jobs and len(finished) < most:
            tag, request = self.jobs[0]
            if request and request.reply is None:
                break
            self.jobs.popleft()
            finished.append((tag, request.reply if request else None))
        return finished


class Pool:
    """One thread serves each link. All that they share is guarded by `_changed`."""

    def __init__(self, links: list[Link]) -> None:
        self.links = links
        self._changed = threading.Condition()
        self._waiting: deque[Request] = deque()
        self._working = set(links)
        self._failure: Exception = BoardError("the boards are closed")
        self._threads = [
            threading.Thread(target=self._serve, args=(link,), daemon=True) for link in links
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        with signals.held(), self._changed:
            for link in self.links:
                link.closing.set()
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def run(self, jobs: Iterable[tuple[T, str | None]]) -> Iterator[tuple[T, Reply | None]]:
        """Each job's tag with the reply to its request, or with None if it has no request."""
        for finished in self.rounds(jobs, most=1):
            yield from finished

    def rounds(
        self, jobs: Iterable[tuple[T, str | None]], most: int = _READ_AHEAD
    ) -> Iterator[list[tuple[T, Reply | None]]]:
        """As `run`, but each time all that are finished, up to `most`.

        The jobs are read in another thread, so a slow source holds back no finished reply.
        """
        batch: _Batch[T] = _Batch()
        threading.Thread(target=self._read, args=(jobs, batch), daemon=True).start()
        try:
            while finished := self._next(batch, most):
                yield finished
        finally:
            with signals.held(), self._changed:
                batch.abandoned = True
                unwanted = {request for _, request in batch.jobs}
                self._waiting = deque(one for one in self._waiting if one not in unwanted)
                self._changed.notify_all()

    def _next(self, batch: _Batch[T], most: int) -> list[tuple[T, Reply | None]]:
        while True:
            with signals.held(), self._changed:
                if finished := batch.take_finished(most):
                    if len(batch.jobs) <= _READ_AHEAD // 2:  # Time to read more
                        self._changed.notify_all()
                    return finished
                if batch.jobs and not self._working:
                    raise self._failure
                if batch.all_read and not batch.jobs:
                    break
                self._changed.wait(0.05)  # A stop is held until the wait ends.
        if batch.error:
            raise batch.error
        return []

    def _read(self, jobs: Iterable[tuple[T, str | None]], batch: _Batch[T]) -> None:
        try:
            for tag, text in jobs:
                request = None if text is None else Request(text)
                with self._changed:
                    if batch.abandoned:
                        return
                    batch.jobs.append((tag, request))
                    if request:
                        self._waiting.append(request)
                    self._changed.notify_all()
                    self._changed.wait_for(lambda: batch.abandoned or len(batch.jobs) < _READ_AHEAD)
        except BaseException as error:
            batch.error = error
        with self._changed:
            batch.all_read = True
            self._changed.notify_all()

    def _serve(self, link: Link) -> None:
        try:
            while True:  # Closing ends this as a failure does.
                self._assign(link)
                link.work()
        except Exception as failure:
            with self._changed:
                self._working.remove(link)
                self._failure = failure
                for request in reversed(link.requests):  # The next board may take no bundles.
                    self._waiting.extendleft(reversed(request.members or [request]))
                if self._working and not link.closing.is_set():
                    say(f"{failure}\nThe other boards take over.")
                self._changed.notify_all()

    def _assign(self, link: Link) -> None:
        """Wait until the link has work, or is to close."""
        with self._changed:
            self._changed.notify_all()  # It may have got a reply.
            self._changed.wait_for(lambda: link.requests or self._waiting or link.closing.is_set())
            # A second request hides the cable's delay, but an idle board has first claim.
            while self._waiting and len(link.requests) < 2:
                another_is_idle = any(not other.requests for other in self._working)
                if link.requests and another_is_idle:
                    break
                request = bundles.take(self._waiting, link.hello.get("solves", 0))
                request.tries = request.held = 0  # Another board may have begun it.
                link.requests.append(request)
