"""A player who presses a list of keys, each when the program has come to rest."""

import re
import sys
from collections import deque

from PIL import Image

from nanodoku_host.connect.gadget import BUTTONS, RESET, SETTLE, STOP, WAIT, Key
from nanodoku_host.errors import InputError

_RESTLESS = 100  # Questions in a row with no rest and no picture: this program never sleeps.
_PATIENCE = 120  # Seconds. The emulated Pico is slow, and the host may be busy.


def read_keys(text: str) -> list[Key]:
    """From `a,down,7,160:120`."""
    keys: list[Key] = []
    for word in text.replace(",", " ").split():
        if point := re.fullmatch(r"([0-9]{1,4}):([0-9]{1,4})", word):
            keys.append((int(point[1]), int(point[2])))
        elif word in (*BUTTONS, WAIT, RESET) or re.fullmatch("[!-~]", word):
            keys.append(word)
        else:
            raise InputError(
                f"--keys: {word} is not a key. The keys are {', '.join(BUTTONS)}, a character to "
                f"type, X:Y to touch, {WAIT} and {RESET}"
            )
    return keys


class Script:
    """`picture` is what the display showed after the last key."""

    scripted = True

    def __init__(self, keys: list[Key]) -> None:
        self.picture: Image.Image | None = None
        self._keys = deque([*keys, SETTLE])
        self._questions = 0

    def see(self, picture: Image.Image) -> None:
        self.picture, self._questions = picture, 0

    def hear(self, text: bytes) -> None:
        sys.stdout.buffer.write(text.replace(b"\r\n", b"\n"))
        sys.stdout.flush()

    def next_key(self, resting: bool) -> Key | None:
        self._questions += 1
        if not resting and self._questions < _RESTLESS:
            return None
        self._questions = 0
        return self._keys.popleft() if self._keys else STOP

    def has_patience(self, silent_seconds: int) -> bool:
        return silent_seconds < _PATIENCE
