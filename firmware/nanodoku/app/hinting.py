"""A hint by degrees: where to look, then the technique, then the step, which A applies."""

from ..game import degrees
from ..grid import const
from .inputs import ARROWS
from .note import Note
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..hints import Step
    from .playing import Playing

_LAST_DEGREE = const(3)
_LEAST_TEXT_WIDTH = const(56)  # In a narrower panel, the text and the grid take turns.


class Hinting(Scene):
    def __init__(self, playing: "Playing") -> None:
        super().__init__(playing.app)
        self._playing, self._board = playing, playing.view.board
        self._takes_turns = playing.panel.width < _LEAST_TEXT_WIDTH
        self._job: Any = None
        self._step: Step | None = None
        self._degree = 0
        self._is_reading = True  # Or else looking at the grid, where the two take turns
        self._say("Thinking...", "Stop", "...")

    def work(self) -> bool:
        playing = self._playing
        playing.keep_time()
        if self._step:
            if playing.sitting.is_due(self.app.now - self.app.last_key):
                self.app.save()
            return False
        self._job = self._job or playing.game.hint_job(deep=True)
        self._step = self._job.step()
        if self._step:
            self._job = None
            playing.sitting.hints += 1
            self._board.highlight(0)
            self._tell_more(self._step)
            self.app.redraw()
        return True

    def press(self, key: str) -> None:
        playing = self._playing
        if key == "b":
            self._board.light()
            self.app.open(playing)
        elif not self._step or self._is_reading and self._note.turn(key):
            return
        elif key in ARROWS and not self._is_reading:
            playing.move_cursor(key)
        elif key in ("a", "h"):
            self._go_on(self._step)

    def tap(self, x: int, y: int) -> None:
        self.press(self._note.key_at(x, y))

    def draw(self) -> None:
        if self._takes_turns and self._is_reading:
            self.canvas.clear()
        else:
            self._board.point(None)
            self._playing.view.draw(self._playing.sitting.cursor)
        self._note.draw()

    def _go_on(self, step: "Step") -> None:
        playing = self._playing
        if self._takes_turns and self._is_reading:
            a_does = "Apply" if self._degree == _LAST_DEGREE else "More"
            self._note = Note(self.canvas, playing.panel, "A:\n" + a_does, "", "A")
            self._is_reading = False
        elif self._degree < _LAST_DEGREE:
            self._tell_more(step)
        else:
            playing.game.apply(step)
            playing.sitting.changed = True
            self._board.light()
            self.app.open(playing)

    def _tell_more(self, step: "Step") -> None:
        game, board = self._playing.game, self._board
        self._degree += 1
        cells = degrees.cells(step, self._degree)
        target = cells[len(cells) // 2]
        if self._degree < _LAST_DEGREE:
            board.light(cells, boldly=True)
        else:
            target = (step.placements or step.eliminations or ((target, 0),))[0][0]
            if step.technique in (
                "missing mark",
                "wrong entry",
            ):  # The cell, and none of its digits
                board.light(cells, boldly=True)
            else:
                board.light(cells, step.pattern, step.eliminations, step.placements, boldly=True)
            if game.candidates and (step.eliminations or not step.units):
                board.show(game.digits, game.candidates, ())
        self._playing.sitting.cursor = target  # So the player is there if they close the hint
        a_does = "Apply" if self._degree == _LAST_DEGREE else "More"
        self._say(degrees.sentence(step, self._degree), "Close", a_does)

    def _say(self, text: str, b_does: str, a_does: str) -> None:
        area = self.canvas.whole if self._takes_turns else self._playing.panel
        self._note = Note(self.canvas, area, text, b_does, a_does)
        self._is_reading = True
