"""Right answers for every size and variant: the text form read afresh, and a SAT solver."""

import itertools
import math
from typing import NamedTuple

import pycosat

SYMBOLS = "123456789ABCDEFG"
BOX_ROWS = {4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 3, 16: 4}


class Model(NamedTuple):
    size: int
    cells: str
    units: list[list[int]]
    cages: list[tuple[list[int], int]]


def _sharing(keys):
    """The cells that share each key, in order of first appearance. A dot is no key."""
    shapes = {}
    for cell, key in enumerate(keys):
        if key != ".":
            shapes.setdefault(key, []).append(cell)
    return list(shapes.values())


def model(puzzle):
    cells, *parts = puzzle.split("+")
    rules = {part.partition("=")[0]: part.partition("=")[2] for part in parts}
    size = math.isqrt(len(cells))
    places = [divmod(cell, size) for cell in range(size * size)]
    units = _sharing(row for row, _ in places) + _sharing(column for _, column in places)
    if "jigsaw" in rules:
        units += _sharing(rules["jigsaw"])
    else:
        height = BOX_ROWS[size]
        units += _sharing((row // height, column // (size // height)) for row, column in places)
    if "x" in rules:
        units += _sharing("\\" if row == column else "." for row, column in places)
        units += _sharing("/" if row + column == size - 1 else "." for row, column in places)
    if "windoku" in rules:
        units += _sharing(
            (row // 4, column // 4) if row % 4 and column % 4 else "." for row, column in places
        )
    cages = []
    if "killer" in rules:
        labels, *sums = rules["killer"].split("-")
        cages = list(zip(_sharing(labels), map(int, sums), strict=True))
    return Model(size, cells, units, cages)


def solutions(puzzle, limit=2, struck=()):
    """Up to `limit` solutions, as cells alone. `struck` has (cell, digit) pairs to rule out."""
    size, cells, units, cages = model(puzzle)
    digits = range(1, size + 1)

    def holds(cell, digit):
        return size * cell + digit

    at_least_one = [[holds(cell, digit) for digit in digits] for cell in range(len(cells))]
    at_least_one += [[holds(cell, digit) for cell in unit] for unit in units for digit in digits]
    at_most_one = at_least_one + [
        [holds(cell, digit) for cell in cage] for cage, _ in cages for digit in digits
    ]
    clauses = at_least_one + [
        [-first, -second]
        for choices in at_most_one
        for first, second in itertools.combinations(choices, 2)
    ]
    last = size**3
    fresh = itertools.count(last + 1)
    for cage, total in cages:
        if not total:  # It has no sum.
            continue
        sets = [each for each in itertools.combinations(digits, len(cage)) if sum(each) == total]
        if not sets:
            return []
        chosen = [next(fresh) for _ in sets]
        clauses.append(chosen)
        for is_chosen, digit_set in zip(chosen, sets, strict=True):
            clauses += [[-is_chosen] + [holds(cell, digit) for cell in cage] for digit in digit_set]
            clauses += [
                [-is_chosen, -holds(cell, digit)]
                for cell in cage
                for digit in digits
                if digit not in digit_set
            ]
    for cell, symbol in enumerate(cells):
        if symbol not in ".0":
            clauses.append([holds(cell, SYMBOLS.index(symbol) + 1)])
    clauses += [[-holds(cell, digit)] for cell, digit in struck]
    return [
        "".join(SYMBOLS[(true - 1) % size] for true in found if 0 < true <= last)
        for found in itertools.islice(pycosat.itersolve(clauses), limit)
    ]


def is_solution(puzzle, solution):
    """Whether these cells keep the givens and every rule."""
    size, cells, units, cages = model(puzzle)
    if len(solution) != len(cells) or not set(solution) <= set(SYMBOLS[:size]):
        return False
    digits = [SYMBOLS.index(symbol) + 1 for symbol in solution]
    groups = units + [cage for cage, _ in cages]
    return (
        all(given in (".", "0", symbol) for given, symbol in zip(cells, solution, strict=True))
        and all(len({digits[cell] for cell in group}) == len(group) for group in groups)
        and all(total in (0, sum(digits[cell] for cell in cage)) for cage, total in cages)
    )
