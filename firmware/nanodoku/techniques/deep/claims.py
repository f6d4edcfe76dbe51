"""What the chains share: a work area in which to follow a claim, and the way from there to a Move.

kernels/chains.py explains claims, the record and the queue.

The area is kept, since a heap that has been in use may have no block so large. All jobs share it,
so it holds nothing across a pause.
"""

from array import array

from ...grid import ANY, const
from ...kernels import load
from .. import Move, as_they_stand
from ..classic import BIT_COUNT, LINES, PLACES, UNIT_START, candidates, members, unit_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    from ...kernels import chains
    from ..classic import Sheet

    Link = tuple[int, int, int]  # Cause, effect, and the word that links them
    Trace = list[tuple[int, int]]  # Claims in order, each with its entry of the record
else:
    chains = load("chains")

kernel = chains
LONGEST = kernel.LONGEST
_USUAL_CLAIMS = const(480)  # Two for each candidate. Few positions that need a chain have more.

record = array("H", bytes(2 * kernel.CLAIMS))
queue = array("H", bytes(2 * _USUAL_CLAIMS))
path = array("H", bytes(2 * (LONGEST + 9)))  # For the kernel's `grounds` and `cycle`


def claim_of(cell: int, digit: int, holds: int) -> int:
    return 18 * cell + 2 * digit + holds


def stated(claim: int) -> tuple[int, int, int]:
    """The claim's cell and digit, and whether it holds."""
    return (claim - 2) // 18, (claim - 2) % 18 // 2 + 1, claim & 1


def depth_of(claim: int) -> int:
    """After a spread, the claims from the assumption to this one, or 0 if it was not reached."""
    return record[claim] >> kernel.DEPTH_SHIFT


def fit_queue(sheet: "Sheet") -> int:
    """Let the queue hold every claim of this sheet, and return the entries that this takes."""
    needed = 1 + 2 * sum([BIT_COUNT[mask] for mask in sheet[:81]])
    while len(queue) < needed:  # The kernel checks no bounds.
        queue.append(0)
    return needed


def each_claim(sheet: "Sheet", digits: int = ANY) -> "Iterator[int]":
    """For each candidate of these digits, the claim that it holds."""
    for cell in range(81):
        if sheet[cell] & digits:
            for digit in members(sheet[cell] & digits):
                yield claim_of(cell, digit, 1)


def doomed_digits(sheet: "Sheet") -> "Generator[None, None, int]":
    """As a mask, the digits from which an argument on one digit alone could strike anything."""
    digits = 0
    for digit in range(1, 10):
        if kernel.doomed(sheet, digit):
            digits |= 1 << digit
        yield None
    return digits


def length_tenths(claims: int) -> int:
    """A tenth for each of 4, 6, 8, 12, 16, 24... that is exceeded, with two claims not counted."""
    tenths = 0
    bound, next_bound = 4, 6
    while claims - 2 > bound:
        tenths += 1
        bound, next_bound = next_bound, 2 * bound
    return tenths


def count_grounds(sheet: "Sheet", claim: int, most: int) -> int:
    """After a spread, the length of the argument for a claim. Past `most` it stops counting."""
    count: int = kernel.grounds(record, sheet, path, claim, most)
    return count


def trace(sheet: "Sheet", *ends: int) -> "Trace":
    """After a spread, all that these claims rest on, but for the assumption."""
    needed: set[int] = set()
    for end in ends:
        count = count_grounds(sheet, end, LONGEST)
        needed.update(path[:count])
    return [(claim, record[claim]) for claim in queue[2 : queue[0]] if claim in needed]


def links_of(sheet: "Sheet", traced: "Trace", closing: "Sequence[Link]" = ()) -> "Iterator[Link]":
    for effect, entry in traced:
        cell, digit, holds = stated(effect)
        kind = (entry >> kernel.KIND_SHIFT) & kernel.KIND_MASK
        word = cell if kind == kernel.CELL else PLACES + UNIT_START[3 * cell + kind] + digit
        # A claim that holds needs all its rivals in that word ruled out. Any other has one cause.
        choices = sheet[word] if holds else 1 << (entry & kernel.CHOICE_MASK)
        for rival in candidates(word, choices):
            if rival != (cell, digit):
                yield claim_of(rival[0], rival[1], 1 - holds), effect, word
    yield from closing


def chain_move(
    sheet: "Sheet",
    tenths: int,
    name: str,
    links: "Iterator[Link]",
    proved: "Sequence[int]",
    cases_word: "int | None" = None,
) -> "Generator[None, None, Move]":
    """The move whose links prove these claims.

    Its units are that of its cases, if it has one, and then in the order of the links those in
    which a last place gives an effect.
    """
    words = [] if cases_word is None else [cases_word]  # Each has had all its choices used.
    pattern = []
    statements: dict[int, tuple[int, int, int]] = {}  # Links share them, which saves heap.
    stated_links = []
    last_effect = 0
    for cause, effect, word in links:
        for claim in (cause, effect):
            if claim not in statements:
                cell, digit, _ = statements[claim] = stated(claim)
                if claim ^ 1 not in statements:
                    pattern.append((cell, digit))
        stated_links.append((statements[cause], statements[effect]))
        if effect & 1 and effect != last_effect:
            words.append(word)
        last_effect = effect
        if len(stated_links) % 8 == 0:
            yield None
    units = [unit_of(word) for word in words if word >= LINES]
    placed = [stated(claim)[:2] for claim in proved if claim & 1]
    struck = [stated(claim)[:2] for claim in proved if not claim & 1]
    premises = as_they_stand(sheet, words)
    return Move(tenths, name, pattern, units, placed, struck, stated_links, premises)
