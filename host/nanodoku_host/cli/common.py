"""What the commands that put puzzles to a board share: their options, and where results go."""

import contextlib
import functools
import io
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from nanodoku_host.display.show import advice
from nanodoku_host.errors import BAD_INPUT, Failure, InputError
from nanodoku_host.files import writing
from nanodoku_host.files.output import drafted
from nanodoku_host.records import Result
from nanodoku_host.running import batch
from nanodoku_host.terminal import say

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _all_of(*decorators: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda f, add: add(f), reversed(decorators), command)


board_options = _all_of(
    click.option(
        "--port",
        "ports",
        multiple=True,
        metavar="PORT",
        help="A device, a pyserial URL, virtual, emulated-pico or cpython. Repeat it to share the "
        "work. Default: the attached Pico, or else virtual.",
    ),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line."),
)
output_options = _all_of(
    board_options,
    click.option("--format", type=click.Choice(writing.FORMATS), help="Write results like this."),
    click.option("--output", "-o", metavar="FILE", help="Write results to this file."),
)


def deliver(
    jobs: Iterable[batch.Job | str],
    total: Callable[[], int | None] | None,
    show: Callable[[Any], None] | None,
    ports: Sequence[str],
    as_json: bool,
    format: str | None = None,
    output: str | None = None,
    good: Sequence[str] = ("solved",),
    keep: Callable[[Result], None] = lambda result: None,
) -> int:
    """Run the jobs, and give the exit status. Without a format or `show`, a result is a line."""
    if as_json and format:
        raise InputError("--json and --format do not go together")
    if output and not (format or as_json):
        kind = output.lower().rpartition(".")[2]
        if kind == "pdf":
            raise InputError(f"--output writes text. For a booklet: generate --pdf {output}")
        as_json, format = kind in ("json", "jsonl"), "csv" if kind == "csv" else "line"
    with drafted(output) if output else contextlib.nullcontext(_Stdout()) as stream:
        writer = writing.Writer(
            stream, format or "line", for_qqwing=bool(format) and not stream.isatty()
        )

        notes: set[str] = set()

        def write(result: Result) -> None:
            keep(result)
            if note := advice(result):
                notes.add(note)
            if as_json:
                stream.write(json.dumps(result, default=Result.as_json) + "\n")
            elif result.mismatch or not result.puzzle:
                pass  # There is no answer to pass on, and standard error has said why.
            elif show and not format:
                show(result)
            else:
                writer.write(result)

        tally = batch.run(jobs, ports, write, total)
        if tally.times and len(tally.times) + tally.faults > 1:
            say(str(tally))
        for note in notes:
            say(note)
        status = tally.status(good)
        nothing_made = status and tally.statuses == {"gave_up"}
        if output and (status >= BAD_INPUT or nothing_made):
            raise Failure(status=status)  # Which spares an existing file
    return status


class _Stdout(io.StringIO):
    """Standard output as it is now, for a progress bar replaces it, and with no delay."""

    def write(self, text: str) -> int:
        print(text, end="", flush=True)
        return len(text)

    def isatty(self) -> bool:
        return sys.stdout.isatty()
