"""Solving classic puzzles on each kernel, beside a baseline."""

import gc
import math
import statistics
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from nanodoku import shuffle
from nanodoku.kernels import KERNELS
from nanodoku_host.batch.pool import Pool, connect
from nanodoku_host.bench.plan import Plan, typical
from nanodoku_host.bench.stopwatch import Row, measure, spread
from nanodoku_host.checking import checks
from nanodoku_host.errors import MISMATCH, BoardError, Failure
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Solved

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us

NOTES = {
    "guesses": "{:.1f} guesses",
    "ratio": "{:.2f} times the baseline's time on an RP2040",
    "overhead_us": "{} a puzzle beyond solving it",
    "bytes_sent": "{:.0f} bytes to the board",
    "bytes_heard": "{:.0f} back",
    "per_second": "{:,.0f} puzzles a second",
}

_STREAMED = 400  # Puzzles at least, so that the ends of the stream count for little
_SCRIPT_PUZZLES = 200  # As many as a script can hold on a small board
_SCRIPT_US = {"viper": 10_000_000, "plain": 1_000_000}  # Board time, after which a script stops


def rows(plan: Plan) -> Iterator[Row]:
    for name, puzzles in plan.classic_sets.items() if plan.sets else [("generated", typical(20))]:
        bases = [plan.baseline.get(puzzle) for puzzle in puzzles]
        if plan.shuffles:
            bases = [base for base in bases for _ in range(plan.shuffles)]
            copies = (puzzle for puzzle in puzzles for _ in range(plan.shuffles))
            puzzles = [shuffle(puzzle, seed) for seed, puzzle in enumerate(copies)]
        yield from _one_set(plan.port, name, puzzles, bases)


def _one_set(port: str, name: str, puzzles: list[str], bases: list[float | None]) -> Iterator[Row]:
    """The board's own kernel through its console, then each slower kernel on the first puzzles."""

    def row(kernel: str, readings: Sequence[Sequence[Any]]) -> Row:
        us, guesses, _, _ = zip(*readings, strict=True)
        known = [(ours, base) for ours, base in zip(us, bases, strict=False) if base]
        ratio = {"ratio": sum(k[0] for k in known) / sum(k[1] for k in known)} if known else {}
        return spread(f"solve {name}, {kernel}", us, guesses=statistics.mean(guesses), **ratio)

    requests = [f"solve {puzzle}" for puzzle in puzzles]
    with connect([port]) as pool:
        # One at a time, or the board's work on the next request would fall in a timed solve.
        replies = [reply for request in requests for reply in _replies(pool, [request])]
        best = pool.links[0].hello["kernel"]
        stream = _stream(pool, requests, replies)
    for puzzle, reply in zip(puzzles, replies, strict=True):
        if "error" in reply:
            raise BoardError(f"{puzzle}: the board says: {reply['error']}")
        if fault := checks.solved(Solved.of(reply, puzzle=puzzle)):
            raise Failure(f"{puzzle}: MISMATCH in {fault}", MISMATCH)
    readings = [[r["us"], r["guesses"], r["status"], r["solution"]] for r in replies]
    yield row(best, readings)

    for kernel in KERNELS[KERNELS.index(best) + 1 :]:
        some = puzzles[:_SCRIPT_PUZZLES]
        if slower := measure(port, _solving, kernel, some, _SCRIPT_US[kernel]):
            if any(a[1:] != b[1:] for a, b in zip(slower, readings, strict=False)):
                raise Failure(f"{name}: the {kernel} kernel gives other answers", MISMATCH)
            yield row(kernel, slower)

    yield {"measure": f"protocol {name}", **stream}


def _stream(pool: Pool, requests: list[str], alone: list[Reply]) -> Row:
    """What a puzzle costs in a stream, beyond the time that its solve took alone."""
    channel, rounds = pool.links[0].channel, math.ceil(_STREAMED / len(requests))
    _replies(pool, 4 * requests[:1])  # The board loads its code for streams.
    sent, heard, began = channel.bytes_sent, channel.bytes_heard, time.perf_counter()
    first, *streamed, last = _replies(pool, ["hello", *rounds * requests, "hello"])
    seconds, count = time.perf_counter() - began, len(streamed)
    for reply, right in zip(streamed, rounds * alone, strict=True):
        if reply | {"us": 0} != right | {"us": 0}:
            raise Failure(f"MISMATCH in a stream\n  board: {reply}\n  alone: {right}", MISMATCH)
    solving = rounds * sum(reply.get("us", 0) for reply in alone)
    return {
        "overhead_us": ((last["clock"] - first["clock"]) % 2**30 - solving) / count,
        "bytes_sent": (channel.bytes_sent - sent) / count,
        "bytes_heard": (channel.bytes_heard - heard) / count,
        "per_second": count / seconds,
    }


def _replies(pool: Pool, requests: list[str]) -> list[Reply]:
    return [reply or {} for _, reply in pool.run(enumerate(requests))]


# On the board


def _solving(kernel: str, puzzles: list[str], budget_us: int) -> None:
    import nanodoku

    nanodoku.prefer = kernel
    solve = nanodoku.solve
    gc.collect()
    for puzzle in puzzles if nanodoku.kernel == kernel else ():
        start = ticks_us()
        answer = solve(puzzle)
        us = since(start)
        report(us, answer.guesses, answer.status, answer.solution)
        budget_us -= us
        if budget_us < 0:
            break
