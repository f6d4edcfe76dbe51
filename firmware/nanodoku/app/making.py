"""Making a new puzzle, with a bar for its progress."""

from ..grid import GaveUp, const
from .canvas import Area
from .menu import Menu, command
from .records import exists
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..making.generator import Generation
    from . import App
    from .menu import Row
    from .records import Kind

_FRAME_MS = const(250)  # Showing a picture takes time from the work.
_HALFWAY = const(200)  # Nobody knows how many attempts it will take: two fill half the bar.


def start(app: "App", kind: "Kind", seed: "str | None" = None) -> None:
    """Make a puzzle and play it. If a game is under way, ask first."""
    making = Making(app, kind, seed)
    if exists(app.save_path) and not app.load():
        return
    if app.sitting and app.sitting.is_begun():
        app.open(_Question(app, making))
    else:
        app.open(making)


class _Question(Menu):
    title = "Old game?"

    def __init__(self, app: "App", making: "Making") -> None:
        super().__init__(app)
        self._making = making

    def rows(self) -> "list[Row]":
        return [
            command("Keep it", self.back),
            command("Give it up", lambda: self.app.open(self._making)),
        ]


class Making(Scene):
    """B or a touch stops it. The old game stays until the new one is there."""

    def __init__(self, app: "App", kind: "Kind", seed: "int | str | None") -> None:
        super().__init__(app)
        self._kind, self._seed = kind, seed
        self._job: Generation | None = None
        self._puzzle = ""
        self._drawn_at = 0

    def press(self, key: str) -> None:
        if key == "b":
            self.app.home()

    def tap(self, x: int, y: int) -> None:
        self.app.home()

    def work(self) -> bool:
        app = self.app
        if self._puzzle:
            self._begin(self._puzzle)
            return True
        try:
            made = (self._job or self._start()).step()
        except GaveUp:
            app.home()
            app.tell("No such puzzle turned up. Try again, or try another level.")
            return True
        if made:
            self._job = None
            self._puzzle = made.puzzle
        elif app.now - self._drawn_at >= _FRAME_MS and not app.epaper:
            app.redraw()
        return True

    def _start(self) -> "Generation":
        size, variant, level = self._kind
        symmetry = None if variant == "killer" else "rotate180"
        self.app.make_room_for_the_ladder()
        with self.app.heap:
            from ..making.generator import Generation

            self._job = Generation(self._seed, level, symmetry, size=size, variant=variant or None)
            self._job.step()  # The first step loads the kernels.
        return self._job

    def _begin(self, puzzle: str) -> None:
        app = self.app
        with app.heap:
            from ..game import Game
            from .sitting import Sitting

            app.sitting = Sitting(app.save_path, Game(puzzle), self._kind.level)
        if app.records.settings["Marks"] == "filled in":
            app.sitting.game.fill_marks()
        app.sitting.changed = True
        app.open(app.play())
        app.save()

    def draw(self) -> None:
        canvas, colours = self.canvas, self.canvas.colours
        width, line = canvas.whole.width, canvas.large.height
        top = canvas.whole.height // 2
        self._drawn_at = self.app.now
        canvas.clear()
        canvas.centred("Making...", Area(0, top - 2 * line, width, line), colours.ink, canvas.large)
        to_stop = "Touch to stop" if self.app.touched else "B: stop"
        canvas.centred(to_stop, Area(0, top + line, width, line), colours.mark, canvas.small)

        bar = Area(width // 8, top - line // 2, width * 3 // 4, line)
        canvas.display.rect(bar.x, bar.y, bar.width, bar.height, colours.entry)
        if self._job:
            done = 100 * max(0, self._job.attempt - 1) + self._job.percent
            filled = bar.width * done // (done + _HALFWAY)
            canvas.fill(Area(bar.x, bar.y, filled, bar.height), colours.entry)
