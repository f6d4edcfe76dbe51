"""Puts the puzzles of files to the board, for the commands that take them."""

import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click

from nanodoku.rules import VARIANTS
from nanodoku.solver import BUDGET
from nanodoku_host.batch.batch import Job
from nanodoku_host.checking import reference
from nanodoku_host.cli.common import Command, deliver, typed_variant
from nanodoku_host.display import show
from nanodoku_host.formats.output import refuse_overwriting
from nanodoku_host.formats.reading import Entry, LateSolution, read_all
from nanodoku_host.records import Result
from nanodoku_host.terminal import out

_BASE_32 = "0123456789abcdefghijklmnopqrstuv"

variant_option = click.option(
    "--variant",
    multiple=True,
    callback=typed_variant,
    metavar="|".join([*(row.word for row in VARIANTS if row.units), "classic"]),
    help="Add rules that the file does not state, joined by +; or say that a title names none.",
)
deep_option = click.option(
    "--deep", is_flag=True, help="Go on past 5.0, with large patterns and chains. It takes longer."
)
budget_option = click.option(
    "--budget",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help=f"Give up after N guesses in a row that find nothing. Default: {BUDGET}.",
)


def files_argument(command: Command) -> Command:
    files = click.argument("files", nargs=-1, required=True, metavar="FILE...")
    return files(variant_option(command))


def packed(grid: str | Sequence[int]) -> str:
    """A puzzle as the protocol takes it: its text, or each cell's candidates in base 32."""
    if isinstance(grid, str):
        return grid
    halves = (divmod(mask >> 1, 32) for mask in grid)  # Bit 0 is no digit's.
    return "".join(_BASE_32[high] + _BASE_32[low] for high, low in halves)


def ask(
    files: Sequence[str],
    request: Callable[[Entry], str],
    record: Callable[..., Result],
    check: Callable[[Any], str | None],
    show_each: Callable[[Any], None] | None = None,
    solving: bool = False,
    also_read: Sequence[str | None] = (),
    variant: str | None = None,
    **options: Any,
) -> int:
    """Send each puzzle's `request`, and give the exit status.

    `record` makes a result of the board's reply and of what the file says, as Result.of does.
    With `solving`, the files' own solutions are checked. `also_read` are the other inputs.
    """
    refuse_overwriting([*files, *also_read], [options.get("output")])

    def job(entry: Entry) -> Job:
        result = functools.partial(
            record,
            puzzle=entry.puzzle,
            masks=entry.masks,
            name=entry.name,
            where=entry.where,
            symbols=entry.symbols,
        )
        return Job(entry.where, request(entry), result, check, entry.solution)

    def total() -> int | None:
        if not all(map(os.path.isfile, files)):
            return None  # A pipe can be read only once.
        return sum(1 for _ in read_all(files, variant))

    items = _judging_late_solutions(read_all(files, variant), solving)
    is_typed = "-" in files and sys.stdin is not None and sys.stdin.isatty()
    if not show_each and is_typed:
        show_each = show.answer
    if not (show_each or options["as_json"] or options["format"]):
        first_two = list(itertools.islice(items, 2))
        items = itertools.chain(first_two, items)
        if len(first_two) < 2:  # One puzzle is drawn, and several get a line each.
            show_each = show.answer
            if any(map(_has_rules, first_two)) and not (out.is_terminal or options["output"]):
                options["format"] = "grid"  # A variant's drawing would not read back.
    jobs = (job(item) if isinstance(item, Entry) else item for item in items)
    return deliver(jobs, None if show_each else total, show_each, **options)


def _has_rules(item: Entry | str) -> bool:
    return isinstance(item, Entry) and item.puzzle != item.cells


def _judging_late_solutions(
    items: Iterable[Entry | LateSolution | str], solving: bool
) -> Iterator[Entry | str]:
    """A solution that comes after its puzzle has gone to the board gets the same verdict."""
    for item in items:
        if not isinstance(item, LateSolution):
            yield item
        elif solving and not reference.completes(item.entry.solution, item.entry.puzzle):
            where, solution = item.entry.where, item.entry.solution
            yield f"{where}: the file's solution is wrong\n  file:  {solution}"
