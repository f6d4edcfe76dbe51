"""Unique rectangles and loops.

A loop is a set of open cells that all allow the same two digits, with two of its cells in every
row, column and box that it touches. If it held only those digits they could be swapped, and the
puzzle would have two solutions. So one of its cells takes an extra digit.
"""

from ..grid import ANY, UNITS
from ..kernels.sheet import MISSING, PLACES, SEATS, SIZE, UNIT_BITS, candidates, members, seen_by
from . import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..kernels.sheet import Candidate, Sheet
    from . import Findings, Technique

    # Tenths to add, the type, the pattern beyond the loop, units, eliminations.
    Use = tuple[int, int, list[Candidate], tuple[int, ...], list[Candidate]]


def unique_loop(sheet: "Sheet", row: "Technique", top: int = 49) -> "Findings":
    """The easiest use of any loop that rates `top` at most, and of those the lowest type."""
    best: Move | None = None
    rank = (top + 1, 0)
    for start in range(81):
        pair = sheet[start]
        if start == 40:
            yield None
        if SIZE[pair] != 2:
            continue
        # A loop rates 4.3 and a tenth for each box. Past four boxes it is 5.0 or more.
        for loop in _loops(sheet, start, 9 if rank > (50, 0) else min(4, rank[0] - 43)):
            yield None
            if not loop:
                continue
            for harder, kind, more, units, struck in _uses(sheet, loop, pair):
                tenths = (50 if len(loop) > 8 else 43 + len(loop) // 2) + harder
                if struck and (tenths, kind) < rank:
                    rank = (tenths, kind)
                    name = "unique %s type %d" % ("loop" if len(loop) > 4 else "rectangle", kind)
                    pattern = [one for cell in loop for one in candidates(cell, pair)]
                    best = Move(tenths, name, pattern + more, units, (), struck)
            yield best if rank == (45, 1) else None
    yield best


def _loops(sheet: "Sheet", start: int, boxes: int) -> "Iterator[Sequence[int]]":
    """The usable loops whose first two-candidate cell is `start`, in at most so many boxes.

    Cells take the two digits by turns. `ones` and `twos` are the units that have a cell of each
    kind, and a unit that has only one kind must get the other. An empty loop is a pause.
    """
    pair = sheet[start]
    low, high = members(pair)
    stack: list[tuple[tuple[int, ...], int, int, int, int]] = [
        ((start,), UNIT_BITS[start], 0, 0, 0)
    ]
    work = 0
    while stack:
        work += 1
        if not work & 15:
            yield ()
        loop, ones, twos, extras, crowded = stack.pop()
        waiting = ones ^ twos
        if not waiting:
            yield loop
            continue
        first = 0
        while not waiting & 0x1FF:
            waiting >>= 9
            first += 81
        first += 9 * SIZE[(waiting ^ waiting - 1) & ANY]
        if twos >> first // 9 & 1:
            ones, twos = twos, ones
        places = sheet[PLACES + first + low] & sheet[PLACES + first + high]
        while places:
            cell = UNITS[first + SIZE[places ^ places - 1] - 1]
            places &= places - 1
            taken = twos | UNIT_BITS[cell]
            if UNIT_BITS[cell] & twos or SIZE[(ones | taken) >> 17] > boxes or cell in loop:
                continue
            extra = sheet[cell] ^ pair
            # Nothing follows from three cells with extras, unless it is the same one digit.
            if (crowded < 2 or SIZE[extras | extra] == 1) if extra else cell > start:
                more = crowded + (extra > 0)
                stack.append((loop + (cell,), ones, taken, extras | extra, more))


def _uses(sheet: "Sheet", loop: "Sequence[int]", pair: int) -> "Iterator[Use]":
    roof = [cell for cell in loop if sheet[cell] != pair]
    extras = 0
    for cell in roof:
        extras |= sheet[cell] ^ pair
    if len(roof) == 1:
        yield 0, 1, [], (), candidates(roof[0], pair)
    elif SIZE[extras] == 1:
        digit = members(extras)[0]
        yield 0, 2, [(cell, digit) for cell in roof], (), seen_by(sheet, digit, roof)
    if len(roof) != 2:
        return
    for seat in (4, 0, 2):
        first = SEATS[6 * roof[0] + seat]
        if first != SEATS[6 * roof[1] + seat]:
            continue
        for digit in members(pair):
            if SIZE[sheet[PLACES + first + digit]] == 2:
                other = members(pair ^ 1 << digit)[0]
                yield 0, 4, [], (first // 9,), [(cell, other) for cell in roof]
        if SIZE[extras] > 1:
            yield from _with_subset(sheet, roof, pair, extras, first // 9)


def _with_subset(
    sheet: "Sheet", roof: list[int], pair: int, extras: int, unit: int
) -> "Iterator[Use]":
    """Type 3: the two cells with extras act as one in a naked or hidden subset of their unit."""
    missing = sheet[MISSING + unit]
    cells = [c for c in UNITS[9 * unit : 9 * unit + 9] if SIZE[sheet[c]] and c not in roof]
    # Sukaku Explainer wants each extra digit in both cells or in another cell of the subset.
    common = sheet[roof[0]] & sheet[roof[1]] & extras
    for chosen, union in unions(sheet, cells, common, SIZE[missing] // 2):
        if len(chosen) + 1 == SIZE[union] and not extras & ~union:
            pattern = [one for c in roof for one in candidates(c, sheet[c] & extras)]
            pattern += [one for c in chosen for one in candidates(c, sheet[c])]
            struck = [x for c in cells if c not in chosen for x in candidates(c, sheet[c] & union)]
            yield len(chosen), 3, pattern, (unit,), struck

    words = PLACES + 9 * unit
    low, high = members(pair)
    others = [words + digit for digit in members(missing & ~pair & ~extras)]
    places = sheet[words + low] | sheet[words + high]
    for chosen, union in unions(sheet, others, places, (SIZE[missing] + 1) // 2):
        if len(chosen) + 3 == SIZE[union]:
            digits = pair + sum(1 << word - words for word in chosen)
            inside = [c for c, _ in candidates(words + low, union) if c not in roof]
            pattern = [one for c in inside for one in candidates(c, sheet[c] & digits)]
            struck = [one for c in inside for one in candidates(c, sheet[c] & ~digits)]
            yield len(chosen), 3, pattern, (unit,), struck


def unions(
    sheet: "Sheet", words: list[int], bits: int, most: int
) -> list[tuple[tuple[int, ...], int]]:
    """Each choice of words that, with `bits`, has at most `most` bits: (the words, the bits)."""
    found: list[tuple[tuple[int, ...], int]] = [((), bits)] if SIZE[bits] <= most else []
    for word in words:
        more = sheet[word]
        found += [(some + (word,), u | more) for some, u in found if SIZE[u | more] <= most]
    return found
