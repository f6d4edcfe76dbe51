"""A hint by degrees: where to look, then the technique, then the step, which A applies."""

from ..grid import const
from .inputs import ARROWS
from .layout import text_area
from .note import Note
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .playing import Playing
    from .thinking import Hint

_LAST_DEGREE = const(2)


class Hinting(Scene):
    is_timed = True

    def __init__(self, playing: "Playing", hint: "Hint") -> None:
        super().__init__(playing.app)
        self._playing, self._hint = playing, hint
        self._sitting, self._board = playing.sitting, playing.view.board
        self._text_area = text_area(self.canvas.whole)
        self._takes_turns = self._text_area != playing.panel  # With the grid
        self._sitting.hints += 1
        self._sitting.changed = True
        self._board.highlight(0)
        self._board.point(None)
        self._degree = 0
        self._is_reading = True  # Or else looking at the grid, where the two take turns
        self._tell(0)

    def press(self, key: str) -> None:
        if key == "b":
            self._close()
        elif self._is_reading and self._note.turn(key):
            return
        elif key in ARROWS and not self._is_reading:
            self._playing.move_cursor(key)
        elif key in ("a", "h"):
            self._go_on()

    def tap(self, x: int, y: int) -> None:
        self.press(self._note.key_at(x, y))

    def draw(self) -> None:
        if not (self._takes_turns and self._is_reading):
            self._playing.view.draw(self._sitting.cursor)
        self._note.draw()

    def _go_on(self) -> None:
        if self._takes_turns and self._is_reading:
            self._note = Note(self.canvas, self._playing.panel, "A:\n" + self._a_does(), "", "")
            self._is_reading = False
        elif self._degree < _LAST_DEGREE:
            self._tell(self._degree + 1)
        else:
            self._sitting.game.apply(self._hint.step)
            self._sitting.changed = True
            self._close()

    def _tell(self, degree: int) -> None:
        hint, step, cells = self._hint, self._hint.step, self._hint.cells[degree]
        self._degree, self._is_reading = degree, True
        sentence = hint.sentences[degree]
        self._note = Note(self.canvas, self._text_area, sentence, "Close", self._a_does())
        if degree < _LAST_DEGREE or step.technique == "missing mark":  # Which shows no digit
            self._board.light(cells, boldly=True)
            self._sitting.cursor = cells[len(cells) // 2]
            return
        self._board.light(cells, step.pattern, step.eliminations, step.placements, boldly=True)
        if hint.candidates:
            self._board.show(self._sitting.game.digits, hint.candidates, ())
        self._sitting.cursor, _ = (step.placements or step.eliminations)[0]

    def _a_does(self) -> str:
        return "Apply" if self._degree == _LAST_DEGREE else "More"

    def _close(self) -> None:
        """The cursor is left where the hint points."""
        self._board.light()
        self.app.open(self._playing)
