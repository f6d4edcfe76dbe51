"""Puzzles for the tests, and a way to run a call on a board."""

import json
import random
from pathlib import Path

from hypothesis import strategies

from nanodoku_host.connect import ports
from oracle import reshuffled, sat_solutions

# Puzzle, status from solve, status from deduce
TRAPS = [
    line.split()[:3]
    for line in (Path(__file__).parents[2] / "tests" / "traps.txt").read_text().splitlines()[1:]
]
BUILT_IN, SOLUTION = TRAPS[0][0], TRAPS[8][0]
CLASH, ESCARGOT, IMPOSSIBLE = TRAPS[10][0], TRAPS[11][0], TRAPS[17][0]
EMPTY = 81 * "."
_GRIDS = [sat_solutions(puzzle)[0] for puzzle, status, _ in TRAPS if status == "solved"]


def random_puzzle(seed):
    """Part of a full grid, with one solution or many, and now and then a spoilt cell."""
    rng = random.Random(seed)
    grid = reshuffled(rng.choice(_GRIDS), seed)
    shown = rng.sample(range(81), rng.choice([12, 22, 28, 34, 40, 60]))
    cells = [digit if cell in shown else "." for cell, digit in enumerate(grid)]
    if rng.random() < 0.3:
        cells[rng.randrange(81)] = rng.choice("123456789")
    return "".join(cells)


def random_masks(seed):
    """A candidate grid that holds a full grid, unless one cell is spoilt."""
    rng = random.Random(seed)
    grid = reshuffled(rng.choice(_GRIDS), seed)
    masks = [1 << int(digit) | rng.getrandbits(9) << 1 for digit in grid]
    masks[rng.randrange(81)] = rng.getrandbits(9) << 1
    return masks


seeds = strategies.integers(0, 10**9)
grids = seeds.map(random_puzzle) | seeds.map(random_masks)


def on_board(port, code):
    """The values that a script passes to `give`."""
    prelude = "import json, nanodoku\ndef give(value): print(json.dumps(value))\n"
    return [json.loads(line) for line in ports.run_script(port, prelude + code).splitlines()]


def plain(value):
    """A value as it would come from a board."""
    return json.loads(json.dumps(value))
