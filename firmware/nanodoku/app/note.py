"""A text in an area, page by page, over the names of what B and A will do."""

from . import font
from .canvas import Area, is_in
from .layout import tiles
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import App
    from .canvas import Canvas
    from .font import Font


class Note:
    """It takes the large font in a wide area, unless a hint would then need several pages."""

    def __init__(self, canvas: "Canvas", area: Area, text: str, b_does: str, a_does: str) -> None:
        self._canvas, self._area, self._does = canvas, area, (b_does, a_does)
        footer = (
            max(canvas.large.height * 11 // 8 - 2, area.height // 7) if area.height >= 60 else 0
        )
        self._footer = Area(area.x, area.y + area.height - footer, area.width, footer)
        self._margin = 0 if canvas.large is canvas.small else 3
        width, height = area.width - 2 * self._margin - 1, area.height - footer - self._margin

        is_short = len(text) * canvas.large.height**2 < width * height or area == canvas.whole
        self._font = canvas.large if is_short and width >= 120 else canvas.small
        self._line_height = self._font.height + (self._margin + 1) // 2
        self._lines = _wrapped(text, width if footer else width - 5, self._font)
        self._rows = height // self._line_height
        self._first = 0  # The top line of the page

    def has_more(self) -> bool:
        return bool(self._first + self._rows < len(self._lines))

    def turn(self, key: str) -> bool:
        """Turn the page, if the key does that. A goes on for as long as there is more."""
        if key in ("a", "down") and self.has_more():
            self._first += self._rows
        elif key == "up" and self._first:
            self._first -= self._rows
        else:
            return False
        return True

    def key_at(self, x: int, y: int) -> str:
        """What a touch means. The upper third of a later page turns back."""
        if is_in(self._footer, x, y):
            return "b" if self._does[0] and x < self._area.x + self._area.width // 2 else "a"
        if not is_in(self._area, x, y):
            return "b"
        if self._first and y < self._area.y + self._area.height // 3:
            return "up"
        return "down" if self._footer.height else "a"

    def draw(self) -> None:
        canvas, colours, area = self._canvas, self._canvas.colours, self._area
        if area == canvas.whole:
            canvas.clear()
        else:
            canvas.fill(area, colours.paper)
        x, y = area.x + self._margin + 1, area.y + self._margin
        for line in self._lines[self._first : self._first + self._rows]:
            canvas.text(line, x, y, colours.ink, self._font)
            y += self._line_height
        if not self._footer.height:
            sign = font.DOWN if self.has_more() else font.MORE
            right, bottom = area.x + area.width, area.y + area.height
            canvas.text(sign, right - 5, bottom - 7, colours.entry, canvas.small)
            return
        b_does, a_does = self._does
        buttons = tiles(self._footer, 2 if b_does else 1, 1)
        if b_does:
            self._draw_button(b_does, buttons[0], colours.shade, colours.ink)
        a_does = font.DOWN if self.has_more() else a_does
        self._draw_button(a_does, buttons[-1], colours.entry, colours.paper)

    def _draw_button(self, text: str, area: Area, face: int, ink: int) -> None:
        canvas = self._canvas
        canvas.face(area, face)
        canvas.centred(text, area, ink, canvas.font_for("Apply", area))


class Notice(Scene):
    """A note on the whole screen."""

    def __init__(self, app: "App", text: str, afterwards: Scene) -> None:
        super().__init__(app)
        self._note = Note(self.canvas, self.canvas.whole, text, "", "OK")
        self._afterwards = afterwards

    def press(self, key: str) -> None:
        if not self._note.turn(key) and key in ("a", "b"):
            self.app.open(self._afterwards)

    def tap(self, x: int, y: int) -> None:
        self.press(self._note.key_at(x, y))

    def draw(self) -> None:
        self._note.draw()


def _wrapped(text: str, width: int, font: "Font") -> "list[str]":
    """Lines of at most that many pixels. A word is cut only if it is too long for a line."""
    lines = []
    space = font.width("a a") - 2 * font.width("a")
    for paragraph in text.split("\n"):
        line, used = "", -space
        for word in paragraph.split():
            length = font.width(word)
            if line and used + space + length > width:
                lines.append(line)
                line, used = "", -space
            while length > width:
                fitting = max(1, len(word) * width // length - 1)
                lines.append(word[:fitting])
                word = word[fitting:]
                length = font.width(word)
            line = line + " " + word if line else word
            used += space + length
        lines.append(line)
    return lines
