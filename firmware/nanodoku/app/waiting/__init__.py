"""The scenes in which the player waits for a job. They show its progress, and B stops them.

Where the job's code and the picture's do not fit together, each gets a heap that is clear.
"""

from ... import parts
from ...drawing.pages import ProgressPage
from ...grid import GaveUp, const
from ..scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import App

_FRAME_MS = const(250)  # Showing a picture takes time from the work.
_HALFWAY_MS = const(2_000)  # Of the bar, for a job that tells no progress of its own
_DATA_BYTES = const(20_000)  # Of a game's picture and of a job, beside their code
_SHEET_BYTES = const(4_224)
_CELL_BYTES = const(60)  # Of a job's data or a picture's, for each cell
_SUMS_BYTES = const(8_000)  # Of the tables with which a killer is graded
_GAME_BYTES = const(20_000)  # Of a game and its code, which can make way for the generator

_PARTS = {  # Those that a job needs at once, on a classic grid and on any other
    "making": (("making", "links"), ("making other", "cage sums")),
    "rating": (("links",), ("search", "cage sums")),
    "hint": (("links",), ("rules", "cage sums")),
    "deep": (("deep",), ("rules", "cage sums")),
}


def parts_for(size: int, variant: str, job: str) -> "tuple[str, ...]":
    classic, other = _PARTS[job]
    return classic if size == 9 and not variant else other


def has_room(size: int, variant: str) -> bool:
    """Whether a game of this kind can be made, shown and given hints."""
    data = _CELL_BYTES * size * size
    sums = _SUMS_BYTES if "killer" in variant else 0
    return (
        parts.fits(*parts_for(size, variant, "making"), extra=data + sums - _GAME_BYTES)
        and parts.fits("picture", "rules", extra=data)
        and parts.fits(*parts_for(size, variant, "hint"), extra=data)
    )


class Waiting(Scene):
    title = ""

    def __init__(self, app: "App", needs: "tuple[str, ...]") -> None:
        super().__init__(app)
        is_roomy = parts.fits("picture", "words", *needs, extra=_DATA_BYTES)
        self._takes_turns = app.shortages or not is_roomy
        self._job: Any = None
        self._result: Any = None
        self._page: ProgressPage | None = None
        self._started_at = self._drawn_at = app.now

    def start(self) -> "Any":
        """The job."""

    def keep(self, result: "Any") -> "Any":
        """What `finish` needs of the result. The job's code may be gone by then."""
        return result

    def finish(self, kept: "Any") -> None:
        """Go on to the next scene."""

    def stop(self) -> None:
        self.app.open("Home")

    def percent(self) -> int:
        waited = self.app.now - self._started_at
        return 100 * waited // (waited + _HALFWAY_MS)

    def press(self, key: str) -> None:
        if key == "b":
            self.stop()

    def tap(self, x: int, y: int) -> None:
        self.stop()

    def work(self) -> bool:
        app = self.app
        if not self._job:
            self._make_room()
            if self._result:
                self.finish(self._result)
                self._make_room()
            else:
                self._job = self.start()
            return True
        try:
            result = self._job.step()
        except GaveUp as why:
            self.stop()
            app.tell("That came to nothing: %s. Try again." % why)
            return True
        if result:
            self._job, self._result = None, self.keep(result)
        elif app.now - self._drawn_at >= _FRAME_MS and app.screen.animates:
            self._drawn_at = app.now
            app.redraw()
        return True

    def draw(self) -> None:
        footer = "%s: stop" % self.app.inputs.name("b")
        self._page = self._page or ProgressPage(self.app.screen, self.title, footer)
        self._page.draw(self.percent())

    def _make_room(self) -> None:
        if self._takes_turns:
            self.app.page = None  # The grid stays on the glass without it.
            parts.release()
            if not parts.spare and has_room(16, "x"):
                try:  # In time, a small heap is left with no block for the largest grid's ladder.
                    parts.spare.append(bytes(_SHEET_BYTES))
                except MemoryError:
                    pass
