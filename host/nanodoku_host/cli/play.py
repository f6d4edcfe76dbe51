"""The command that plays a game in the terminal."""

import sys
from itertools import islice
from pathlib import Path

import click

from nanodoku.game import Game
from nanodoku.grid import LEVELS, GaveUp
from nanodoku_host.cli.common import kind_options
from nanodoku_host.cli.player import whole_ladder_option
from nanodoku_host.errors import NOT_SOLVED, Failure, InputError
from nanodoku_host.formats.reading import Entry, read
from nanodoku_host.play import saves
from nanodoku_host.play.saves import SavedGame
from nanodoku_host.play.table import Table, listing, new_puzzle
from nanodoku_host.terminal import err, out, printable, say


@click.command()
@click.argument("file", required=False)
@click.option("--number", type=click.IntRange(1, 10**9), metavar="N", help="Of the puzzle in FILE.")
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="Of a new puzzle. Default: easy.",
)
@kind_options
@click.option("--seed", metavar="S", help="A number, or text such as a date.")
@click.option("--new", is_flag=True, help="Start afresh, though there is a game to resume.")
@click.option("--list", "list_only", is_flag=True, help="List the unfinished games, latest first.")
@click.option("--resume", type=click.IntRange(1), metavar="N", help="Resume game N of that list.")
@whole_ladder_option
def play(
    file: str | None,
    number: int | None,
    level: str | None,
    size: int | None,
    variant: str | None,
    seed: str | None,
    new: bool,
    list_only: bool,
    resume: int | None,
    deep: bool,
) -> None:
    """Play in the terminal. It needs no board.

    Each move is saved. With no arguments it resumes the latest unfinished game, and with a puzzle
    that you have begun, that one.

    \b
    nanodoku play
    nanodoku play --level hard --seed 2027-01-01
    nanodoku play --size 6 --variant killer
    nanodoku play puzzle.txt
    """
    wishes_given = any(wish is not None for wish in (level, size, seed))
    puzzle_given = file is not None or wishes_given or variant is not None
    if file is not None and wishes_given:
        raise InputError("give a puzzle, or else --level, --size and --seed")
    if number and file is None:
        raise InputError("--number needs a file of puzzles")
    if (list_only or resume) and (puzzle_given or new):
        raise InputError("--list and --resume are for saved games, and take no new puzzle")
    if not list_only and (file == "-" or not _at_a_terminal()):
        raise InputError("play needs a terminal for its input and its output")

    try:
        if list_only:
            _list_games()
            return
        if resume or (saves.unfinished() and not puzzle_given and not new):
            saved = _resumed(_numbered(resume or 1))
        else:
            if file is None:
                fresh = SavedGame(_made(9 if size is None else size, variant, level, seed))
            else:
                fresh = _read(file, number or 1, variant)
            begun = saves.unfinished(fresh.game.puzzle)
            saved = _resumed(begun[0]) if begun and not new else fresh
        saved.make_latest()
    except OSError as error:
        raise InputError(f"cannot keep games in {saves.folder()}: {error.strerror}") from None

    from nanodoku_host.play import playing  # Slow to import

    table = Table(saved, level, deep)
    try:
        playing.run(table)
    finally:
        table.leave()
    say("Solved!" if table.game.solved else "Resume with: nanodoku play")


def _at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _list_games() -> None:
    games = listing(saves.unfinished())
    for number, game in enumerate(games, 1):
        out.print(f"{number:3}  {printable(game)}")
    if games:
        say(f"They are in {saves.folder()}. Resume one with: nanodoku play --resume N")
    else:
        say("There are no unfinished games.")


def _numbered(number: int) -> Path:
    paths = saves.unfinished()
    if number > len(paths):
        raise InputError(f"there is no unfinished game {number}. See: nanodoku play --list")
    return paths[number - 1]


def _resumed(path: Path) -> SavedGame:
    try:
        return SavedGame.load(path)
    except ValueError as error:
        raise InputError(f"{path}: {error}. Delete it, or start afresh with --new.") from None


def _made(size: int, variant: str | None, level: str | None, seed: str | None) -> Game:
    try:
        generation = new_puzzle(size, None if variant == "classic" else variant, level, seed)
        with err.status("Making a puzzle"):
            while not generation.step():
                pass
    except ValueError as error:
        raise InputError(str(error)) from None
    except GaveUp as error:
        raise Failure(f"{error}. Try another seed or level.", NOT_SOLVED) from None
    return Game(generation.result.puzzle)


def _read(file: str, number: int, variant: str | None) -> SavedGame:
    entry = next(islice(read(file, variant), number - 1, None), None)
    if entry is None:
        raise InputError(f"{file}: it has no puzzle number {number}")
    if not isinstance(entry, Entry):
        raise InputError(str(entry))
    try:
        saved = SavedGame(Game(entry.grid))
    except ValueError as error:
        raise InputError(f"{entry.where}: {error}") from None
    saved.symbols = entry.symbols
    return saved
