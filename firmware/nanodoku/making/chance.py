"""Random numbers that are the same on every board and in CPython, and never allocate.

Seeds are stored data, so no number that comes out of this file may ever change.
"""

import os
import time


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
    """Two multiply-with-carry generators of 30 bits each, xored."""

    def __init__(self, seed: "int | str", stream: int = 0) -> None:
        key = ("%s.%d." if isinstance(seed, str) else "%d.%d.") % (checked(seed), stream)
        self.a = self.b = 1
        # Each half is linear. Feeding them each other keeps neighbouring seeds apart.
        for char in key.encode():
            self.a = (self.below(0x3FFFFFFF) ^ char) % 1000000000 + 1
            self.b = self.below(1000000000) + 1

    def below(self, limit: int) -> int:
        self.a = a = 32760 * (self.a & 0x7FFF) + (self.a >> 15)
        self.b = b = 32730 * (self.b & 0x7FFF) + (self.b >> 15)
        return (a ^ b) % limit

    def order(self, size: int) -> bytearray:
        """The numbers below `size`, shuffled."""
        numbers = bytearray(size)
        for number in range(1, size):
            at = self.below(number + 1)
            numbers[number] = numbers[at]
            numbers[at] = number
        return numbers
