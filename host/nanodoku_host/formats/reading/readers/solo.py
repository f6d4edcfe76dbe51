"""The game ids of Simon Tatham's Solo.

    3x3xk:GIVENS,CAGES,SUMS        9j:GIVENS,REGIONS

Before the colon stand a box's rows and columns, or a jigsaw's size and j; then x and k for
diagonals and a killer, and perhaps letters for the symmetry and the difficulty.
"""

import itertools
import re

from nanodoku import rules

from .. import layouts
from ..cells import LARGEST, SMALLEST

GAME_ID = re.compile(
    r"""\b (?: (?P<rows>\d\d?) x (?P<columns>\d\d?) | (?P<size>\d\d?) (?=[xk]*j) )
        (?P<flags>[a-z][a-z\d]{0,9})?
        (?: (?P<seed> \# \d{6,} )
          | : (?! [a-y]{2}[a-z]* \b )                               # Not a title: 9x9:hardest
            (?P<fields> (?=\d{0,2}[a-z_]) [\w,]{5,} ) (?!\w|\.\S)  # A full stop may follow.
        )
    """,
    re.VERBOSE,
)
_FLAGS = re.compile(r"(?:[jxk]|a|[rm]d?\d?|d[tbiaeu])*")
_LONGEST_RUN = 25  # Of open edges. It is written z, which no wall follows.


def respell(match: re.Match[str]) -> str:
    flags = match["flags"] or ""
    if not _FLAGS.fullmatch(flags):
        raise ValueError(f"this Solo id has options that are not known: {flags}")
    if match["seed"]:
        raise ValueError("this is one of Solo's random seeds: copy its game id, under Specific")
    box = (int(match["rows"] or match["size"]), int(match["columns"] or 1))
    size = box[0] * box[1]
    if not SMALLEST <= size <= LARGEST:
        raise ValueError(f"this Solo id is of size {size}, and sizes go from 4 to 16")

    is_jigsaw, is_killer = "j" in flags or 1 in box, "k" in flags
    names = ["givens"]
    if is_jigsaw:
        names += ["regions"]
    if is_killer:
        names += ["cages", "sums"]
    values = match["fields"].rstrip(",").split(",")
    if len(values) < len(names):
        raise ValueError(f"this Solo id has no {names[len(values)]}")
    fields = dict(zip(names, values, strict=False))

    givens = _numbers(fields["givens"], size, "givens")
    if max(givens) > size:
        raise ValueError(f"this Solo id has the digit {max(givens)} in a grid of size {size}")
    text = rules.spell(givens)
    if "x" in flags:
        text += "+x"
    if is_jigsaw:
        text += layouts.spelled(layouts.jigsaw(_shapes(fields["regions"], size)))
    elif box != rules.BOXES.get(size):  # Such as 3x2, whose boxes stand upright
        text += layouts.jigsaw(layouts.boxes(*box)).text
    if is_killer:
        sums = _numbers(fields["sums"], size, "sums")
        text += layouts.with_sums_in_cells(_shapes(fields["cages"], size), sums)
    return ",".join([text, *values[len(names) :]])  # In CSV, other columns may follow.


def _numbers(text: str, size: int, what: str) -> list[int]:
    """One for each cell. A letter is a run of zeros, from a for one, and _ parts two numbers."""
    numbers: list[int] = []
    for token in re.findall(r"\d{1,6}|[a-z]", text):
        numbers += [int(token)] if token.isdecimal() else [0] * _run(token)
    if len(numbers) != size * size:
        raise ValueError(f"the {what} of this Solo id make {len(numbers)} cells, not {size * size}")
    return numbers


def _run(letter: str) -> int:
    return 0 if letter == "_" else ord(letter) - ord("a") + 1


def _shapes(text: str, size: int) -> list[int]:
    """Each cell's region or cage. A letter is a run of open edges and then a wall; _ is a wall.

    The edges come row by row, then column by column, and one more wall ends them.
    """
    edges = layouts.edges(size)
    is_open: list[bool] = []
    for letter in re.findall("[a-z_]", text):
        is_open += [True] * _LONGEST_RUN if letter == "z" else [True] * _run(letter) + [False]
    if len(is_open) != len(edges) + 1:
        raise ValueError("the walls of this Solo id are damaged or cut short")
    return layouts.shapes(size, itertools.compress(edges, is_open))
