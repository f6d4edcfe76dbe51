"""A hint by degrees: where to look, then the technique, then the step, which A applies."""

from ..game import degrees
from ..grid import const
from .inputs import ARROWS
from .note import Note
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..game.advice import GameHint
    from ..hints import Step
    from .playing import Playing

_LAST_DEGREE = const(3)
_LEAST_TEXT_WIDTH = const(56)  # In a narrower panel, the text and the grid take turns.


class Hinting(Scene):
    def __init__(self, playing: "Playing") -> None:
        super().__init__(playing.app)
        self._playing, self._game, self._board = playing, playing.game, playing.view.board
        self._takes_turns = playing.panel.width < _LEAST_TEXT_WIDTH
        self._job: GameHint | None = None
        self._step: Step | None = None
        self._degree = 0
        self._note = self._noted("Thinking...", "Stop", "...")
        self._last_note: Note | None = None
        self._is_reading = True  # Or else looking at the grid, where the two take turns

    def work(self) -> bool:
        self._playing.keep_time()
        if not self._step:
            self._think()
        elif not self._last_note:  # While the player reads the nudge, so that A need not wait
            self._prepare(self._step)
        else:
            return False
        return True

    def press(self, key: str) -> None:
        if key == "b":
            self._close()
        elif not self._step or (self._is_reading and self._note.turn(key)):
            return
        elif key in ARROWS and not self._is_reading:
            self._playing.move_cursor(key)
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

    def _think(self) -> None:
        if self._playing.has_hinted:
            self._job = self._job or self._game.hint_job(deep=True)
            self._step = self._job.step()
        else:
            with self.app.heap:  # The first hint loads the techniques.
                self._job = self._game.hint_job(deep=True)
                self._step = self._job.step()
            self._playing.has_hinted = True
        if self._step:
            self._playing.sitting.hints += 1
            self._playing.sitting.changed = True
            self._board.highlight(0)
            self._tell_more(self._step)
            self.app.redraw()

    def _prepare(self, step: "Step") -> Note:
        """The last degree. A single that is plain from the digits needs no candidates."""
        self._candidates = self._game.candidates if step.eliminations or not step.units else None
        self._last_note = self._noted(degrees.sentence(step, _LAST_DEGREE), "Close", "Apply")
        return self._last_note

    def _go_on(self, step: "Step") -> None:
        if self._takes_turns and self._is_reading:
            a_does = "Apply" if self._degree == _LAST_DEGREE else "More"
            self._note = Note(self.canvas, self._playing.panel, "A:\n" + a_does, "", "")
            self._is_reading = False
        elif self._degree < _LAST_DEGREE:
            self._tell_more(step)
        else:
            self._game.apply(step)
            self._playing.sitting.changed = True
            self._close()

    def _tell_more(self, step: "Step") -> None:
        self._degree += 1
        self._is_reading = True
        cells = degrees.cells(step, self._degree)
        self._board.light(cells, boldly=True)
        self._playing.sitting.cursor = cells[len(cells) // 2]
        if self._degree < _LAST_DEGREE:
            self._note = self._noted(degrees.sentence(step, self._degree), "Close", "More")
            return

        self._note = self._last_note or self._prepare(step)
        if step.technique == "missing mark":  # Its cell is lit, and none of its digits.
            return
        self._board.light(cells, step.pattern, step.eliminations, step.placements, boldly=True)
        if self._candidates:
            self._board.show(self._game.digits, self._candidates, ())
        self._playing.sitting.cursor, _ = (step.placements or step.eliminations)[0]

    def _close(self) -> None:
        """The cursor is left where the hint points."""
        self._board.light()
        self.app.open(self._playing)

    def _noted(self, text: str, b_does: str, a_does: str) -> Note:
        area = self.canvas.whole if self._takes_turns else self._playing.panel
        return Note(self.canvas, area, text, b_does, a_does)
