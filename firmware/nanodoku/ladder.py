"""The way up a ladder of techniques, for hints and ratings on any kind of grid.

A position is a puzzle on its way to being solved, with the rows to try on it. There is one class
for the classic grid and one for all others, and each loads nothing of the other.
"""

from . import parts
from .grid import const
from .jobs import run as run
from .techniques import SETTLED, TOP
from .techniques.reading import DIGIT_OF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .jobs import Work
    from .rules import Rules
    from .techniques import Move, Technique, probes
    from .techniques import deep as deep_table
    from .techniques.classic import position as classic
    from .techniques.general import position as general
else:
    classic = parts.late("techniques.classic.position")
    deep_table = parts.late("techniques.deep")
    general = parts.late("techniques.general.position")
    probes = parts.late("techniques.probes")

NO_CEILING = 999
_FIRST_SLOW_TENTHS = const(36)  # The finders below this are quick, even all together.


def rows_for(rules: "Rules | None", deep: bool = False) -> "Sequence[Technique]":
    """The ladder for these rules, or with None for the classic grid."""
    if rules:
        return general.rows_for(rules)
    return deep_table.LADDER if deep else classic.LADDER


def position_of(
    rules: "Rules | None", cells: bytearray, masks: "Sequence[int] | None", deep: bool = False
) -> "Any":
    """A new position, from what a Reading has."""
    if rules:
        if rules.cages:  # Here the stack has more room than where the ladder first needs it.
            parts.load("techniques.general.sums")
        return general.GeneralPosition(rules, cells, masks)
    position = classic.ClassicPosition(cells, masks)
    if deep:
        # The chains' large blocks are best taken before a long hint has cut up the heap.
        parts.load("techniques.deep.claims")
        position.deep, position.ladder = True, deep_table.LADDER
    return position


def marks_of(position: "Any", cells: bytearray) -> "list[int]":
    """Each empty cell's candidates, and each filled cell's digit, as masks."""
    masks = zip(position.sheet, cells)
    return [1 << DIGIT_OF[character] if mask & SETTLED else mask for mask, character in masks]


def easiest(position: "Any", ceiling: int = NO_CEILING, done: int = 0) -> "Work[Move | None]":
    """The first move that the ladder finds, if it is within the ceiling.

    The caller knows that the rows rated `done` or less have none.
    """
    if not position.deep:
        ceiling = min(ceiling, TOP)
    for row in position.ladder:
        tenths, _, finder, _, _, _ = row
        if not finder or tenths <= done:
            continue
        if tenths > ceiling:
            break
        is_late = isinstance(finder, tuple)  # Then it is a module's name, and a function's.
        if tenths >= _FIRST_SLOW_TENTHS:
            yield finder[0] if is_late else None
        if is_late:
            finder = getattr(parts.load(finder[0]), finder[1])
        for move in finder(position, row):
            if move:
                return move if move.tenths <= ceiling else None
            yield None
    return None


def next_move(position: "Any", solution: bytes, marked: "Sequence[int]") -> "Work[Move]":
    """On the ladder, by a probe, or else by looking at the solution.

    A strike would show in the cells that are marked.
    """
    move = yield from easiest(position)
    if not move:
        yield "techniques.probes"
        digits = bytes([DIGIT_OF[character] for character in solution])
        move = yield from probes.last_resort(position, digits, marked)
    return move
