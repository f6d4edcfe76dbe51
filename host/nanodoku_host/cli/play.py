"""The command that plays a game in the terminal."""

import hashlib
import sys
from itertools import islice
from pathlib import Path

import click
import platformdirs

import nanodoku
from nanodoku.game import Game
from nanodoku.making.generator import LEVELS
from nanodoku_host.errors import InputError
from nanodoku_host.files.reading import Entry, read
from nanodoku_host.terminal import say


@click.command()
@click.argument("file", required=False)
@click.option("--number", type=click.IntRange(1, 10**9), metavar="N", help="Of the puzzle in FILE.")
@click.option("--level", type=click.Choice(LEVELS, False), help="Of a new puzzle. Default: easy.")
@click.option("--seed", metavar="S", help="A number, or text such as a date.")
@click.option("--new", is_flag=True, help="Start afresh, though there is a game to resume.")
@click.option("--deep", is_flag=True, help="Argue the hardest hints in full.")
def play(
    file: str | None, number: int | None, level: str | None, seed: str | None, new: bool, deep: bool
) -> None:
    """Play in the terminal. It needs no board.

    Each move is saved. With no arguments it resumes the latest unfinished game, and with a puzzle
    that you have begun, that one.

    \b
    nanodoku play
    nanodoku play --level hard --seed 2027-01-01
    nanodoku play puzzle.txt
    """
    if file is not None and (level or seed is not None):
        raise InputError("give a puzzle, or else --level and --seed")
    if number and file is None:
        raise InputError("--number needs a file of puzzles")
    if file == "-" or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("play needs a terminal for its input and its output")

    def made(seed: str | None = None) -> Game:
        return Game(nanodoku.generate(seed, level or "easy").puzzle)

    try:
        saves = sorted(_folder().glob("*.sav"), key=lambda path: path.stat().st_mtime_ns)
        if saves and not (new or level) and file is seed is None:
            game = _resumed(saves[-1])
        else:
            game = made(seed) if file is None else _read(file, number or 1)
            if not new and _path(game) in saves:
                game = _resumed(_path(game))
        _keep(game)
    except ValueError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        raise InputError(f"cannot keep games in {_folder()}: {error.strerror}") from None

    from nanodoku_host.display.playing import Table  # Slow to import

    table = Table(game, _keep, made, deep)
    table.run()
    say("Solved!" if table.game.solved else "Resume with: nanodoku play")


def _read(file: str, number: int) -> Game:
    entry = next(islice(read(file), number - 1, None), f"{file}: it has no puzzle number {number}")
    if not isinstance(entry, Entry):
        raise InputError(str(entry))
    try:
        return Game(entry.grid)
    except ValueError as error:
        raise InputError(f"{entry.where}: {error}") from None


def _folder() -> Path:
    return platformdirs.user_state_path("nanodoku") / "games"


def _path(game: Game) -> Path:
    """Each puzzle has its own file, so that starting one loses no other."""
    return _folder() / f"{hashlib.sha256(game.puzzle.encode()).hexdigest()[:16]}.sav"


def _resumed(path: Path) -> Game:
    try:
        return Game.load_file(str(path))
    except ValueError as error:
        raise InputError(f"{path}: {error}. Delete it, or start afresh with --new.") from None


def _keep(game: Game) -> None:
    if game.solved:
        _path(game).unlink(missing_ok=True)
    else:
        _folder().mkdir(parents=True, exist_ok=True)
        game.save_file(str(_path(game)))
