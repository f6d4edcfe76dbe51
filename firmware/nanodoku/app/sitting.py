"""A game with its level, its time and its hints, which go into one save: docs/handheld.md."""

import json

from ..game import Game
from ..game import storage as storage  # Loaded from now on, so that saving never has to load
from ..grid import const
from .records import Kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..grid import Puzzle

_FORMAT = const(1)
_MOST_CHECKPOINTS = const(9)  # Each takes heap.


class Sitting:
    """
    level  "" for a puzzle that was not made here, which sets no best time
    date   if it is a puzzle of the day, or else ""
    pack   if it is from a pack: that pack's name, its number there and its check. Or else empty
    seen   whether the player has been shown the solution
    """

    def __init__(self, path: str, game: Game, notes: "dict[str, Any]") -> None:
        self.path, self.game = path, game
        self.level: str = _note(notes, "level", "")
        self.date: str = _note(notes, "date", "")
        self.pack: list[Any] = _note(notes, "pack", [])
        self.seen: bool = _note(notes, "seen", False)
        self.milliseconds: int = _note(notes, "ms", 0)
        self.hints: int = _note(notes, "hints", 0)
        self.cursor: int = _note(notes, "cursor", game.size // 2 * (game.size + 1))
        self.cursor %= len(game.solution)
        if self.hints < 0 or [type(part) for part in self.pack] not in ([], [str, int, str]):
            raise ValueError("these are not a gadget's notes")
        if self.milliseconds < 0:  # As release 0.2 saved it after a sleep of a week
            self.milliseconds, self.level = 0, ""
        self.marking = False  # A digit from the pad is a mark.
        self.highlighted = 0  # A digit
        self._saved_revision, self._saved_notes = game.revision, self._notes()

    @staticmethod
    def new(path: str, puzzle: "Puzzle", notes: "dict[str, Any]") -> "Sitting":
        return Sitting(path, Game(puzzle), notes)

    @staticmethod
    def load(path: str) -> "Sitting":
        """Raises ValueError if the save is damaged."""
        game = Game.load_file(path)
        notes = json.loads(game.data) if game.data else {"format": _FORMAT}
        if not isinstance(notes, dict) or notes.get("format") != _FORMAT:
            raise ValueError("this is not a gadget's data of format %d" % _FORMAT)
        return Sitting(path, game, notes)

    def kind(self) -> Kind:
        game = self.game
        return Kind(game.size, game.rules.variant if game.rules else "", self.level)

    def is_begun(self) -> bool:
        """Whether giving it up would lose anything."""
        game = self.game
        return not game.puzzle.startswith(game.digits) or any(game.marks) or game.checkpoints > 0

    def may_checkpoint(self) -> bool:
        return self.game.checkpoints < _MOST_CHECKPOINTS

    def has_moved(self) -> bool:
        """Since it was saved."""
        return self.game.revision != self._saved_revision

    def is_unsaved(self) -> bool:
        return self.has_moved() or self._notes() != self._saved_notes

    def write(self) -> None:
        notes = self._notes()
        self.game.data = json.dumps(notes).encode()
        self.game.save_file(self.path)
        self._saved_revision, self._saved_notes = self.game.revision, notes

    def _notes(self) -> "dict[str, Any]":
        return {
            "format": _FORMAT,
            "level": self.level,
            "ms": self.milliseconds,
            "hints": self.hints,
            "cursor": self.cursor,
            "date": self.date,
            "pack": self.pack,
            "seen": self.seen,
        }


def _note(notes: "dict[str, Any]", key: str, default: object) -> "Any":
    value = notes.get(key, default)
    if type(value) is not type(default):
        raise ValueError("the note %s is of the wrong type" % key)
    return value
