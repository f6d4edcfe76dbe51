"""The command that prints puzzles as a booklet, and the options that `generate --pdf` shares."""

import contextlib
import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from nanodoku.text import outcome
from nanodoku_host.checking import checks, reference
from nanodoku_host.cli.common import board_options
from nanodoku_host.cli.puzzles import ask, deep_option, files_argument, packed
from nanodoku_host.errors import Failure, InputError
from nanodoku_host.files.output import drafted, refuse_overwriting
from nanodoku_host.records import Generated, Rated
from nanodoku_host.terminal import say

_OPTIONS: dict[str, dict[str, Any]] = {
    "title": {"default": "Sudoku", "metavar": "TEXT", "help": "Of the booklet, on every page."},
    "per_page": {"type": click.Choice([1, 2, 4, 6]), "default": 4, "help": "Default: 4."},
    "answers": {
        "default": "back",
        "metavar": "back|none|FILE.pdf",
        "help": "Where the answers go. Default: back.",
    },
    "paper": {
        "type": click.Choice(["a4", "letter", "legal"], False),
        "default": "a4",
        "help": "Default: a4.",
    },
    "font": {"metavar": "FILE.ttf", "help": "For a title or names that Helvetica cannot draw."},
}


def booklet_options(command: Callable[..., Any]) -> Callable[..., Any]:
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
    per_page: int,
    answers: str,
    paper: str,
    font: str | None,
    inputs: Sequence[str | None] = (),
) -> Iterator[Callable[[Rated, str], None]]:
    """Gives a function that adds a result and its recipe. All is printed if the block succeeds.

    `inputs` and `outputs` are the files that the command reads and writes besides.
    """
    from nanodoku_host.files import booklet  # Slow to import

    apart = [answers] if answers.lower().endswith(".pdf") else []
    if not apart and answers not in ("back", "none"):
        raise InputError(f"--answers takes back, none or a name that ends in .pdf, not {answers!r}")
    paths = [pdf, *apart]
    refuse_overwriting([*inputs, font], [*paths, *outputs])
    face, puzzles = booklet.Font(font), []
    if fault := face.fault(title):
        raise InputError(f"--title cannot be printed: {fault}")

    def add(result: Rated, recipe: str) -> None:
        made = isinstance(result, Generated) and result.solution
        puzzles.append(
            booklet.Puzzle(result, made or reference.solve(result.grid)[1] or "", recipe)
        )
        for text in (result.name or "", puzzles[-1].caption * (answers != "none")):
            if fault := face.fault(text):
                where = result.where or f"puzzle {len(puzzles)}"
                say(f'{where}: "{text}" is left out of the booklet: {fault}', "yellow")

    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(drafted(path, binary=True)) for path in paths]
        try:
            yield add
        except BaseException:
            say(f"{pdf} was not written, as it would lack puzzles.", "red")
            raise
        books = [booklet.Booklet(stream, paper, title, face) for stream in streams]
        books[0].add_puzzles(puzzles, per_page)
        if answers != "none":
            books[-1].add_answers(puzzles)
        for one in books:
            one.save()
    say(f"Wrote the booklet to {' and its answers to '.join(paths)}")


@click.command()
@files_argument
@click.option("--pdf", required=True, metavar="FILE", help="The booklet to write.")
@click.option("--sort", is_flag=True, help="Put the puzzles in order of rating, easiest first.")
@deep_option
@booklet_options
@board_options
def book(files: Sequence[str], pdf: str, sort: bool, deep: bool, **options: Any) -> int:
    """Print puzzles as a booklet, with their names, ratings and answers.

    Each puzzle must have exactly one solution.

    \b
    nanodoku book week.sdm extra.csv --pdf club.pdf --sort --title "Club night"
    """
    layout, results = take_layout(options), list[Rated]()

    def keep(result: Rated) -> None:
        results.append(result)
        if result.status != "solved":
            say(f"{result.where}: cannot be printed: {outcome(result.status)}", "red")

    outputs = ["-"] if options["as_json"] else []
    with printing(pdf, outputs, inputs=files, **layout) as add:
        options |= {"show_each": lambda _: None, "format": None, "keep": keep}
        check, depth = functools.partial(checks.rated, deep=deep), " deep" * deep
        if status := ask(
            files, lambda e: f"rate {packed(e.grid)}{depth}", Rated.of, check, **options
        ):
            raise Failure(status=status)
        if sort:  # A puzzle without a rating is beyond the ladder.
            results.sort(key=lambda result: math.inf if result.rating is None else result.rating)
        for result in results:
            add(result, "")
    return 0
