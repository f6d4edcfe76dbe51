"""The menus of choices: a new game, a grid to enter, the best times, and the settings."""

from ... import parts
from ...grid import LEVELS
from ..keeper import TextFile
from ..records import SETTINGS, Kind, clock, name_of
from ..waiting import has_room
from . import Menu, choice, command, text, turned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ... import rules
    from ...making import kinds
    from .. import App
    from . import Row
else:
    rules, kinds = parts.late("rules"), parts.late("making.kinds")


class _KindMenu(Menu):
    """It offers only the kinds that exist, that the screen can show and that the heap can hold."""

    def __init__(self, app: "App", title: str) -> None:
        super().__init__(app, title)
        self._choose(*app.records.kind)

    def variants(self) -> "list[str]":
        return [""] + [row.word for row in rules.VARIANTS]

    def kind_rows(self) -> "list[Row]":
        size, variant, _ = self.kind
        [name] = (
            [row.title for row in rules.VARIANTS if row.word == variant] if variant else ["plain"]
        )
        return [
            choice("Size", "%dx%d" % (size, size), self._turn_size),
            choice("Variant", name, self._turn_variant),
        ]

    def levels(self, size: int, variant: str) -> "Sequence[str]":
        """None at all for a kind that is not offered."""
        if size == 9 and not variant:  # Which needs none of the code for other grids
            return LEVELS
        if not has_room(size, variant) or not self.app.screen.can_show(size, variant):
            return ()
        try:
            return kinds.levels(size, variant)
        except ValueError:
            return ()

    def _choose(self, size: int, variant: str, level: str) -> None:
        """That kind, or the nearest that is offered."""
        if not self.levels(size, ""):
            size = 9
        if variant and (variant not in self.variants() or not self.levels(size, variant)):
            variant = ""
        self._levels = self.levels(size, variant)
        if level not in self._levels:
            level = self._levels[0] if level in LEVELS[:2] else self._levels[-1]
        self.kind = Kind(size, variant, level)

    def _turn_size(self, step: int) -> None:
        sizes = [size for size in sorted(rules.BOXES) if self.levels(size, "")]
        self._choose(turned(sizes, self.kind.size, step), self.kind.variant, self.kind.level)

    def _turn_variant(self, step: int) -> None:
        variants = [variant for variant in self.variants() if self.levels(self.kind.size, variant)]
        self._choose(self.kind.size, turned(variants, self.kind.variant, step), self.kind.level)


class NewGame(_KindMenu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "New game")

    def rows(self) -> "list[Row]":
        app = self.app
        start = command("Start", self.replace_game, app.save_path, app.new_game, *self.kind)
        return [start] + self.kind_rows() + [choice("Level", self.kind.level, self._turn_level)]

    def _turn_level(self, step: int) -> None:
        self._choose(self.kind.size, self.kind.variant, turned(self._levels, self.kind.level, step))


class NewEntry(_KindMenu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Enter")
        self._choose(9, "", "")
        try:
            self._has_grid = bool(app.keeper.text_of(app.entry_path).split(b"+")[0].strip(b"."))
        except OSError:  # To open it will set it aside.
            self._has_grid = True

    def variants(self) -> "list[str]":
        """Those that need no drawing of regions or cages."""
        return [""] + [row.word for row in rules.VARIANTS if row.units]

    def rows(self) -> "list[Row]":
        app = self.app
        if not self._has_grid:
            return [command("Empty grid", self._start)] + self.kind_rows()
        answers = command("Keep it", app.open, "Entering"), command("Give it up", self._start)
        empty = command("Empty grid", app.open, "Question", "Last grid?", *answers)
        return [command("Last grid", app.open, "Entering"), empty] + self.kind_rows()

    def _start(self) -> None:
        size, variant, _ = self.kind
        puzzle = size * size * "." + ("+" + variant if variant else "")
        self.app.keeper.keep(TextFile(self.app.entry_path, puzzle))
        self.app.open("Entering")


class Entered(Menu):
    """What to do with a puzzle that has been entered and rated."""

    def __init__(self, app: "App", puzzle: str, solution: str, level: str) -> None:
        super().__init__(app, "It is " + level)
        self._puzzle, self._solution, self._level = puzzle, solution, level

    def rows(self) -> "list[Row]":
        app, puzzle, solution = self.app, self._puzzle, self._solution
        return [
            command("Play", self.replace_game, app.save_path, app.start, puzzle),
            command("Hint", self.replace_game, app.save_path, self._hint),
            command(
                "Solve",
                app.open,
                "Solution",
                puzzle,
                solution,
                "Entered",
                puzzle,
                solution,
                self._level,
            ),
        ]

    def back(self) -> None:
        self.app.open("Entering")

    def _hint(self) -> None:
        self.app.start(self._puzzle)
        self.app.open("Playing", "Thinking")


class BestTimes(_KindMenu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Best times")

    def rows(self) -> "list[Row]":
        rows = self.kind_rows()
        for level in self._levels:
            best = self.app.records.best.get(
                name_of(Kind(self.kind.size, self.kind.variant, level))
            )
            rows.append(text(level, "-" if best is None else clock(best)))
        return rows


class Settings(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Settings")

    def rows(self) -> "list[Row]":
        app = self.app
        rows = [
            choice(name, app.records.settings[name], self._turn, name, values)
            for name, values, needs_colour in SETTINGS
            if app.screen.is_colour or not needs_colour
        ]
        if app.has_raw_touch():
            rows.append(command("Calibrate", app.open, "Calibrating"))
        return rows

    def _turn(self, name: str, values: "Sequence[str]", step: int) -> None:
        records = self.app.records
        self.app.keeper.keep(records)
        records.settings[name] = turned(values, records.settings[name], step)
        self.app.restyle()
