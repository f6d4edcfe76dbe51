"""The draws that a seed gives: the same on every board and in CPython, and for ever."""

from array import array

from ..grid import const
from ..kernels import load
from .seeds import read_seed

_FIRST = const(0)  # The two generators of the state
_SECOND = const(1)
_ANY_DRAW = const(0x3FFFFFFF)
_STATES = const(1_000_000_000)  # Each generator may start at any number from 1 to this.

dice = load("dice")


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
        return dice.below(self.state, limit)  # type: ignore[no-any-return]

    def order(self, size: int) -> bytearray:
        """The numbers below `size`, shuffled."""
        return dice.order(self.state, bytearray(size))  # type: ignore[no-any-return]
