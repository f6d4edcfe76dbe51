"""The end of a game: a wave of light across the grid, and the time."""

from ..grid import const
from . import font
from .canvas import Area
from .records import clock
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .playing import Playing

_WAVE_MS = const(900)
_WAVE_WIDTH = const(3)  # In cells


def finish(playing: "Playing") -> None:
    """Only a game without hints can set a best time."""
    app, sitting = playing.app, playing.sitting
    seconds, kind = sitting.milliseconds // 1000, sitting.kind()
    if sitting.hints:
        verdict = "1 hint" if sitting.hints == 1 else "%d hints" % sitting.hints
    elif not kind.level:
        verdict = ""
    elif app.records.beat(kind, seconds):
        verdict = "New best!"
    else:
        verdict = "Best " + clock(app.records.best(kind) or 0)
    app.sitting = None
    app.open(_Finish(playing, [3 * font.STAR, "Solved!", clock(seconds), verdict]))


class _Finish(Scene):
    def __init__(self, playing: "Playing", lines: "list[str]") -> None:
        super().__init__(playing.app)
        self._playing, self._lines = playing, lines
        self._started_at = self.app.now
        self._front = 0  # The wave's first diagonal
        self._is_recorded = False
        playing.view.board.point(None)
        playing.view.board.highlight(0)

    def enter(self) -> None:
        self._has_text = False

    def press(self, key: str) -> None:
        self._record()
        if key in ("a", "b") and self.app.scene is self:
            self.app.home()

    def tap(self, x: int, y: int) -> None:
        self.press("a")

    def work(self) -> bool:
        self._record()
        size, elapsed = self._playing.game.size, self.app.now - self._started_at
        front = (2 * size + _WAVE_WIDTH) * min(elapsed, _WAVE_MS) // _WAVE_MS
        if front != self._front and not self.app.epaper:
            self._front = front
            cells = range(size * size)
            wave = [cell for cell in cells if 0 < front - cell // size - cell % size <= _WAVE_WIDTH]
            self._playing.view.board.light(wave, boldly=True)
            self.app.redraw()
        return False

    def draw(self) -> None:
        self._playing.view.draw(self._playing.sitting.cursor)
        if not self._has_text:
            self._has_text = True
            self._draw_text()

    def _record(self) -> None:
        """After the first picture, which need not wait for the flash."""
        if not self._is_recorded:
            self._is_recorded = True
            self.app.save()
            self._playing.sitting.delete()

    def _draw_text(self) -> None:
        canvas, colours, panel = self.canvas, self.canvas.colours, self._playing.panel
        canvas.fill(panel, colours.paper)
        lines = self._lines
        if canvas.large.width(lines[-1]) > panel.width:
            lines = lines[:-1] + lines[-1].split()
        inks = [colours.pattern, colours.place, colours.ink, colours.entry, colours.entry]
        if panel.width < canvas.small.width("Solved!"):
            lines, inks = ["Done!"] + lines[2:], inks[1:]
        height = min(panel.height // len(lines), 2 * canvas.large.height)
        top = panel.y + (panel.height - height * len(lines)) // 2
        for line, ink in zip(lines, inks):
            area = Area(panel.x, top, panel.width, height)
            canvas.centred(line, area, ink, canvas.font_for(line, area))
            top += height
