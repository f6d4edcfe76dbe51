"""What a hint offers when the ladder has nothing. It knows the solution, as 81 characters."""

import nanodoku

from ..kernels.sheet import LINES, MISSING, SIZE, candidates, unit_of
from . import Move, scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..kernels.sheet import Candidates, Sheet


def last_resort(sheet: "Sheet", truth: bytes, marked: "Sequence[int]") -> Move:
    """A probe, or else a digit of the solution."""
    # A candidate with one rival comes first: striking it leaves a single.
    words = [word for word in range(MISSING) if SIZE[sheet[word]] == 2]
    decisive = {one for word in words for one in candidates(word, sheet[word])}
    move = _probe(sheet, truth, sorted(decisive))
    if not move:
        others = [
            one for cell in range(81) if marked[cell] for one in candidates(cell, sheet[cell])
        ]
        move = _probe(sheet, truth, [one for one in others if one not in decisive])
    if not move:
        cell = min(range(81), key=lambda cell: SIZE[sheet[cell]] or 10)
        shown = ((cell, truth[cell] - 48),)
        move = Move(0, "reveal", shown, (), shown, ())
    return move


def _probe(sheet: "Sheet", truth: bytes, suspects: "Candidates") -> "Move | None":
    """The suspect from which the fewest singles lead to a contradiction."""
    best: Move | None = None
    shortest, trial = 82, sheet[:]
    for suspect in suspects:
        cell, digit = suspect
        if digit == truth[cell] - 48:
            continue
        nanodoku.idle()
        trial[:], chain = sheet, [suspect]
        while len(chain) < shortest:
            broken = scans.place(trial, cell, digit) - 1
            if broken >= 0:
                # The pattern ends in a candidate that the emptied word has lost.
                shortest = len(chain)
                chain.append(candidates(broken, sheet[broken])[0])
                units = (unit_of(broken),) if broken >= LINES else ()
                best = Move(0, "probe", chain, units, (), (suspect,))
                break
            found = scans.single(trial, 0, MISSING)
            if not found:
                break
            cell, digit = found >> 4 & 127, found & 15
            chain.append((cell, digit))
    return best
