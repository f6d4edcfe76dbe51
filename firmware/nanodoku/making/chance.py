"""The draws that a seed gives: the same on every board and in CPython, and for ever."""

import os
import time
from array import array

from .. import kernels
from ..grid import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..kernels import dice as dice
else:
    dice = kernels.load("dice")

_FIRST = const(0)  # The two generators of the state
_SECOND = const(1)
_ANY_DRAW = const(0x3FFFFFFF)
_STATES = const(1_000_000_000)  # Each generator may start at any number from 1 to this.


def read_seed(seed: "int | str | None") -> "int | str":
    """The number or the text that a seed stands for, or a fresh number for None.

    Text of the digits 0 to 9 alone is that number. Any other, such as "2027_01_01", stays text.
    """
    if seed is None:
        return _fresh()
    if isinstance(seed, str) and seed:
        return int(seed) if seed.encode().isdigit() else seed
    if not isinstance(seed, int) or seed < 0:
        raise ValueError("a seed is some text, or a whole number from 0 up")
    return int(seed)  # True is 1.


def _fresh() -> int:
    """Nine digits at most, which a person can type again."""
    if hasattr(os, "urandom"):
        return int.from_bytes(os.urandom(4), "big") % 1_000_000_000
    return time.ticks_us()  # type: ignore[attr-defined, no-any-return]


class Chance:
    """One seed has many streams of draws, such as one for each attempt at a puzzle."""

    def __init__(self, seed: "int | str", stream: int = 0) -> None:
        key = "%s.%d." % (read_seed(seed), stream)
        self.state = state = array("i", (1, 1))
        # Each generator is linear. Feeding them each other keeps neighbouring seeds apart.
        for character in key.encode():
            state[_FIRST] = (dice.below(state, _ANY_DRAW) ^ character) % _STATES + 1
            state[_SECOND] = dice.below(state, _STATES) + 1

    def below(self, limit: int) -> int:
        return dice.below(self.state, limit)

    def pick(self, items: "Sequence[int]") -> int:
        return items[dice.below(self.state, len(items))]

    def order(self, size: int) -> bytearray:
        """The numbers below `size`, shuffled."""
        numbers = bytearray(size)
        dice.shuffle(self.state, numbers, size)
        return numbers
