"""Runs jobs on the boards, checks each result, hands it on in order, and sums up."""

import contextlib
import itertools
import statistics
import sys
import threading
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich import progress

from nanodoku.text import milliseconds
from nanodoku_host.checking import reference
from nanodoku_host.errors import BAD_INPUT, MISMATCH, NOT_SOLVED, BoardError, Failure
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Deduced, Rated, Result, Solved
from nanodoku_host.running import signals
from nanodoku_host.running.pool import connect
from nanodoku_host.terminal import err, say


@dataclass(frozen=True)
class Job:
    where: str
    request: str
    result: Callable[[Reply], Result]  # From the board's reply
    check: Callable[[Any], str | None]  # Of that kind of result
    solution: str | None = None  # As the file has it


class Tally:
    def __init__(self) -> None:
        self.statuses: set[str] = set()
        self.verdicts: Counter[str] = Counter()
        self.times = array("d")
        self.faults = self.mismatches = self.unchecked = 0
        self.last = ""

    def status(self, good: Sequence[str]) -> int:
        if self.mismatches:
            return MISMATCH
        if self.faults:
            return BAD_INPUT
        return NOT_SOLVED if self.statuses - set(good) else 0

    def __str__(self) -> str:
        def many(count: int, thing: str, ending: str = "s") -> str:
            return f"{count:,} {thing}{ending * (count != 1)}"

        verdicts = (f"{n:,} {what.replace('_', ' ')}" for what, n in self.verdicts.most_common())
        median, worst = statistics.median(self.times), max(self.times)
        parts = [
            f"{many(len(self.times), 'puzzle')}: {', '.join(verdicts)}",
            many(self.faults, "fault") + " in the input" if self.faults else "",
            many(self.mismatches, "mismatch", "es"),
            f"{self.unchecked:,} not fully checked" if self.unchecked else "",
            f"board time median {milliseconds(median)}, worst {milliseconds(worst)}",
        ]
        return "; ".join(filter(None, parts))


def run(
    jobs: Iterable[Job | str],
    ports: Sequence[str],
    write: Callable[[Result], None],
    total: Callable[[], int | None] | None,
) -> Tally:
    """A str among the jobs is a complaint about the input. `total` asks for a progress bar."""
    tally, jobs = Tally(), iter(jobs)
    for first in jobs:  # No board is disturbed until there is work for it.
        if isinstance(first, Job):
            break
        _complain(first, tally)
    else:
        return tally
    requests = (
        (j, j.request if isinstance(j, Job) else None) for j in itertools.chain([first], jobs)
    )
    with connect(ports) as pool, _progress(total) as advance:
        try:
            for job, reply in pool.run(requests):
                if isinstance(job, str):
                    _complain(job, tally)
                else:
                    result = _judge(job, reply or {}, tally)
                    with signals.held():
                        write(result)
                        level = result.level if isinstance(result, Rated) else None
                        tally.statuses.add(str(result.status))
                        tally.verdicts[str(level or result.status)] += 1
                        tally.times.append(result.board_us)
                        tally.last = job.where
                advance()
        except (BoardError, KeyboardInterrupt) as error:
            done = f"after {tally.last}, with {len(tally.times):,} done" if tally.times else ""
            message = f"{error}\nStopped {done or f'at {first.where}, with none done'}.".lstrip()
            status = error.status if isinstance(error, Failure) else signals.status()
            raise Failure(message, MISMATCH if tally.mismatches else status) from error
    return tally


def _complain(message: str, tally: Tally) -> None:
    say(message, "red")
    tally.faults += 1


def _judge(job: Job, reply: Reply, tally: Tally) -> Result:
    if "error" in reply:
        raise BoardError(f"{job.where}: the board says: {reply['error']}")
    try:
        result = job.result(reply)
        result.board_us = int(reply["us"])
        result.mismatch = job.check(result)
    except reference.GaveUp as reason:
        tally.unchecked += 1
        result.unchecked = str(reason)
        say(f"{job.where}: not fully checked: {reason}", "yellow")
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Failure(
            f"{job.where}: the board's answer makes no sense: {reply}", MISMATCH
        ) from error
    if result.mismatch:
        tally.mismatches += 1
        say(f"{job.where}: MISMATCH in {result.mismatch}", "bold red")
    elif job.solution and isinstance(result, Solved | Deduced):
        result.file_agrees = reference.completes(job.solution, result.puzzle)
        if not result.file_agrees:
            both = f"  file:  {job.solution}\n  board: {result.solution or result.status}"
            _complain(f"{job.where}: the file's solution is wrong\n{both}", tally)
    return result


@contextlib.contextmanager
def _progress(total: Callable[[], int | None] | None) -> Iterator[Callable[[], None]]:
    if not (total and err.is_terminal):
        yield lambda: None
        return
    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    on_screen = sys.stdout.isatty()
    with progress.Progress(*columns, console=err, transient=True, redirect_stdout=on_screen) as bar:
        task = bar.add_task("", total=None)
        threading.Thread(target=lambda: bar.update(task, total=total()), daemon=True).start()
        yield lambda: bar.advance(task)
