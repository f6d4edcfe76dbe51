"""Generating classic puzzles at each level, and for some techniques."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nanodoku.grid import LEVELS
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure, spread
from nanodoku_host.connect import ports

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us

NOTES = {"step_us": "longest step {}", "qqwing_us": "QQWing takes {}"}

_PUZZLES_A_BOOK = 10
_TECHNIQUES = (
    *("pointing", "naked pair", "hidden pair", "naked triple", "X-Wing", "Swordfish"),
    *("skyscraper", "XY-Wing", "XYZ-Wing", "unique rectangle type 1"),
)


def rows(plan: Plan) -> Iterator[Row]:
    port, samples = plan.port, plan.samples
    for level in None, *LEVELS:
        row = generation_row(port, level or "minimal", range(samples), level=level)
        if not level and port == ports.VIRTUAL and (qqwing := shutil.which("qqwing")):
            began = time.perf_counter()
            subprocess.run([qqwing, "--generate", str(samples)], capture_output=True)
            row["qqwing_us"] = (time.perf_counter() - began) * 1e6 / samples
        yield row
    if port == ports.VIRTUAL:  # A board would take most of an hour.
        for technique in _TECHNIQUES:
            readings = measure(port, _practising, technique, _PUZZLES_A_BOOK)
            yield spread(f"generate {technique}", (us for [us] in readings))


def generation_row(port: str, name: str, seeds: range, **options: object) -> Row:
    times, steps = zip(*measure(port, _generating, options, seeds), strict=True)
    return spread(f"generate {name}", times, step_us=max(steps))


# On the board


def _generating(options: dict[str, object], seeds: range) -> None:
    """The time of each puzzle, and of its longest step. Loading code is not what is measured."""
    import sys

    from nanodoku import Generation

    Generation(0, **options)
    modules = len(sys.modules)
    for seed in seeds:
        longest = loading = 0
        begun = ticks_us()
        job = Generation(seed, **options)
        while not job.result:
            start = ticks_us()
            job.step()
            step = since(start)
            if len(sys.modules) != modules:
                modules, loading = len(sys.modules), loading + step
            elif step > longest:
                longest = step
        report(since(begun) - loading, longest)


def _practising(technique: str, samples: int) -> None:
    from nanodoku import generate

    for seed in range(samples):
        start = ticks_us()
        generate(seed, technique=technique, practice=True)
        report(since(start))
