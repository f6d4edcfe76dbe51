"""The scenes in which the player looks at a grid: a hint, the solution, and a game's end."""

from ...drawing import font
from ...drawing.pages import Note
from ...drawing.picture.page import GridPage
from ...grid import SYMBOLS, const, is_classic
from ...parts import late
from ..inputs import moved
from ..keeper import Removal
from ..records import clock, name_of
from ..scene import Scene
from . import MENU
from .playing import page_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ... import rules
    from .. import App, packs
    from ..sitting import Sitting
    from ..waiting.thinking import Hint
else:
    rules, packs = late("rules"), late("app.packs")

_LAST_DEGREE = const(2)
_WAVE_MS = const(900)
_WAVE_WIDTH = const(3)  # In cells


class Hinting(Scene):
    """By degrees: where to look, then the technique, then the step, which A applies."""

    is_timed = True

    def __init__(self, app: "App", hint: "Hint") -> None:
        super().__init__(app)
        assert app.sitting
        self._sitting, self._hint, self._page = app.sitting, hint, page_of(app)
        self._page.board.highlight(0)
        self._is_reading = True  # Or else looking at the grid, where the two take turns
        self._tell(0)

    def press(self, key: str) -> None:
        size = self._sitting.game.size
        cell = moved(self._sitting.cursor, key, size, size * size)
        if key == "b":
            self.app.open("Playing")  # The cursor is left where the hint points.
        elif self._is_reading and self._note.turn(key):
            return
        elif cell is not None and not self._is_reading:
            self._sitting.cursor = cell
        elif key in ("a", "h"):
            self._go_on()

    def tap(self, x: int, y: int) -> None:
        self.press(self._note.key_at(x, y))

    def draw(self) -> None:
        self._page.draw_note(self._note, self._sitting.cursor)

    def _go_on(self) -> None:
        app = self.app
        if app.screen.takes_turns and self._is_reading:
            prompt = "%s:\n%s" % (app.inputs.name("a"), self._a_does())
            self._note = Note(app.screen, prompt, "", "", app.screen.panel)
            self._is_reading = False
        elif self._degree < _LAST_DEGREE:
            self._tell(self._degree + 1)
        else:
            self._sitting.game.apply(self._hint.step)
            app.open("Playing")

    def _tell(self, degree: int) -> None:
        hint, step, cells = self._hint, self._hint.step, self._hint.cells[degree]
        board = self._page.board
        self._degree, self._is_reading = degree, True
        if degree < _LAST_DEGREE or step.technique == "missing mark":  # Which shows no digit
            board.light(cells, boldly=True)
            self._sitting.cursor = cells[len(cells) // 2]
        else:
            board.light(cells, step.pattern, step.eliminations, step.placements, boldly=True)
            if hint.candidates:
                board.show(self._sitting.game.position.digits, hint.candidates, ())
            self._sitting.cursor, _ = (step.placements or step.eliminations)[0]
        self._note = self._page.note(hint.sentences[degree], "Close", self._a_does())

    def _a_does(self) -> str:
        return "Apply" if self._degree == _LAST_DEGREE else "More"


class Solution(Scene):
    """It changes nothing. `back` is the scene to return to, and its arguments."""

    def __init__(self, app: "App", puzzle: str, solution: str, *back: object) -> None:
        super().__init__(app)
        app.page = None
        its_rules = None if is_classic(puzzle) else rules.split(puzzle)[1]
        self._size, self._back = its_rules.size if its_rules else 9, back
        self._page = GridPage(app.screen, puzzle, its_rules, (MENU,))
        self._page.board.show([SYMBOLS.find(one) for one in solution], [0] * len(solution), ())
        caption = "" if app.screen.takes_turns else "Solution"
        self._note = Note(app.screen, caption, "", "OK", app.screen.panel)
        self._followed = 0  # Where the screen shows only a part of the grid

    def press(self, key: str) -> None:
        cell = moved(self._followed, key, self._size, self._size * self._size)
        if cell is not None:
            self._followed = cell
        elif key in ("a", "b"):
            self.app.open(*self._back)  # type: ignore[arg-type]

    def tap(self, x: int, y: int) -> None:
        cell = self._page.cell_at(x, y)
        if cell is None:
            self.press("a")
        else:
            self._followed = cell

    def draw(self) -> None:
        self._page.draw_note(self._note, self._followed)


class Finish(Scene):
    """A wave of light across the grid, the stars and the time."""

    def __init__(self, app: "App", sitting: "Sitting") -> None:
        super().__init__(app)
        self._sitting, self._started_at = sitting, app.now
        self._front = 0  # The wave's first diagonal
        self._record()
        app.sitting = sitting  # Again, if a want of memory has brought this scene back
        self._page = page_of(app)
        app.sitting = app.page = None
        self._page.board.highlight(0)
        stars = _stars(sitting)
        self._lines = [
            stars * font.STAR + (3 - stars) * font.NO_STAR,
            "Solved!",
            clock(sitting.milliseconds // 1000),
            self._verdict(),
        ]

    def press(self, key: str) -> None:
        if key in ("a", "b"):
            pack = self._sitting.pack
            self.app.open(*("Pack", pack[0]) if pack else ("Home",))

    def tap(self, x: int, y: int) -> None:
        self.press("a")

    def work(self) -> bool:
        size, elapsed = self._sitting.game.size, self.app.now - self._started_at
        front = (2 * size + _WAVE_WIDTH) * min(elapsed, _WAVE_MS) // _WAVE_MS
        if front != self._front and self.app.screen.animates:
            self._front = front
            cells = range(size * size)
            wave = [cell for cell in cells if 0 < front - cell // size - cell % size <= _WAVE_WIDTH]
            self._page.board.light(wave, boldly=True)
            self.app.redraw()
        return False

    def draw(self) -> None:
        self._page.draw_banner(self._lines, self._sitting.cursor)

    def _record(self) -> None:
        """The save goes last, so a power cut leaves the game or its result."""
        sitting, keeper, best = self._sitting, self.app.keeper, self.app.records.best
        kind, seconds = name_of(sitting.kind()), sitting.milliseconds // 1000
        if sitting.level and _stars(sitting) == 3 and seconds < best.get(kind, seconds + 1):
            keeper.keep(self.app.records)
            best[kind] = seconds
        if sitting.pack:
            keeper.keep(packs.Tick(*sitting.pack))
        keeper.keep(Removal(sitting.path), at_once=True)

    def _verdict(self) -> str:
        sitting = self._sitting
        if sitting.seen:
            return "Solution seen"
        if sitting.hints:
            return "1 hint" if sitting.hints == 1 else "%d hints" % sitting.hints
        if not sitting.level:
            return ""
        best = self.app.records.best[name_of(sitting.kind())]
        return "New best!" if best == sitting.milliseconds // 1000 else "Best " + clock(best)


def _stars(sitting: "Sitting") -> int:
    """Three with no help, two with a hint for up to a tenth of the blanks, one for up to half."""
    blanks = sitting.game.puzzle[: len(sitting.game.solution)].count(".")
    allowed = () if sitting.seen else (0, blanks // 10, blanks // 2)
    return len([most for most in allowed if sitting.hints <= most])
