"""A whole Sudoku handheld, on any framebuf and with any buttons: docs/handheld.md.

    App(display, Buttons(up, down, left, right, a, b)).run()

One scene at a time has the display and the keys. Each is loaded when it is first wanted.

    home -> choosing -> making -> playing -> thinking -> hinting -> playing ... -> finish
"""

# mypy: disable-error-code="attr-defined"

import time

from ..drawing import colours as colours
from ..grid import const
from .canvas import Canvas
from .heap import (
    LADDER,
    PICTURE,
    ROOM_FOR_LADDER,
    ROOM_FOR_PICTURE,
    Heap,
    forget,
    is_loaded,
    load_kernels,
)
from .inputs import Buttons as Buttons
from .inputs import Keyboard as Keyboard
from .inputs import Touch as Touch
from .records import Records, set_aside
from .scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..drawing.colours import Colours
    from .inputs import Key, Source
    from .playing import Playing
    from .sitting import Sitting

_POLL_MS = const(10)
_EPAPER_SETTLE_MS = const(300)  # Keys that come closer together share one refresh.


class App:
    """`display` is a FrameBuffer with `width`, `height` and `show()`; e-paper needs `ready()` too.

    The game is kept in the file `name`.sav, and the settings and best times in `name`.json.
    """

    def __init__(
        self,
        display: "Any",
        *inputs: "Source",
        colours: "Colours" = colours.MONO,
        epaper: bool = False,
        name: str = "sudoku",
    ) -> None:
        self.heap = Heap()
        self.has_deep_hints = self.heap.has_room_for_deep_hints
        self.records = Records(name + ".json")
        is_sound = self.records.load()
        size, variant, _ = self.records.kind
        load_kernels(classic=size == 9 and not variant, deep=self.has_deep_hints)
        self.canvas = Canvas(display, colours)
        self.epaper = epaper
        self.save_path = name + ".sav"
        self.sitting: Sitting | None = None  # The game under way
        self._playing: Playing | None = None  # Its scene, unless that has made room
        self.now = self.last_key = 0  # Milliseconds since the start
        self.touched = False  # Whether the last key was a touch
        self._display, self._inputs = display, inputs
        self._ticks = time.ticks_ms()
        self._stale = self._unshown = self._has_recovered = False
        self.scene = Scene(self)
        self.home()
        if not is_sound:
            self._set_aside(self.records.path, "The settings and best times")

    def run(self) -> None:
        """Play for ever. Ctrl-C ends it, with the game saved."""
        try:
            while True:
                time.sleep_ms(self.step())
        finally:
            self.save()

    async def task(self) -> None:
        """The same as an asyncio task. Cancelling it saves the game."""
        import asyncio

        try:
            while True:
                await asyncio.sleep_ms(self.step())
        finally:
            self.save()

    def step(self) -> int:
        """Take one key or do a little work, and show the result. Gives the ms to sleep."""
        ticks = time.ticks_ms()
        elapsed, self._ticks = time.ticks_diff(ticks, self._ticks), ticks
        self.now += elapsed
        try:
            self._keep_time(elapsed)
            busy = self._advance()
        except MemoryError:
            self._recover()
            return 0
        if self._unshown and self._may_show():
            self._unshown = False
            self._display.show()
        if busy:  # Now, so that no collection falls between a key and its picture
            self.heap.tidy()
        return 0 if busy else _POLL_MS

    def open(self, scene: "Scene") -> None:
        self.scene = scene
        scene.enter()
        self.redraw()

    def redraw(self) -> None:
        self._stale = True

    def home(self) -> None:
        from .home import Home

        self.open(Home(self))

    def tell(self, text: str) -> None:
        """Fill the screen with a text, and then come back to the scene that has it now."""
        from .note import Notice

        self.open(Notice(self, text, self.scene))

    def load(self) -> bool:
        """Have the saved game ready. If it is damaged, set it aside, say so and give False."""
        if self.sitting:
            return True
        with self.heap:
            from .sitting import Sitting

            try:
                self.sitting = Sitting.load(self.save_path)
            except (OSError, ValueError):
                self._set_aside(self.save_path, "The saved game")
                return False
        return True

    def play(self) -> "Playing":
        """The scene of the game under way."""
        assert self.sitting
        if not self._playing or self._playing.sitting is not self.sitting:
            self._playing = self.canvas.grid = None
            if not is_loaded("app.playing") and not self.heap.has_room(ROOM_FOR_PICTURE):
                forget(LADDER)
            with self.heap:
                from .playing import Playing

                self._playing = Playing(self, self.sitting)
        return self._playing

    def make_room_for_the_ladder(self) -> None:
        """Hints need it, and so does making a puzzle."""
        if not self.heap.has_room(ROOM_FOR_LADDER):
            self._playing = self.canvas.grid = None
            forget(PICTURE)

    def forget_all(self) -> None:
        """Let go of all that can be loaded again."""
        self._playing = self.canvas.grid = None
        self.heap.clear()

    def save(self) -> None:
        """Write what has changed, of the game and of the records."""
        try:
            if self.sitting:
                self.sitting.save()
            self.records.save()
        except OSError as error:
            self.tell("Saving failed (%s). Is the flash full?" % error)

    def _set_aside(self, path: str, what: str) -> None:
        try:
            self.tell("%s could not be read. The file is kept as %s." % (what, set_aside(path)))
        except OSError:
            self.tell("%s could not be read, nor %s renamed." % (what, path))

    def _keep_time(self, elapsed: int) -> None:
        if self.sitting and self.scene.is_timed:
            since_key = self.now - self.last_key
            self.sitting.pass_time(elapsed, since_key)
            if self.sitting.is_due(since_key):
                self.save()

    def _recover(self) -> None:
        """The first time in a game's scenes, play on with the heap cleared. Otherwise say so."""
        plays_on = self.scene.is_timed and not self._has_recovered
        self._has_recovered = True
        self.scene = Scene(self)  # Which lets go of a hint or a puzzle that is half made
        if self.sitting:
            self.sitting.game.drop_hint()
        self.forget_all()
        self.save()
        if self.sitting and plays_on:
            try:
                self.open(self.play())
                return
            except MemoryError:
                self.forget_all()
        self.home()
        self.tell("There was not enough memory for that. Switching off and on may free some.")

    def _advance(self) -> bool:
        """Whether there may be more to do at once."""
        key = self._read()
        if key is None:
            busy = not self._stale and self.scene.work()
        else:
            self.last_key, self.touched = self.now, isinstance(key, tuple)
            if isinstance(key, tuple):
                self.scene.tap(*key)
            else:
                self.scene.press(key)
            self.redraw()
        if self._stale:
            self._stale, self._unshown = False, True
            self.scene.draw()
            return True
        return busy

    def _read(self) -> "Key | None":
        for source in self._inputs:
            key = source.read(self.now)
            if key is not None:
                return key
        return None

    def _may_show(self) -> bool:
        if not self.epaper:
            return True
        return self.now - self.last_key >= _EPAPER_SETTLE_MS and bool(self._display.ready())
