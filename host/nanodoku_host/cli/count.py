"""The command that counts solutions."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from nanodoku_host.checking import checks
from nanodoku_host.cli.common import output_options
from nanodoku_host.cli.puzzles import ask, budget_option, files_argument, packed
from nanodoku_host.formats.reading import Entry
from nanodoku_host.records import Counted


@click.command()
@files_argument
@click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    default=1000,
    metavar="N",
    help="Stop counting here. Default: 1000.",
)
@budget_option
@output_options
def count(files: Sequence[str], limit: int, budget: int | None, **options: Any) -> int:
    """Count each puzzle's solutions.

    \b
    nanodoku count puzzle.txt --limit 100
    """

    def request(puzzle: Entry) -> str:
        return f"count {packed(puzzle.grid)} {limit}" + (f" budget={budget}" if budget else "")

    check = functools.partial(checks.counted, limit=limit)
    return ask(files, request, Counted.of, check, good=("counted", "gave_up"), **options)
