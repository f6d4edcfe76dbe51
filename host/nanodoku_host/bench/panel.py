"""A colour display with no frame buffer: its heap, and what a key sends to it and how soon."""

import random
from collections.abc import Iterator
from typing import TYPE_CHECKING

import nanodoku
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure, spread

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us, used

NOTES = {"heap": "{:,} bytes of heap", "share": "at most {:.1%} of the screen"}

_WIDTH, _HEIGHT = 320, 240
_BUS_MHZ = 30
_WINDOW_BYTES = 11  # The commands that start a rectangle
_GAMES = {"9x9": (9, None), "killer": (9, "killer"), "16x16": (16, None)}
_ARROWS = ("up", "down", "left", "right")


def rows(plan: Plan) -> Iterator[Row]:
    for name, (size, variant) in _GAMES.items():
        made = nanodoku.generate(1, "easy", size=size, variant=variant)
        keys = _keys(made.puzzle, made.solution, size, plan.samples)
        [heap], *readings = measure(plan.port, _on_a_panel, _WIDTH, _HEIGHT, made.puzzle, keys)
        for what, is_arrow in ("cursor", True), ("digit", False):
            chosen = [reading for key, *reading in readings if (key in _ARROWS) == is_arrow]
            times = [us + _on_the_bus(pixels, count) for us, pixels, count in chosen]
            share = max(pixels for _, pixels, _ in chosen) / (_WIDTH * _HEIGHT)
            yield spread(f"panel {name} {what}", times, share=share)
    yield {"measure": "panel", "heap": heap}


def _on_the_bus(pixels: int, rectangles: int) -> int:
    """In microseconds."""
    return 8 * (2 * pixels + _WINDOW_BYTES * rectangles) // _BUS_MHZ


def _keys(puzzle: str, solution: str, size: int, most_digits: int) -> list[str]:
    """Walk to the blanks in a random order and fill them, one in ten wrongly at first."""
    chance = random.Random(1)
    blanks = [cell for cell in range(size * size) if puzzle[cell] == "."]
    keys, cursor = [], size // 2 * (size + 1)
    for cell in chance.sample(blanks, min(most_digits, len(blanks) - 1)):
        down, across = cell // size - cursor // size, cell % size - cursor % size
        keys += abs(down) * ["down" if down > 0 else "up"]
        keys += abs(across) * ["right" if across > 0 else "left"]
        if chance.random() < 0.1:
            keys.append("2" if solution[cell] == "1" else "1")
        keys.append(solution[cell])
        cursor = cell
    return keys


# On the board


def _on_a_panel(width: int, height: int, puzzle: str, keys: list[str]) -> None:
    """With every mark on the grid, which is slowest. A key's time ends at its last rectangle."""
    import os

    from nanodoku.app import App, Panel

    sent_at = pixels = rectangles = started = 0

    class Keys:
        def read(self, now: int) -> str | None:
            return waiting.pop() if waiting else None

    def send(x: int, y: int, across: int, down: int, data: memoryview) -> None:
        nonlocal sent_at, pixels, rectangles
        sent_at, pixels, rectangles = since(started), pixels + across * down, rectangles + 1

    waiting = ["f"]
    before = used()
    panel = Panel(width, height, send)
    report(used() - before)
    app = App(panel, Keys(), name="nanodoku-bench")
    app.start(puzzle)
    for key in keys:
        while not app.step():
            pass
        waiting.append(key)
        pixels = rectangles = 0
        started = ticks_us()
        app.step()
        report(key, sent_at, pixels, rectangles)
    for name in os.listdir():
        if name.startswith("nanodoku-bench"):
            os.remove(name)
