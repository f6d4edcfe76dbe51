"""The settings and the best times, and their file. docs/handheld.md gives its format."""

import json
import os
from collections import namedtuple

from ..grid import const

_FORMAT = const(1)

Kind = namedtuple("Kind", "size variant level")  # Of puzzle. A plain one's variant is "".

SETTINGS = (  # Each one's name, and its values with the default first
    ("Timer", ("shown", "hidden")),
    ("Warn", ("conflicts", "mistakes", "never")),
    ("Marks", ("by hand", "filled in")),
)


class Records:
    def __init__(self, path: str) -> None:
        self.path = path
        self.settings = {name: values[0] for name, values in SETTINGS}
        self.kind = Kind(9, "", "easy")  # Of the last new game
        self._best: dict[str, int] = {}
        self._changed = False
        self._is_ours = False  # Whether the file is one that has been read or written here

    def change(self, name: str, value: str) -> None:
        self.settings[name] = value
        self._changed = True

    def choose(self, kind: Kind) -> None:
        if kind != self.kind:
            self.kind, self._changed = kind, True

    def best(self, kind: Kind) -> "int | None":
        """In seconds."""
        return self._best.get(_name(kind))

    def beat(self, kind: Kind, seconds: int) -> bool:
        """Keep a time if it is the best of its kind."""
        best = self.best(kind)
        if best is not None and best <= seconds:
            return False
        self._best[_name(kind)] = seconds
        self._changed = True
        return True

    def load(self) -> bool:
        """Read the file if there is one. If it is damaged, take nothing and give False."""
        if not exists(self.path):
            return True
        try:
            with open(self.path) as file:
                stored = json.load(file)
            kind, best = Kind(*stored["kind"]), stored["best"]
            settings = {name: stored["settings"][name] for name, _ in SETTINGS}
            is_sound = (
                stored["format"] == _FORMAT
                and [type(part) for part in kind] == [int, str, str]
                and all(isinstance(seconds, int) for seconds in best.values())
                and all(settings[name] in values for name, values in SETTINGS)
            )
        except (AttributeError, KeyError, OSError, TypeError, ValueError):
            return False
        if is_sound:
            self.settings, self.kind, self._best, self._is_ours = settings, kind, best, True
        return bool(is_sound)

    def save(self) -> None:
        if self._changed and (self._is_ours or not exists(self.path)):
            from ..game.storage import replace_file

            self._changed = False  # A failure is told once, and not at every key.
            stored = {
                "format": _FORMAT,
                "settings": self.settings,
                "kind": list(self.kind),
                "best": self._best,
            }
            replace_file(self.path, [json.dumps(stored).encode()])
            self._is_ours = True


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def set_aside(path: str) -> str:
    """Give a file a name that no other has, and return that."""
    number = 1
    while exists("%s.bad%d" % (path, number)):
        number += 1
    new_path = "%s.bad%d" % (path, number)
    os.rename(path, new_path)
    return new_path


def clock(seconds: int) -> str:
    minutes = seconds // 60
    if minutes < 60:
        return "%d:%02d" % (minutes, seconds % 60)
    return "%d:%02d:%02d" % (minutes // 60, minutes % 60, seconds % 60)


def _name(kind: Kind) -> str:
    return "%d %s %s" % (kind.size, kind.variant or "plain", kind.level)
