"""What a batch came to: its summary, and its exit status."""

import statistics
from array import array
from collections import Counter
from collections.abc import Sequence

from nanodoku.text import milliseconds
from nanodoku_host.errors import BAD_INPUT, MISMATCH, NOT_SOLVED
from nanodoku_host.records import Rated, Result


class Tally:
    def __init__(self) -> None:
        self.statuses: set[str] = set()
        self.faults = 0  # In the input
        self.mismatches = 0
        self.unchecked = 0
        self.last = ""  # Where the latest result came from
        self._verdicts: Counter[str] = Counter()  # A level where there is one, or else the status
        self._times = array("d")  # On the board, in microseconds

    @property
    def done(self) -> int:
        return len(self._times)

    def add(self, result: Result, where: str) -> None:
        level = result.level if isinstance(result, Rated) else None
        self.statuses.add(str(result.status))  # A faulty board may send anything.
        self._verdicts[str(level or result.status)] += 1
        self._times.append(result.board_us)
        self.last = where

    def exit_status(self, good: Sequence[str]) -> int:
        """`good` are the statuses that count as success."""
        if self.mismatches:
            return MISMATCH
        if self.faults:
            return BAD_INPUT
        return 0 if self.statuses.issubset(good) else NOT_SOLVED

    def summary(self) -> str:
        verdicts = ", ".join(
            f"{count:,} {verdict.replace('_', ' ')}"
            for verdict, count in self._verdicts.most_common()
        )
        parts = [f"{_counted(self.done, 'puzzle', 'puzzles')}: {verdicts}"]
        if self.faults:
            parts.append(f"{_counted(self.faults, 'fault', 'faults')} in the input")
        parts.append(_counted(self.mismatches, "mismatch", "mismatches"))
        if self.unchecked:
            parts.append(f"{self.unchecked:,} not fully checked")
        median = milliseconds(statistics.median(self._times))
        parts.append(f"board time median {median}, worst {milliseconds(max(self._times))}")
        return "; ".join(parts)


def _counted(count: int, singular: str, plural: str) -> str:
    return f"{count:,} {singular if count == 1 else plural}"
