"""The handheld: its start, the time from a key to its picture, and whole games beside a buffer."""

import gc
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import nanodoku
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure, spread

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us

NOTES = {
    "first_us": "first screen in {}",
    "quick": "{:.0%} within 30 ms",
    "games": "{:,} played",
    "finished": "{:,} finished",
    "free": "at least {:,} bytes of heap free",
}

_OLED, _COLOUR = (128, 64, 1), (320, 240, 4)  # Width, height, bits a pixel
_SEED = 1
_QUICK_US = 30_000


def rows(plan: Plan) -> Iterator[Row]:
    for screen in _OLED, _COLOUR:
        name = f"{screen[0]}x{screen[1]}"
        readings = measure(plan.port, _handheld, *screen, "hard", [_SEED], _tour())
        times: dict[str, list[int]] = {}
        for what, microseconds in readings:
            times.setdefault(what, []).append(microseconds)
        quick = sum(microseconds <= _QUICK_US for microseconds in times["key"])
        yield {"measure": f"app {name}", "first_us": times["start"][0]}
        yield spread(f"app {name} key", times["key"], quick=quick / len(times["key"]))
        yield spread(f"app {name} key that loads", times["loading key"])

    seeds = list(range(max(1, plan.samples // 5)))
    readings = measure(plan.port, _handheld, *_COLOUR, "diabolical", seeds, [])
    free = [figure for what, figure in readings if what == "free"]
    finished = sum(figure for what, figure in readings if what == "finished")
    yield {
        "measure": "app deep games",
        "games": len(seeds),
        "finished": finished,
        "free": min(free),
    }


def _tour() -> list[str]:
    """Keys that use all of the game, with every mark on the grid, which is slowest to draw."""
    made = nanodoku.generate(_SEED, "hard", "rotate180")
    keys = ["f"]
    for cell in range(40, 81):  # From the cursor's start
        if made.puzzle[cell] != ".":
            keys += ["a"]  # Highlights its digit
        elif cell % 4 == 0:
            keys += ["m", "a", "left", "a", "a", "b", "m"]
        elif cell % 4 == 1:
            keys += ["a", "down", "a", "b", "down", "b", "u", "r", "u"]
        elif cell % 4 == 2:
            keys += [made.solution[cell]]
        keys += ["right", "down"] if cell % 9 == 8 else ["right"]
    return keys + 5 * ["h", "a", "a", "a"] + 2 * ["q", "down", "a", "down", "b", "b"]


# On the board


def _handheld(
    width: int, height: int, bits: int, level: str, seeds: list[int], keys: list[str]
) -> None:
    """Press those keys in each seed's game. With no keys, follow deep hints to its end."""
    import os
    import sys

    import framebuf

    class Display(framebuf.FrameBuffer):
        started = shown_at = 0

        def show(self) -> None:
            self.shown_at = self.shown_at or since(self.started)

    class Keys:
        def read(self, now: int) -> str | None:
            return waiting.pop() if waiting else None

    def making(seed: int) -> Any:
        from nanodoku.app.making import Making
        from nanodoku.app.records import Kind

        return Making(app, Kind(9, "", level), seed)

    def is_playing() -> bool:
        """Until the finish, or word of a want of memory. A scene must not linger on our stack."""
        return app.scene.is_timed

    def press(key: str) -> None:
        modules, display.shown_at = len(sys.modules), 0
        waiting.append(key)
        display.started = ticks_us()
        app.step()
        if keys:
            report("key" if len(sys.modules) == modules else "loading key", display.shown_at)
        while not app.step():
            pass

    mode = framebuf.MONO_VLSB if bits == 1 else framebuf.GS4_HMSB
    display: Any = Display(bytearray(40 * 1024 if bits > 1 else 1024), width, height, mode)
    display.width, display.height = width, height
    waiting: list[str] = []
    gc.collect()
    display.started = ticks_us()
    from nanodoku.app import App, colours

    palette = colours.MONO if bits == 1 else colours.in_lut(bytearray(32), lambda *parts: 0)
    app = App(display, Keys(), colours=palette, name="nanodoku-bench")
    app.step()
    report("start", display.shown_at)

    for seed in seeds:
        app.open(making(seed))
        while not app.step():
            pass
        for key in keys:
            press(key)
        game = app.sitting.game if app.sitting else None
        while not keys and is_playing():
            press("h")
        gc.collect()
        report("free", gc.mem_free())  # type: ignore[attr-defined]
        report("finished", 1 if game and game.solved and app.has_deep_hints else 0)
    for name in os.listdir():
        if name.startswith("nanodoku-bench."):
            os.remove(name)
