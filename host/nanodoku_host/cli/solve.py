"""The command that solves puzzles."""

from collections.abc import Sequence
from typing import Any

import click

from nanodoku_host.checking import checks
from nanodoku_host.cli.common import output_options
from nanodoku_host.cli.puzzles import ask, files_argument, packed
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
@output_options
def solve(files: Sequence[str], method: str, **options: Any) -> int:
    """Solve puzzles on the board, and check each answer.

    FILE is a puzzle file of any common kind, - for standard input, or a puzzle itself.

    \b
    nanodoku solve puzzle.txt
    nanodoku solve week.sdm --port /dev/ttyACM0 --output answers.csv
    """

    def request(puzzle: Entry) -> str:
        return f"{'deduce' if method == 'deduce' else 'solve'} {packed(puzzle.grid)}"

    if method == "deduce":
        return ask(files, request, _deduced, checks.deduced, solving=True, **options)
    return ask(files, request, Solved.of, checks.solved, solving=True, **options)


def _deduced(reply: Reply, **about: Any) -> Deduced:
    candidates = spell_candidates(reply["candidates"])
    solution = "".join(candidates) if reply["status"] == "solved" else None
    return Deduced.of(reply, solution=solution, candidates=candidates, **about)
