"""What a run of the benchmark measures, and the files of figures that it compares with."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path

import nanodoku
from nanodoku.grid import is_classic
from nanodoku_host.errors import InputError

_BASELINE_MHZ = 125
_RATED_LINE = re.compile(
    r"""
    (?P<puzzle> [.0-9]{81} )
    [\s,]+
    (?P<rating> [0-9]+\.[0-9] )\b   # 7.2
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Plan:
    port: str
    files: tuple[str, ...]
    samples: int
    shuffles: int | None
    sets: dict[str, list[str]]  # The puzzles of each file, by its name
    baseline: dict[str, float]  # A C solver's microseconds for each puzzle
    ratings: dict[str, dict[str, float]]  # For each rated file, each puzzle's rating

    @property
    def classic_sets(self) -> dict[str, list[str]]:
        return {name: puzzles for name, puzzles in self.sets.items() if _all_classic(puzzles)}

    @property
    def other_sets(self) -> dict[str, list[str]]:
        return {name: puzzles for name, puzzles in self.sets.items() if not _all_classic(puzzles)}


def _all_classic(puzzles: list[str]) -> bool:
    return all(map(is_classic, puzzles))


def typical(count: int) -> list[str]:
    return [nanodoku.generate(seed).puzzle for seed in range(count)]


def read_baseline(path: str) -> dict[str, float]:
    """The microseconds for each puzzle of a `puzzle,...,..._cycles` file. Other files have none."""
    try:
        with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
            header = file.readline(200).strip()
            if not (header.startswith("puzzle,") and header.endswith("cycles")):
                return {}
            rows = list(csv.reader(file))
    except (OSError, csv.Error) as error:
        raise InputError(f"{path}: cannot read it: {error}") from None
    times = {}
    for number, row in enumerate(rows, 2):
        if not row:
            continue
        if len(row) < 2 or not row[-1].isdecimal() or int(row[-1]) == 0:
            raise InputError(f"{path}:{number}: expected a puzzle and a number of cycles")
        cells, plus, rules = row[0].partition("+")
        times[cells.replace("0", ".") + plus + rules] = int(row[-1]) / _BASELINE_MHZ
    return times


def read_ratings(path: str) -> dict[str, float]:
    """The rating of each puzzle in a file of `puzzle rating` lines."""
    try:
        lines = Path(path).read_text("utf-8-sig", "replace").splitlines()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None
    rated = {}
    for number, line in enumerate(lines, 1):
        if found := _RATED_LINE.match(line):
            rated[found["puzzle"]] = float(found["rating"])
        elif line.strip() and not line.startswith("#"):
            raise InputError(f"{path}:{number}: expected a puzzle and a rating, such as 7.2")
    if not rated:
        raise InputError(f"{path}: it has no puzzles")
    return rated
