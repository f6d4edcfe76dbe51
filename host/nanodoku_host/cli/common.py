"""What the commands that put puzzles to a board share: their options, and where results go."""

import contextlib
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import methodcaller
from typing import Any

import click

from nanodoku import rules
from nanodoku_host.batch import batch
from nanodoku_host.display.show import advice
from nanodoku_host.errors import BAD_INPUT, Failure, InputError
from nanodoku_host.formats import kinds, writing
from nanodoku_host.formats.output import drafted
from nanodoku_host.records import NotGenerated, Result
from nanodoku_host.terminal import out, say

Command = Callable[..., Any]


def typed_variant(context: object, option: object, texts: Sequence[str]) -> str | None:
    words = dict.fromkeys(re.findall(r"[^+,\s]+", "+".join(texts).lower()))
    if "classic" in words:
        if len(words) > 1:
            raise click.BadParameter("classic goes with no other variant")
        return "classic"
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
_output_option = click.option(
    "--output",
    "-o",
    metavar="FILE",
    help="Write results to this file: text, .csv or .json. Or draw each as .png or .svg.",
)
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
    help=f"{', '.join(row.word for row in rules.VARIANTS)}, or several joined by +.",
)

_KINDS = {"json": kinds.JSON, "csv": kinds.CSV, "png": kinds.PNG, "svg": kinds.SVG}  # By format
_PICTURES = ("png", "svg")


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
    draw_all: bool = False,
) -> int:
    """Run the jobs, and give the exit status.

    `show` draws a result for a person, unless the options ask for a format; without it, a result
    is a line. `good` are the statuses that count as success. `keep` is given every result.
    `draw_all` is for the picture of a hint.
    """
    format = _chosen_format(as_json, format, output)
    notes: set[str] = set()
    with _destination(show, format, output, draw_all) as put:

        def write(result: Result) -> None:
            keep(result)
            if note := advice(result):
                notes.add(note)
            has_answer = not result.mismatch and not isinstance(result, NotGenerated)
            if has_answer or format == "json":  # Or else standard error has said why.
                put(result)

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


@contextlib.contextmanager
def _destination(
    show: Callable[[Any], None] | None, format: str | None, output: str | None, draw_all: bool
) -> Iterator[Callable[[Result], None]]:
    """Gives the function that passes a result on."""
    if output and format in _PICTURES:
        from nanodoku_host.booklet.pictures import Pictures  # Slow to import

        with contextlib.closing(Pictures(output, _KINDS[format], draw_all)) as pictures:
            yield pictures.add
        return
    with drafted(output) if output else contextlib.nullcontext(_Stdout()) as stream:
        writer = writing.Writer(stream, format or "line")

        def put(result: Result) -> None:
            if format == "json":
                stream.write(json.dumps(result, default=methodcaller("as_json")) + "\n")
            elif show and not format:
                with out.capture() as drawing:  # Or it would be printed over a progress bar
                    show(result)
                stream.write(drawing.get())
            else:
                writer.write(result)

        yield put


def _chosen_format(as_json: bool, format: str | None, output: str | None) -> str | None:
    """One of the writer's formats or of _KINDS, or None if the user has chosen none."""
    if as_json and format:
        raise InputError("--json and --format do not go together")
    format = "json" if as_json else format
    if not output:
        return format
    named = kinds.by_ending(output)
    if named == kinds.PDF:
        raise InputError(f"--output writes no PDF. For a booklet: generate --pdf {output}")
    format = format or next((word for word, kind in _KINDS.items() if kind == named), "line")
    kinds.refuse_other_kind(output, _KINDS.get(format, kinds.TEXT))
    return format


class _Stdout(io.StringIO):
    """Standard output as it is now, for a progress bar replaces it, and with no delay."""

    def write(self, text: str) -> int:
        print(text, end="", flush=True)
        return len(text)

    def isatty(self) -> bool:
        return sys.stdout.isatty()
