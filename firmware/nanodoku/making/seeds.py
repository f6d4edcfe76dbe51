"""The one reading of a seed, for the library, the console and the host tool alike."""

import os
import time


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
