"""The BUG, or bivalue universal grave.

If every open cell had two candidates, and every digit two places in each unit that lacks it, the
puzzle would have two solutions or none. So one of the extra candidates beyond a BUG is true.
"""

from .. import SETTLED, as_they_stand, striking
from ..classic import (
    BIT_COUNT,
    MISSING,
    candidates_in,
    members,
    seen_by,
    strike,
    words_of,
)
from ..classic.loops import open_cells, shared_units, unions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import Candidate, Findings, Technique
    from ..classic import Sheet
    from ..classic.position import ClassicPosition


def bug(position: "ClassicPosition", row: "Technique") -> "Findings":
    """The pattern has the extras, and then what else the type needs."""
    sheet = position.sheet
    extras = _extras(sheet)
    if not extras:
        return
    bare = sheet[:]
    digits = 0
    for cell, digit in extras:
        strike(bare, cell, digit)
        digits |= 1 << digit
    if any(word != SETTLED and BIT_COUNT[word] != 2 for word in bare[:MISSING]):
        return
    yield None
    cells = sorted({cell for cell, _ in extras})
    premises = as_they_stand(sheet, range(81))

    # Type 1: the one cell with extras takes one of them.
    if len(cells) == 1:
        yield striking(row.tenths, "BUG type 1", extras, (), candidates_in(bare, cells), premises)

    # Type 2: the extras are all one digit.
    if BIT_COUNT[digits] == 1:
        struck = seen_by(sheet, members(digits)[0], cells)
        if struck:
            yield striking(row.tenths + 1, "BUG type 2", extras, (), struck, premises)

    # Type 4: two cells of a unit have its only places for some digit. The other takes an extra.
    units = shared_units(cells)
    locked = bare[cells[0]] & bare[cells[-1]] & ~digits
    if units and len(cells) == 2 and BIT_COUNT[locked] == 1:
        pattern = extras + candidates_in(bare, cells, locked)
        struck = candidates_in(bare, cells, ~locked)
        yield striking(row.tenths + 1, "BUG type 4", pattern, units[:1], struck, premises)

    # Type 3: the cells with extras act as one cell of a naked subset.
    if BIT_COUNT[digits] == 1:
        return
    for size in range(2, 7):
        for unit in units:
            yield None
            others = open_cells(sheet, unit, cells)
            for chosen, union in unions(sheet, others, digits, size):
                if len(chosen) + 1 == size == BIT_COUNT[union]:
                    losers = [cell for cell in others if cell not in chosen]
                    struck = candidates_in(sheet, losers, union)
                    if struck:
                        pattern = extras + candidates_in(sheet, chosen)
                        tenths = row.tenths + size
                        yield striking(tenths, "BUG type 3", pattern, (unit,), struck, premises)


def _extras(sheet: "Sheet") -> "list[Candidate]":
    """The candidates with over two choices in all four words, if each cell has just two others."""
    extras = []
    for cell in range(81):
        if BIT_COUNT[sheet[cell]] > 2:
            own = [
                (cell, digit)
                for digit in members(sheet[cell])
                if all(BIT_COUNT[sheet[word]] > 2 for word in words_of(cell, digit))
            ]
            if len(own) != BIT_COUNT[sheet[cell]] - 2:
                return []
            extras += own
    return extras
