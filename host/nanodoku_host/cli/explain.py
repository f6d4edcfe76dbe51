"""The command that lists every step."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from nanodoku_host.checking import checks
from nanodoku_host.cli.common import board_options
from nanodoku_host.cli.puzzles import ask, deep_option, files_argument, packed
from nanodoku_host.display import show
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Explained, Step


@click.command()
@files_argument
@click.option("--draw", is_flag=True, help="Draw each step on the pencil-mark grid.")
@click.option("--key", is_flag=True, help="Fold each run of singles into one line.")
@deep_option
@board_options
def explain(files: Sequence[str], draw: bool, key: bool, deep: bool, **options: Any) -> int:
    """List every step from a puzzle to its solution.

    \b
    nanodoku explain puzzle.txt
    nanodoku explain puzzle.txt --deep --key --draw
    """

    def path(reply: Reply, **about: Any) -> Explained:
        return Explained.of(reply, steps=[*map(Step.of, reply.get("parts", []))], **about)

    shown = functools.partial(show.explanation, drawn=draw, key=key)
    return ask(
        files,
        lambda e: f"explain {packed(e.grid)}" + " deep" * deep,
        path,
        checks.stepped,
        shown,
        **options,
    )
