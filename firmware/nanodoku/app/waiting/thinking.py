"""Finding a hint, and putting it into words."""

from collections import namedtuple

from ...drawing.pages import Note
from ...parts import late
from . import Waiting, parts_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...game import degrees
    from ...hints import Step
    from .. import App
else:
    degrees = late("game.degrees")

# `cells` and `sentences` have an item for each degree. `candidates` are masks to show, or None.
Hint = namedtuple("Hint", "step cells sentences candidates")


class Thinking(Waiting):
    is_timed = True

    def __init__(self, app: "App") -> None:
        assert app.sitting
        self._sitting, self._game = app.sitting, app.sitting.game
        size, variant, _ = app.sitting.kind()
        self._is_deep = app.has_deep_hints and app.shortages < 2  # The plain ladder needs less.
        super().__init__(app, parts_for(size, variant, "deep" if self._is_deep else "hint"))

    def start(self) -> "Any":
        return self._game.hint_job(self._is_deep)

    def keep(self, result: "Step") -> "tuple[Step, list[int] | None]":
        candidates = self._candidates(result)
        self._game.drop_hint()
        return result, candidates

    def finish(self, kept: "tuple[Step, list[int] | None]") -> None:
        step, candidates = kept
        cells = [degrees.cells(step, degree) for degree in (1, 2, 3)]
        sentences = [degrees.sentence(step, degree) for degree in (1, 2, 3)]
        self.app.open("Hinting", Hint(step, cells, sentences, candidates))
        self._sitting.hints += 1
        self.app.keeper.keep(self._sitting)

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
