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
from nanodoku_host.batch.checkers import Checkers, Verdict
from nanodoku_host.batch.pool import Pool, connect
from nanodoku_host.batch.tally import Tally
from nanodoku_host.checking import reference
from nanodoku_host.errors import MISMATCH, BoardError, Failure
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Result
from nanodoku_host.terminal import err

Total = Callable[[], int | None]  # Counts the jobs, if that can be done. It may take a while.

_NONSENSE = (AttributeError, LookupError, TypeError, ValueError)  # What a malformed reply raises
_TOO_OLD = ". Its nanodoku is too old for this. Upgrade it with: nanodoku deploy"


@dataclass(frozen=True)
class Job:
    where: str
    request: str
    result: Callable[[Reply], Result]  # From the board's reply
    check: Callable[[Any], str | None]  # Of that kind of result. A closure keeps to one core.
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
    checkers = Checkers()
    with connect(ports) as pool, contextlib.closing(checkers), _progress_bar(total) as advance:
        try:
            for finished in _checked(itertools.chain([first], jobs), pool, checkers):
                if isinstance(finished, str):
                    tally.complain(finished)
                else:
                    job, result = finished
                    tally.judge(result, job.where, job.solution)
                    with signals.held():
                        write(result)
                        tally.add(result, job.where)
                advance()
        except BoardError as error:
            raise tally.stopped(f"{error}\n", error.status, first.where) from error
        except KeyboardInterrupt as error:
            raise tally.stopped("", signals.status(), first.where) from error
    return tally


def _first_job(jobs: Iterator[Job | str], tally: Tally) -> Job | None:
    for job in jobs:
        if isinstance(job, Job):
            return job
        tally.complain(job)
    return None


def _checked(
    jobs: Iterable[Job | str], pool: Pool, checkers: Checkers
) -> Iterator[tuple[Job, Result] | str]:
    """Each job with its result, which says what its check found. A complaint keeps its place."""
    requests = ((job, job.request if isinstance(job, Job) else None) for job in jobs)
    for replies in pool.rounds(requests):
        items = [
            job if isinstance(job, str) else _record(job, reply or {}) for job, reply in replies
        ]
        made = [item for item in items if isinstance(item, tuple)]
        verdicts = checkers.verdicts([(job.check, result) for job, result in made])
        for item in items:
            if isinstance(item, Failure):
                raise item
            if isinstance(item, tuple):
                _note(next(verdicts), *item)
            yield item


def _record(job: Job, reply: Reply) -> tuple[Job, Result] | Failure:
    """A failure is not raised yet, since the results before it are still to be handed on."""
    if error := reply.get("error"):
        cure = _TOO_OLD if error in ("unknown command", "wrong number of arguments") else ""
        return BoardError(f"{job.where}: the board says: {error}{cure}")
    try:
        result = job.result(reply)
        result.board_us = int(reply["us"])
    except _NONSENSE:
        return _nonsense(job, reply)
    return job, result


def _note(verdict: Verdict, job: Job, result: Result) -> None:
    if isinstance(verdict, reference.GaveUp):
        result.unchecked = str(verdict)
    elif isinstance(verdict, _NONSENSE):
        raise _nonsense(job, result) from verdict
    elif isinstance(verdict, Exception):
        raise verdict
    else:
        result.mismatch = verdict


def _nonsense(job: Job, answer: object) -> Failure:
    return Failure(f"{job.where}: the board's answer makes no sense: {answer}", MISMATCH)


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
