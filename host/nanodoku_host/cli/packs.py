"""--puzzles: files of puzzles, checked, as the packs that the handheld's menu lists."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from nanodoku_host.checking import reference
from nanodoku_host.cli.puzzles import variant_option
from nanodoku_host.errors import BAD_INPUT, NOT_SOLVED, InputError
from nanodoku_host.formats.reading import Entry, read_all
from nanodoku_host.install.build import Tree
from nanodoku_host.install.plan import PACKS
from nanodoku_host.terminal import printable, say

_OPTION = "--puzzles"
_LONGEST_NAME = 40  # Characters, of a pack and of a puzzle
_FAULTS = {"multiple": "it has more than one solution", "unsolvable": "it has no solution"}


def options(command: Callable[..., int]) -> Callable[..., int]:
    text = "Put each of these files on the gadget, as a pack for its menu."
    puzzles = click.option(_OPTION, multiple=True, metavar="FILE...", help=text)
    return puzzles(variant_option(command))


class Command(click.Command):
    """Its --puzzles takes every word up to the next option, as a shell's *.txt gives them."""

    def parse_args(self, context: click.Context, words: list[str]) -> list[str]:
        spread: list[str] = []
        for word in words:
            if spread[-2:-1] == [_OPTION] and not word.startswith("-"):
                spread.append(_OPTION)
            spread.append(word)
        return super().parse_args(context, spread)


def made_of(sources: Sequence[str], variant: str | None) -> tuple[Tree, int]:
    """The packs, and an exit status that says whether a puzzle was left out."""
    if variant and not sources:
        raise InputError(f"--variant goes with {_OPTION}")
    packs: Tree = {}
    status = 0
    for source in sources:
        path = f"{PACKS}{_pack_name(source)}.txt"
        if path.lower() in map(str.lower, packs):
            raise InputError(f"{source}: another file would be {path} too. Rename one of them")
        lines = []
        for item in read_all([source], variant):
            if isinstance(item, str):
                say(item, "red")
                status = BAD_INPUT
            elif isinstance(item, Entry) and (fault := _fault(item)):
                say(f"{item.where}: left out, since {fault}", "yellow")
                status = status or NOT_SOLVED
            elif isinstance(item, Entry):
                title = printable(" ".join((item.name or "").split()))[:_LONGEST_NAME]
                lines.append(f"{item.puzzle} {title}".rstrip() + "\n")
        if not lines:
            raise InputError(f"{source} has no puzzle to play")
        say(f"Puzzles in {path}: {len(lines):,}")
        packs[path] = "".join(lines).encode()
    return packs, status


def _pack_name(source: str) -> str:
    """What any board's filesystem takes, FAT too."""
    stem = Path(source).stem if os.path.exists(source) else ""
    return re.sub(r"[^\w .-]+", "-", stem)[:_LONGEST_NAME].strip(" .-") or "puzzles"


def _fault(entry: Entry) -> str | None:
    if entry.is_complete:
        return "it has no empty cell"
    try:
        status, _ = reference.solve(entry.puzzle)
    except reference.GaveUp as error:
        return f"it cannot be checked: {error}"
    return _FAULTS.get(status)
