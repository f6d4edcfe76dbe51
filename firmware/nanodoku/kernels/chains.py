"""The inner loops of the ladder from 5.0 up, on the sheet of scans.py.

A claim says that a candidate holds, or that it does not: 18 * cell + 2 * digit + holds.
So claim & 1 tells which, and claim ^ 1 is the opposite claim.

`spread` lists in `queue` the claims that follow from an assumption, and says why in `record`.
Both are arrays of uint16:

    queue[0]        the index past the last claim, or 0 during a spread. The assumption is queue[1]
    record[claim]   0 if the claim was not reached, and else:

        bits 15-8   its depth: 1 for the assumption, 2 for what follows from that, and so on
        bit 7       it is a partner: the assumption's only rival in some word
        bit 6       a mark, which `grounds` sets and clears again
        bits 5-4    the kind of word that gave it: that of a row, a column, a box or a cell
        bits 3-0    which of that word's choices is its last cause; 0 for the assumption
"""

from array import array

from ..grid import UNITS
from . import expect, load
from .dialect import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # Viper has only this word for a value of any type.

    from . import scans
else:
    scans = load("scans")

BIT_COUNT, UNIT_BITS = scans.BIT_COUNT, scans.UNIT_BITS
UNIT_START, PLACE_IN_UNIT = scans.UNIT_START, scans.PLACE_IN_UNIT

# As in scans.py. Viper would look a shared name up at every use.
_ANY = const(0x3FE)
_SETTLED = const(1)
_PLACES = const(80)

CLAIMS = const(1460)  # Every claim is below this.
LONGEST = const(254)  # The most claims in a chain, and in all the chains of one move

# The rules of a spread. A candidate that holds always rules its digit out of its peers.
LAST_PLACES = const(1)  # A digit's last place in a unit holds it.
IN_CELLS = const(2)  # A candidate rules out the others of its cell, and a cell's last one holds.
DYNAMIC = const(4)  # What is ruled out is remembered, so a claim may have several causes.

_ROW = const(0)
_COLUMN = const(1)
_BOX = const(2)
CELL = const(3)

DEPTH_SHIFT = const(8)
_PARTNER = const(128)
_MARK = const(64)
KIND_SHIFT = const(4)
KIND_MASK = const(3)
CHOICE_MASK = const(15)

# An entry of `common`, in `sift`
SUM_SHIFT = const(11)
CLAIM_MASK = const(2047)

_EIGHTEENTH = const(3641)  # (n * _EIGHTEENTH) >> 16 is n // 18 for every claim.
_NO_CELL = const(81)

# Work areas, which each function lays out in its own way
_numbers = array("I", bytes(4 * 40))
_cells = bytearray(81 + 2 * 20)

# `doomed` keeps four numbers for each row.
_UNTRIED = const(0)  # Its places left to try
_TAKEN = const(10)  # The units that the rows above it have taken
_CHOICE = const(20)  # Its place in the placing at hand
_DONE = const(30)  # Its places that are known to be possible or doomed


@micropython.viper
def doomed(sheet: ptr16, digit: int) -> object:
    """The digit's places that are in no way of putting it once in every unit."""
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    rows = ptr32(_numbers)
    found = []
    for row in range(9):
        rows[_DONE + row] = 0
    for home in range(9):
        while True:
            unknown = sheet[_PLACES + 9 * home + digit] & (rows[_DONE + home] ^ _ANY) & _ANY
            if not unknown:
                break
            place = bit_count[unknown ^ (unknown - 1)]
            cell = 9 * home + place - 1
            rows[_DONE + home] = rows[_DONE + home] | (1 << place)

            # Search for a place in every other row. The home row counts as settled.
            row = 0
            rows[_TAKEN] = unit_bits[cell]
            rows[_UNTRIED] = _SETTLED if home == 0 else sheet[_PLACES + digit]
            while row >= 0 and row < 9:
                untried = rows[_UNTRIED + row]
                if not untried:
                    row -= 1
                    continue
                choice = untried & (0 - untried)
                rows[_UNTRIED + row] = untried ^ choice
                taken = rows[_TAKEN + row]
                if choice != _SETTLED:
                    units = unit_bits[9 * row + bit_count[choice - 1]]
                    if taken & units:
                        continue
                    taken |= units
                rows[_CHOICE + row] = choice
                row += 1
                rows[_TAKEN + row] = taken
                rows[_UNTRIED + row] = _SETTLED if home == row else sheet[_PLACES + 9 * row + digit]
            if row < 0:
                found.append(cell)
            while row > 0:  # Every place of the placing is possible.
                row -= 1
                rows[_DONE + row] = rows[_DONE + row] | rows[_CHOICE + row]
    return found


@micropython.viper
def wings(sheet: ptr16, unit: int, wing_size: int) -> object:
    """Each `wing_size` - 1 cells of the unit with one digit to spare, and a pincer that strikes.

    The pincer lies outside the unit, has two of the digits, and sees all of at least one.
    A wing is: the cells' places in the unit as bits, the pincer, and the losses.
    """
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    pincers = ptr8(_cells)
    before = 9 * unit - 1  # Plus a place, its cell's index in UNITS
    found = []
    pincer_count = usable = chosen = 0
    for cell in range(81):
        if bit_count[sheet[cell]] == 2 and not (unit_bits[cell] >> unit) & 1:
            pincers[pincer_count] = cell
            pincer_count += 1
    for place in range(1, 10):
        digits = sheet[units[before + place]]
        if digits > _SETTLED and bit_count[digits] <= wing_size:
            usable |= 1 << place
    while chosen != usable:
        chosen = (chosen - usable) & usable  # The next subset of the usable places
        if bit_count[chosen] != wing_size - 1:
            continue
        union = 0
        places = chosen
        while places:
            union |= sheet[units[before + bit_count[places ^ (places - 1)]]]
            places &= places - 1
        if bit_count[union] != wing_size:
            continue
        for index in range(pincer_count):
            pincer = pincers[index]
            linked = sheet[pincer]  # Those of its digits of which it sees every place in the cells
            if (linked | union) != union:
                continue
            places = chosen
            while linked and places:
                cell = units[before + bit_count[places ^ (places - 1)]]
                places &= places - 1
                if not unit_bits[cell] & unit_bits[pincer]:
                    linked &= sheet[cell] ^ _ANY
            if linked:
                losses = _wing_losses(sheet, before, chosen, union, pincer, linked)
                if losses:
                    found.append((chosen, pincer, losses))
    return found


@micropython.viper
def _wing_losses(
    sheet: ptr16, before: int, chosen: int, union: int, pincer: int, linked: int
) -> object:
    """Each cell that a wing strikes from, with the digits that it loses."""
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    for_peers = sheet[pincer] ^ linked  # The digits that the pincer's peers can lose
    for_others = 0  # And those that any other cell can
    if not for_peers:  # A double wing
        for_peers = union
        for_others = union ^ linked
    losses = []
    for cell in range(81):
        digits = sheet[cell] & for_peers
        if digits and (cell == pincer or not unit_bits[cell] & unit_bits[pincer]):
            digits &= for_others
        places = chosen  # It must see each of the wing's cells that has the digit.
        while digits and places:
            member = units[before + bit_count[places ^ (places - 1)]]
            places &= places - 1
            if member == cell or not unit_bits[member] & unit_bits[cell]:
                digits &= sheet[member] ^ _ANY
        if digits:
            losses.append((cell, digits))
    return losses


# `exclusion` lists the cells of few candidates. From these indexes on it has:
_NEAR = const(81)  # those that the second cell sees
_COMMON = const(101)  # and of those, the ones that the first sees too.


@micropython.viper
def exclusion(sheet: ptr16, second: int, cell_count: int) -> object:
    """The first two or three cells, with `second` as the second, that exclude a candidate.

    They may not empty a common peer of at most `cell_count` candidates. A third cell is such a
    peer of one of the others. Returns each cell with the digits that it keeps.
    """
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    small = ptr8(_cells)
    peer_masks = ptr32(_numbers)  # Of the small cells that all three see
    small_count = 0
    near_stop = _NEAR
    cell = second  # An argument may not index a ptr16.
    second_units = unit_bits[cell]
    second_mask = sheet[cell]
    for cell in range(81):
        if sheet[cell] > _SETTLED and bit_count[sheet[cell]] <= cell_count:
            small[small_count] = cell
            small_count += 1
            if cell != second and unit_bits[cell] & second_units:
                small[near_stop] = cell
                near_stop += 1
    if cell_count == 2:  # A pair has a third cell that is nowhere, with one digit that is none.
        small[0] = _NO_CELL
        small_count = 1
    for first in range(second):
        first_mask = sheet[first]
        if first_mask <= _SETTLED:
            continue
        first_units = unit_bits[first]
        common_stop = _COMMON
        for index in range(_NEAR, near_stop):
            cell = small[index]
            if cell != first and unit_bits[cell] & first_units:
                small[common_stop] = cell
                common_stop += 1
        if common_stop < _COMMON + 2:
            continue
        for third_index in range(small_count):
            third = small[third_index]
            third_units = 0
            third_mask = _SETTLED
            if third != _NO_CELL:
                third_units = unit_bits[third]
                if not third_units & (first_units | second_units):
                    continue
                if third == first or third == second:
                    continue
                third_mask = sheet[third]
            peer_count = 0
            for index in range(_COMMON, common_stop):
                cell = small[index]
                if not third_units or (cell != third and unit_bits[cell] & third_units):
                    peer_masks[peer_count] = sheet[cell]
                    peer_count += 1
            if peer_count < 2:
                continue

            # For each way to fill the first two cells, see what the third may be.
            first_kept = second_kept = third_kept = 0
            first_left = first_mask
            while first_left:
                first_bit = first_left & (0 - first_left)
                first_left ^= first_bit
                second_left = second_mask
                if first_units & second_units:
                    second_left &= first_bit ^ _ANY
                while second_left:
                    second_bit = second_left & (0 - second_left)
                    second_left ^= second_bit
                    barred = first_bit if first_units & third_units else 0
                    if second_units & third_units:
                        barred |= second_bit
                    for index in range(peer_count):
                        left = peer_masks[index] & ((first_bit | second_bit) ^ _ANY)
                        if not left & (left - 1):  # The peer needs its last digit, or has none.
                            barred |= left or third_mask
                    allowed = third_mask ^ (third_mask & barred)  # As third_mask & ~barred
                    if allowed:
                        first_kept |= first_bit
                        second_kept |= second_bit
                        third_kept |= allowed
            if first_kept != first_mask or second_kept != second_mask or third_kept != third_mask:
                kept = [(first, first_kept), (second, second_kept)]
                if third != _NO_CELL:
                    kept.append((third, third_kept))
                return kept
    return None


@micropython.viper
def spread(record: ptr16, sheet: ptr16, queue: ptr16, start: int, rules: int, limit: int) -> int:
    """Follow an assumption to a depth of `limit`, taking claims that hold before the others.

    If the rules are dynamic, what is ruled out is struck from the sheet, and the first claim that
    contradicts an earlier one ends the work and is returned. Otherwise it returns 0.
    """
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    unit_start = ptr8(UNIT_START)
    place_in_unit = ptr8(PLACE_IN_UNIT)
    tail = queue[0]
    queue[0] = 0
    if not tail:  # Ctrl-C can stop the plain form, so the last spread's claims are not known.
        for claim in range(CLAIMS):
            record[claim] = 0
    while tail > 1:  # Clear the record of the last spread.
        tail -= 1
        record[queue[tail]] = 0
    queue[1] = start
    record[start] = 1 << DEPTH_SHIFT
    tail = 2
    next_holding = next_failing = 1  # Two walks of the queue, each for one kind of claim
    while next_failing < tail:
        if next_holding < tail:
            claim = queue[next_holding]
            next_holding += 1
            holds = 1
        else:
            claim = queue[next_failing]
            next_failing += 1
            holds = 0
        if (claim & 1) != holds:
            continue
        depth = record[claim] >> DEPTH_SHIFT
        if depth >= limit:
            continue
        cell = ((claim - 2) * _EIGHTEENTH) >> 16
        digit = (claim - 18 * cell) >> 1

        # Go through the claim's words: those of its cell, its box, its row and its column.
        kind = CELL
        word = cell
        choice = digit
        before = 0  # For a unit: plus a place, its cell's index in UNITS
        base = 18 * cell + 1 - holds  # What the effects in this word have in common
        gives_last = rules & IN_CELLS
        rivals = sheet[word] & (_ANY ^ (1 << choice)) if gives_last else 0
        while True:
            if not holds:  # Then only a last rival follows.
                if rules & DYNAMIC and gives_last:
                    sheet[word] = rivals
                if rivals & (rivals - 1) or not gives_last:
                    rivals = 0
            if rivals:
                rival_count = bit_count[rivals]
                entry = ((depth + 1) << DEPTH_SHIFT) | (kind << KIND_SHIFT) | choice
                while rivals:
                    if kind == CELL:
                        effect = base + 2 * bit_count[rivals ^ (rivals - 1)]
                    else:
                        effect = base + 18 * units[before + bit_count[rivals ^ (rivals - 1)]]
                    rivals &= rivals - 1
                    if not record[effect]:
                        queue[tail] = effect
                        tail += 1
                        record[effect] = entry
                        if rules & DYNAMIC and record[effect ^ 1]:
                            queue[0] = tail
                            return effect
                if depth == 1 and rival_count == 1 and gives_last:
                    record[effect] = record[effect] | _PARTNER
            if kind == CELL:
                kind = _BOX
                base = 2 * digit + 1 - holds
                gives_last = rules & LAST_PLACES
            elif kind == _BOX:
                kind = _ROW
            elif kind == _ROW:
                kind = _COLUMN
            else:
                break
            index = 3 * cell + kind
            before = unit_start[index] - 1
            word = _PLACES + 1 + before + digit
            choice = place_in_unit[index]
            rivals = sheet[word] & (_ANY ^ (1 << choice))
    queue[0] = tail
    return 0


@micropython.viper
def grounds(record: ptr16, sheet: ptr16, found: ptr16, claim: int, most: int) -> int:
    """After a spread, write in `found` a claim and all that it rests on. Returns how many.

    It stops once there are more than `most`, by which time there may be eight more.
    """
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    unit_start = ptr8(UNIT_START)
    found[0] = claim
    count = 1
    done = 0
    while done < count and count <= most:
        effect = found[done]
        done += 1
        entry = record[effect]
        if not entry & CHOICE_MASK:
            continue
        cell = ((effect - 2) * _EIGHTEENTH) >> 16
        digit = (effect - 18 * cell) >> 1
        kind = (entry >> KIND_SHIFT) & KIND_MASK
        start = 0
        word = cell
        if kind != CELL:
            start = unit_start[3 * cell + kind]
            word = _PLACES + start + digit
        # A claim that holds needs all its rivals ruled out. Any other has one cause.
        choices = (sheet[word] & _ANY) if effect & 1 else 1 << (entry & CHOICE_MASK)
        while choices:
            choice = bit_count[choices ^ (choices - 1)]
            choices &= choices - 1
            if kind == CELL:
                cause = 18 * cell + 2 * choice
            else:
                cause = 18 * units[start + choice - 1] + 2 * digit
            cause += 1 - (effect & 1)
            if cause != (effect ^ 1) and not record[cause] & _MARK:
                record[cause] = record[cause] | _MARK
                found[count] = cause
                count += 1
    for done in range(1, count):
        record[found[done]] = record[found[done]] ^ _MARK
    return count


@micropython.viper
def cycle(record: ptr16, sheet: ptr16, queue: ptr16, path: ptr16, rules: int) -> object:
    """After a spread from a claim that holds, the shortest way back to it that strikes anything.

    Returns the last claim that holds, the partner that this rules out, and the strikes.
    """
    unit_bits = ptr32(UNIT_BITS)
    partners = ptr32(_numbers)
    partner_count = 0
    index = 2
    while index < queue[0] and record[queue[index]] >> DEPTH_SHIFT == 2:
        if record[queue[index]] & _PARTNER:
            partners[partner_count] = queue[index]
            partner_count += 1
        index += 1
    while index < queue[0] and partner_count:
        last = queue[index]
        index += 1
        if not last & 1:
            continue
        last_cell = ((last - 2) * _EIGHTEENTH) >> 16
        for number in range(partner_count):
            partner = partners[number]
            cell = ((partner - 2) * _EIGHTEENTH) >> 16
            if last - 18 * last_cell == partner + 1 - 18 * cell:  # The same digit
                if cell == last_cell or not unit_bits[cell] & unit_bits[last_cell]:
                    continue
            elif cell != last_cell or not rules & IN_CELLS:
                continue
            length = int(grounds(record, sheet, path, last, LONGEST))
            if path[length - 2] != partner:  # Else it has only gone out and back.
                path[length] = partner
                struck = _cycle_strikes(sheet, path, length + 1)
                if struck:
                    return last, partner, struck
    return None


# `_cycle_strikes` keeps, from this index on and at 2 * digit + holds, the units of such claims.
_CLAIMED = const(10)


@micropython.viper
def _cycle_strikes(sheet: ptr16, path: ptr16, length: int) -> object:
    """The candidates outside a cycle's cells that see a claim that holds and one that does not."""
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    claimed = ptr32(_numbers)
    for index in range(_CLAIMED, _CLAIMED + 20):
        claimed[index] = 0
    cycle_digits = 0
    for index in range(length):
        cell = ((path[index] - 2) * _EIGHTEENTH) >> 16
        entry = _CLAIMED + path[index] - 18 * cell
        claimed[entry] = claimed[entry] | unit_bits[cell]
        cycle_digits |= 1 << ((entry - _CLAIMED) >> 1)
    struck = []
    for cell in range(81):
        digits = sheet[cell] & cycle_digits
        while digits:
            digit = bit_count[digits ^ (digits - 1)]
            digits &= digits - 1
            entry = _CLAIMED + 2 * digit
            if claimed[entry] & unit_bits[cell] and claimed[entry + 1] & unit_bits[cell]:
                index = 0
                while index < length and ((path[index] - 2) * _EIGHTEENTH) >> 16 != cell:
                    index += 1
                if index == length:
                    struck.append((cell, digit))
    return struck


@micropython.viper
def sift(record: ptr16, queue: ptr16, common: ptr32, clash: int, most: int) -> int:
    """Keep in `common` the claims that the last spread reached too, the clash aside.

    It is laid out like the queue, but in uint32: sum << 11 | claim. If common[0] is 0, it starts
    as the queue. Each claim's depth is added to its sum, which may not pass `most`.
    Returns how many are kept.
    """
    count = 0
    stop = common[0]
    for index in range(1, stop or queue[0]):
        entry = common[index] if stop else queue[index]
        claim = entry & CLAIM_MASK
        depth = record[claim] >> DEPTH_SHIFT
        if depth and claim != clash and (entry >> SUM_SHIFT) + depth <= most:
            count += 1
            common[count] = entry + (depth << SUM_SHIFT)
    common[0] = count + 1
    return count


def _self_test() -> None:
    sheet = array("H", bytes(2 * scans.WORDS))
    scans.lay_out(
        sheet, b"..8..4367..58379.1....165.8..1685793.8.3..41.9.347128......8132....6.8548.21.3679"
    )
    record = array("H", bytes(2 * CLAIMS))
    queue, found = record[:300], record[:300]
    answers = [doomed(sheet, 2), wings(sheet, 4, 4), exclusion(sheet, 10, 3)]
    spread(record, sheet, queue, 739, LAST_PLACES | IN_CELLS, 99)
    answers.append(cycle(record, sheet, queue, found, LAST_PLACES | IN_CELLS))
    clash = spread(record, sheet[:], queue, 739, LAST_PLACES | IN_CELLS | DYNAMIC, 99)
    answers.append((clash, sift(record, queue, array("I", bytes(4 * 300)), clash, 5)))
    answers.append(grounds(record, sheet, found, clash, 99))
    expect(sum(repr(answers).encode()) == 4984)


_self_test()
del _self_test
