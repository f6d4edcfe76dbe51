"""Ratings and hints from 5.0 up, and how the ratings agree with rated files."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import nanodoku
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure, spread
from nanodoku_host.connect import ports
from nanodoku_host.errors import MISMATCH, Failure

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us, used

NOTES = {
    "heap": "{:,} bytes of heap",
    "step_us": "longest step {}",
    "puzzles": "{:,} puzzles",
    "same": "{:.1%} rated the same",
    "near": "{:.1%} within 0.2",
    "fallbacks": "{:,} explained with a probe or a reveal",
}


def rows(plan: Plan) -> Iterator[Row]:
    """The board rates the first puzzles. The virtual board, far faster, takes the whole files."""
    port, samples, files = plan.port, plan.samples, plan.ratings
    count = math.ceil(0.4 * samples)
    puzzles = [puzzle for rated in files.values() for puzzle in rated][:count]
    puzzles = puzzles or [nanodoku.generate(seed, "diabolical").puzzle for seed in range(count)]
    times, on_board, heaps = zip(*measure(port, _rating_deep, puzzles), strict=True)
    yield spread("rate deep", times, heap=max(heaps))
    times, steps = zip(*measure(port, _hinting_in_steps, puzzles[: count // 8 + 1]), strict=True)
    yield spread("deep hint in steps", times, step_us=max(steps))
    for name, rated in files.items():
        readings = measure(ports.VIRTUAL, _explaining_deep, list(rated))
        ours = dict(zip(rated, readings, strict=True))
        if any(ours[p][0] != r for p, r in zip(puzzles, on_board, strict=True) if p in ours):
            raise Failure(f"{name}: {port} and the virtual board give other ratings", MISMATCH)
        gaps = [abs(r - rated[p]) for p, (r, at_least, _) in ours.items() if r and not at_least]
        yield {
            "measure": f"agree {name}",
            "puzzles": len(rated),
            "same": sum(gap < 0.05 for gap in gaps) / len(rated),
            "near": sum(gap < 0.25 for gap in gaps) / len(rated),
            "fallbacks": sum(reading[2] for reading in readings),
        }


# On the board


def _rating_deep(puzzles: list[str]) -> None:
    """The time of each rating, the rating, and the heap then kept."""
    before = used()
    from nanodoku import rate

    for puzzle in puzzles:
        start = ticks_us()
        rated = rate(puzzle, True)
        report(since(start), rated.rating, used() - before)


def _hinting_in_steps(puzzles: list[str]) -> None:
    """The time of each hint for a player without marks, and of its longest step.

    A step that loads a module does not count.
    """
    import sys

    from nanodoku import HintJob

    for puzzle in puzzles:
        entries = bytearray(81 * b".")
        while True:
            longest = 0
            begun = ticks_us()
            job = HintJob(puzzle, entries, deep=True)
            while not job.result:
                loaded = len(sys.modules)
                start = ticks_us()
                job.step()
                if len(sys.modules) == loaded:
                    longest = max(longest, since(start))
            report(since(begun), longest)
            if not job.result.placements:
                break
            for cell, digit in job.result.placements:
                entries[cell] = ord("0") + digit


def _explaining_deep(puzzles: list[str]) -> None:
    """Each rating, whether it is only a bound, and whether its explanation has to fall back."""
    from nanodoku import explain, rate

    for puzzle in puzzles:
        rated = rate(puzzle, True)
        techniques = {step.technique for step in explain(puzzle, True)}
        report(rated.rating, rated.at_least, bool(techniques & {"probe", "reveal"}))
