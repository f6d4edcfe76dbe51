"""Seeds, and the draws that they give: the same on every board and in CPython, and for ever."""

from array import array

from ..kernels import load
from .seeds import read_seed

dice = load("dice")


def fresh_seed() -> "int | str":
    return read_seed(None)


class Chance:
    def __init__(self, seed: "int | str", stream: int = 0) -> None:
        key = ("%s.%d." if isinstance(seed, str) else "%d.%d.") % (read_seed(seed), stream)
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
