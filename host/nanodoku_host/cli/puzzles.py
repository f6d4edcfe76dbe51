"""Puts the puzzles of files to the board, for the commands that take them."""

import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from nanodoku.grid import parse
from nanodoku_host.cli.common import deliver
from nanodoku_host.display import show
from nanodoku_host.files.output import refuse_overwriting
from nanodoku_host.files.reading import Entry, read_all
from nanodoku_host.records import Result
from nanodoku_host.running.batch import Job

_BASE_32 = "0123456789abcdefghijklmnopqrstuv"

files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
deep_option = click.option(
    "--deep", is_flag=True, help="Go on past 5.0, with large patterns and chains. It takes longer."
)


def packed(grid: str | Sequence[int], entries: str | None = None, givens: str = 81 * ".") -> str:
    """A puzzle as the protocol takes it."""
    if isinstance(grid, str) and not entries:
        return grid
    return "".join(
        f"g{given}"
        if given != "."
        else f"h{entry}"
        if entry != "."
        else _BASE_32[mask >> 6] + _BASE_32[mask >> 1 & 31]
        for mask, entry, given in zip(parse(grid), entries or 81 * ".", givens, strict=True)
    )


def ask(
    files: Sequence[str],
    request: Callable[[Entry], str],
    record: Callable[..., Result],
    check: Callable[[Any], str | None],
    show_each: Callable[[Any], None] | None = None,
    solving: bool = False,
    also_read: Sequence[str | None] = (),
    **options: Any,
) -> int:
    """`record` makes a result of the board's reply and of what the file says, as Result.of does."""
    refuse_overwriting([*files, *also_read], [options.get("output")])

    def job(entry: Entry) -> Job:
        about = {"masks": entry.masks, "name": entry.name or None, "where": entry.where}
        result = functools.partial(record, puzzle=entry.puzzle, **about)
        return Job(entry.where, request(entry), result, check, entry.solution)

    def total() -> int | None:
        return sum(1 for _ in read_all(files)) if all(map(os.path.isfile, files)) else None

    items: Iterator[Entry | str] = read_all(files)
    if not show_each and "-" in files and sys.stdin is not None and sys.stdin.isatty():
        show_each = show.answer
    if not (show_each or options["as_json"] or options["format"]):
        start = list(itertools.islice(items, 2))
        items, show_each = itertools.chain(start, items), None if start[1:] else show.answer
    jobs = (job(item) if isinstance(item, Entry) else item for item in items)
    return deliver(jobs, None if show_each else total, show_each, **options)
