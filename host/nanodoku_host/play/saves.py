"""The unfinished games of `nanodoku play`: a file each, which several windows may have open."""

import contextlib
import hashlib
import itertools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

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


def _read_data(game: Game) -> dict[str, Any] | None:
    """What we keep beside a game, in the handheld's format. None if another program's is there."""
    blank = {"format": 1, "level": "", "ms": 0, "hints": 0, "cursor": 0}
    words = game.data.decode("latin-1").split()
    if not words:
        return blank
    if len(words) == game.size and all(map(_is_symbol, words)):  # All that 0.2.0 kept
        return blank | {"symbols": words}
    with contextlib.suppress(ValueError, TypeError, KeyError):
        stored: dict[str, Any] = json.loads(game.data)
        symbols = stored["symbols"] if "symbols" in stored else ["1"] * game.size
        if stored["ms"] >= 0 and len(symbols) == game.size and all(map(_is_symbol, symbols)):
            return stored
    return None


def _is_symbol(word: object) -> bool:
    return isinstance(word, str) and word.isascii() and word.isalnum() and len(word) <= 2


def _moves(save: bytes) -> bytes:
    """A save without its time, which passes in a window where nobody plays."""
    game = Game.load(save)
    game.data = b""
    return game.save()


class SavedGame:
    """A game, and the file that follows it."""

    def __init__(self, game: Game, path: Path | None = None, seen: bytes | None = None) -> None:
        """`seen` is what the file held when this window last read or wrote it."""
        self.game = game
        self.path = path
        self._seen = seen
        stored = _read_data(game) or {}
        self.milliseconds = int(stored.get("ms", 0))  # Of play
        self.symbols: Sequence[str] | None = stored.get("symbols")  # As its file calls the digits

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
                self._write_data()
                self.game.save_file(str(self.path))
                self._seen = self.path.read_bytes()

    def _write_data(self) -> None:
        if stored := _read_data(self.game):
            stored["ms"] = self.milliseconds
            if self.symbols:
                stored["symbols"] = self.symbols
            self.game.data = json.dumps(stored).encode()

    def _catch_up(self) -> None:
        if not self.path or not self.path.exists():
            return
        data = self.path.read_bytes()
        if data == self._seen:
            return
        try:
            other = SavedGame(Game.load(data))
        except ValueError:  # Damaged, or a later release's. It stays, and this game moves out.
            self.path = None
            return
        has_news = not self._seen or _moves(data) != _moves(self._seen)
        self._seen, self.milliseconds = data, max(self.milliseconds, other.milliseconds)
        if has_news:
            self.game = other.game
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
