"""The command that prints puzzles as a booklet, and the options that `generate --pdf` shares."""

import contextlib
import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from nanodoku.grid import LEVELS
from nanodoku.text import outcome
from nanodoku_host.checking import checks, reference
from nanodoku_host.cli.common import Command, board_options
from nanodoku_host.cli.puzzles import ask, deep_option, files_argument, packed
from nanodoku_host.errors import Failure, InputError
from nanodoku_host.formats import kinds
from nanodoku_host.formats.output import drafted, refuse_overwriting
from nanodoku_host.formats.reading import Entry
from nanodoku_host.records import Generated, Rated
from nanodoku_host.terminal import say

_OPTIONS: dict[str, dict[str, Any]] = {
    "title": {"default": "Sudoku", "metavar": "TEXT", "help": "Of the booklet, on every page."},
    "per_page": {
        "type": click.Choice([1, 2, 4, 6]),
        "help": "Default: 4, or 2 from size 12 up.",
    },
    "answers": {
        "default": "back",
        "metavar": "back|none|FILE.pdf",
        "help": "Where the answers go. Default: back.",
    },
    "paper": {
        "type": click.Choice(["a4", "letter", "legal"], case_sensitive=False),
        "default": "a4",
        "help": "Default: a4.",
    },
    "font": {"metavar": "FILE.ttf", "help": "For a title or names that Helvetica cannot draw."},
    "name_line": {"is_flag": True, "help": "A line for the pupil's name and the date."},
}


def booklet_options(command: Command) -> Command:
    for name, settings in reversed(_OPTIONS.items()):
        command = click.option("--" + name.replace("_", "-"), **settings)(command)
    return command


def take_layout(options: dict[str, Any]) -> dict[str, Any]:
    """Remove the booklet's options from a command's, to hand them to `printing`."""
    return {name: options.pop(name) for name in _OPTIONS}


@contextlib.contextmanager
def printing(
    pdf: str,
    outputs: Sequence[str | None],
    title: str,
    per_page: int | None,
    answers: str,
    paper: str,
    font: str | None,
    name_line: bool,
    inputs: Sequence[str | None] = (),
) -> Iterator[Callable[[Rated, str], None]]:
    """Gives a function that adds a result and its recipe. All is printed if the block succeeds.

    `inputs` and `outputs` are the files that the command reads and writes besides.
    """
    from nanodoku_host import booklet  # Slow to import

    paths = _booklet_paths(pdf, answers)
    refuse_overwriting([*inputs, font], [*paths, *outputs])
    for path in paths:
        kinds.refuse_other_kind(path, kinds.PDF)
    typeface = booklet.Font(font)
    if fault := typeface.fault(title):
        raise InputError(f"--title cannot be printed: {fault}")
    puzzles: list[booklet.Puzzle] = []

    def add(result: Rated, recipe: str) -> None:
        puzzle = booklet.Puzzle(result, _solution(result), recipe)
        puzzles.append(puzzle)
        texts = [puzzle.name] if answers == "none" else [puzzle.name, puzzle.caption]
        for text in texts:
            if fault := typeface.fault(text):
                where = result.where or f"puzzle {len(puzzles)}"
                say(f'{where}: "{text}" is left out of the booklet: {fault}', "yellow")

    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(drafted(path, binary=True)) for path in paths]
        try:
            yield add
        except BaseException:
            say(f"{pdf} was not written, as it would lack puzzles.", "red")
            raise
        books = [booklet.Booklet(stream, paper, title, typeface) for stream in streams]
        books[0].add_puzzles(puzzles, per_page, name_line)
        if answers != "none":
            books[-1].add_answers(puzzles)
        for one in books:
            one.save()
    say(f"Wrote the booklet to {' and its answers to '.join(paths)}")


def _booklet_paths(pdf: str, answers: str) -> list[str]:
    if answers.lower().endswith(".pdf"):
        return [pdf, answers]
    if answers in ("back", "none"):
        return [pdf]
    raise InputError(f"--answers takes back, none or a name that ends in .pdf, not {answers!r}")


def _solution(result: Rated) -> str:
    if isinstance(result, Generated):
        return result.solution
    try:
        _, solution = reference.solve(result.grid)
    except reference.GaveUp as reason:
        raise InputError(f"{result.where}: its answer cannot be printed: {reason}") from None
    return solution or ""


def _difficulty(result: Rated) -> tuple[int, float]:
    """Within a level, those without a rating come last: other grids, and unrated diabolicals."""
    level = LEVELS.index(result.level) if result.level in LEVELS else len(LEVELS)
    return level, result.rating or math.inf


@click.command()
@files_argument
@click.option("--pdf", required=True, metavar="FILE", help="The booklet to write.")
@click.option("--sort", is_flag=True, help="Put the puzzles in order of rating, easiest first.")
@deep_option
@booklet_options
@board_options
def book(files: Sequence[str], pdf: str, sort: bool, deep: bool, **options: Any) -> int:
    """Print puzzles as a booklet, with their names, ratings and answers.

    Each puzzle must have exactly one solution. Sizes and variants may mix.

    \b
    nanodoku book week.sdm extra.csv --pdf club.pdf --sort --title "Club night"
    """
    layout = take_layout(options)
    results: list[Rated] = []

    def request(entry: Entry) -> str:
        return f"rate {packed(entry.grid)}" + (" deep" if deep else "")

    def keep(result: Rated) -> None:
        results.append(result)
        if result.status != "solved":
            say(f"{result.where}: cannot be printed: {outcome(result.status)}", "red")

    check = functools.partial(checks.rated, deep=deep)
    outputs = ["-"] if options["as_json"] else []
    with printing(pdf, outputs, inputs=files, **layout) as add:
        status = ask(
            files, request, Rated.of, check, lambda _: None, format=None, keep=keep, **options
        )
        if status:
            raise Failure(status=status)
        if sort:
            results.sort(key=_difficulty)
        for result in results:
            add(result, "")
    return 0
