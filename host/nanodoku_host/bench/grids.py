"""Solving and generating other sizes and variants, beside Simon Tatham's Solo."""

import gc
import statistics
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import nanodoku
from nanodoku.solver import BUDGET
from nanodoku_host.bench.generating import generation_row
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure, spread
from nanodoku_host.checking import reference
from nanodoku_host.errors import MISMATCH, Failure

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us, used

NOTES = {
    "guesses": "{:.1f} guesses",
    "ratio": "{:.3f} times Solo's time on an RP2040",
    "heap": "{:,} bytes of heap",
    "step_us": "longest step {}",
}


class Kind(NamedTuple):
    """What Solo was asked to generate, and its mean time in C on an emulated RP2040."""

    name: str
    size: int
    variant: str | None
    level: str
    symmetry: str
    seeds: int
    solo_us: int


_KINDS = (
    Kind("4x4", 4, None, "easy", "rotate180", 20, 3_500),
    Kind("6x6", 6, None, "medium", "rotate180", 20, 78_000),
    Kind("12x12", 12, None, "medium", "rotate180", 20, 369_000),
    Kind("16x16", 16, None, "medium", "rotate180", 10, 2_292_000),
    Kind("x", 9, "x", "medium", "rotate180", 20, 84_000),
    Kind("jigsaw", 9, "jigsaw", "medium", "rotate180", 20, 1_293_000),
    Kind("killer", 9, "killer", "medium", "none", 20, 152_000),
)


def rows(plan: Plan) -> Iterator[Row]:
    for name, puzzles in plan.other_sets.items():
        yield _solve_row(plan, name, puzzles[: plan.samples])
    for kind in _KINDS:
        yield _generate_row(plan, kind)


def _solve_row(plan: Plan, name: str, puzzles: list[str]) -> Row:
    *readings, [heap] = measure(plan.port, solving, puzzles, BUDGET)
    times, guesses, statuses, solutions = zip(*readings, strict=True)
    for puzzle, status, solution in zip(puzzles, statuses, solutions, strict=True):
        if solution and not reference.completes(solution, puzzle):
            raise Failure(f"{puzzle}: MISMATCH in the solution", MISMATCH)
        if status != nanodoku.solve(puzzle).status:
            raise Failure(f"{puzzle}: MISMATCH in the status", MISMATCH)
    row = spread(f"solve {name}", times, guesses=statistics.mean(guesses), heap=heap)
    if all(puzzle in plan.baseline for puzzle in puzzles):
        row["ratio"] = sum(times) / sum(plan.baseline[puzzle] for puzzle in puzzles)
    return row


def _generate_row(plan: Plan, kind: Kind) -> Row:
    options = {key: getattr(kind, key) for key in ("size", "variant", "level", "symmetry")}
    seeds = range(min(kind.seeds, plan.samples))
    row = generation_row(plan.port, f"{kind.name} {kind.level}", seeds, **options)
    return row | {"ratio": row["mean_us"] / kind.solo_us}


# On the board


def solving(puzzles: list[str], budget: int) -> None:
    """Each puzzle's time and answer, and then the heap that is kept."""
    before = used()
    from nanodoku import solve

    # Loading is not what is measured. Only the last rules' tables are kept.
    solve(puzzles[-1], 300)  # Guesses enough for a hard killer to load its derived sums
    gc.collect()
    for puzzle in puzzles:
        start = ticks_us()
        answer = solve(puzzle, budget)
        report(since(start), answer.guesses, answer.status, answer.solution)
    del answer
    report(used() - before)
