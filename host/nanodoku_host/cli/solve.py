"""The command that solves puzzles."""

from collections.abc import Sequence
from typing import Any

import click

from nanodoku.grid import digits
from nanodoku_host.checking import checks
from nanodoku_host.cli.common import output_options
from nanodoku_host.cli.puzzles import ask, files_argument, packed
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Deduced, Solved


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

    def deduced(reply: Reply, **about: Any) -> Deduced:
        cells = [digits(mask) for mask in reply["candidates"]]
        solution = "".join(cells) if reply["status"] == "solved" else None
        return Deduced.of(reply, solution=solution, candidates=cells, **about)

    options["solving"] = True
    if method == "deduce":
        return ask(files, lambda e: f"deduce {packed(e.grid)}", deduced, checks.deduced, **options)
    return ask(files, lambda e: f"solve {packed(e.grid)}", Solved.of, checks.solved, **options)
