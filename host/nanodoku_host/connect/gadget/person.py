"""A player whose keys come from a person, on another thread than the board's."""

from collections import deque

from nanodoku_host.connect import gadget

_BACKLOG = 3  # Of one key. A key that is held down repeats faster than a button can.
_SECONDS_TO_STOP = 2


class Person(gadget.Player):
    def __init__(self) -> None:
        super().__init__()
        self.keys: deque[gadget.Key] = deque()
        self.is_stopping = False

    def press(self, key: gadget.Key) -> None:
        if list(self.keys)[-_BACKLOG:] != [key] * _BACKLOG:
            self.keys.append(key)

    def next_key(self, resting: bool) -> gadget.Key | None:
        if self.is_stopping:
            return gadget.STOP
        return self.keys.popleft() if self.keys else None

    def has_patience(self, silent_seconds: int) -> bool:
        return not self.is_stopping or silent_seconds < _SECONDS_TO_STOP
