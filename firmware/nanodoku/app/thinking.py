"""Finding a hint, in short steps. The grid stays on the screen, though its code may be gone."""

from collections import namedtuple

from .heap import is_loaded
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..game import Game
    from ..game.advice import GameHint
    from ..hints import Step
    from . import App

# `cells` and `sentences` have an item for each degree. `candidates` are masks to show, or None.
Hint = namedtuple("Hint", "step cells sentences candidates")


class Thinking(Scene):
    """B or a touch stops it."""

    is_timed = True

    def __init__(self, app: "App", game: "Game") -> None:
        super().__init__(app)
        self._game = game
        self._job: GameHint | None = None
        self._hint: Hint | None = None
        self._failures = 0

    def press(self, key: str) -> None:
        if key == "b":
            self._let_go()
            self.app.open(self.app.play())

    def tap(self, x: int, y: int) -> None:
        self.press("b")

    def work(self) -> bool:
        if self._hint:
            playing = self.app.play()
            from .hinting import Hinting

            self.app.open(Hinting(playing, self._hint))
            return True
        try:
            self._think()
        except MemoryError:
            # The heap may only be in pieces. If not, the plain ladder and its probes need less.
            self._failures += 1
            if self._failures == 2:
                self.app.has_deep_hints = False
            elif self._failures == 3:
                raise
            self._let_go()
            self.app.forget_all()
        return True

    def draw(self) -> None:
        from .layout import text_area
        from .note import Note

        Note(self.canvas, text_area(self.canvas.whole), "Thinking...", "Stop", "...").draw()

    def _think(self) -> None:
        step = (self._job or self._start()).step()
        if step:
            self.app.heap.tidy()
            self._hint = self._worded(step)
            self._let_go()

    def _start(self) -> "GameHint":
        deep = self.app.has_deep_hints
        if is_loaded("game.advice"):
            self._job = self._game.hint_job(deep)
            return self._job
        self.app.make_room_for_the_ladder()
        with self.app.heap:
            self._job = self._game.hint_job(deep)
            self._job.step()  # The first step loads the techniques.
        return self._job

    def _worded(self, step: "Step") -> Hint:
        from ..game import degrees

        return Hint(
            step,
            cells=[degrees.cells(step, degree) for degree in (1, 2, 3)],
            sentences=[degrees.sentence(step, degree) for degree in (1, 2, 3)],
            candidates=self._candidates(step),
        )

    def _candidates(self, step: "Step") -> "list[int] | None":
        """Those that tell something. A hidden single is plain from the digits alone."""
        masks = self._game.candidates if step.eliminations or not step.units else None
        if not masks:
            return None
        every_digit = (2 << self._game.size) - 2  # As most of a killer's cells have at first
        named = set(step.cells) | {cell for cell, _ in step.eliminations}
        shown = list(masks)
        for cell, mask in enumerate(masks):
            if mask == every_digit and cell not in named:
                shown[cell] = 0
        return shown

    def _let_go(self) -> None:
        self._game.drop_hint()
        self._job = None
