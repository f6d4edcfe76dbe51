"""The panel beside the grid in play: a line or two of status, the digits and the tools."""

from collections import namedtuple

from ..drawing.board import SYMBOLS
from ..drawing.geometry import marks_in_a_row
from . import font
from .canvas import Area, middle
from .keys import Keys
from .layout import tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .canvas import Canvas

# The mode, such as "Marks", takes the level's place, and where room is short the timer's too.
Status = namedtuple("Status", "level mode timer")

Tool = namedtuple("Tool", "name icon key")  # The key is a keyboard's.
TOOLS = (
    Tool("Marks", font.PENCIL, "m"),
    Tool("Erase", font.ERASER, "0"),
    Tool("Undo", font.UNDO, "u"),
    Tool("Redo", font.REDO, "r"),
    Tool("Hint", font.BULB, "h"),
    Tool("Find", font.LENS, "/"),
    Tool("Fill", font.DOTS, "f"),
    Tool("Menu", font.BARS, "q"),
)


class Pad:
    """`focus` is the `digits` or the `tools`, or None while the d-pad moves in the grid."""

    def __init__(self, canvas: "Canvas", panel: Area, size: int) -> None:
        self._canvas, self._panel = canvas, panel
        x, y, width, height = panel
        is_tall = height > 2 * width
        line = canvas.large.height + 2 if height > 40 else canvas.small.height
        self._status = Area(x, y, width, 2 * line if is_tall else line)
        y, height = y + self._status.height, height - self._status.height
        if is_tall:
            upper = height * 5 // 12
            digits, tools = Area(x, y, width, upper), Area(x, y + upper, width, height - upper)
        elif width >= 56 and height >= 32:
            left = width * 4 // 7
            digits = Area(x, y, left, height)
            tools = Area(x + left + 1, y, width - left - 1, height)
        else:  # They take turns.
            digits = tools = Area(x, y, width, height)

        self.digits = Keys(canvas, digits, marks_in_a_row(size), SYMBOLS[1 : size + 1], ())
        self.digits.focus = 4 if size == 9 else 0  # No digit is over two presses from the middle.
        icons, names = [tool.icon for tool in TOOLS], [tool.name for tool in TOOLS]
        is_wide = 2 * tools.width > 3 * tools.height
        self.tools = Keys(canvas, tools, 4 if is_wide else 2, icons, names)
        self.focus: Keys | None = None
        self.forget()

    def forget(self) -> None:
        """Something else has been drawn in the panel."""
        self._drawn_blocks: tuple[Keys, ...] = ()
        self._drawn_status: Status | None = None

    def blocks(self) -> "tuple[Keys, ...]":
        """Those that are on the screen."""
        if self.digits.area != self.tools.area:
            return self.digits, self.tools
        return (self.focus or self.digits,)

    def draw(self, status: Status, digits: "list[int]", tools: "list[int]") -> None:
        """`digits` and `tools` say how each of those looks."""
        blocks = self.blocks()
        if blocks != self._drawn_blocks:
            self._canvas.fill(self._panel, self._canvas.colours.paper)
            self._drawn_blocks, self._drawn_status = blocks, None
            self.digits.forget()
            self.tools.forget()
        if status != self._drawn_status:
            self._drawn_status = status
            self._draw_status(status)
        for block in blocks:
            block.draw(digits if block is self.digits else tools, block is self.focus)

    def _draw_status(self, status: Status) -> None:
        caption, timer = status.mode or status.level, status.timer
        canvas, colours, area = self._canvas, self._canvas.colours, self._status
        canvas.fill(area, colours.paper)
        if area.height >= 2 * canvas.large.height:
            upper, lower = tiles(Area(area.x, area.y + 2, area.width, area.height - 2), 1, 2)
            canvas.centred(timer, upper, colours.ink, canvas.font_for(timer, upper))
            canvas.centred(caption, lower, colours.mark, canvas.font_for("diabolical", lower))
            return
        large, y = canvas.large, middle(area, canvas.large)
        timer_x = area.x + area.width - large.width(timer) - 1
        has_room = area.x + large.width(caption) + 4 < timer_x
        if has_room or status.mode or not timer:
            canvas.text(caption, area.x + 1, y, colours.mark, large)
        if has_room or not status.mode:
            canvas.text(timer, timer_x, y, colours.ink, large)
