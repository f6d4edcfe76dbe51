"""What a batch comes to: its faults as they show, its summary, and its exit status."""

import statistics
from array import array
from collections import Counter
from collections.abc import Sequence

from nanodoku.text import milliseconds
from nanodoku_host.checking import reference
from nanodoku_host.errors import BAD_INPUT, MISMATCH, NOT_SOLVED, Failure
from nanodoku_host.records import Deduced, Rated, Result, Solved
from nanodoku_host.terminal import say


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

    def complain(self, message: str) -> None:
        """Of a fault in the input."""
        say(message, "red")
        self.faults += 1

    def judge(self, result: Result, where: str, solution: str | None) -> None:
        """Say what the check has found, and hold the file's own `solution` against the rules."""
        if result.unchecked:
            self.unchecked += 1
            say(f"{where}: not fully checked: {result.unchecked}", "yellow")
        if result.mismatch:
            self.mismatches += 1
            say(f"{where}: MISMATCH in {result.mismatch}", "bold red")
        elif solution and isinstance(result, Solved | Deduced):
            result.file_agrees = reference.completes(solution, result.puzzle)
            if not result.file_agrees:
                both = f"  file:  {solution}\n  board: {result.solution or result.status}"
                self.complain(f"{where}: the file's solution is wrong\n{both}")

    def add(self, result: Result, where: str) -> None:
        level = result.level if isinstance(result, Rated) else None
        self.statuses.add(str(result.status))  # A faulty board may send anything.
        self._verdicts[str(level or result.status)] += 1
        self._times.append(result.board_us)
        self.last = where

    def stopped(self, cause: str, status: int, first: str) -> Failure:
        """How a batch ends that was cut short. `first` is where it began."""
        place = f"after {self.last}, with {self.done:,}" if self.done else f"at {first}, with none"
        return Failure(f"{cause}Stopped {place} done.", MISMATCH if self.mismatches else status)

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
