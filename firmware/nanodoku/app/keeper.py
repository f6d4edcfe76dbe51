"""What is unsaved, and when to write it. It stays unsaved until a write has succeeded.

What is kept has a `path` and a `write()`.
"""

import os

from ..files import exists, replace_file
from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PAUSE_MS = const(3_000)  # To spare the flash, a save waits until no key has come for this long,
_REST_MS = const(20_000)  # and until this long after the last one,
_LONGEST_MS = const(300_000)  # but never for longer than this.
_LONGEST_TEXT = const(300)  # In bytes


class Keeper:
    def __init__(self, tell: "Callable[[str], None]") -> None:
        self.never_waits = False
        self.has_failed = False  # At the last save
        self.tell = tell
        self._unsaved: list[Any] = []  # In the order in which to write them
        self._damaged: list[str] = []  # Files that could be neither read nor renamed
        self._is_urgent = self._has_told = False
        self._tried_at = 0

    def keep(self, thing: "Any", at_once: bool = False) -> None:
        """It takes the place of anything unsaved for the same file."""
        self._is_urgent |= at_once or (self.never_waits and not self.has_failed)
        if thing not in self._unsaved:
            self._unsaved = [old for old in self._unsaved if old.path != thing.path] + [thing]

    def hurry(self) -> None:
        """Save as soon as the next picture has been shown."""
        self._is_urgent = True

    def unsaved_for(self, path: str) -> "Any":
        for thing in self._unsaved:
            if thing.path == path:
                return thing
        return None

    def has(self, path: str) -> bool:
        """Whether there will be such a file, once all is saved."""
        thing = self.unsaved_for(path)
        if thing:
            return not isinstance(thing, Removal)
        return exists(path) and path not in self._damaged

    def text_of(self, path: str) -> bytes:
        """What a `TextFile` holds, saved or not. Empty if there is none."""
        unsaved: TextFile | None = self.unsaved_for(path)
        if unsaved or not self.has(path):
            return unsaved.text.encode() if unsaved else b""
        with open(path, "rb") as file:
            return file.read(_LONGEST_TEXT)

    def is_due(self, now: int, since_key: int) -> bool:
        rested = now - self._tried_at
        if self._is_urgent or rested >= _LONGEST_MS:
            return True
        return bool(self._unsaved) and since_key >= _PAUSE_MS and rested >= _REST_MS

    def save(self, now: int) -> None:
        """One file's failure does not hold up the others. It is told once, until a save works."""
        self._is_urgent, self._tried_at = False, now
        self.has_failed = True  # As it stays, if the heap runs out
        failure = None
        for thing in self._unsaved[:]:
            try:
                if thing.path in self._damaged:
                    self._rename(thing.path)
                thing.write()
                self._unsaved.remove(thing)
            except OSError as error:
                failure = error
        if failure and not self._has_told:
            self.tell("Saving failed (%s). Is the flash full? It will be tried again." % failure)
        self.has_failed = self._has_told = bool(failure)

    def set_aside(self, path: str, what: str) -> None:
        """A file that cannot be read is never overwritten."""
        if path not in self._damaged:
            self._damaged.append(path)
        try:
            self.tell("%s could not be read. The file is kept as %s." % (what, self._rename(path)))
        except OSError:
            self.tell("%s could not be read, nor %s renamed." % (what, path))

    def _rename(self, path: str) -> str:
        number = 1
        while exists("%s.bad%d" % (path, number)):
            number += 1
        new_path = "%s.bad%d" % (path, number)
        os.rename(path, new_path)
        self._damaged.remove(path)
        return new_path


class TextFile:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text

    def write(self) -> None:
        replace_file(self.path, [self.text.encode()])


class Removal:
    """To be kept in place of a file that is to go."""

    def __init__(self, path: str) -> None:
        self.path = path

    def write(self) -> None:
        if exists(self.path):
            os.remove(self.path)
