"""The command that measures a board."""

import json
import os
from collections.abc import Iterator

import click

import nanodoku
from nanodoku.text import milliseconds
from nanodoku_host.bench import parts
from nanodoku_host.connect import ports
from nanodoku_host.errors import InputError
from nanodoku_host.files.reading import Entry, read
from nanodoku_host.terminal import printable, say

_PARTS = ("solve", "memory", "ladder", "generate", "game", "deep", "instructions")
_COLUMNS = ("mean_us", "median_us", "p95_us", "worst_us")
_NOTES = {
    "puzzles": "{:,} puzzles",
    "instructions": "a mean of {:,.0f} instructions",
    "same": "{:.1%} rated the same",
    "near": "{:.1%} within 0.2",
    "fallbacks": "{:,} explained with a probe or a reveal",
    "guesses": "{:.1f} guesses",
    "ratio": "{:.2f} times the baseline's time on an RP2040",
    "overhead_us": "{} a puzzle beyond solving it",
    "trips": "{:,.1f} round trips a second",
    "heap": "{:,} bytes of heap",
    "more_heap": "at most {:,} bytes of heap beyond solve",
    "largest_block": "free blocks of {:,} bytes at most",
    "kernel": "the {} kernel",
    "load_us": "first answer in {}",
    "built_in_us": "built-in puzzle in {}",
    "growth": "heap grew by {:,} bytes",
    "step_us": "longest step {}",
    "qqwing_us": "QQWing takes {}",
}


def _line(row: parts.Row) -> str:
    shown = {key: milliseconds(v) if key.endswith("_us") else v for key, v in row.items()}
    text = f"{printable(row['measure']):30} "
    if "n" in row:
        text += f"{row['n']:5}" + "".join(f"{shown[key]:>11}" for key in _COLUMNS) + "  "
    return (
        text + ", ".join(_NOTES[key].format(shown[key]) for key in _NOTES if key in row)
    ).rstrip()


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
@click.option("--part", "chosen", multiple=True, type=click.Choice(_PARTS), help="Default: all.")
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
    bases = parts.baseline(baseline) if baseline else {}
    if baseline and not bases:
        raise InputError(f"{baseline}: a baseline starts with the line puzzle,jsolve_cycles")
    sets = [(os.path.basename(file), list(_puzzles(file))) for file in files or [baseline] if file]
    if baseline and not any(puzzle in bases for _, puzzles in sets for puzzle in puzzles):
        raise InputError(f"{baseline} has none of these puzzles")
    for file in filter(os.path.isfile, files):
        bases = parts.baseline(file) | bases
    ratings = {os.path.basename(file): parts.ratings(file) for file in rated}
    port = port or ports.automatic()
    if port == ports.CPYTHON:
        raise InputError("bench measures MicroPython. Name a board with --port")
    wanted = chosen or _PARTS

    def to_solve() -> Iterator[tuple[str, list[str], list[float | None]]]:
        for name, puzzles in sets or [("generated", parts.typical(20))]:
            times = [bases.get(puzzle) for puzzle in puzzles for _ in range(shuffles or 1)]
            if shuffles:
                copies = (puzzle for puzzle in puzzles for _ in range(shuffles))
                puzzles = [nanodoku.shuffle(puzzle, seed) for seed, puzzle in enumerate(copies)]
            yield name, puzzles, times

    def rows() -> Iterator[parts.Row]:
        if "solve" in wanted:
            for name, puzzles, times in to_solve():
                yield from parts.solving(port, name, puzzles, times)
        if "memory" in wanted:
            yield from parts.memory(port)
        if "ladder" in wanted:
            yield from parts.ladder(port, samples, [puzzles[0] for _, puzzles in sets])
        if "generate" in wanted:
            yield from parts.generating(port, samples)
        if "game" in wanted:
            yield from parts.game(port)
        if "deep" in wanted:
            yield from parts.deep(port, samples, ratings)
        if "instructions" in wanted:
            for name, puzzles, _ in to_solve():
                yield from parts.instructions(name, puzzles)

    if port == ports.EMULATED:
        say("This takes minutes. The times shown are the chip's, with its flash cache.")
    if not as_json:
        print(f"{printable(port):30}     n" + "".join(f"{key[:-3]:>11}" for key in _COLUMNS))
    for row in rows():
        print(json.dumps(row) if as_json else _line(row), flush=True)
