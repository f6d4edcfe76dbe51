"""The inner loops of the ladder from 5.0 up, and the layout that they share with its finders.

A claim says that a candidate holds, or that it does not: 18 * cell + 2 * digit + holds.
So claim & 1 tells which, and claim ^ 1 is the opposite claim.

`spread` lists in `queue` the claims that follow from an assumption, and says why in `record`.
Both are arrays of uint16:

    queue[0]        the index past the last claim. The assumption is queue[1]
    record[claim]   0 if the claim was not reached, and else:

        bits 15-8   its depth: 1 for the assumption, 2 for what follows from that, and so on
        bit 7       it is a partner: the assumption's only rival in some word
        bit 6       a mark, for the viper twin's own use
        bits 5-4    the kind of word that gave it: ROW, COLUMN, BOX or CELL
        bits 3-0    which of that word's choices is its last cause; 0 for the assumption
"""

from ...grid import const
from ..sheet import PLACES, UNIT_START, candidates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..sheet import Sheet

CLAIMS = 1460  # Every claim is below this.
CELL = 3

# The rules of a spread. A candidate that holds always rules its digit out of its peers.
LAST_PLACES = 1  # A digit's last place in a unit holds it.
IN_CELLS = 2  # A candidate rules out the others of its cell, and a cell's last one holds.
DYNAMIC = 4  # What is ruled out is remembered, so a claim may have several causes.

_DEPTH_SHIFT = const(8)
_KIND_SHIFT = const(4)
_KIND_MASK = const(3)
_CHOICE_MASK = const(15)


def claim_of(cell: int, digit: int, holds: int) -> int:
    return 18 * cell + 2 * digit + holds


def stated(claim: int) -> tuple[int, int, int]:
    """The claim's cell and digit, and whether it holds."""
    return (claim - 2) // 18, (claim - 2) % 18 // 2 + 1, claim & 1


def depth_of(entry: int) -> int:
    return entry >> _DEPTH_SHIFT


def source_word(claim: int, entry: int) -> int:
    """The word that gave a claim, by its entry of the record."""
    cell, digit, _ = stated(claim)
    kind = (entry >> _KIND_SHIFT) & _KIND_MASK
    return cell if kind == CELL else PLACES + UNIT_START[3 * cell + kind] + digit


def causes(sheet: "Sheet", claim: int, entry: int) -> list[int]:
    """A claim that holds needs all its rivals in one word ruled out. Any other has one cause."""
    choice = entry & _CHOICE_MASK
    if not choice:
        return []
    word = source_word(claim, entry)
    if claim & 1:
        rivals = [claim_of(cell, digit, 0) for cell, digit in candidates(word, sheet[word])]
        rivals.remove(claim ^ 1)
        return rivals
    cell, digit = candidates(word, 1 << choice)[0]
    return [claim_of(cell, digit, 1)]
