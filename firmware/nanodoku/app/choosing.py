"""The menus of choices: a new game, the best times, and the settings."""

from ..drawing import pixels_needed
from .layout import largest_grid
from .menu import Menu, choice, command, turned
from .records import SETTINGS, Kind, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from . import App
    from .menu import Row

_SIZES = (4, 6, 8, 9, 10, 12, 16)
_VARIANTS = ("", "x", "windoku", "jigsaw", "killer")
_CLASSIC_LEVELS = ("beginner", "easy", "medium", "hard", "diabolical")


class _KindMenu(Menu):
    """It offers only the kinds that can be made, and that the screen can show."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._choose(*app.records.kind)

    def kind_rows(self) -> "list[Row]":
        size, variant, _ = self.kind
        return [
            choice("Size", "%dx%d" % (size, size), self._turn_size),
            choice("Variant", "X" if variant == "x" else variant or "plain", self._turn_variant),
        ]

    def _levels(self, size: int, variant: str) -> "Sequence[str]":
        """None at all for a kind that is not offered."""
        if size == 9 and not variant:  # Which needs none of the code for other grids
            return _CLASSIC_LEVELS
        if pixels_needed(size, variant) > largest_grid(self.canvas.whole):
            return ()
        from ..making.kinds import levels

        try:
            return levels(size, variant)
        except ValueError:
            return ()

    def _choose(self, size: int, variant: str, level: str) -> None:
        """That kind, or the nearest that is offered."""
        if size not in _SIZES or not self._levels(size, ""):
            size = 9
        if variant not in _VARIANTS or not self._levels(size, variant):
            variant = ""
        self.levels = self._levels(size, variant)
        if level not in self.levels:
            level = self.levels[0] if level in _CLASSIC_LEVELS[:2] else self.levels[-1]
        self.kind = Kind(size, variant, level)

    def _turn_size(self, step: int) -> None:
        sizes = [size for size in _SIZES if self._levels(size, "")]
        self._choose(turned(sizes, self.kind.size, step), self.kind.variant, self.kind.level)

    def _turn_variant(self, step: int) -> None:
        variants = [variant for variant in _VARIANTS if self._levels(self.kind.size, variant)]
        self._choose(self.kind.size, turned(variants, self.kind.variant, step), self.kind.level)


class NewGame(_KindMenu):
    title = "New game"

    def rows(self) -> "list[Row]":
        level = choice("Level", self.kind.level, self._turn_level)
        return [command("Start", self._start)] + self.kind_rows() + [level]

    def _turn_level(self, step: int) -> None:
        self._choose(self.kind.size, self.kind.variant, turned(self.levels, self.kind.level, step))

    def _start(self) -> None:
        from .making import start

        self.app.records.choose(self.kind)
        start(self.app, self.kind)


class BestTimes(_KindMenu):
    title = "Best times"

    def rows(self) -> "list[Row]":
        rows = self.kind_rows()
        for level in self.levels:
            best = self.app.records.best(Kind(self.kind.size, self.kind.variant, level))
            rows.append(command(level, None, "-" if best is None else clock(best)))
        return rows


class Settings(Menu):
    title = "Settings"

    def rows(self) -> "list[Row]":
        return [self._row(name, values) for name, values in SETTINGS]

    def _row(self, name: str, values: "Sequence[str]") -> "Row":
        records = self.app.records
        value = records.settings[name]
        return choice(name, value, lambda step: records.change(name, turned(values, value, step)))
