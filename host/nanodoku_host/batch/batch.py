"""Runs jobs on the boards, checks each result, and hands it on in order."""

import contextlib
import itertools
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rich import progress

from nanodoku_host import signals
from nanodoku_host.batch.pool import connect
from nanodoku_host.batch.tally import Tally
from nanodoku_host.checking import reference
from nanodoku_host.errors import MISMATCH, BoardError, Failure
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Deduced, Result, Solved
from nanodoku_host.terminal import err, say

Total = Callable[[], int | None]  # Counts the jobs, if that can be done. It may take a while.


@dataclass(frozen=True)
class Job:
    where: str
    request: str
    result: Callable[[Reply], Result]  # From the board's reply
    check: Callable[[Any], str | None]  # Of that kind of result
    solution: str | None = None  # As the file has it


def run(
    jobs: Iterable[Job | str],
    ports: Sequence[str],
    write: Callable[[Result], None],
    total: Total | None,
) -> Tally:
    """A str among the jobs is a complaint about the input. `total` asks for a progress bar."""
    tally = Tally()
    jobs = iter(jobs)
    first = _first_job(jobs, tally)
    if first is None:  # No board is disturbed unless there is work for it.
        return tally
    with connect(ports) as pool, _progress_bar(total) as advance:
        try:
            for job, reply in pool.run(_with_requests(itertools.chain([first], jobs))):
                if isinstance(job, str):
                    _complain(job, tally)
                else:
                    result = _judge(job, reply or {}, tally)
                    with signals.held():
                        write(result)
                        tally.add(result, job.where)
                advance()
        except BoardError as error:
            raise _stopped(f"{error}\n", error.status, first, tally) from error
        except KeyboardInterrupt as error:
            raise _stopped("", signals.status(), first, tally) from error
    return tally


def _first_job(jobs: Iterator[Job | str], tally: Tally) -> Job | None:
    for job in jobs:
        if isinstance(job, Job):
            return job
        _complain(job, tally)
    return None


def _with_requests(jobs: Iterable[Job | str]) -> Iterator[tuple[Job | str, str | None]]:
    """A complaint passes through the pool too, so that it keeps its place among the results."""
    for job in jobs:
        yield job, job.request if isinstance(job, Job) else None


def _stopped(cause: str, status: int, first: Job, tally: Tally) -> Failure:
    if tally.done:
        message = f"{cause}Stopped after {tally.last}, with {tally.done:,} done."
    else:
        message = f"{cause}Stopped at {first.where}, with none done."
    return Failure(message, MISMATCH if tally.mismatches else status)


def _complain(message: str, tally: Tally) -> None:
    say(message, "red")
    tally.faults += 1


def _judge(job: Job, reply: Reply, tally: Tally) -> Result:
    """The reply as a record, which also says what its checks found."""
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
        message = f"{job.where}: the board's answer makes no sense: {reply}"
        raise Failure(message, MISMATCH) from error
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
def _progress_bar(total: Total | None) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each job."""
    if not total or not err.is_terminal:
        yield lambda: None
        return
    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=err,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # So that results appear above the bar
    ) as bar:
        task = bar.add_task("", total=None)
        threading.Thread(target=lambda: bar.update(task, total=total()), daemon=True).start()
        yield lambda: bar.advance(task)
