"""The scenes in which the player waits for a job. They show its progress, and B stops them."""

from collections import namedtuple

from .. import parts
from ..drawing.pages import Note, ProgressPage
from ..grid import GaveUp, const
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .. import rating
    from ..game import degrees
    from ..hints import Step
    from ..making import generator
    from . import App
    from .records import Kind
else:
    rating, degrees = parts.late("rating"), parts.late("game.degrees")
    generator = parts.late("making.generator")

_FRAME_MS = const(250)  # Showing a picture takes time from the work.
_HALFWAY_MS = const(2_000)  # Of the bar, for a job that tells no progress of its own

_PARTS = {  # Those that a job needs at once, on a classic grid and on any other
    "making": (("making", "classic"), ("making other", "general")),
    "rating": (("classic",), ("search", "cage sums")),
    "hint": (("links", "words"), ("cage sums", "words")),
    "deep": (("deep", "words"), ("cage sums", "words")),
}

# `cells` and `sentences` have an item for each degree. `candidates` are masks to show, or None.
Hint = namedtuple("Hint", "step cells sentences candidates")


def parts_for(size: int, variant: str, job: str) -> "tuple[str, ...]":
    classic, other = _PARTS[job]
    return classic if size == 9 and not variant else other


class _Waiting(Scene):
    title = ""

    def __init__(self, app: "App", needs: "tuple[str, ...]") -> None:
        super().__init__(app)
        if not parts.fits("picture", *needs):  # The grid stays on the glass without its code.
            app.page = None
            parts.release("picture")
        self._job: Any = None
        self._page: ProgressPage | None = None
        self._started_at = self._drawn_at = app.now

    def start(self) -> "Any":
        """The job."""

    def finish(self, result: "Any") -> None:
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
        self._job = self._job or self.start()
        try:
            result = self._job.step()
        except GaveUp as why:
            self.stop()
            app.tell("That came to nothing: %s. Try again." % why)
            return True
        if result:
            self._job = None
            self.finish(result)
        elif app.now - self._drawn_at >= _FRAME_MS and app.screen.animates:
            self._drawn_at = app.now
            app.redraw()
        return True

    def draw(self) -> None:
        footer = "%s: stop" % self.app.inputs.name("b")
        self._page = self._page or ProgressPage(self.app.screen, self.title, footer)
        self._page.draw(self.percent())


class Making(_Waiting):
    """The old game stays until the new one is there. A puzzle of the day has its date as seed."""

    title = "Making..."

    def __init__(self, app: "App", kind: "Kind", path: str, date: str = "") -> None:
        app.page = None
        super().__init__(app, parts_for(kind.size, kind.variant, "making"))
        self._kind, self._path, self._date = kind, path, date

    def start(self) -> "Any":
        size, variant, level = self._kind
        symmetry = None if variant == "killer" else "rotate180"
        seed = self._date or None
        return generator.Generation(seed, level, symmetry, size=size, variant=variant or None)

    def percent(self) -> int:
        return int(self._job.progress()) if self._job else 0

    def finish(self, result: "Any") -> None:
        parts.begin()  # The generator may go.
        self.app.begin(result.puzzle, self._path, level=self._kind.level, date=self._date)


class Grading(_Waiting):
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


class Thinking(_Waiting):
    is_timed = True

    def __init__(self, app: "App") -> None:
        assert app.sitting
        size, variant, _ = app.sitting.kind()
        self._game = app.sitting.game
        self._is_deep = app.has_deep_hints and app.shortages < 2  # The plain ladder needs less.
        super().__init__(app, parts_for(size, variant, "deep" if self._is_deep else "hint"))

    def start(self) -> "Any":
        return self._game.hint_job(self._is_deep)

    def finish(self, result: "Step") -> None:
        hint = Hint(
            result,
            cells=[degrees.cells(result, degree) for degree in (1, 2, 3)],
            sentences=[degrees.sentence(result, degree) for degree in (1, 2, 3)],
            candidates=self._candidates(result),
        )
        self._game.drop_hint()
        assert self.app.sitting
        self.app.sitting.hints += 1
        self.app.keeper.keep(self.app.sitting)
        self.app.open("Hinting", hint)

    def stop(self) -> None:
        self._game.drop_hint()
        self.app.open("Playing")

    def draw(self) -> None:
        screen, percent = self.app.screen, self.percent()
        text = "Thinking... %d%%" % percent if percent > 10 else "Thinking..."
        Note(screen, text, "Stop", "...", screen.panel).draw()

    def _candidates(self, step: "Step") -> "list[int] | None":
        """Those that tell something. A hidden single is plain from the digits alone."""
        masks = self._game.candidates if step.eliminations or not step.units else None
        if not masks:
            return None
        every_digit = (2 << self._game.size) - 2  # As most of a killer's cells have at first
        named = set(step.cells) | {cell for cell, _ in step.eliminations}
        return [
            0 if mask == every_digit and cell not in named else mask
            for cell, mask in enumerate(masks)
        ]
