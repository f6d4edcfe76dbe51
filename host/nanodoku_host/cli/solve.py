"""The command that solves puzzles."""

from collections.abc import Sequence
from typing import Any

import click

from nanodoku_host.checking import checks
from nanodoku_host.cli.common import output_options
from nanodoku_host.cli.puzzles import ask, budget_option, files_argument, packed
from nanodoku_host.formats.reading import Entry
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Deduced, Solved, spell_candidates


@click.command()
@files_argument
@click.option(
    "--method",
    type=click.Choice(["search", "deduce"]),
    default="search",
    help="search, the default, is complete and proves uniqueness. deduce never backtracks.",
)
@budget_option
@output_options
def solve(files: Sequence[str], method: str, budget: int | None, **options: Any) -> int:
    """Solve puzzles on the board, and check each answer.

    FILE is a puzzle file of any common kind, - for standard input, or a puzzle itself.

    \b
    nanodoku solve puzzle.txt
    nanodoku solve week.sdm --port /dev/ttyACM0 --output answers.csv
    """
    if budget and method == "deduce":
        raise click.UsageError("--budget counts guesses, and --method deduce makes none")

    def request(puzzle: Entry) -> str:
        verb = "deduce" if method == "deduce" else "solve"
        return f"{verb} {packed(puzzle.grid)}" + (f" budget={budget}" if budget else "")

    if method == "deduce":
        return ask(files, request, _deduced, checks.deduced, solving=True, **options)
    return ask(files, request, Solved.of, checks.solved, solving=True, **options)


def _deduced(reply: Reply, **about: Any) -> Deduced:
    candidates = spell_candidates(reply["candidates"])
    solution = "".join(candidates) if reply["status"] == "solved" else None
    return Deduced.of(reply, solution=solution, candidates=candidates, **about)
