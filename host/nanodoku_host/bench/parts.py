"""The benchmark's parts. Each yields rows of figures; docs/performance.md gives the method."""

import csv
import math
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import nanodoku
from nanodoku.console.dialogue import BUILT_IN
from nanodoku.kernels import KERNELS
from nanodoku.making.generator import LEVELS
from nanodoku_host.bench import native, stopwatch
from nanodoku_host.bench.stopwatch import measure
from nanodoku_host.checking import checks
from nanodoku_host.connect import ports
from nanodoku_host.errors import MISMATCH, BoardError, Failure, InputError
from nanodoku_host.records import Solved
from nanodoku_host.running.pool import connect
from nanodoku_host.terminal import say

Row = dict[str, Any]

_BASELINE_MHZ = 125
_SCRIPT_PUZZLES = 200  # As many as a script can hold on a small board
_SCRIPT_US = {"viper": 10_000_000, "plain": 1_000_000}  # Board time, after which a script stops


def baseline(path: str) -> dict[str, float]:
    """The microseconds for each puzzle of a `puzzle,..._cycles` file. Other files have none."""
    try:
        with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
            header = file.readline(200).strip()
            if not (header.startswith("puzzle,") and header.endswith("cycles")):
                return {}
            times: dict[str, float] = {}
            for number, row in enumerate(csv.reader(file), 2):
                if row and not (len(row) == 2 and row[1].isdecimal() and int(row[1])):
                    raise InputError(f"{path}:{number}: expected a puzzle and a number of cycles")
                times |= {row[0].replace("0", "."): int(row[1]) / _BASELINE_MHZ} if row else {}
            return times
    except (OSError, csv.Error) as error:
        raise InputError(f"{path}: cannot read it: {error}") from None


def ratings(path: str) -> dict[str, float]:
    """The rating of each puzzle in a file of `puzzle rating` lines."""
    try:
        lines = Path(path).read_text("utf-8-sig", "replace").splitlines()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    rated = {}
    for number, line in enumerate(lines, 1):
        if found := re.match(r"([.0-9]{81})[\s,]+([0-9]+\.[0-9])\b", line):
            rated[found[1]] = float(found[2])
        elif line.strip() and not line.startswith("#"):
            raise InputError(f"{path}:{number}: expected a puzzle and a rating, such as 7.2")
    if not rated:
        raise InputError(f"{path}: it has no puzzles")
    return rated


def typical(count: int) -> list[str]:
    return [nanodoku.generate(seed).puzzle for seed in range(count)]


def _spread(what: str, times: Iterable[int], **more: float) -> Row:
    us = sorted(times)
    return {
        "measure": what,
        "n": len(us),
        "mean_us": statistics.mean(us),
        "median_us": statistics.median(us),
        "p95_us": us[math.ceil(0.95 * len(us)) - 1],
        "worst_us": us[-1],
        **more,
    }


def solving(port: str, name: str, puzzles: list[str], bases: list[float | None]) -> Iterator[Row]:
    """The board's own kernel through its console, then each slower kernel on the first puzzles."""

    def row(kernel: str, readings: Sequence[Sequence[Any]]) -> Row:
        us, guesses, _, _ = zip(*readings, strict=True)
        known = [(ours, base) for ours, base in zip(us, bases, strict=False) if base]
        ratio = {"ratio": sum(k[0] for k in known) / sum(k[1] for k in known)} if known else {}
        return _spread(f"solve {name}, {kernel}", us, guesses=statistics.mean(guesses), **ratio)

    requests = ["hello", *(f"solve {puzzle}" for puzzle in puzzles), "hello"]
    with connect([port]) as pool:
        began = time.perf_counter()
        first, *replies, last = (reply or {} for _, reply in pool.run(enumerate(requests)))
        seconds = time.perf_counter() - began
    for puzzle, reply in zip(puzzles, replies, strict=True):
        if "error" in reply:
            raise BoardError(f"{puzzle}: the board says: {reply['error']}")
        if fault := checks.solved(Solved.of(reply, puzzle=puzzle)):
            raise Failure(f"{puzzle}: MISMATCH in {fault}", MISMATCH)
    readings = [[r["us"], r["guesses"], r["status"], r["solution"]] for r in replies]
    yield row(first["kernel"], readings)

    for kernel in KERNELS[KERNELS.index(first["kernel"]) + 1 :]:
        some = puzzles[:_SCRIPT_PUZZLES]
        if slower := measure(port, stopwatch.solving, kernel, some, _SCRIPT_US[kernel]):
            if any(a[1:] != b[1:] for a, b in zip(slower, readings, strict=False)):
                raise Failure(f"{name}: the {kernel} kernel gives other answers", MISMATCH)
            yield row(kernel, slower)

    spare = (last["clock"] - first["clock"] - sum(r["us"] for r in replies)) % 2**30
    trips = len(requests) / seconds
    yield {"measure": f"protocol {name}", "overhead_us": spare / len(puzzles), "trips": trips}


def instructions(name: str, puzzles: list[str]) -> Iterator[Row]:
    """Those of the viper kernel alone, and not of MicroPython around it."""
    some = puzzles[:_SCRIPT_PUZZLES]
    right = [[a.guesses, a.status, a.solution] for a in map(nanodoku.solve, some)]
    for board, processor in ("esp32", "Xtensa"), ("esp32-c3", "RISC-V"):
        if not native.available(board):
            return say(f"No instructions were counted: {native.GET_QEMU}")
        readings = measure(board, stopwatch.solving, "viper", some, 1 << 60, run=native.run_script)
        if [reading[1:] for reading in readings] != right:
            raise Failure(f"{name}: the {processor} build gives other answers", MISMATCH)
        mean = statistics.mean(reading[0] for reading in readings)
        yield {"measure": f"solve {name}, {processor}", "puzzles": len(some), "instructions": mean}


def memory(port: str) -> Iterator[Row]:
    for name, repeats in ("solve", 10_000 if port == ports.VIRTUAL else 100), ("deduce", 1):
        [[first, kept, later, growth]] = measure(port, stopwatch.loading, name, BUILT_IN, repeats)
        yield {"measure": f"load {name}", "heap": kept, "load_us": first, "built_in_us": later}
        if repeats > 1:
            yield {"measure": f"{repeats:,} solves", "growth": growth}
    for level in None, "easy", "hard":  # The last one loads the whole ladder below 5.0.
        [[kept]] = measure(port, stopwatch.loading_for_a_gadget, level)
        yield {"measure": f"load {level or 'minimal'}, hint, sentence", "heap": kept}
    [[kept]] = measure(port, stopwatch.loading_all, BUILT_IN)
    yield {"measure": "load the console", "heap": kept}
    if port != ports.VIRTUAL:  # Which compiles its source, and that needs large blocks
        [[largest, kernel]] = measure(port, stopwatch.loading_in_pieces, BUILT_IN)
        yield {"measure": "load solve in pieces", "largest_block": largest, "kernel": kernel}


def ladder(port: str, samples: int, puzzles: list[str]) -> Iterator[Row]:
    yield _spread("rate", (us for [us] in measure(port, stopwatch.rating, samples)))
    puzzles = typical(math.ceil(samples / 10)) + puzzles
    yield _spread("hint", (us for [us] in measure(port, stopwatch.hinting, puzzles)))


def deep(port: str, samples: int, files: dict[str, dict[str, float]]) -> Iterator[Row]:
    """The board rates the first puzzles. The virtual board, far faster, takes the whole files."""
    count = math.ceil(0.4 * samples)
    puzzles = [puzzle for rated in files.values() for puzzle in rated][:count]
    puzzles = puzzles or [nanodoku.generate(seed, "diabolical").puzzle for seed in range(count)]
    times, on_board, heaps = zip(*measure(port, stopwatch.rating_deep, puzzles), strict=True)
    yield _spread("rate deep", times, heap=max(heaps))
    for name, rated in files.items():
        readings = measure(ports.VIRTUAL, stopwatch.explaining_deep, list(rated))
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


def game(port: str) -> Iterator[Row]:
    times, heaps = zip(*measure(port, stopwatch.playing, *typical(1)), strict=True)
    yield _spread("move", times, more_heap=max(heaps))


def generating(port: str, samples: int) -> Iterator[Row]:
    for level in None, *LEVELS:
        times, steps = zip(*measure(port, stopwatch.generating, level, samples), strict=True)
        row = _spread(f"generate {level or 'minimal'}", times, step_us=max(steps))
        if not level and port == ports.VIRTUAL and (qqwing := shutil.which("qqwing")):
            began = time.perf_counter()
            subprocess.run([qqwing, "--generate", str(samples)], capture_output=True)
            row["qqwing_us"] = (time.perf_counter() - began) * 1e6 / samples
        yield row
