"""Fill a grid at random, and dig a puzzle out of it. Both yield to pause after each search.

Seeds are stored data. What comes out depends on the draws and on whether solutions exist, but never
on which solution the search finds first. So the search may change, and the draws may not.
"""

from ..solver import MOST, search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from .chance import Chance

    Test = Callable[[bytearray], Generator[None, None, int]]

# Where each symmetry takes a cell.
SYMMETRIES: "dict[str, Callable[[int], int]]" = {
    "none": lambda cell: cell,
    "rotate180": lambda cell: 80 - cell,
    "rotate90": lambda cell: cell % 9 * 9 + 8 - cell // 9,
    "mirror": lambda cell: cell + 8 - cell % 9 * 2,
    "flip": lambda cell: cell + 72 - cell // 9 * 18,
    "diagonal": lambda cell: cell % 9 * 9 + cell // 9,
}

_UNTESTED = 17  # So few legal digits seldom lack a solution, and one search then tests them all.


def fill(chance: "Chance") -> "Generator[None, None, str | None]":
    """A full grid, or None if the untested digits were a dead end."""
    givens = known = bytearray(81 * b".")
    used = 27 * [0]
    for placed, cell in enumerate(chance.order(81)):
        row, column, box = cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3
        tried = used[row] | used[column] | used[box]
        while True:
            if tried == 511:
                return None
            digit = chance.below(9)
            if tried >> digit & 1:
                continue
            givens[cell] = 49 + digit
            if placed != _UNTESTED and known[cell] == 49 + digit:
                break
            found, _, solution, _ = search(givens, 2, MOST)
            yield None
            if found == 1:
                return solution
            if solution:
                known = bytearray(solution.encode())
                break
            if placed == _UNTESTED:
                return None
            tried |= 1 << digit
        used[row] |= 1 << digit
        used[column] |= 1 << digit
        used[box] |= 1 << digit
    return givens.decode()


def dig(
    solution: bytes, order: bytearray, symmetry: str, floor: int, test: "Test | None"
) -> "Generator[int | None, None, bytearray]":
    """Take out each orbit of givens, in this order of cells, unless the puzzle needs it.

    It needs one solution, `floor` givens, and to pass the test. Yields the cells done, or None.
    """
    image = SYMMETRIES[symmetry]
    givens, seen = bytearray(solution), bytearray(81)
    left = 81
    for done, cell in enumerate(order):
        orbit = []
        while not seen[cell]:
            seen[cell] = 1
            orbit.append(cell)
            cell = image(cell)
        if not orbit or left - len(orbit) < floor:
            continue
        for cell in orbit:
            givens[cell] = 46
            if search(givens, 1, MOST, (cell, solution[cell] - 48))[0]:
                break
        else:
            if not test or (yield from test(givens)):
                left -= len(orbit)
                orbit = []
        for cell in orbit:
            givens[cell] = solution[cell]
        yield done
    return givens
