"""What the commands that put puzzles to a board share: their options, and where results go."""

import contextlib
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from operator import methodcaller
from pathlib import Path
from typing import Any

import click

from nanodoku import rules
from nanodoku_host.batch import batch
from nanodoku_host.display.show import advice
from nanodoku_host.errors import BAD_INPUT, Failure, InputError
from nanodoku_host.formats import writing
from nanodoku_host.formats.output import drafted
from nanodoku_host.records import NotGenerated, Result
from nanodoku_host.terminal import out, say

Command = Callable[..., Any]


def typed_variant(context: object, option: object, texts: Sequence[str]) -> str | None:
    words = dict.fromkeys(re.findall(r"[^+,\s]+", "+".join(texts).lower()))
    try:
        return "+".join(rules.variant_words(9, "+".join(words))) or None  # Every variant has a 9.
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


_port_option = click.option(
    "--port",
    "ports",
    multiple=True,
    metavar="PORT",
    help="A device, a pyserial URL, virtual, emulated-pico or cpython. Repeat it to share the "
    "work. Default: the attached Pico, or else virtual.",
)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_format_option = click.option(
    "--format",
    type=click.Choice(writing.FORMATS),
    help="Write results like this. sdm is the cells alone, for other programs.",
)
_output_option = click.option("--output", "-o", metavar="FILE", help="Write results to this file.")
_size_option = click.option(
    "--size",
    type=int,
    metavar="N",
    help="4, 6, 8, 9, 10, 12 or 16, and for a jigsaw any from 4 to 12. Default: 9.",
)
_variant_option = click.option(
    "--variant",
    multiple=True,
    callback=typed_variant,
    metavar="V",
    help="x, windoku, jigsaw or killer, or several joined by +.",
)

_FORMAT_OF_ENDING = {".json": "json", ".jsonl": "json", ".csv": "csv"}


def board_options(command: Command) -> Command:
    return _port_option(_json_option(command))


def output_options(command: Command) -> Command:
    return board_options(_format_option(_output_option(command)))


def kind_options(command: Command) -> Command:
    """For the commands that make a puzzle."""
    return _size_option(_variant_option(command))


def deliver(
    jobs: Iterable[batch.Job | str],
    total: batch.Total | None,
    show: Callable[[Any], None] | None,
    ports: Sequence[str],
    as_json: bool,
    format: str | None = None,
    output: str | None = None,
    good: Sequence[str] = ("solved",),
    keep: Callable[[Result], None] = lambda result: None,
) -> int:
    """Run the jobs, and give the exit status.

    `show` draws a result for a person, unless the options ask for a format; without it, a result
    is a line. `good` are the statuses that count as success. `keep` is given every result.
    """
    format = _chosen_format(as_json, format, output)
    notes: set[str] = set()
    with drafted(output) if output else contextlib.nullcontext(_Stdout()) as stream:
        writer = writing.Writer(stream, format or "line")

        def write(result: Result) -> None:
            keep(result)
            if note := advice(result):
                notes.add(note)
            if format == "json":
                stream.write(json.dumps(result, default=methodcaller("as_json")) + "\n")
            elif result.mismatch or isinstance(result, NotGenerated):
                pass  # There is no answer to pass on, and standard error has said why.
            elif show and not format:
                with out.capture() as drawing:  # Or it would be printed over a progress bar
                    show(result)
                stream.write(drawing.get())
            else:
                writer.write(result)

        tally = batch.run(jobs, ports, write, total)
        if tally.done and tally.done + tally.faults > 1:
            say(tally.summary())
        for note in notes:
            say(note)
        status = tally.exit_status(good)
        nothing_made = status and tally.statuses == {"gave_up"}
        if output and (status >= BAD_INPUT or nothing_made):
            raise Failure(status=status)  # Which spares an existing file
    return status


def _chosen_format(as_json: bool, format: str | None, output: str | None) -> str | None:
    """One of the writer's formats or "json", or None if the user has chosen none."""
    if as_json and format:
        raise InputError("--json and --format do not go together")
    if as_json:
        return "json"
    if format or not output:
        return format
    ending = Path(output).suffix.lower()
    if ending == ".pdf":
        raise InputError(f"--output writes text. For a booklet: generate --pdf {output}")
    return _FORMAT_OF_ENDING.get(ending, "line")


class _Stdout(io.StringIO):
    """Standard output as it is now, for a progress bar replaces it, and with no delay."""

    def write(self, text: str) -> int:
        print(text, end="", flush=True)
        return len(text)

    def isatty(self) -> bool:
        return sys.stdout.isatty()
