"""Right answers from outside the product: a SAT solver, and the rules written with sets."""

import itertools
import random

import pycosat

ROWS = [[9 * r + c for c in range(9)] for r in range(9)]
COLUMNS = [list(column) for column in zip(*ROWS, strict=True)]
BOXES = [[c for c in range(81) if (c // 27, c % 9 // 3) == divmod(b, 3)] for b in range(9)]
UNITS = ROWS + COLUMNS + BOXES
PEERS = [{p for unit in UNITS if cell in unit for p in unit} - {cell} for cell in range(81)]

_GROUPS = [[9 * cell + d for d in range(1, 10)] for cell in range(81)]
_GROUPS += [[9 * cell + d for cell in unit] for unit in UNITS for d in range(1, 10)]
_RULES = _GROUPS + [[-a, -b] for group in _GROUPS for a, b in itertools.combinations(group, 2)]


def candidates(puzzle):
    """81 sets of digits, from text or from masks."""
    if isinstance(puzzle, str):
        return [set(range(1, 10)) if c in ".0" else {int(c)} for c in puzzle]
    return [{d for d in range(1, 10) if mask >> d & 1} for mask in puzzle]


def sat_solutions(puzzle, limit=2):
    """Up to `limit` solutions, as text."""
    sets = candidates(puzzle)
    struck = [[-(9 * cell + d)] for cell in range(81) for d in range(1, 10) if d not in sets[cell]]
    models = itertools.islice(pycosat.itersolve(_RULES + struck), limit)
    return ["".join(str((v - 1) % 9 + 1) for v in model if v > 0) for model in models]


def reshuffled(puzzle, seed):
    """An equivalent puzzle."""
    rng = random.Random(seed)
    rows, columns = (
        [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]
        for _ in "rc"
    )
    down, across = rng.choice([(9, 1), (1, 9)])
    relabel = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    return "".join(puzzle[down * r + across * c] for r in rows for c in columns).translate(relabel)


def _reduced(sets):
    sets = [set(digits) for digits in sets]
    before = None
    while before != (before := sum(map(len, sets))):
        for cell in range(81):
            if len(sets[cell]) == 1:
                for peer in PEERS[cell]:
                    sets[peer] -= sets[cell]
        for unit, digit in itertools.product(UNITS, range(1, 10)):
            places = [cell for cell in unit if digit in sets[cell]]
            if not places:
                return None
            if len(places) == 1:
                sets[places[0]] = {digit}
    return sets if all(sets) else None


def deduced(puzzle):
    """The masks that reducing and probing leave, or None on a contradiction."""
    sets, before = _reduced(candidates(puzzle)), None
    while sets and sets != before:
        before = sets
        for cell, digit in itertools.product(range(81), range(1, 10)):
            if sets and len(sets[cell]) > 1 and digit in sets[cell]:
                if not _reduced([*sets[:cell], {digit}, *sets[cell + 1 :]]):
                    sets = _reduced([*sets[:cell], sets[cell] - {digit}, *sets[cell + 1 :]])
    return sets and [sum(1 << digit for digit in digits) for digits in sets]
