"""What the families from 5.0 up share. kernels/deep.py explains claims, records and queues."""

from array import array
from collections import namedtuple

from ..kernels import load
from ..kernels.sheet import LINES, PLACES, SEATS, SIZE, candidates, unit_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..kernels.sheet import Sheet

# A Move with links: each a (cause, effect), which are each a (cell, digit, holds).
Chain = namedtuple("Chain", "tenths technique pattern units placements eliminations links")

# The rules of a spread: through units alone; to a cell's last digit alone; through both.
ONE_DIGIT, PAIRS, MIXED, DYNAMIC = 0xEE, 0xF1, 0xFF, 0x100
LONGEST = 254  # The most claims in a chain, and in all the chains of one move.

kernel = load("chains")


def spreading(sheet: "Sheet") -> "tuple[list[int], Sheet, Sheet]":
    """The claim that each candidate holds, and a record and a queue that are large enough."""
    claims = [
        18 * cell + 2 * digit + 1
        for cell in range(81)
        if SIZE[sheet[cell]]
        for digit in range(1, 10)
        if sheet[cell] >> digit & 1
    ]
    return claims, array("I", bytes(4 * 1460)), array("I", bytes(8 * len(claims) + 8))


def stated(claim: int) -> tuple[int, int, int]:
    return (claim - 2) // 18, (claim - 2) % 18 // 2 + 1, claim & 1


def words(claim: int) -> list[int]:
    """The words of the claim's candidate: its cell, box, row and column."""
    cell, digit, _ = stated(claim)
    return [cell] + [PLACES + SEATS[6 * cell + seat] + digit for seat in (4, 0, 2)]


def length_tenths(claims: int) -> int:
    """A tenth for each of 4, 6, 8, 12, 16, 24... that is exceeded, with two claims not counted."""
    tenths = 0
    while claims - 2 > 4 + tenths % 2 * 2 << tenths // 2:
        tenths += 1
    return tenths


def causes(sheet: "Sheet", record: "Sheet", claim: int) -> list[int]:
    """A claim that holds needs all its rivals in one word ruled out. Any other has one cause."""
    cause, word = record[claim] & 2047, record[claim] >> 11 & 511
    if not cause or not claim & 1 or SIZE[sheet[word]] == 2:
        return [cause] if cause else []
    rivals = [18 * cell + 2 * digit for cell, digit in candidates(word, sheet[word])]
    rivals.remove(claim - 1)
    return rivals


def grounds(sheet: "Sheet", record: "Sheet", claim: int, most: int = LONGEST) -> list[int]:
    """A claim and all that it rests on. The list is cut short once it is longer than `most`."""
    found = [claim]
    for effect in found:
        if len(found) > most:
            break
        for cause in causes(sheet, record, effect):
            if cause not in found:
                found.append(cause)
    return found


def trace(
    sheet: "Sheet", record: "Sheet", queue: "Sheet", *ends: int
) -> "list[tuple[int, int, int]]":
    """The links from the assumption to these claims, in order: (cause, effect, word)."""
    needed = [claim for end in ends for claim in grounds(sheet, record, end)]
    return [
        (cause, effect, record[effect] >> 11 & 511)
        for effect in queue[2 : queue[0]]
        if effect in needed
        for cause in causes(sheet, record, effect)
    ]


def chain(
    tenths: int,
    name: str,
    traced: "list[tuple[int, int, int]]",
    proved: "Sequence[int]",
    *first: int,
) -> "Any":
    """The move that proves these claims. After `first`, its units are those whose last place
    gives an effect, in the order of the links."""
    units, pattern, links = list(first), [], []
    before, claims = 0, {claim: stated(claim) for link in traced for claim in link[:2]}
    for cause, effect, word in traced:
        links.append((claims[cause], claims[effect]))
        for claim in links[-1]:
            if claim[:2] not in pattern:
                pattern.append(claim[:2])
        if effect & 1 and effect != before and word >= LINES:
            units.append(unit_of(word))
        before = effect
    placed, struck = ([stated(c)[:2] for c in proved if c & 1 == holds] for holds in (1, 0))
    return Chain(tenths, name, pattern, units, placed, struck, links)
