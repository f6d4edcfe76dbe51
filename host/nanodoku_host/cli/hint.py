"""The command that gives the next step."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from nanodoku.grid import ANY, name, parse
from nanodoku_host.checking import checks
from nanodoku_host.cli.common import board_options
from nanodoku_host.cli.puzzles import ask, deep_option, files_argument, packed
from nanodoku_host.display import show
from nanodoku_host.errors import InputError
from nanodoku_host.files.reading import Entry, read_one
from nanodoku_host.records import Hinted


@click.command()
@files_argument
@click.option("--entries", metavar="FILE", help="A grid with the digits that you have filled in.")
@click.option(
    "--marks", metavar="FILE", help="A grid with your pencil marks, in some cells or all."
)
@deep_option
@board_options
def hint(
    files: Sequence[str], entries: str | None, marks: str | None, deep: bool, **options: Any
) -> int:
    """Point out a mistake, or else draw the easiest next step.

    \b
    nanodoku hint puzzle.txt
    nanodoku hint puzzle.txt --entries so-far.txt
    """
    entered = read_one(entries).puzzle if entries else None
    pencilled = read_one(marks, sparse=True) if marks else None
    marked = pencilled and parse(pencilled.grid).tolist()
    masks = pencilled and (pencilled.marks or [mask % ANY for mask in parse(pencilled.puzzle)])
    record = functools.partial(Hinted.of, entries=entered, marks=marked)

    def request(entry: Entry) -> str:
        for cell, (given, digit) in enumerate(zip(entry.puzzle, entered or "", strict=False)):
            if "." not in (given, digit) and given != digit:
                raise InputError(
                    f"{entries}: {name(cell)} is {digit}, but {given} in {entry.where}"
                )
        if not masks:
            return f"hint {packed(entry.grid, entered, entry.puzzle)}"
        if entry.masks:
            raise InputError(f"{entry.where}: with --marks, the puzzle must be plain givens")
        # Only a player who has marked every empty cell is taken to have listed all candidates.
        sparse = (".", ".", 0) in zip(entry.puzzle, entered or entry.puzzle, masks, strict=True)
        return f"hint {packed(masks, entered, entry.puzzle)} {'notes' if sparse else 'marks'}"

    return ask(
        files, lambda e: request(e) + " deep" * deep, record, checks.stepped, show.hint, **options
    )
