"""Ratings and hints below 5.0."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nanodoku_host.bench.plan import Plan, typical
from nanodoku_host.bench.stopwatch import Row, measure, spread

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us

NOTES: dict[str, str] = {}


def rows(plan: Plan) -> Iterator[Row]:
    port, samples = plan.port, plan.samples
    puzzles = [puzzles[0] for puzzles in plan.classic_sets.values()]
    yield spread("rate", (us for [us] in measure(port, _rating, samples)))
    puzzles = typical(math.ceil(samples / 10)) + puzzles
    yield spread("hint", (us for [us] in measure(port, _hinting, puzzles)))


# On the board


def _rating(samples: int) -> None:
    from nanodoku import generate, rate

    for seed in range(samples):
        puzzle = generate(seed).puzzle
        start = ticks_us()
        rate(puzzle)
        report(since(start))


def _hinting(puzzles: list[str]) -> None:
    """Every hint of a player who fills in what each one says, and keeps no marks."""
    from nanodoku import hint

    for puzzle in puzzles:
        entries = bytearray(81 * b".")
        while True:
            start = ticks_us()
            step = hint(puzzle, entries)
            report(since(start))
            if not step.placements:
                break
            for cell, digit in step.placements:
                entries[cell] = 48 + digit
