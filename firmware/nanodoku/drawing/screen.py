"""The app's display: how it is shared out, when a picture is shown, and its care when idle."""

from ..grid import const
from ..parts import late
from . import colours as palettes
from . import pixels_needed
from .font import Font, LargeFont
from .surface import Area, Panel, Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from . import epaper as care
    from .colours import Colours
else:
    care = late("drawing.epaper")

_LEAST_PANEL = const(29)  # Pixels: three digits or two tools wide
_LEAST_TEXT = const(48)
_ROOMY_TEXT = const(128)  # A dozen large letters
_LEAST_GRID = const(64)  # What a 9 by 9 needs. A screen with less room shows a part of it.
_ROOMY_GRID = const(82)  # Its digits stand well apart in this width,
_GRID_WITH_MARKS = const(182)  # and its marks are digits in this one.

_DARK_MS = const(300_000)  # With no key for this long, the backlight goes off.


class Screen(Surface):
    """`grid` and `panel` share the `whole`, and so do `grid_by_text` and `text` for a hint.

    `large` is the font of menus, which on a little screen is the `small` one.
    """

    def __init__(
        self,
        display: "Any",
        colours: "Colours | None" = None,
        epaper: bool = False,
        backlight: "Callable[[int], object] | None" = None,
    ) -> None:
        self.width, self.height = width, height = display.width, display.height
        if min(width, height) < 32 or max(width, height) < 64:
            raise ValueError("the display needs at least 64 by 32 pixels")
        usual = palettes.mixed(palettes.rgb565) if isinstance(display, Panel) else palettes.MONO
        super().__init__(display, colours or usual)
        self.is_colour, self.animates = not self.colours.is_mono, not epaper
        self.shades = False  # The cursor's row, column and box

        self.small = Font()
        self.large = LargeFont() if width >= 200 and height >= 120 else self.small
        self.whole = Area(0, 0, width, height)
        self.grid, self.panel = _stacked(self.whole) if height >= width else _abreast(self.whole)
        self.grid_by_text, self.text = self.grid, self.panel
        wanted = min(_ROOMY_TEXT, width * 2 // 5)
        if wanted >= _LEAST_TEXT and wanted > self.panel.width:
            self.grid_by_text, self.text = _abreast(self.whole, wanted)
        self.takes_turns = self.text.width < _LEAST_TEXT  # A hint's text with the grid

        self._owners: dict[Area, object] = {}
        self._epaper = care.EPaper(display, self) if epaper else None
        self._backlight, self._is_lit = backlight, False
        self.is_dark = False

    @property
    def is_asleep(self) -> bool:
        return self.is_dark or bool(self._epaper and self._epaper.is_asleep)

    def can_show(self, size: int, variant: str) -> bool:
        side = max(_LEAST_GRID, min(self.grid.width, self.grid.height))
        return bool(pixels_needed(size, variant) <= side)

    def style(self, dark: bool, shading: bool) -> None:
        """In two colours, neither has any effect."""
        if self.is_colour and (dark, shading) != (self.colours.is_dark, self.shades):
            self.forget()
            self.colours.choose(dark)
            self.shades = shading

    def forget(self) -> None:
        """Have every page start afresh, as after an error part of the way through one."""
        self._owners.clear()

    def take(self, area: Area, owner: object) -> bool:
        """Give an area to an owner. True if it has had to be cleared, as it showed something else.

        The screen keeps the owner, which had better be a mere token.
        """
        if self._owners.get(area) is owner:
            return False
        self._owners = {old: its for old, its in self._owners.items() if _are_apart(old, area)}
        self.paint(area, self.colours.inks.paper)
        self._owners[area] = owner
        return True

    def show(self, since_key: int) -> None:
        """Call this at each step, with the milliseconds since the last key."""
        if self._epaper:
            self._epaper.step(since_key)
        elif self.is_unshown:
            self.during(self.display.show)
            self.is_unshown = False
        self._light(since_key < _DARK_MS)

    def rest(self) -> None:
        """No more steps may come, so e-paper sleeps now. The next picture wakes it."""
        if self._epaper:
            self._epaper.close()

    def close(self) -> None:
        """The program ends, perhaps to a prompt on this very screen."""
        self._light(True)

    def _light(self, is_lit: bool) -> None:
        if self._backlight and is_lit != self._is_lit:
            self._backlight(int(is_lit))
            self._is_lit, self.is_dark = is_lit, not is_lit


def _abreast(whole: Area, least_panel: int = _LEAST_PANEL) -> "tuple[Area, Area]":
    _, _, width, height = whole
    side = min(max(height, _ROOMY_GRID), width - max(least_panel, width // 4))
    return Area(0, 0, side, height), Area(side, 0, width - side, height)


def _stacked(whole: Area) -> "tuple[Area, Area]":
    _, _, width, height = whole
    side = min(max(width, _LEAST_GRID), height - max(_LEAST_PANEL, height // 4))
    if side < _GRID_WITH_MARKS <= min(width, height * 4 // 5):
        side = _GRID_WITH_MARKS
    return Area(0, 0, width, side), Area(0, side, width, height - side)


def _are_apart(one: Area, other: Area) -> bool:
    beside = one.x + one.width <= other.x or other.x + other.width <= one.x
    return bool(beside or one.y + one.height <= other.y or other.y + other.height <= one.y)
