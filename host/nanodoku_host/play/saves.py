"""The unfinished games of `nanodoku play`: a file each, which several windows may have open."""

import hashlib
import itertools
from collections.abc import Sequence
from pathlib import Path

import platformdirs
from filelock import FileLock

from nanodoku.game import Game


class Overtaken(Exception):
    """Another window has played on. The game is now as that window left it."""


def folder() -> Path:
    return platformdirs.user_state_path("nanodoku") / "games"


def unfinished(puzzle: str | None = None) -> list[Path]:
    """The files of all games, or of those of one puzzle, with the latest played first."""
    pattern = f"{_stem(puzzle)}*.sav" if puzzle else "*.sav"
    with _lock():
        paths = folder().glob(pattern)
        return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def keep_symbols(game: Game, symbols: Sequence[str] | None) -> None:
    """What the puzzle's file calls the digits goes into the game's own data, and so its save."""
    game.data = " ".join(symbols or ()).encode()


def symbols_of(game: Game) -> list[str] | None:
    """None also for a gadget's save, whose data is something else."""
    words = game.data.split()
    if len(words) == game.size and all(word.isalnum() and len(word) <= 2 for word in words):
        return [word.decode() for word in words]
    return None


class SavedGame:
    """A game, and the file that follows it."""

    def __init__(self, game: Game, path: Path | None = None, seen: bytes | None = None) -> None:
        """`seen` is what the file held when this window last read or wrote it."""
        self.game = game
        self.path = path
        self._seen = seen

    @staticmethod
    def load(path: Path) -> "SavedGame":
        """Raises ValueError if the file is damaged."""
        with _lock():
            data = path.read_bytes()
        return SavedGame(Game.load(data), path, data)

    def make_latest(self) -> None:
        """So that `nanodoku play` resumes this game, even if no move is made in it."""
        with _lock():
            if self.path and self.path.exists():
                self.path.touch()
                return
            self.path = None
        self.save()

    def save(self) -> None:
        """Write the game, or delete it once it is solved, unless the file has news."""
        with _lock():
            self._catch_up()
            self.path = self.path or _free_path(self.game.puzzle)
            if self.game.solved:
                self.path.unlink(missing_ok=True)
                self.path = None  # A new game of the same puzzle may take the name.
            else:
                self.game.save_file(str(self.path))
                self._seen = self.path.read_bytes()

    def _catch_up(self) -> None:
        if not self.path or not self.path.exists():
            return
        data = self.path.read_bytes()
        if data == self._seen:
            return
        try:
            self.game = Game.load(data)
        except ValueError:  # Damaged, or a later release's. It stays, and this game moves out.
            self.path = None
            return
        self._seen = data
        raise Overtaken


def _lock() -> FileLock:
    folder().mkdir(parents=True, exist_ok=True)
    return FileLock(folder() / "lock")


def _stem(puzzle: str) -> str:
    return hashlib.sha256(puzzle.encode()).hexdigest()[:16]


def _free_path(puzzle: str) -> Path:
    """A second game of a puzzle stands beside the first."""
    path = folder() / f"{_stem(puzzle)}.sav"
    numbers = itertools.count(2)
    while path.exists():
        path = path.with_stem(f"{_stem(puzzle)}-{next(numbers)}")
    return path
