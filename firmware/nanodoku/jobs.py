"""Long work, done in short steps.

Work is a generator. It yields to pause, every few milliseconds, and returns its result, which is
never None. It may yield how far it has got, as a percentage. Or it may yield the name of a module
that it is about to need: the job loads that, as a Pico's stack has no room for it deeper down.
"""

import nanodoku

from .grid import GaveUp
from .parts import claim, load, stepping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any, TypeVar

    Result = TypeVar("Result")
    Work = Generator[Any, None, Result]

_NO_WORK: "Iterator[None]" = iter(())


class Job:
    """Work that is under way. Other calls of the library may come between its steps.

    result   None until the work has returned it
    percent  the latest that the work has yielded
    ending   what GaveUp says. Work that has no result sets it, and returns None
    """

    ending = "interrupted"

    def __init__(self, work: "Iterator[int | str | None]") -> None:
        self._work = work
        self.result: Any = None
        self.percent = 0

    def step(self) -> "Any":
        """Work a little. The result once there is one; GaveUp if there will be none."""
        return self._go_on(False)

    def finish(self) -> "Any":
        """All the steps that are left, with `nanodoku.idle` called between them."""
        return self._go_on(True)

    def _go_on(self, to_the_end: bool) -> "Any":
        """The loop is here and not in `finish`, as a call for each pause would slow a rating."""
        if self.result is not None:
            return self.result
        while True:
            with claim(stepping):
                try:
                    news = next(self._work)
                except StopIteration as stop:
                    self._work = _NO_WORK  # On a board, a generator that has ended keeps its data.
                    if stop.value is None:
                        raise GaveUp(self.ending)
                    self.result, self.percent = stop.value, 100
                    return stop.value
            if news:
                if isinstance(news, str):
                    load(news)
                else:
                    self.percent = news
            if not to_the_end:
                return None
            nanodoku.idle()

    def cancel(self) -> None:
        self._work = _NO_WORK
        self.ending = "cancelled"


def run(work: "Work[Result]") -> "Result":
    """The result of some work, done all at once."""
    result: Result = Job(work).finish()
    return result
