"""Hard killers, beside the guesses of the Interactive Sudoku Solver (ISS)."""

import csv
import statistics
from collections.abc import Iterator
from pathlib import Path

from nanodoku.solver import BUDGET
from nanodoku_host.bench.grids import solving
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure, spread
from nanodoku_host.connect import ports
from nanodoku_host.errors import MISMATCH, Failure, InputError

NOTES = {"guesses": "{:,.0f} guesses", "most": "at most {:,}", "iss": "ISS takes {:,.0f}"}

_HEADER = "set,puzzle,solution,iss_guesses"
_LARGE_BUDGET = 1_000_000


def rows(plan: Plan) -> Iterator[Row]:
    for name, entries in _sets(plan.files).items():
        entries = entries[: plan.samples]
        iss = statistics.mean(int(entry["iss_guesses"]) for entry in entries)
        if iss > BUDGET and plan.port != ports.VIRTUAL:  # A board would take most of an hour.
            continue
        puzzles = [entry["puzzle"] for entry in entries]
        budget = _LARGE_BUDGET if iss > BUDGET else BUDGET
        *readings, _ = measure(plan.port, solving, puzzles, budget)
        times, guesses, statuses, solutions = zip(*readings, strict=True)
        for entry, status, solution in zip(entries, statuses, solutions, strict=True):
            if (status, solution) != ("solved", entry["solution"]):
                raise Failure(f"{entry['puzzle']}: MISMATCH, as the board says {status}", MISMATCH)
        figures = {"guesses": statistics.mean(guesses), "most": max(guesses), "iss": iss}
        yield spread(f"solve {name} killers", times, **figures)


def _sets(files: tuple[str, ...]) -> dict[str, list[dict[str, str]]]:
    sets: dict[str, list[dict[str, str]]] = {}
    for file in filter(Path.is_file, map(Path, files)):
        lines = file.read_text("utf-8-sig", "replace").splitlines()
        for number, entry in enumerate(csv.DictReader(lines) if lines[:1] == [_HEADER] else (), 2):
            if not (entry["iss_guesses"] or "").isdecimal():
                raise InputError(f"{file}:{number}: expected {_HEADER}")
            sets.setdefault(entry["set"], []).append(entry)
    if not sets:
        raise InputError(f"this part needs a file that starts with the line {_HEADER}")
    return sets
