"""The handheld: its start, and the time from a key to its picture."""

import gc
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import nanodoku
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure, spread

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us

NOTES = {"first_us": "first screen in {}", "quick": "{:.0%} within 30 ms"}

_SCREENS = {  # Width, height, and bits a pixel in the buffer
    "128x64": (128, 64, 1),
    "320x240": (320, 240, 4),
    "panel": (320, 240, 0),
}
_QUICK_US = 30_000


def rows(plan: Plan) -> Iterator[Row]:
    made = nanodoku.generate(1, "hard", "rotate180")
    keys = _tour(made.puzzle, made.solution)
    for name, screen in _SCREENS.items():
        times: dict[str, list[int]] = {}
        for what, microseconds in measure(plan.port, _handheld, *screen, made.puzzle, keys):
            times.setdefault(what, []).append(microseconds)
        quick = sum(microseconds <= _QUICK_US for microseconds in times["key"])
        yield {"measure": f"app {name}", "first_us": times["start"][0]}
        yield spread(f"app {name} key", times["key"], quick=quick / len(times["key"]))
        yield spread(f"app {name} new scene", times["scene"])


def _tour(puzzle: str, solution: str) -> list[str]:
    """Keys that use all of the game, with every mark on the grid, which is slowest to draw."""
    keys = ["f"]
    for cell in range(40, 81):  # From the cursor's start
        if puzzle[cell] != ".":
            keys += ["a"]  # Highlights its digit
        elif cell % 4 == 0:
            keys += ["m", "a", "left", "a", "a", "b", "m"]
        elif cell % 4 == 1:
            keys += ["a", "down", "a", "b", "down", "b", "u", "r", "u"]
        elif cell % 4 == 2:
            keys += [solution[cell]]
        keys += ["right", "down"] if cell % 9 == 8 else ["right"]
    return keys + 5 * ["h", "a", "a", "a"] + 2 * ["q", "down", "a", "down", "b", "b"]


# On the board


def _handheld(width: int, height: int, bits: int, puzzle: str, keys: list[str]) -> None:
    """A picture counts as there at the last call to the display in its step."""
    import os

    import framebuf

    shown_at = 0

    class Keys:
        def read(self, now: int) -> str | None:
            return waiting.pop() if waiting else None

    def show(*rectangle: object) -> None:
        nonlocal shown_at
        shown_at = since(started)

    waiting: list[str] = []
    buffer = bytearray(width * height * bits // 8)
    gc.collect()
    started = ticks_us()
    from nanodoku.app import App, Buffer, Panel, colours

    display: Any
    if bits:
        mode = framebuf.MONO_VLSB if bits == 1 else framebuf.GS4_HMSB
        display = Buffer(buffer, width, height, mode, show)
    else:
        display = Panel(width, height, show)
    palette = colours.in_lut(bytearray(32), lambda *parts: 0) if bits > 1 else None
    app = App(display, Keys(), colours=palette, name="nanodoku-bench")
    app.step()
    report("start", shown_at)

    app.start(puzzle)
    for key in keys:
        while not app.step():
            pass
        scene, shown_at = type(app.scene).__name__, 0
        waiting.append(key)
        started = ticks_us()
        app.step()
        if shown_at:
            report("key" if type(app.scene).__name__ == scene else "scene", shown_at)
    for name in os.listdir():
        if name.startswith("nanodoku-bench"):
            os.remove(name)
