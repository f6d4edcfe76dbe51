"""The command that rates puzzles."""

from collections.abc import Sequence
from typing import Any

import click

from nanodoku_host.checking import checks
from nanodoku_host.cli.common import output_options
from nanodoku_host.cli.puzzles import ask, files_argument, packed
from nanodoku_host.records import Rated


@click.command()
@files_argument
@output_options
def rate(files: Sequence[str], **options: Any) -> int:
    """Rate puzzles on Sukaku Explainer's scale.

    \b
    nanodoku rate week.sdm --format csv
    """
    return ask(files, lambda e: f"rate {packed(e.grid)}", Rated.of, checks.rated, **options)
