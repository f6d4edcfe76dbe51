"""A game with its level, its time and its hints, which go into one save: docs/handheld.md."""

import json
import os

from ..game import Game
from ..grid import const
from .records import Kind, exists

_FORMAT = const(1)

_PAUSE_MS = const(3_000)  # A save waits until no key has come for this long,
_REST_MS = const(20_000)  # and until this long after the last save.
_ABSENT_MS = const(300_000)  # With no key for this long, the player has gone and the timer stops.


class Sitting:
    """`level` is "" for a game that another program saved."""

    def __init__(self, path: str, game: Game, level: str) -> None:
        self.game, self.level = game, level
        self.milliseconds = self.hints = 0
        self.cursor = game.size // 2 * (game.size + 1)
        self.marking = False  # A digit from the pad is a mark.
        self.highlighted = 0  # A digit
        self.changed = False  # Since the last save
        self._path = path
        self._saved_at = 0  # On the timer

    @staticmethod
    def load(path: str) -> "Sitting":
        """Raises ValueError if the save is damaged."""
        sitting = Sitting(path, Game.load_file(path), "")
        if not sitting.game.data:
            return sitting
        stored = json.loads(sitting.game.data)
        try:
            level, numbers = stored["level"], [stored[key] for key in ("ms", "hints", "cursor")]
            is_sound = stored["format"] == _FORMAT and isinstance(level, str)
        except (KeyError, TypeError):
            is_sound = False
        if not is_sound or not all(isinstance(number, int) and number >= 0 for number in numbers):
            raise ValueError("this is not a gadget's data of format %d" % _FORMAT)
        sitting.level = level
        sitting.milliseconds, sitting.hints, sitting.cursor = numbers
        sitting.cursor %= len(sitting.game.solution)
        sitting._saved_at = sitting.milliseconds
        return sitting

    def kind(self) -> Kind:
        game = self.game
        return Kind(game.size, game.rules.variant if game.rules else "", self.level)

    def is_begun(self) -> bool:
        """Whether giving it up would lose anything."""
        return not self.game.puzzle.startswith(self.game.digits) or any(self.game.marks)

    def pass_time(self, milliseconds: int, since_key: int) -> None:
        if since_key < _ABSENT_MS:
            self.milliseconds += milliseconds

    def is_due(self, since_key: int) -> bool:
        """Whether to save now."""
        unsaved_ms = self.milliseconds - self._saved_at
        if unsaved_ms >= _ABSENT_MS or since_key >= _ABSENT_MS:  # So long that a pause is moot
            self.changed = self.changed or unsaved_ms > 0
            return self.changed
        return self.changed and since_key >= _PAUSE_MS and unsaved_ms >= _REST_MS

    def save(self) -> None:
        if self.changed:
            self.changed, self._saved_at = False, self.milliseconds
            stored = {
                "format": _FORMAT,
                "level": self.level,
                "ms": self.milliseconds,
                "hints": self.hints,
                "cursor": self.cursor,
            }
            self.game.data = json.dumps(stored).encode()
            self.game.save_file(self._path)

    def delete(self) -> None:
        if exists(self._path):
            os.remove(self._path)
