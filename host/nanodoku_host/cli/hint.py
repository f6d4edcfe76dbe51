"""The command that gives the next step."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from nanodoku.game import degrees
from nanodoku_host.checking import checks
from nanodoku_host.cli.common import board_options
from nanodoku_host.cli.player import Player, entries_option, whole_ladder_option
from nanodoku_host.cli.puzzles import ask, files_argument, packed
from nanodoku_host.display import show
from nanodoku_host.errors import InputError
from nanodoku_host.formats import kinds
from nanodoku_host.formats.reading import Entry
from nanodoku_host.link.link import Reply
from nanodoku_host.records import Hinted, Nudged

_WHERE_TO_LOOK = 1  # A hint's first degree


@click.command()
@files_argument
@entries_option
@click.option(
    "--marks", metavar="FILE", help="A grid with your pencil marks, in some cells or all."
)
@click.option("--nudge", is_flag=True, help="Say only where to look.")
@click.option("--draw", is_flag=True, help="Draw every step, not just the first and the hardest.")
@click.option(
    "--output", "-o", metavar="FILE", help="Draw the hint as .png or .svg, or write .json."
)
@whole_ladder_option
@board_options
def hint(
    files: Sequence[str],
    entries: str | None,
    marks: str | None,
    nudge: bool,
    draw: bool,
    deep: bool,
    **options: Any,
) -> int:
    """Point out a mistake, or else show the easiest way on.

    \b
    nanodoku hint puzzle.txt
    nanodoku hint puzzle.txt --entries so-far.txt --nudge
    """
    if nudge and draw:
        raise InputError("--nudge and --draw do not go together")
    output, kind = options["output"], kinds.by_ending(options["output"] or "")
    if output and not options["as_json"] and kind not in (kinds.PNG, kinds.SVG, kinds.JSON):
        raise InputError(f"{output}: a hint is written as .png, .svg or .json")
    player = Player(entries, marks)

    def request(puzzle: Entry) -> str:
        words = ["hint", packed(puzzle.grid), *player.arguments(puzzle)]
        return " ".join([*words, "deep"] if deep else words)

    def record(reply: Reply, **about: Any) -> Hinted:
        result = (Nudged if nudge else Hinted).of(
            reply, entries=player.entries, marks=player.marks, **about
        )
        if nudge:
            result.sentence = degrees.sentence(result.for_library(result.rules), _WHERE_TO_LOOK)
        return result

    shown = show.nudge if nudge else functools.partial(show.hint, draw_all=draw)
    options |= {"also_read": [entries, marks], "draw_all": draw}
    return ask(files, request, record, checks.stepped, shown, **options)
