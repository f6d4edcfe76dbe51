"""The bivalue universal grave, or BUG.

If every open cell had two candidates, and every digit two places in each unit that lacks it, the
puzzle would have two solutions or none. So one of the candidates beyond such a grave is true.
"""

from ..grid import UNITS
from ..kernels.sheet import MISSING, PLACES, SEATS, SIZE, candidates, members, seen_by, strike
from . import Move
from .loops import unions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique


def grave(sheet: "Sheet", row: "Technique") -> "Findings":
    """The pattern has the extra candidates, and for type 3 then the rest of the subset."""
    extras, cells, digits = [], [], 0
    for cell in range(81):
        if SIZE[sheet[cell]] > 2:
            firsts = SEATS[6 * cell : 6 * cell + 6]
            more = [
                (cell, digit)
                for digit in members(sheet[cell])
                if min(SIZE[sheet[PLACES + firsts[seat] + digit]] for seat in (0, 2, 4)) > 2
            ]
            if len(more) != SIZE[sheet[cell]] - 2:
                return
            extras += more
            cells.append(cell)
    bare = sheet[:]
    for cell, digit in extras:
        strike(bare, cell, digit)
        digits |= 1 << digit
    if not extras or any(word != 1 and SIZE[word] != 2 for word in bare[:MISSING]):
        return
    if len(cells) == 1:
        yield Move(56, "BUG type 1", extras, (), (), candidates(cells[0], bare[cells[0]]))
    struck = seen_by(sheet, extras[0][1], cells) if SIZE[digits] == 1 else []
    if struck:
        yield Move(57, "BUG type 2", extras, (), (), struck)

    shared = [SEATS[6 * cells[0] + seat] for seat in (4, 0, 2)]
    shared = [first for first in shared if all(c in list(UNITS[first : first + 9]) for c in cells)]
    kept = bare[cells[0]] & bare[cells[-1]] & ~digits
    if shared and len(cells) == 2 and SIZE[kept] == 1:
        struck = [one for cell in cells for one in candidates(cell, bare[cell] ^ kept)]
        pattern = extras + [one for cell in cells for one in candidates(cell, kept)]
        yield Move(57, "BUG type 4", pattern, (shared[0] // 9,), (), struck)
    for size in range(2, 7) if SIZE[digits] > 1 else ():
        for first in shared:
            yield None
            rest = [c for c in UNITS[first : first + 9] if SIZE[sheet[c]] and c not in cells]
            for chosen, union in unions(sheet, rest, digits, size):
                struck = [
                    x for c in rest if c not in chosen for x in candidates(c, sheet[c] & union)
                ]
                if struck and len(chosen) + 1 == size == SIZE[union]:
                    pattern = extras + [one for c in chosen for one in candidates(c, sheet[c])]
                    yield Move(56 + size, "BUG type 3", pattern, (first // 9,), (), struck)
