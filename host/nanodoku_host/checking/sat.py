"""A puzzle as clauses for CaDiCaL, which proves in a second what guessing takes hours over."""

import functools
import importlib.util
import itertools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from nanodoku_host.checking.geometry import Geometry, Grid

_CONFLICTS = 1000  # In one slice of work, which takes some tens of milliseconds


@functools.cache
def is_installed() -> bool:
    """python-sat has no wheel for some computers."""
    return importlib.util.find_spec("pysat") is not None


def search(rules: Geometry, root: Grid) -> Iterator[Grid | None]:
    """Every solution below a grid, and None after each slice of work that finds none."""
    from pysat.solvers import Cadical153  # type: ignore[import-untyped]

    numbers = itertools.count(1)
    bits = [1 << digit for digit in range(1, rules.size + 1)]
    # For each cell, the variable that says that it holds each of its candidates
    holds = [{bit: next(numbers) for bit in bits if mask & bit} for mask in root]
    # In the main thread python-sat would catch Ctrl-C itself, and leave its solver broken.
    with Cadical153(_clauses(rules, holds, numbers)) as solver, ThreadPoolExecutor(1) as aside:
        while True:
            solver.conf_budget(_CONFLICTS)
            satisfied = aside.submit(solver.solve_limited).result()
            if satisfied is None:
                yield None
            elif satisfied:
                true = set(solver.get_model())
                grid = [bit for cell in holds for bit in cell if cell[bit] in true]
                yield grid
                solver.add_clause([-cell[bit] for cell, bit in zip(holds, grid, strict=True)])
            else:
                return


def _clauses(
    rules: Geometry, holds: list[dict[int, int]], numbers: Iterator[int]
) -> Iterator[list[int]]:
    for cell in holds:
        yield from _exactly_one(list(cell.values()))
    for group in rules.groups:
        chosen = {digit_set: next(numbers) for digit_set in group.sets}
        yield list(chosen.values())
        for digit in range(1, rules.size + 1):
            bit = 1 << digit
            places = [holds[cell][bit] for cell in group.cells if bit in holds[cell]]
            # The digit has exactly one place if it is in the chosen set, and else none.
            absent = next(numbers)
            yield from _exactly_one([*places, absent])
            yield [absent, *(chosen[digit_set] for digit_set in chosen if digit_set & bit)]
            for digit_set, is_chosen in chosen.items():
                yield [-is_chosen, -absent if digit_set & bit else absent]


def _exactly_one(variables: list[int]) -> Iterator[list[int]]:
    yield variables
    for one, other in itertools.combinations(variables, 2):
        yield [-one, -other]
