"""What a user of the tool waits for on this computer: each check, and a whole `nanodoku solve`."""

import shutil
import subprocess
import time
from collections.abc import Iterator

from nanodoku_host.batch.pool import connect
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, spread
from nanodoku_host.checking import reference
from nanodoku_host.errors import BoardError
from nanodoku_host.link import tools

NOTES = {
    "unchecked": "{:,} not fully checked",
    "whole_us": "{} from start to end",
    "qqwing": "{:.2f} times QQWing's time",
}

_GENERATED = {"killers": "variant=killer", "16 by 16s": "size=16"}
_LEVELS = ("", "level=easy", "level=medium", "level=hard", "level=diabolical")
_RUNS = 5  # Of a whole command. The quickest counts.


def rows(plan: Plan) -> Iterator[Row]:
    for name, puzzles in (plan.sets or _generated(plan)).items():
        yield _checks(name, puzzles)
    for name, puzzles in plan.classic_sets.items():
        ours = _whole(
            [*tools.python("nanodoku_host.cli"), "solve", "-", "--port", plan.port], puzzles
        )
        row = {"measure": f"nanodoku solve {name}", "whole_us": ours}
        if shutil.which("qqwing"):
            row["qqwing"] = ours / _whole(["qqwing", "--solve", "--count-solutions"], puzzles)
        yield row


def _generated(plan: Plan) -> dict[str, list[str]]:
    sets = {}
    with connect([plan.port]) as pool:
        for name, kind in _GENERATED.items():
            seeds = range(plan.samples)
            orders = (f"generate seed={seed} {kind} {_LEVELS[seed % 5]}".strip() for seed in seeds)
            replies = [reply or {} for _, reply in pool.run(enumerate(orders))]
            sets[f"generated {name}"] = [reply["puzzle"] for reply in replies if "puzzle" in reply]
    return sets


def _checks(name: str, puzzles: list[str]) -> Row:
    times, unchecked = [], 0
    for puzzle in puzzles:
        start = time.process_time_ns()
        try:
            reference.solve(puzzle)
        except reference.GaveUp:
            unchecked += 1
        times.append((time.process_time_ns() - start) // 1000)
    return spread(f"check {name}", times, unchecked=unchecked)


def _whole(command: list[str], puzzles: list[str]) -> float:
    times = []
    for _ in range(_RUNS):
        start = time.perf_counter()
        run = subprocess.run(
            command, input="\n".join(puzzles) + "\n", capture_output=True, text=True
        )
        times.append(1e6 * (time.perf_counter() - start))
        if run.returncode > 1:
            raise BoardError(f"{' '.join(command)} failed:\n{run.stderr}")
    return min(times)
