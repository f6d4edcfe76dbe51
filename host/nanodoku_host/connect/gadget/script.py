"""A player who presses a list of keys, each when the program has come to rest."""

import re
from collections import deque

from PIL import Image

from nanodoku_host.connect import gadget
from nanodoku_host.connect.gadget import BUTTONS, HOLD, RELEASE, RESET, SETTLE, STOP, WAIT, Key
from nanodoku_host.errors import InputError

_RESTLESS = 100  # Questions in a row with no rest and no picture: this program never sleeps.
_SETTLING = (SETTLE, None, None, None)  # E-paper takes some steps to wake and change its mode.
_PATIENCE = 120  # Seconds. The emulated Pico is slow, and the host may be busy.


def read_keys(text: str) -> list[Key]:
    """From `a,down,hold-b,7,160:120`."""
    keys: list[Key] = []
    for word in text.replace(",", " ").split():
        if word.startswith(HOLD) and isinstance(read_key(word.removeprefix(HOLD)), str):
            keys += [word, SETTLE, RELEASE]
        elif key := word if word in (WAIT, RESET) else read_key(word):
            keys.append(key)
        else:
            raise InputError(
                f"--keys: {word} is not a key. The keys are {', '.join(BUTTONS)}, {HOLD}a and the "
                f"like, a character to type, X:Y to touch, {WAIT} and {RESET}"
            )
    return keys


def read_key(word: str) -> Key | None:
    """A button, a character or a point."""
    if point := re.fullmatch(r"([0-9]{1,4}):([0-9]{1,4})", word):
        return int(point[1]), int(point[2])
    return word if word in BUTTONS or re.fullmatch("[!-~]", word) else None


class Script(gadget.Player):
    scripted = True

    def __init__(self, keys: list[Key]) -> None:
        super().__init__()
        self._keys = deque([*keys, *_SETTLING])
        self._questions, self._has_stopped = 0, False

    def see(self, picture: Image.Image) -> None:
        if not self._has_stopped:  # As it ends, a program may switch its light on, or off.
            self.picture, self._questions = picture, 0

    def next_key(self, resting: bool) -> Key | None:
        self._questions += 1
        if not resting and self._questions < _RESTLESS:
            return None
        self._questions, self._has_stopped = 0, not self._keys
        return self._keys.popleft() if self._keys else STOP

    def has_patience(self, silent_seconds: int) -> bool:
        return silent_seconds < _PATIENCE
