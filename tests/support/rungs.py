"""A puzzle for each technique, and the path through it."""

from pathlib import Path

import pytest

from nanodoku import explain
from oracle import PEERS, candidates
from samples import BUILT_IN

EXAMPLES = [
    (line[:81], float(line[82:85]), line[86:])
    for line in (Path(__file__).parents[2] / "tests" / "ladder.txt").read_text().splitlines()[1:]
]
each_example = pytest.mark.parametrize(
    "puzzle, rating, technique", EXAMPLES, ids=[f"{r} {t}" for _, r, t in EXAMPLES]
)
MALFORMED = ["", BUILT_IN[1:], "x" + BUILT_IN[1:], "é" + BUILT_IN[2:], [1] * 81, [2] * 80, None, 81]
BY_NAME = {technique: puzzle for puzzle, _, technique in reversed(EXAMPLES)}


def path(puzzle):
    """Each step of the explanation, with the open cells' candidates before it."""
    sets = dict(enumerate(candidates(puzzle)))

    def fill(cell, digit):
        assert digit in sets.pop(cell)
        for peer in PEERS[cell] & sets.keys():
            sets[peer].discard(digit)

    for cell, digit in [(cell, *digits) for cell, digits in sets.items() if len(digits) == 1]:
        fill(cell, digit)
    for step in explain(puzzle):
        yield step, sets
        for cell, digit in step.eliminations:
            sets[cell].remove(digit)
        for cell, digit in step.placements:
            fill(cell, digit)
    assert not sets
