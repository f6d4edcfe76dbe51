"""Seeds, and the draws that they give: the same on every board and in CPython, and for ever."""

import os
import time
from array import array

from ..kernels import load

dice = load("dice")


def checked(seed: "int | str | None") -> "int | str":
    """The seed, or a fresh one for None. Text of digits alone is that number."""
    if seed is None:
        return fresh_seed()
    if isinstance(seed, str) and seed:
        return int(seed) if seed.encode().isdigit() else seed
    if not isinstance(seed, int) or seed < 0:
        raise ValueError("a seed is some text, or a whole number from 0 up")
    return seed


def fresh_seed() -> int:
    if hasattr(os, "urandom"):
        return int.from_bytes(os.urandom(4), "big") % 1000000000
    return time.ticks_us()  # type: ignore[attr-defined, no-any-return]


class Chance:
    def __init__(self, seed: "int | str", stream: int = 0) -> None:
        key = ("%s.%d." if isinstance(seed, str) else "%d.%d.") % (checked(seed), stream)
        self.state = state = array("i", (1, 1))
        # Each half is linear. Feeding them each other keeps neighbouring seeds apart.
        for char in key.encode():
            state[0] = (dice.below(state, 0x3FFFFFFF) ^ char) % 1000000000 + 1
            state[1] = dice.below(state, 1000000000) + 1

    def below(self, limit: int) -> int:
        return dice.below(self.state, limit)  # type: ignore[no-any-return]

    def order(self, size: int) -> bytearray:
        """The numbers below `size`, shuffled."""
        return dice.order(self.state, bytearray(size))  # type: ignore[no-any-return]
