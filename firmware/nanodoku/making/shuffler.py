"""A puzzle in disguise: the same logic, so just as hard, with another look."""

from ..grid import parse
from .chance import Chance, fresh_seed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..grid import Puzzle


def shuffle(puzzle: "Puzzle", seed: "int | None" = None) -> str:
    """Permute the digits, the bands, the stacks and the lines in each, and perhaps transpose."""
    masks = parse(puzzle)
    chance = Chance(fresh_seed() if seed is None else seed)
    labels = {2 << digit: chr(49 + label) for digit, label in enumerate(chance.order(9))}
    rows, columns = (
        [step * (3 * band + line) for band in chance.order(3) for line in chance.order(3)]
        for step in ((9, 1), (1, 9))[chance.below(2)]
    )
    return "".join([labels.get(masks[row + column], ".") for row in rows for column in columns])
