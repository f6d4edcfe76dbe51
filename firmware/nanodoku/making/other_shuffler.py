"""shuffler.py for the other sizes."""

from ..rules import read
from .chance import Chance


def shuffle(puzzle: "str | bytes | bytearray", seed: "int | str") -> str:
    """Permute the digits, the bands, the stacks and the lines in each, and perhaps transpose."""
    digits, rules = read(puzzle)
    if rules.variant or not rules.box:
        raise ValueError("a shuffle would break the rules of this puzzle: " + rules.variant)
    size = rules.size
    height, width = rules.box
    chance = Chance(seed)
    new_digit = [0] + [1 + number for number in chance.order(size)]
    rows = _shuffled_lines(size, height, chance)
    columns = _shuffled_lines(size, width, chance)
    down, across = (1, size) if height == width and chance.below(2) else (size, 1)
    cells = [row * down + column * across for row in rows for column in columns]
    return rules.write([new_digit[digits[cell]] for cell in cells])


def _shuffled_lines(size: int, in_a_box: int, chance: Chance) -> "list[int]":
    return [
        band * in_a_box + line
        for band in chance.order(size // in_a_box)
        for line in chance.order(in_a_box)
    ]
