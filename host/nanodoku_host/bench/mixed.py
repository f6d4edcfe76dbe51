"""Games of every kind on the handheld, in random order and in one sitting, to try its memory.

Each game is made by `app.new_game`, gets all its marks and a checkpoint, and has hints that are
read to their end and applied: two, or in a hard game that is classic or small, all up to the first
that places no digit. Then every other game is filled in and finished, and the rest are saved.
"""

import gc
import itertools
import random
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from nanodoku.grid import LEVELS
from nanodoku.making.kinds import levels
from nanodoku.rules import BOXES, VARIANTS
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report

_MOST_HINTS = 40
_HARD = LEVELS[3:]


class Mixed:
    """The part of the benchmark, on a `Panel` or beside a frame buffer of 38,400 bytes."""

    NOTES = {
        "games": "{:,} played",
        "not_offered": "{:,} not offered",
        "hints": "{:,} hints",
        "deep": "the whole ladder: {}",
        "retries": "{:,} second tries",
        "messages": "{:,} messages",
        "free": "at least {:,} bytes of heap free",
        "told": "{}",
    }

    def __init__(self, has_buffer: bool) -> None:
        self._has_buffer = has_buffer

    def rows(self, plan: Plan) -> Iterator[Row]:
        games = orders(max(1, plan.samples // 2))
        readings: dict[str, list[Any]] = {"free": [], "not offered": [], "hint": [], "retry": []}
        for what, value in measure(plan.port, _play, self._has_buffer, games):
            readings.setdefault(what, []).append(value)
        told = readings.get("told", [])
        yield {
            "measure": "mixed games " + ("by a buffer" if self._has_buffer else "on a panel"),
            "games": len(readings["free"]),
            "not_offered": len(readings["not offered"]),
            "hints": len(readings["hint"]),
            "deep": readings["deep"][0],
            "retries": len(readings["retry"]),
            "messages": len(told),
            "free": min(readings["free"], default=0),
        } | ({"told": " ".join(told)} if told else {})


def orders(count: int) -> list[tuple[int, str, str, int]]:
    """Size, variant, level and hints. In 50, each kind comes once as easy and once as hard."""
    rng = random.Random(count)
    kinds = [(size, "") for size in BOXES]
    kinds += [(size, row.word) for row in VARIANTS for size in BOXES if size in row.sizes]
    games = []
    for size, variant in kinds:
        offered = levels(size, variant)
        hardest = "diabolical" if (size, variant) == (9, "") else rng.choice(offered[-2:])
        for level in rng.choice(offered[:3]), hardest:
            goes_deep = level in _HARD and (size <= 6 or (size, variant) == (9, ""))
            games.append((size, variant, level, _MOST_HINTS if goes_deep else 2))
    rng.shuffle(games)
    return list(itertools.islice(itertools.cycle(games), count))


# On the board


def _play(has_buffer: bool, games: list[tuple[int, str, str, int]]) -> None:
    import os

    import framebuf

    buffer = bytearray(320 * 240 // 2 if has_buffer else 0)
    from nanodoku.app import App, Buffer, Panel, colours

    class Keys:
        def read(self, now: int) -> str | None:
            return waiting.pop() if waiting else None

    def scene() -> str:
        return type(app.scene).__name__

    def settle(*keys: str) -> None:
        waiting.extend(keys)
        shortages = 0
        while waiting or not app.step():
            if waiting:
                app.step()
            shortages = max(shortages, app.shortages)
        if shortages:
            report("retry", doing)

    def is_offered(size: int, variant: str, level: str) -> bool:
        """A call of its own, or else the menu would linger on our stack, and keep its code."""
        app.open("NewGame")
        settle()
        return level in app.scene.levels(size, variant)

    def follow_hint() -> bool:
        """Whether it has placed a digit."""
        before = app.game.digits
        settle("h")
        while scene() == "Hinting":
            settle("a")
        report("hint", None)
        return bool(app.game and app.game.digits != before)

    def fill_in() -> None:
        """Likewise a call of its own, or else the game would linger."""
        for cell in range(len(app.game.solution) if app.game else 0):
            if not app.game.digit(cell):
                app.game.enter(cell, int(app.game.solution[cell], 17))

    waiting: list[str] = []
    doing: str = "the start"
    app: Any
    if has_buffer:
        display = Buffer(buffer, 320, 240, framebuf.GS4_HMSB, lambda: None)
        palette = colours.in_lut(bytearray(32), lambda *parts: 0)
        app = App(display, Keys(), colours=palette, name="nanodoku-bench")
    else:
        app = App(Panel(320, 240, lambda *rectangle: None), Keys(), name="nanodoku-bench")
    app.tell = app.keeper.tell = lambda text: report("told", f"{doing}: {text}")
    report("deep", app.has_deep_hints)

    for number, (size, variant, level, hints) in enumerate(games):
        doing = f"{size} {variant} {level}"
        if not is_offered(size, variant, level):
            report("not offered", doing)
            continue
        app.new_game(size, variant, level)
        settle()
        settle("f")
        settle("k")
        for hint in range(hints):
            if not app.game or (not follow_hint() and hint):
                break
        gc.collect()
        report("free", gc.mem_free())  # type: ignore[attr-defined]
        if number % 2:
            fill_in()
        settle()
        settle("q")
    for name in os.listdir():
        if name.startswith("nanodoku-bench"):
            os.remove(name)
