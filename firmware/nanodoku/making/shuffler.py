"""A puzzle in disguise: the same logic, so just as hard, with another look."""

from .. import parts
from ..grid import ANY, UNITS, cell_name, digits, is_classic, parse, tidied
from .chance import Chance, read_seed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import rules
    from ..grid import Puzzle, Written
else:
    rules = parts.late("rules")


def shuffle(puzzle: "Written", seed: "int | str | None" = None) -> str:
    """Permute the digits, the bands, the stacks and the lines in each, and perhaps transpose."""
    puzzle = tidied(puzzle)
    if is_classic(puzzle):
        shuffled = _shuffled(_givens(puzzle), 3, 3, seed)
        return "".join([str(digit) if digit else "." for digit in shuffled])
    givens, its_rules = rules.read(puzzle)
    if its_rules.variant or not its_rules.box:
        raise ValueError("a shuffle would break the rules of this puzzle: " + its_rules.variant)
    height, width = its_rules.box
    return its_rules.write(_shuffled(givens, height, width, seed))


def _givens(puzzle: "Puzzle") -> bytearray:
    """A classic puzzle's digits, or 0 for a blank. Raises ValueError if it says more."""
    masks = parse(puzzle)
    givens = bytearray(81)
    for cell, mask in enumerate(masks):
        if mask and not mask & (mask - 1):
            givens[cell] = int(digits(mask))
    accounted = masks[:]  # Each cell's candidates, and the digits that the givens rule out there
    for start in range(0, len(UNITS), 9):
        unit = UNITS[start : start + 9]
        given_here = 0
        for cell in unit:
            if givens[cell]:
                given_here |= masks[cell]
        for cell in unit:
            accounted[cell] |= given_here
    for cell in range(81):
        if not masks[cell] or (not givens[cell] and accounted[cell] != ANY):
            raise ValueError("a shuffle would lose the pencil marks of " + cell_name(cell))
    return givens


def _shuffled(givens: bytearray, height: int, width: int, seed: "int | str | None") -> "list[int]":
    """For a grid whose boxes are `height` by `width`. Seeds depend on the order of the draws."""
    size = height * width
    chance = Chance(read_seed(seed))
    new_digit = [0] + [1 + number for number in chance.order(size)]
    is_transposed = height == width and chance.below(2)
    down, across = (1, size) if is_transposed else (size, 1)
    rows = _shuffled_lines(size, height, chance)
    columns = _shuffled_lines(size, width, chance)
    return [new_digit[givens[row * down + column * across]] for row in rows for column in columns]


def _shuffled_lines(size: int, in_a_box: int, chance: Chance) -> "list[int]":
    return [
        band * in_a_box + line
        for band in chance.order(size // in_a_box)
        for line in chance.order(in_a_box)
    ]
