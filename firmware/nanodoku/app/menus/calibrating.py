"""Finds out how a touch panel lies on the screen: by three crosses, and a fourth to check them."""

from ...drawing.menus import CrossPage
from ...grid import const
from ..records import on_screen
from ..scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import App

_CROSSES = ((1, 1), (7, 1), (1, 7), (7, 7))  # In eighths of the screen
_TOLERANCE = const(12)  # The last touch may be off by one part in so many of the screen.


class Calibrating(Scene):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._start("Touch each cross")

    def press(self, key: str) -> None:
        """Whoever has keys can do without. At the start, the key goes on to the menu."""
        self.app.open("Home")
        if not self.app.records.touch:
            self.app.pass_on(key)

    def tap(self, x: int, y: int) -> None:
        app, (width, height) = self.app, (self.app.screen.width, self.app.screen.height)
        if len(self._touch) < 6:
            self._touch += [x, y]
            return
        (x, y), (true_x, true_y) = on_screen(self._touch, (x, y), width, height), self._cross()
        if abs(x - true_x) > width // _TOLERANCE or abs(y - true_y) > height // _TOLERANCE:
            self._start("That was off. Again")
            return
        app.keeper.keep(app.records)
        app.records.touch = self._touch
        app.open("Home")

    def draw(self) -> None:
        self._page.draw(*self._cross())

    def _start(self, text: str) -> None:
        self._page = CrossPage(self.app.screen, text)
        self._touch: list[int] = []

    def _cross(self) -> "tuple[int, int]":
        across, down = _CROSSES[len(self._touch) // 2]
        return self.app.screen.width * across // 8, self.app.screen.height * down // 8
