"""Fill a classic grid at random, and dig a puzzle out of it. Both yield to pause.

Seeds are stored data. What comes out depends on the draws and on whether solutions exist, but never
on which solution the search finds first. So the search may change, and the draws may not.
"""

from ..grid import const
from ..solver import MOST, classic_kernel
from .chance import dice
from .symmetry import SYMMETRIES as SYMMETRIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from .chance import Chance

    Test = Callable[[bytearray], Generator[None, None, int]]

_BLANK = const(46)  # ord(".")
_ZERO = const(48)  # ord("0")

_PLENTY = const(56)  # Five times in six, so many givens at random have one solution.
_UNTESTED = const(17)  # So few legal digits seldom lack a solution, and one search tests them all.
_LARGEST_ORBIT = const(4)
_FILLED = const(20)  # The percentage that stands for a filled grid

_search = classic_kernel().search
_has_rival = classic_kernel().has_rival


def fill(chance: "Chance") -> "Generator[None, None, str | None]":
    """A full grid, or None if the untested digits were a dead end.

    Random legal digits go into random cells, and each is kept if a solution remains.
    """
    givens = bytearray(81 * b".")
    known: bytes | bytearray = givens  # A solution of the givens. At first, they themselves.
    legal, state = dice.legal, chance.state
    for placed, cell in enumerate(chance.order(81)):
        tried = 0
        while True:
            digit = legal(state, givens, cell, tried)
            if not digit:
                return None
            givens[cell] = _ZERO + digit
            if placed != _UNTESTED and known[cell] == _ZERO + digit:
                break
            found, _, solution, _ = _search(givens, 2, MOST)
            if found == 1:
                return str(solution)
            if solution:
                known = solution.encode()
                yield None
                break
            if placed == _UNTESTED:
                return None
            tried |= 1 << (digit - 1)
    return givens.decode()


def dig(
    solution: bytes, order: bytearray, images: bytearray, floor: int, test: "Test | None"
) -> "Generator[int | None, None, bytearray]":
    """Take out each orbit of givens, in this order of cells, unless the puzzle needs it.

    It needs one solution, `floor` givens, and to pass the test. Yields percentages, or None.
    """
    givens, left = bytearray(solution), 81
    # The first orbits nearly always go. If they can go together, each could have gone in its turn.
    for cell in order:
        if left <= _PLENTY or left < floor + _LARGEST_ORBIT:
            break
        while givens[cell] != _BLANK:
            givens[cell] = _BLANK
            left -= 1
            cell = images[cell]
    if _search(givens, 2, MOST)[0] != 1 or test and not (yield from test(givens)):
        givens, left = bytearray(solution), 81
    todo = bytearray(givens)
    done = 0
    for cell in order:
        done += 1
        if todo[cell] == _BLANK:
            continue
        orbit = []
        while todo[cell] != _BLANK:
            todo[cell] = _BLANK
            orbit.append(cell)
            cell = images[cell]
        if left - len(orbit) < floor:
            continue
        for cell in orbit:
            givens[cell] = _BLANK
            if _has_rival(givens, cell, solution[cell] - _ZERO):
                break
        else:
            if not test or (yield from test(givens)):
                left -= len(orbit)
                orbit = []
        for cell in orbit:
            givens[cell] = solution[cell]
        if test or not done & 3:
            yield _FILLED + done * 3 // 4
    return givens
