"""The command that rates puzzles."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from nanodoku_host.checking import checks
from nanodoku_host.cli.common import output_options
from nanodoku_host.cli.puzzles import ask, deep_option, files_argument, packed
from nanodoku_host.formats.reading import Entry
from nanodoku_host.records import Rated


@click.command()
@files_argument
@deep_option
@output_options
def rate(files: Sequence[str], deep: bool, **options: Any) -> int:
    """Give each puzzle's level and hardest technique.

    A classic puzzle also gets a number, on Sukaku Explainer's scale.

    \b
    nanodoku rate week.sdm --format csv
    nanodoku rate puzzle.txt --deep
    """

    def request(puzzle: Entry) -> str:
        return f"rate {packed(puzzle.grid)}" + (" deep" if deep else "")

    return ask(files, request, Rated.of, functools.partial(checks.rated, deep=deep), **options)
