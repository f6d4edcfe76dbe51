"""The command that lists every step."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from nanodoku_host.checking import checks
from nanodoku_host.cli.common import board_options
from nanodoku_host.cli.player import Player, entries_option, whole_ladder_option
from nanodoku_host.cli.puzzles import ask, files_argument, packed
from nanodoku_host.display import show
from nanodoku_host.formats.reading import Entry
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Explained, Step


@click.command()
@files_argument
@entries_option
@click.option("--draw", is_flag=True, help="Draw each listed step on the pencil-mark grid.")
@click.option(
    "--key/--no-key",
    default=True,
    help="Fold each run of singles into one line, the default. --no-key words every single.",
)
@whole_ladder_option
@board_options
def explain(
    files: Sequence[str], entries: str | None, draw: bool, key: bool, deep: bool, **options: Any
) -> int:
    """List the steps from a puzzle to its solution.

    \b
    nanodoku explain puzzle.txt
    nanodoku explain puzzle.txt --entries so-far.txt --draw
    """
    player = Player(entries)

    def request(puzzle: Entry) -> str:
        words = ["explain", packed(puzzle.grid), *player.arguments(puzzle)]
        return " ".join([*words, "deep"] if deep else words)

    def record(reply: Reply, **about: Any) -> Explained:
        steps = [Step.of(part) for part in reply.get("parts", [])]
        return Explained.of(reply, steps=steps, entries=player.entries, **about)

    shown = functools.partial(show.explanation, draw=draw, fold=key)
    return ask(files, request, record, checks.stepped, shown, also_read=[entries], **options)
