"""Making a puzzle, and rating one that the player has entered."""

from ...grid import const
from ...parts import fits, late
from . import Waiting, parts_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ... import rating
    from ...making import generator
    from .. import App
    from ..records import Kind
else:
    rating, generator = late("rating"), late("making.generator")

_SPARE = const(20_000)  # Bytes. With fewer, the old game makes way.


class Making(Waiting):
    """The old game's save stays until the new one is there.

    A puzzle of the day has its date as seed."""

    title = "Making..."

    def __init__(self, app: "App", kind: "Kind", path: str, date: str = "") -> None:
        app.page = None
        super().__init__(app, parts_for(kind.size, kind.variant, "making"))
        self._kind, self._path, self._date = kind, path, date

    def start(self) -> "Any":
        if not fits(*parts_for(self._kind.size, self._kind.variant, "making"), extra=_SPARE):
            self.app.put_game_away()
        return generator.Generation(self._date or None, **generator.options_for_play(*self._kind))

    def percent(self) -> int:
        return int(self._job.progress()) if self._job else 100 * bool(self._result)

    def finish(self, result: "Any") -> None:
        self.app.begin(result.puzzle, self._path, level=self._kind.level, date=self._date)


class Grading(Waiting):
    """Of a puzzle that the player has entered."""

    title = "Rating..."

    def __init__(self, app: "App", puzzle: str, solution: str, size: int, variant: str) -> None:
        super().__init__(app, parts_for(size, variant, "rating"))
        self._puzzle, self._solution = puzzle, solution

    def start(self) -> "Any":
        return rating.RatingJob(self._puzzle)

    def finish(self, result: "Any") -> None:
        self.app.open("Entered", self._puzzle, self._solution, result.level)

    def stop(self) -> None:
        self.app.open("Entering")
