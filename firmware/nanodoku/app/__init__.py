"""A whole Sudoku handheld, on any display and with any inputs: docs/handheld.md.

    App(display, Buttons(up, down, left, right, a, b)).run()

One scene at a time has the keys. It says what happens, and a page of drawing/ how that looks.
Scenes open each other by the names of `_SCENES`, so that only the present one need be in memory.
"""

# mypy: disable-error-code="attr-defined"

import gc
import time

from .. import parts
from ..drawing import colours as colours
from ..drawing.pages import Note
from ..drawing.screen import Screen
from ..drawing.surface import BY_COLUMNS as BY_COLUMNS
from ..drawing.surface import Buffer as Buffer
from ..drawing.surface import Panel as Panel
from ..grid import LEVELS, const
from . import inputs as input_kinds
from .keeper import Keeper
from .records import Kind, Records, on_screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..drawing.colours import Colours
    from ..drawing.picture.page import GridPage
    from ..game import Game
    from ..grid import Puzzle
    from ..making import kinds
    from . import sitting as sittings
    from .inputs import Key
    from .inputs.buttons import Buttons as Buttons
    from .inputs.buttons import Matrix as Matrix
    from .inputs.encoder import Encoder as Encoder
    from .inputs.keyboard import Keyboard as Keyboard
    from .inputs.touch import Touch as Touch
    from .sitting import Sitting
else:
    kinds, sittings = parts.late("making.kinds"), parts.late("app.sitting")

_SCENES = {  # Each one's class, and its module
    "Home": "app.menus.home",
    "Paused": "app.menus.paused",
    "Question": "app.menus.paused",
    "NewGame": "app.menus.choosing",
    "BestTimes": "app.menus.choosing",
    "Settings": "app.menus.choosing",
    "Calibrating": "app.menus.calibrating",
    "Today": "app.menus.today",
    "Packs": "app.menus.packs",
    "Pack": "app.menus.packs",
    "NewEntry": "app.menus.choosing",
    "Entered": "app.menus.choosing",
    "Making": "app.waiting.making",
    "Thinking": "app.waiting.thinking",
    "Grading": "app.waiting.making",
    "Playing": "app.play.playing",
    "Hinting": "app.play.looking",
    "Solution": "app.play.looking",
    "Finish": "app.play.looking",
    "Entering": "app.play.entering",
}

_POLL_MS = const(10)
_ABSENT_MS = const(300_000)  # With no key for this long, the player has gone and the timer stops.
_RESIDENT = const(48_000)  # Bytes that have yet to be loaded, and will stay: the game, all names
_CRUMBS = const(6_000)  # Of an ESP32's heap, which is in pieces, and too small to be of use
_MOST_GARBAGE = const(6_000)  # In a small heap. More would strew what lives on all over it.
_FILE_BYTES = const(1_200)  # An open file needs such a block, so one is kept for saving.
_TRIES = const(3)  # At a scene that runs out of memory


def __getattr__(name: str) -> "Any":
    """`Buttons` and the other inputs load when a program names them."""
    return getattr(input_kinds, name)


class App:
    """The names of its files start with `name`."""

    def __init__(
        self,
        display: "Any",
        *inputs: "Any",
        colours: "Colours | None" = None,
        epaper: bool = False,
        backlight: "Callable[[int], object] | None" = None,
        name: str = "sudoku",
    ) -> None:
        parts.start(_RESIDENT + _CRUMBS * parts.KEEPS_MACHINE_CODE, pinned=("game",))
        self.save_path, self.today_path = name + ".sav", name + "-today.sav"
        self.entry_path = name + "-entry.txt"
        self.inputs = input_kinds.Inputs(inputs, display)
        self.screen = Screen(display, colours, epaper, backlight)
        self.screen.poll, self.screen.during = self.inputs.poll, self.inputs.during
        self._is_cramped = self._needs_names = not parts.fits("picture", "deep", "menus", "rules")
        self.has_deep_hints = parts.fits("deep")
        self.keeper = Keeper(self.tell)
        self.sitting: Sitting | None = None  # The game under way
        self.page: GridPage | None = None  # Its picture, unless that has made room
        self.scene: Any = None  # None until the next step opens the one that is wanted
        self.now = self.last_key = 0  # Milliseconds since the start
        self.touched = False  # Whether the last key was a touch
        self.shortages = 0  # MemoryErrors since the app was last at rest
        self._notices: list[Note] = []  # The first covers the scene.
        self._reserve: bytes | None = bytes(_FILE_BYTES)
        self._ticks = time.ticks_ms()
        self._is_stale = self._was_busy = self._has_lost_key = False
        self.records = Records(name + ".json")
        if not self.records.load():
            self.keeper.set_aside(self.records.path, "The settings and best times")
        self.restyle()
        self.open("Calibrating" if self.has_raw_touch() and not self.records.touch else "Home")

    # For the maker's program

    def run(self) -> None:
        """Play for ever. Ctrl-C ends it, with the game saved."""
        try:
            while True:
                time.sleep_ms(self.step())
        finally:
            self.close()

    async def task(self) -> None:
        """The same as an asyncio task.

        Ctrl-C mostly rises in the event loop's wait, and then no task's `finally` runs. asyncio has
        no hook for that, so the wait is wrapped. It may rise in another task too, so each change is
        written before the loop goes on.
        """
        asyncio = __import__("asyncio")
        queue = asyncio.core._io_queue
        wait = queue.wait_io_event

        def wait_or_close(milliseconds: int) -> None:
            try:
                wait(milliseconds)
            except KeyboardInterrupt:
                self.close()  # E-paper must not stay powered.
                raise

        self.keeper.never_waits, queue.wait_io_event = True, wait_or_close
        try:
            while True:
                await asyncio.sleep_ms(self.step())
        finally:
            queue.wait_io_event = wait
            self.close()

    def step(self) -> int:
        """Take one key or do a little work, and show the result. Gives the ms to sleep."""
        try:
            return self._step()
        except MemoryError:
            self.shortages += 1
        try:
            self._recover()
        except MemoryError:  # The next step tries again.
            pass
        return 0 if self.shortages <= _TRIES else _POLL_MS

    @property
    def game(self) -> "Game | None":
        return self.sitting.game if self.sitting else None

    def new_game(self, size: int = 9, variant: str = "", level: str = "easy") -> None:
        """Start making a game, which takes the place of the saved one."""
        kind = Kind(size, variant or "", level)
        levels = LEVELS if kind[:2] == (9, "") else kinds.levels(size, variant)  # That loads rules.
        if level not in levels:
            raise ValueError("the levels of that kind are " + ", ".join(levels))
        self.open("Making", kind, self.save_path)
        if kind != self.records.kind:
            self.keeper.keep(self.records)
            self.records.kind = kind

    def start(self, puzzle: str) -> None:
        """Play this puzzle, in place of the saved game."""
        try:
            self.begin(puzzle, self.save_path)
        except MemoryError:
            self._let_go()
            self.begin(puzzle, self.save_path)

    def save(self) -> None:
        """Write whatever is unsaved, and put e-paper to sleep: a deep sleep may follow."""
        try:
            self._save()
        except MemoryError:
            self._let_go()
            self._save()
        finally:
            self.screen.rest()

    def close(self) -> None:
        """The same, and leave the backlight on."""
        try:
            self.save()
        finally:
            self.screen.close()

    # For the scenes

    def open(self, scene: str, *arguments: object) -> None:
        """After a MemoryError the scene is opened afresh, so its arguments are plain data."""
        self._wanted, self.scene = (scene, arguments), None
        self.redraw()

    def pass_on(self, key: str) -> None:
        """To the scene that has just been opened."""
        self._enter()
        self.scene.draw()
        self.scene.press(key)

    def redraw(self) -> None:
        self._is_stale = True

    def restyle(self) -> None:
        settings = self.records.settings
        self.screen.style(settings["Theme"] == "dark", settings["Shading"] == "on")

    def tell(self, text: str) -> None:
        """Cover the scene with a text, until the player has read it."""
        self._notices.append(Note(self.screen, text, "", "OK"))
        self.redraw()

    def has_raw_touch(self) -> bool:
        return any(getattr(source, "calibrate", False) for source in self.inputs.sources)

    def saved(self, path: str) -> "Sitting | None":
        """The game that belongs in this file. A damaged one is set aside."""
        if self.sitting and self.sitting.path == path:
            return self.sitting
        if not self.keeper.has(path):
            return None
        try:
            return self.keeper.unsaved_for(path) or sittings.Sitting.load(path)
        except (OSError, ValueError):
            self.keeper.set_aside(path, "The saved game")
            return None

    def begin(self, puzzle: "Puzzle", path: str, **notes: "Any") -> None:
        """Play a new game, with the notes of a `Sitting`."""
        self.saved(path)  # Which keeps a damaged one from being overwritten
        sitting = sittings.Sitting.new(path, puzzle, notes)
        if self.records.settings["Marks"] == "filled in":
            sitting.game.fill_marks()
        self.keeper.keep(sitting, at_once=True)
        self.play(sitting)

    def play(self, sitting: "Sitting") -> None:
        if sitting is not self.sitting:
            if self.sitting and self.sitting.path != sitting.path:
                self._keep_sitting()
            self.sitting, self.page = sitting, None
            parts.pin(("game", "rules") if sitting.game.rules else ("game",))
        self.open("Playing")

    def put_game_away(self) -> None:
        """Where it can be saved, let go of the game and of its code."""
        self._save()
        if not self.keeper.has_failed:
            self.sitting = self.page = None
            parts.pin(())
            parts.release()
            parts.pin(("game",))

    def _step(self) -> int:
        if self._was_busy and self._needs_names:  # The first picture need not wait for that.
            self._needs_names = False
            parts.learn_names("app")
        self._keep_time()
        is_busy = self._advance()
        since_key = self.now - self.last_key
        self.screen.show(since_key)
        if self.sitting and self.sitting.has_moved():
            self.keeper.keep(self.sitting)
        if self.keeper.is_due(self.now, since_key):
            self._save()
        if self._was_busy and not is_busy:
            parts.rest()  # Now, so that no collection falls between a key and its picture
            if not self._has_lost_key:  # Or else it would fail for ever without a word.
                self.shortages = 0
        self._was_busy = is_busy
        return 0 if is_busy else _POLL_MS

    def _keep_time(self) -> None:
        ticks = time.ticks_ms()
        elapsed, self._ticks = time.ticks_diff(ticks, self._ticks), ticks
        if not 0 <= elapsed <= _ABSENT_MS:  # After 6.2 days, the difference turns negative.
            elapsed = _ABSENT_MS
        self.now += elapsed
        is_timed = self.scene and self.scene.is_timed and not self._notices
        if self.sitting and is_timed and self.now - self.last_key < _ABSENT_MS:
            self.sitting.milliseconds += elapsed

    def _advance(self) -> bool:
        """Whether there may be more to do at once."""
        key = self.inputs.read(self.now) if self._notices or self.scene else None
        if key is not None:
            self._has_lost_key = True
            self._take(key)
            self._has_lost_key = False
        elif not self._is_stale:
            is_busy = not self._notices and self.scene.work()
            if not self._is_stale:
                return bool(is_busy)
        while self._is_stale:  # A scene may open another at once.
            self._is_stale = False
            if self._notices:
                self._notices[0].draw()
            elif self.scene:
                self.scene.draw()
            else:
                self._enter()
        return True

    def _enter(self) -> None:
        name, arguments = wanted = self._wanted
        if self._is_cramped:  # Collections slow the keys, so only an ESP32 has them in play too.
            is_wary = parts.KEEPS_MACHINE_CODE or "waiting" in _SCENES[name]
            gc.threshold(_MOST_GARBAGE if is_wary else -1)
        part = self.page and parts.part_of("nanodoku." + _SCENES[name])
        if part and part != "picture" and not parts.fits("picture", "rules", part):
            self.page = None
        parts.begin(*["picture"] if self.page else [])
        scene = getattr(parts.load(_SCENES[name]), name)(self, *arguments)
        self.scene = scene if self._wanted is wanted else None
        self.redraw()

    def _take(self, key: "Key") -> None:
        self.last_key, self.touched = self.now, isinstance(key, tuple)
        if self.screen.is_dark:  # This key only wakes it.
            return
        self.redraw()
        if isinstance(key, str):
            is_digit = self.scene and not self._notices and key in self.scene.symbols
            key = key if is_digit or len(key) > 1 else key.lower()
        elif getattr(self.inputs.source, "calibrate", False) and self._wanted[0] != "Calibrating":
            if not self.records.touch:
                self.open("Calibrating")
                return
            key = on_screen(self.records.touch, key, self.screen.width, self.screen.height)
        if self._notices:
            note = self._notices[0]
            key = key if isinstance(key, str) else note.key_at(*key)
            if not note.turn(key) and key in ("a", "b"):
                self._notices.pop(0)
        elif isinstance(key, str):
            self.scene.press(key)
        else:
            self.scene.tap(*key)

    def _keep_sitting(self) -> None:
        if self.sitting and self.sitting.is_unsaved():
            self.keeper.keep(self.sitting)

    def _save(self) -> None:
        self._reserve = None
        self._keep_sitting()
        self.keeper.save(self.now)
        try:
            self._reserve = bytes(_FILE_BYTES)
        except MemoryError:  # The save has worked, which is what counts.
            pass
        self.inputs.poll()

    def _let_go(self) -> None:
        """Of all that can be made or loaded again. This needs no heap, and frees enough to save."""
        self.scene = self.page = None
        self._is_stale = True
        if self.sitting:
            self.sitting.game.drop_hint()
        parts.release()
        self.screen.forget()

    def _recover(self) -> None:
        """Save, and try the scene again in a clear heap. In the end, say so and leave it."""
        self._let_go()
        if self.shortages < _TRIES:
            self._save()
        else:
            self.open("Playing" if self.sitting and self.shortages == _TRIES else "Home")
            if not self._notices:
                self.tell("There is not enough memory for that.")
