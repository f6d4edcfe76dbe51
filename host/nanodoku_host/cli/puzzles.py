"""The commands that put a file's puzzles to the board."""

import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from nanodoku.grid import digits, name, parse
from nanodoku_host.checking import checks
from nanodoku_host.checking.checks import Result
from nanodoku_host.cli.common import board_options, deliver, output_options
from nanodoku_host.display import show
from nanodoku_host.errors import InputError
from nanodoku_host.files.reading import Entry, read_all, read_one
from nanodoku_host.link.link import Reply
from nanodoku_host.running.batch import Job

_BASE_32 = "0123456789abcdefghijklmnopqrstuv"

files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")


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


def _ask(
    files: Sequence[str],
    request: Callable[[Entry], str],
    check: Callable[[Entry, Result], str | None],
    reshape: Callable[[Reply], Result] = dict,
    show_each: Callable[[Result], None] | None = None,
    **options: Any,
) -> int:
    def job(entry: Entry) -> Job:
        about = {"name": entry.name, "where": entry.where, "masks": entry.masks}
        head = {"puzzle": entry.puzzle} | {key: value for key, value in about.items() if value}
        checked = functools.partial(check, entry)
        return Job(
            entry.where, request(entry), lambda r: reshape(r) | head, checked, entry.solution
        )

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


@click.command()
@files_argument
@click.option(
    "--method",
    type=click.Choice(["search", "deduce"]),
    default="search",
    help="search, the default, is complete and proves uniqueness. deduce never backtracks.",
)
@output_options
def solve(files: Sequence[str], method: str, **options: Any) -> int:
    """Solve puzzles on the board, and check each answer.

    FILE is a puzzle file of any common kind, - for standard input, or a puzzle itself.

    \b
    nanodoku solve puzzle.txt
    nanodoku solve week.sdm --port /dev/ttyACM0 --output answers.csv
    """

    def spelled(reply: Reply) -> Result:
        cells = [digits(mask) for mask in reply["candidates"]]
        solution = "".join(cells) if reply["status"] == "solved" else None
        return reply | {"solution": solution, "candidates": cells}

    if method == "deduce":
        return _ask(files, lambda e: f"deduce {packed(e.grid)}", checks.deduce, spelled, **options)
    return _ask(files, lambda entry: f"solve {packed(entry.grid)}", checks.solve, **options)


@click.command()
@files_argument
@click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    default=1000,
    metavar="N",
    help="Stop counting here. Default: 1000.",
)
@output_options
def count(files: Sequence[str], limit: int, **options: Any) -> int:
    """Count each puzzle's solutions.

    \b
    nanodoku count puzzle.txt --limit 100
    """
    check = functools.partial(checks.count, limit=limit)
    good = ("counted", "gave_up")
    return _ask(files, lambda e: f"count {packed(e.grid)} {limit}", check, good=good, **options)


@click.command()
@files_argument
@output_options
def rate(files: Sequence[str], **options: Any) -> int:
    """Rate puzzles on Sukaku Explainer's scale.

    \b
    nanodoku rate week.sdm --format csv
    """
    return _ask(files, lambda entry: f"rate {packed(entry.grid)}", checks.rate, **options)


@click.command()
@files_argument
@click.option("--entries", metavar="FILE", help="A grid with the digits that you have filled in.")
@click.option("--marks", metavar="FILE", help="A candidate grid with your pencil marks.")
@board_options
def hint(files: Sequence[str], entries: str | None, marks: str | None, **options: Any) -> int:
    """Point out a mistake, or else draw the easiest next step.

    \b
    nanodoku hint puzzle.txt
    nanodoku hint puzzle.txt --entries so-far.txt
    """
    entered = read_one(entries).puzzle if entries else None
    marked = list(parse(read_one(marks).grid)) if marks else None
    player = {key: value for key, value in (("entries", entered), ("marks", marked)) if value}

    def request(entry: Entry) -> str:
        for cell, (given, digit) in enumerate(zip(entry.puzzle, entered or "", strict=False)):
            if "." not in (given, digit) and given != digit:
                raise InputError(
                    f"{entries}: {name(cell)} is {digit}, but {given} in {entry.where}"
                )
        if marked and entry.masks:
            raise InputError(f"{entry.where}: with --marks, the puzzle must be plain givens")
        position = packed(marked or entry.grid, entered, entry.puzzle)
        return f"hint {position}" + " marks" * bool(marked)

    return _ask(files, request, checks.steps, lambda r: r | player, show.hint, **options)


@click.command()
@files_argument
@click.option("--draw", is_flag=True, help="Draw each step on the pencil-mark grid.")
@board_options
def explain(files: Sequence[str], draw: bool, **options: Any) -> int:
    """List every step from a puzzle to its solution.

    \b
    nanodoku explain puzzle.txt
    """

    def path(reply: Reply) -> Result:
        steps = [{k: v for k, v in part.items() if k != "part"} for part in reply.get("parts", [])]
        return {"status": reply["status"], "steps": steps}

    shown = functools.partial(show.explanation, drawn=draw)
    return _ask(files, lambda e: f"explain {packed(e.grid)}", checks.steps, path, shown, **options)
