"""Long work, done in short steps.

Work is a generator. It yields to pause, every few milliseconds, and returns its result, which is
never None. What it yields is None, or how far it has got as a percentage.
"""

import nanodoku

from .grid import GaveUp
from .parts import claim, stepping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any, TypeVar

    Result = TypeVar("Result")


class Job:
    """Work that is under way. Other calls of the library may come between its steps.

    result   None until the work has returned it
    percent  the latest that the work has yielded
    ending   what GaveUp says. Work that has no result sets it, and returns None
    """

    result: "Any" = None
    percent = 0
    ending = "interrupted"

    def __init__(self, work: "Iterator[int | None]") -> None:
        self._work = work

    def step(self) -> "Any":
        """Work a little. The result once there is one; GaveUp if there will be none."""
        if self.result is None:
            with claim(stepping):
                self._work_to_a_pause()
        return self.result

    # Apart from `step`, as MicroPython would allocate a frame that held both `with` and `try`.
    def _work_to_a_pause(self) -> None:
        try:
            self.percent = next(self._work) or self.percent
        except StopIteration as stop:
            if stop.value is None:
                raise GaveUp(self.ending)
            self.result, self.percent = stop.value, 100

    def finish(self) -> "Any":
        """All the steps that are left, with `nanodoku.idle` called between them."""
        while self.step() is None:
            nanodoku.idle()
        return self.result

    def cancel(self) -> None:
        self._work = iter(())
        self.ending = "cancelled"


def run(work: "Generator[Any, None, Result]") -> "Result":
    """The result of some work, done all at once."""
    result: Result = Job(work).finish()
    return result
