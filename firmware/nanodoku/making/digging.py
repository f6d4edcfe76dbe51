"""Fill a grid at random, and dig a puzzle out of it. Both yield to pause.

Seeds are stored data. What comes out depends on the draws and on whether solutions exist, but never
on which solution the search finds first. So the search may change, and the draws may not.
"""

from ..solver import MOST, classic_kernel
from .chance import dice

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

search, rival = classic_kernel().search, classic_kernel().has_rival
_PLENTY = 56  # Five times in six, so many givens at random have one solution.
_UNTESTED = 17  # So few legal digits seldom lack a solution, and one search then tests them all.


def fill(chance: "Chance") -> "Generator[None, None, str | None]":
    """A full grid, or None if the untested digits were a dead end."""
    givens = bytearray(81 * b".")
    known: bytes | bytearray = givens
    legal, state = dice.legal, chance.state
    placed = 0
    for cell in chance.order(81):
        tried = 0
        while True:
            digit = legal(state, givens, cell, tried)
            if not digit:
                return None
            givens[cell] = 48 + digit
            if placed != _UNTESTED and known[cell] == 48 + digit:
                break
            found, _, solution, _ = search(givens, 2, MOST)
            if found == 1:
                return solution
            if solution:
                known = solution.encode()
                yield None
                break
            if placed == _UNTESTED:
                return None
            tried |= 1 << digit - 1
        placed += 1
    return givens.decode()


def dig(
    solution: bytes, order: bytearray, symmetry: str, floor: int, test: "Test | None"
) -> "Generator[int | None, None, bytearray]":
    """Take out each orbit of givens, in this order of cells, unless the puzzle needs it.

    It needs one solution, `floor` givens, and to pass the test. Yields the cells done, or None.
    """
    image = SYMMETRIES[symmetry]
    givens, left = bytearray(solution), 81
    # The first orbits nearly always go. If they can go together, each could have gone in its turn.
    for cell in order:
        if left <= _PLENTY or left < floor + 4:
            break
        while givens[cell] != 46:
            givens[cell] = 46
            left -= 1
            cell = image(cell)
    if search(givens, 2, MOST)[0] != 1 or test and not (yield from test(givens)):
        givens, left = bytearray(solution), 81
    todo = bytearray(givens)
    done = 0
    for cell in order:
        done += 1
        if todo[cell] == 46:
            continue
        orbit = []
        while todo[cell] != 46:
            todo[cell] = 46
            orbit.append(cell)
            cell = image(cell)
        if left - len(orbit) < floor:
            continue
        for cell in orbit:
            givens[cell] = 46
            if rival(givens, cell, solution[cell] - 48):
                break
        else:
            if not test or (yield from test(givens)):
                left -= len(orbit)
                orbit = []
        for cell in orbit:
            givens[cell] = solution[cell]
        if test or not done & 3:
            yield done
    return givens
