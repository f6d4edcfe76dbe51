"""The command that measures a board."""

import json
import os
from collections.abc import Iterator
from typing import Any

import click

from nanodoku.text import milliseconds
from nanodoku_host.batch.pool import connect
from nanodoku_host.bench import (
    app,
    checking,
    deep,
    game,
    generating,
    grids,
    hints,
    killers,
    ladder,
    memory,
    menu,
    mixed,
    panel,
    requests,
    solving,
)
from nanodoku_host.bench.plan import Plan, read_baseline, read_ratings
from nanodoku_host.bench.stopwatch import Row
from nanodoku_host.connect import ports
from nanodoku_host.errors import InputError
from nanodoku_host.formats.reading import Entry, read
from nanodoku_host.terminal import printable, say

_PARTS = {
    "solve": solving,
    "memory": memory,
    "ladder": ladder,
    "generate": generating,
    "game": game,
    "deep": deep,
    "app": app,
    "grids": grids,
    "panel": panel,
}
_ON_REQUEST = {  # Long runs, only when --part names them
    "checks": checking,
    "killers": killers,
    "menu": menu,
    "hints": hints,
    "requests": requests,
    "mixed-buffer": mixed.Mixed(has_buffer=True),
    "mixed-panel": mixed.Mixed(has_buffer=False),
}
_ALL_PARTS: dict[str, Any] = {**_PARTS, **_ON_REQUEST}
_COLUMNS = ("mean_us", "median_us", "p95_us", "worst_us")


def _line(row: Row, notes: dict[str, str]) -> str:
    shown = {key: milliseconds(v) if key.endswith("_us") else v for key, v in row.items()}
    text = f"{printable(row['measure']):30} "
    if "n" in row:
        text += f"{row['n']:5}" + "".join(f"{shown[key]:>11}" for key in _COLUMNS) + "  "
    text += ", ".join(note.format(shown[key]) for key, note in notes.items() if key in row)
    return text.rstrip()


def _name(file: str, files: tuple[str, ...]) -> str:
    """A file's name without its folder, unless another of the files has that name too."""
    names = [os.path.basename(other) for other in files]
    return os.path.basename(file) if names.count(os.path.basename(file)) == 1 else file


def _puzzles(source: str) -> Iterator[str]:
    for item in read(source):
        if not isinstance(item, Entry):
            raise InputError(str(item))
        if item.masks:
            raise InputError(f"{item.where}: bench takes givens, not a candidate grid")
        yield item.puzzle


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--port", help="A device, a pyserial URL, virtual or emulated-pico.")
@click.option(
    "--part",
    "chosen",
    multiple=True,
    type=click.Choice(list(_ALL_PARTS)),
    help="Default: all but the long runs.",
)
@click.option(
    "--baseline",
    metavar="FILE",
    help="A `puzzle,jsolve_cycles` file, counted at 125 MHz. Such a FILE is its own baseline.",
)
@click.option(
    "--rated",
    multiple=True,
    metavar="FILE",
    help="`puzzle rating` lines to compare deep ratings with. The first puzzles are timed.",
)
@click.option(
    "--shuffles",
    type=click.IntRange(1),
    metavar="N",
    help="Solve N shuffles of each puzzle instead.",
)
@click.option(
    "--samples",
    type=click.IntRange(1, 10_000),
    default=100,
    metavar="N",
    help="Puzzles to rate, and to generate at each level. Two fifths as many are rated deep.",
    show_default=True,
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
def bench(
    files: tuple[str, ...],
    port: str | None,
    chosen: tuple[str, ...],
    baseline: str | None,
    rated: tuple[str, ...],
    shuffles: int | None,
    samples: int,
    as_json: bool,
) -> None:
    """Measure a board by its own clock. With no FILE, it solves 20 generated puzzles.

    \b
    nanodoku bench --port virtual
    nanodoku bench top1465.csv --port emulated-pico --part solve
    """
    times = read_baseline(baseline) if baseline else {}
    if baseline and not times:
        raise InputError(f"{baseline}: a baseline starts with the line puzzle,jsolve_cycles")
    if baseline and not files:
        files = (baseline,)
    sets = {_name(file, files): list(_puzzles(file)) for file in files}
    if baseline and not any(puzzle in times for puzzles in sets.values() for puzzle in puzzles):
        raise InputError(f"{baseline} has none of these puzzles")
    for file in filter(os.path.isfile, files):
        times = read_baseline(file) | times
    ratings = {_name(file, rated): read_ratings(file) for file in rated}
    if not port:
        with connect([]) as pool:  # Which interrupts no program but ours
            port = pool.links[0].name
    if port == ports.CPYTHON:
        raise InputError("bench measures MicroPython. Name a board with --port")
    plan = Plan(port, files, samples, shuffles, sets, times, ratings)

    if port == ports.EMULATED:
        say("This takes minutes. The times shown are the chip's, with its flash cache.")
    if not as_json:
        print(f"{printable(port):30}     n" + "".join(f"{key[:-3]:>11}" for key in _COLUMNS))
    for name, part in _ALL_PARTS.items():
        if name in (chosen or _PARTS):
            for row in part.rows(plan):
                print(json.dumps(row) if as_json else _line(row, part.NOTES), flush=True)
