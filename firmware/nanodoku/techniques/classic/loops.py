"""Unique rectangles and loops.

A loop is a set of open cells that all allow the same two digits, with two of its cells in every
row, column and box that it touches. If it held only those digits they could be swapped, and the
puzzle would have two solutions. So one of its cells takes an extra digit. The cells that have
extras are its roof, and the others its floor.
"""

from collections import namedtuple

from ...grid import ANY, UNITS, const
from .. import TOP, as_they_stand, striking
from . import (
    BIT_COUNT,
    BOX,
    COLUMN,
    MISSING,
    PLACES,
    ROW,
    UNIT_BITS,
    UNIT_START,
    candidates,
    candidates_in,
    members,
    seen_by,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .. import Findings, Move, Technique
    from . import Sheet
    from .position import ClassicPosition

# What follows from a loop. Its pattern and its words are those that it needs beyond the floor.
Use = namedtuple("Use", "type extra_tenths pattern units eliminations words")

# A loop of up to four boxes rates 4.3 and a tenth for each. Any longer one rates 5.0.
_BASE_TENTHS = const(43)
_SHORT_BOXES = const(4)
_LONG_TENTHS = const(50)

_NINE_UNITS = const(0x1FF)
_BOXES_SHIFT = const(17)  # Brings the bits of the boxes to 1 to 9, where BIT_COUNT counts them


def unique_loop(position: "ClassicPosition", row: "Technique") -> "Findings":
    """The easiest use of any loop, and of those the lowest type."""
    sheet = position.sheet
    best = None
    best_rank = (999 if position.deep else TOP + 1, 0)  # Tenths, type
    for start in range(81):
        pair = sheet[start]
        if BIT_COUNT[pair] != 2:
            continue
        most_boxes = 9
        if best_rank <= (_LONG_TENTHS, 0):
            most_boxes = min(_SHORT_BOXES, best_rank[0] - _BASE_TENTHS)
        for loop in _loops(sheet, start, most_boxes):
            yield None
            if not loop:
                continue
            boxes = len(loop) // 2
            tenths = _BASE_TENTHS + boxes if boxes <= _SHORT_BOXES else _LONG_TENTHS
            for use in _uses(sheet, loop, pair):
                rank = (tenths + use.extra_tenths, use.type)
                if use.eliminations and rank < best_rank:
                    best, best_rank = _move(sheet, rank[0], loop, pair, use), rank
            if best_rank == (row.tenths, 1):  # Nothing is easier.
                yield best
        if start % 7 == 0:
            yield None
    yield best


def _move(sheet: "Sheet", tenths: int, loop: "Sequence[int]", pair: int, use: Use) -> "Move":
    name = "unique %s type %d" % ("rectangle" if len(loop) == 4 else "loop", use.type)
    pattern = candidates_in(sheet, loop, pair) + use.pattern
    floor = [cell for cell in loop if sheet[cell] == pair]
    premises = as_they_stand(sheet, floor + use.words)
    return striking(tenths, name, pattern, use.units, use.eliminations, premises)


def _loops(sheet: "Sheet", start: int, most_boxes: int) -> "Iterator[Sequence[int]]":
    """The usable loops whose first floor cell is `start`. An empty loop is a pause.

    Cells take the two digits by turns, and a unit that has a cell of one turn must get one of the
    other. Each entry of the stack has the cells so far, the units of those of either turn, the
    extra digits, and the number of roof cells.
    """
    pair = sheet[start]
    low, high = members(pair)
    stack: list[tuple[tuple[int, ...], int, int, int, int]]
    stack = [((start,), UNIT_BITS[start], 0, 0, 0)]
    visited = 0
    while stack:
        visited += 1
        if visited % 16 == 0:
            yield ()
        loop, other_turn, this_turn, extras, roof_size = stack.pop()
        waiting = other_turn ^ this_turn
        if not waiting:
            yield loop
            continue
        unit = 0  # The first that is waiting
        while not waiting & _NINE_UNITS:
            waiting >>= 9
            unit += 9
        unit += BIT_COUNT[(waiting ^ (waiting - 1)) & ANY]
        if this_turn & (1 << unit):
            other_turn, this_turn = this_turn, other_turn
        places = sheet[PLACES + 9 * unit + low] & sheet[PLACES + 9 * unit + high]
        while places:
            cell = UNITS[9 * unit + BIT_COUNT[places ^ (places - 1)] - 1]
            places &= places - 1
            if UNIT_BITS[cell] & this_turn or cell in loop:
                continue
            taken = this_turn | UNIT_BITS[cell]
            if BIT_COUNT[(other_turn | taken) >> _BOXES_SHIFT] > most_boxes:
                continue
            extra = sheet[cell] ^ pair
            if not extra:
                if cell > start:
                    stack.append((loop + (cell,), other_turn, taken, extras, roof_size))
            # Nothing follows from a roof of three cells, unless they have the same one extra.
            elif roof_size < 2 or BIT_COUNT[extras | extra] == 1:
                stack.append((loop + (cell,), other_turn, taken, extras | extra, roof_size + 1))


def _uses(sheet: "Sheet", loop: "Sequence[int]", pair: int) -> "Iterator[Use]":
    roof = [cell for cell in loop if sheet[cell] != pair]
    extras = 0
    for cell in roof:
        extras |= sheet[cell] ^ pair
    if len(roof) == 1:  # Type 1: that cell takes an extra.
        yield Use(1, 0, [], (), candidates(roof[0], pair), [])
    elif BIT_COUNT[extras] == 1:  # Type 2: some cell of the roof takes the one extra.
        struck = seen_by(sheet, members(extras)[0], roof)
        yield Use(2, 0, candidates_in(sheet, roof, extras), (), struck, roof)
    if len(roof) != 2:
        return
    for unit in shared_units(roof):
        for digit in members(pair):
            word = PLACES + 9 * unit + digit
            if BIT_COUNT[sheet[word]] == 2:  # Type 4: the roof has this digit, so not the other.
                struck = candidates_in(sheet, roof, pair ^ (1 << digit))
                yield Use(4, 0, [], (unit,), struck, [word])
        if BIT_COUNT[extras] > 1:  # Type 3: the roof acts as one cell of a subset.
            yield from _naked_subsets(sheet, roof, extras, unit)
            yield from _hidden_subsets(sheet, roof, pair, extras, unit)


def _naked_subsets(sheet: "Sheet", roof: list[int], extras: int, unit: int) -> "Iterator[Use]":
    cells = open_cells(sheet, unit, roof)
    # Sukaku Explainer wants each extra digit in both roof cells or in another cell of the subset.
    common = sheet[roof[0]] & sheet[roof[1]] & extras
    for chosen, union in unions(sheet, cells, common, BIT_COUNT[sheet[MISSING + unit]] // 2):
        if len(chosen) + 1 == BIT_COUNT[union] and not extras & ~union:
            pattern = candidates_in(sheet, roof, extras) + candidates_in(sheet, chosen)
            struck = candidates_in(sheet, [cell for cell in cells if cell not in chosen], union)
            yield Use(3, len(chosen), pattern, (unit,), struck, roof + chosen)


def _hidden_subsets(
    sheet: "Sheet", roof: list[int], pair: int, extras: int, unit: int
) -> "Iterator[Use]":
    missing = sheet[MISSING + unit]
    base = PLACES + 9 * unit  # Plus a digit, the word of its places
    low_word, high_word = [base + digit for digit in members(pair)]
    others = [base + digit for digit in members(missing & ~pair & ~extras)]
    pair_places = sheet[low_word] | sheet[high_word]
    for chosen, places in unions(sheet, others, pair_places, (BIT_COUNT[missing] + 1) // 2):
        if len(chosen) + 3 == BIT_COUNT[places]:
            digits = pair + sum(1 << (word - base) for word in chosen)
            cells = [cell for cell, _ in candidates(low_word, places) if cell not in roof]
            pattern = candidates_in(sheet, cells, digits)
            struck = candidates_in(sheet, cells, ~digits)
            yield Use(3, len(chosen), pattern, (unit,), struck, [low_word, high_word] + chosen)


def shared_units(cells: "Sequence[int]") -> list[int]:
    """Those of the box, the row and the column that hold all these cells."""
    unit_bits = UNIT_BITS[cells[0]]
    for cell in cells:
        unit_bits &= UNIT_BITS[cell]
    units = [UNIT_START[3 * cells[0] + kind] // 9 for kind in (BOX, ROW, COLUMN)]
    return [unit for unit in units if unit_bits & (1 << unit)]


def open_cells(sheet: "Sheet", unit: int, apart_from: list[int]) -> list[int]:
    cells = UNITS[9 * unit : 9 * unit + 9]
    return [cell for cell in cells if BIT_COUNT[sheet[cell]] and cell not in apart_from]


def unions(sheet: "Sheet", words: list[int], bits: int, most: int) -> list[tuple[list[int], int]]:
    """Each choice of words that, with `bits`, has at most `most` bits: the words, and the bits."""
    found: list[tuple[list[int], int]] = [([], bits)] if BIT_COUNT[bits] <= most else []
    for word in words:
        for chosen, union in found[:]:
            if BIT_COUNT[union | sheet[word]] <= most:
                found.append((chosen + [word], union | sheet[word]))
    return found
