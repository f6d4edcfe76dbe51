"""A puzzle in disguise: the same logic, so just as hard, with another look."""

from ..grid import ANY, UNITS, name, parse
from .chance import Chance
from .seeds import read_seed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..grid import Puzzle


def shuffle(puzzle: "Puzzle", seed: "int | str | None" = None) -> str:
    """Permute the digits, the bands, the stacks and the lines in each, and perhaps transpose."""
    masks = parse(puzzle)
    known = masks[:]  # Each cell's candidates, and the digits that the givens rule out there
    for start in range(0, 243, 9):
        for given in [masks[cell] for cell in UNITS[start : start + 9]]:
            for cell in () if given & given - 1 else UNITS[start : start + 9]:
                known[cell] |= given
    for cell, mask in enumerate(masks):
        if not mask or mask & mask - 1 and known[cell] != ANY:
            raise ValueError("a shuffle would lose the pencil marks of " + name(cell))
    chance = Chance(read_seed(seed))
    labels = {2 << digit: chr(49 + label) for digit, label in enumerate(chance.order(9))}
    rows, columns = (
        [step * (3 * band + line) for band in chance.order(3) for line in chance.order(3)]
        for step in ((9, 1), (1, 9))[chance.below(2)]
    )
    return "".join([labels.get(masks[row + column], ".") for row in rows for column in columns])
