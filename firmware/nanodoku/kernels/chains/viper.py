"""plain.py in viper. Each function is explained there, and scans/viper.py lists what to avoid."""

from array import array

import micropython
from micropython import const

from ...grid import UNITS
from .. import expect, load
from ..sheet import BIT_COUNT, PLACE_IN_UNIT, UNIT_BITS, UNIT_START, WORDS
from . import CLAIMS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32

# As in sheet.py and __init__.py. Viper would look a shared name up at every use.
_ANY = const(0x3FE)
_SETTLED = const(1)
_PLACES = const(80)
_ROW = const(0)
_COLUMN = const(1)
_BOX = const(2)
_CELL = const(3)
_LAST_PLACES = const(1)
_IN_CELLS = const(2)
_DYNAMIC = const(4)

_DEPTH_SHIFT = const(8)
_PARTNER = const(128)
_MARK = const(64)
_KIND_SHIFT = const(4)
_KIND_MASK = const(3)
_CHOICE_MASK = const(15)

_SUM_SHIFT = const(11)
_CLAIM_MASK = const(2047)
_EIGHTEENTH = const(3641)  # (n * _EIGHTEENTH) >> 16 is n // 18 for every claim.
_NO_CELL = const(81)

_scratch = array("I", bytes(4 * 40))  # Each function lays it out in its own way, as below.

# `doomed` keeps four uint32 for each row.
_UNTRIED = const(0)  # Its places left to try
_TAKEN = const(10)  # The units that the rows above it have taken
_CHOICE = const(20)  # Its place in the placing at hand
_DONE = const(30)  # Its places that are known to be possible or doomed


@micropython.viper
def doomed(sheet: ptr16, digit: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    rows = ptr32(_scratch)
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
            while row > 0:
                row -= 1
                rows[_DONE + row] = rows[_DONE + row] | rows[_CHOICE + row]
    return found


@micropython.viper
def wings(sheet: ptr16, unit: int, wing_size: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    cell_at = ptr8(int(ptr8(UNITS)) + 9 * unit - 1)  # By place in the unit, from 1
    pincers = ptr8(_scratch)
    found = []
    pincer_count = usable = chosen = 0
    for cell in range(81):
        if bit_count[sheet[cell]] == 2 and not (unit_bits[cell] >> unit) & 1:
            pincers[pincer_count] = cell
            pincer_count += 1
    for place in range(1, 10):
        digits = sheet[cell_at[place]]
        if digits > _SETTLED and bit_count[digits] <= wing_size:
            usable |= 1 << place
    while chosen != usable:
        chosen = (chosen - usable) & usable  # The next subset of the usable places
        if bit_count[chosen] != wing_size - 1:
            continue
        union = 0
        places = chosen
        while places:
            union |= sheet[cell_at[bit_count[places ^ (places - 1)]]]
            places &= places - 1
        if bit_count[union] != wing_size:
            continue
        for index in range(pincer_count):
            pincer = pincers[index]
            pair = sheet[pincer]
            if pair | union != union:
                continue
            # Which digits does a viewer see whole? The pincer is the first, as cell -1.
            for_peers = for_others = 0
            cell = -1
            while cell < 81:
                viewer = pincer
                digits = pair
                if cell >= 0:
                    viewer = cell
                    digits = sheet[cell] & for_peers
                    if digits and (cell == pincer or not unit_bits[cell] & unit_bits[pincer]):
                        digits &= for_others
                places = chosen
                while digits and places:
                    member = cell_at[bit_count[places ^ (places - 1)]]
                    places &= places - 1
                    if member == viewer or not unit_bits[member] & unit_bits[viewer]:
                        digits &= sheet[member] ^ _ANY
                if cell < 0:
                    if not digits:
                        break
                    for_peers = pair ^ digits
                    if not for_peers:
                        for_peers = union
                        for_others = union ^ pair
                    losses = []
                elif digits:
                    losses.append((cell, digits))
                cell += 1
            if cell > 0 and losses:
                found.append((chosen, pincer, losses))
    return found


# `exclusion` lists the cells of few candidates, a byte each. From these bytes on it has:
_NEAR = const(82)  # those that the second cell sees
_COMMON = const(102)  # of those, the ones that the first sees too
_PEER_MASKS = const(122)  # and in uint16, the masks of the ones that the third sees as well


@micropython.viper
def exclusion(sheet: ptr16, second: int, cell_count: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    small = ptr8(_scratch)
    near = ptr8(int(small) + _NEAR)
    common = ptr8(int(small) + _COMMON)
    peer_masks = ptr16(int(small) + _PEER_MASKS)
    small_count = near_count = 0
    cell = second  # An argument may not index a ptr16.
    second_units = unit_bits[cell]
    second_mask = sheet[cell]
    for cell in range(81):
        if sheet[cell] > _SETTLED and bit_count[sheet[cell]] <= cell_count:
            small[small_count] = cell
            small_count += 1
            if cell != second and unit_bits[cell] & second_units:
                near[near_count] = cell
                near_count += 1
    if cell_count == 2:  # A pair has a third cell that is nowhere, with one digit that is none.
        small[0] = _NO_CELL
        small_count = 1
    for first in range(second):
        first_mask = sheet[first]
        if first_mask <= _SETTLED:
            continue
        first_units = unit_bits[first]
        common_count = 0
        for index in range(near_count):
            cell = near[index]
            if cell != first and unit_bits[cell] & first_units:
                common[common_count] = cell
                common_count += 1
        if common_count < 2:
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
            for index in range(common_count):
                cell = common[index]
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
                    allowed = third_mask ^ (third_mask & barred)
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
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(int(ptr8(UNITS)) - 1)  # By a unit's start and a place in it, from 1
    unit_start = ptr8(UNIT_START)
    place_in_unit = ptr8(PLACE_IN_UNIT)
    tail = queue[0]
    while tail > 1:
        tail -= 1
        record[queue[tail]] = 0
    queue[1] = start
    record[start] = 1 << _DEPTH_SHIFT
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
        if claim & 1 != holds:
            continue
        depth = record[claim] >> _DEPTH_SHIFT
        if depth >= limit:
            continue
        cell = ((claim - 2) * _EIGHTEENTH) >> 16
        digit = (claim - 18 * cell) >> 1

        # A word's nth choice gives the claim `scale * numbers[n] + base`. For a cell's word the
        # numbers are those of the first row's cells, which count from 0 to 8.
        kind = _CELL
        word = cell
        choice = digit
        numbers = units
        scale = 2
        base = 18 * cell + 3 - holds
        gives_last = rules & _IN_CELLS
        rivals = sheet[word] & (_ANY ^ (1 << choice)) if gives_last else 0
        while True:
            if not holds:
                if rules & _DYNAMIC and gives_last:
                    sheet[word] = rivals
                if rivals & (rivals - 1) or not gives_last:
                    rivals = 0
            if rivals:
                rival_count = bit_count[rivals]
                entry = ((depth + 1) << _DEPTH_SHIFT) | (kind << _KIND_SHIFT) | choice
                while rivals:
                    effect = scale * numbers[bit_count[rivals ^ (rivals - 1)]] + base
                    rivals &= rivals - 1
                    if not record[effect]:
                        record[effect] = entry
                        queue[tail] = effect
                        tail += 1
                        if rules & _DYNAMIC and record[effect ^ 1]:
                            queue[0] = tail
                            return effect
                if depth == 1 and rival_count == 1 and gives_last:
                    record[effect] = record[effect] | _PARTNER
            if kind == _CELL:
                kind = _BOX
                scale = 18
                base = 2 * digit + 1 - holds
                gives_last = rules & _LAST_PLACES
            elif kind == _BOX:
                kind = _ROW
            elif kind == _ROW:
                kind = _COLUMN
            else:
                break
            index = 3 * cell + kind
            word = _PLACES + unit_start[index] + digit
            choice = place_in_unit[index]
            numbers = ptr8(int(units) + unit_start[index])
            rivals = sheet[word] & (_ANY ^ (1 << choice))
    queue[0] = tail
    return 0


@micropython.viper
def grounds(record: ptr16, sheet: ptr16, found: ptr16, claim: int, most: int) -> int:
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
        if not entry & _CHOICE_MASK:
            continue
        cell = ((effect - 2) * _EIGHTEENTH) >> 16
        digit = (effect - 18 * cell) >> 1
        kind = (entry >> _KIND_SHIFT) & _KIND_MASK
        start = 0
        word = cell
        if kind != _CELL:
            start = unit_start[3 * cell + kind]
            word = _PLACES + start + digit
        choices = sheet[word] & _ANY if effect & 1 else 1 << (entry & _CHOICE_MASK)
        while choices:
            choice = bit_count[choices ^ (choices - 1)]
            choices &= choices - 1
            if kind == _CELL:
                cause = 18 * cell + 2 * choice
            else:
                cause = 18 * units[start + choice - 1] + 2 * digit
            cause += 1 - (effect & 1)
            if cause != effect ^ 1 and not record[cause] & _MARK:
                record[cause] = record[cause] | _MARK
                found[count] = cause
                count += 1
    for done in range(1, count):
        record[found[done]] = record[found[done]] ^ _MARK
    return count


# `cycle` keeps in uint32: at 1 to 9, the units in which the cycle holds each digit; then
_CYCLE_CELLS = const(10)  # the cycle's cells, as 16 bits an entry
_PARTNERS = const(16)  # and the assumption's partners.


@micropython.viper
def cycle(record: ptr16, sheet: ptr16, queue: ptr16, rules: int) -> object:
    unit_bits = ptr32(UNIT_BITS)
    bit_count = ptr8(BIT_COUNT)
    units = ptr8(UNITS)
    unit_start = ptr8(UNIT_START)
    notes = ptr32(_scratch)
    partners_stop = _PARTNERS
    index = 2
    while index < queue[0] and record[queue[index]] >> _DEPTH_SHIFT == 2:
        if record[queue[index]] & _PARTNER:
            notes[partners_stop] = queue[index]
            partners_stop += 1
        index += 1
    struck = []
    while index < queue[0] and partners_stop > _PARTNERS:
        last = queue[index]
        index += 1
        if not last & 1:
            continue
        last_cell = ((last - 2) * _EIGHTEENTH) >> 16
        for partner_index in range(_PARTNERS, partners_stop):
            partner = notes[partner_index]
            cell = ((partner - 2) * _EIGHTEENTH) >> 16
            if last - 18 * last_cell == partner + 1 - 18 * cell:  # The same digit
                if cell == last_cell or not unit_bits[cell] & unit_bits[last_cell]:
                    continue
            elif cell != last_cell or not rules & _IN_CELLS:
                continue
            for cell in range(_PARTNERS):
                notes[cell] = 0

            # Go round twice: to fill in the notes, and to look from each claim that fails.
            for lap in range(2):
                claim = partner
                while claim:
                    cell = ((claim - 2) * _EIGHTEENTH) >> 16
                    digit = (claim - 18 * cell) >> 1
                    note = _CYCLE_CELLS + (cell >> 4)
                    notes[note] = notes[note] | (1 << (cell & 15))
                    if claim & 1:
                        notes[digit] = notes[digit] | unit_bits[cell]
                    elif lap:
                        for kind in range(3):
                            start = unit_start[3 * cell + kind]
                            places = sheet[_PLACES + start + digit]
                            while places:
                                peer = units[start + bit_count[places ^ (places - 1)] - 1]
                                places &= places - 1
                                if unit_bits[peer] & notes[digit]:
                                    if not (notes[_CYCLE_CELLS + (peer >> 4)] >> (peer & 15)) & 1:
                                        struck.append((peer, digit))

                    # Back to the claim's cause, and from the partner to the last claim.
                    choice = record[claim] & _CHOICE_MASK
                    kind = (record[claim] >> _KIND_SHIFT) & _KIND_MASK
                    if kind == _CELL:
                        digit = choice
                    elif choice:
                        cell = units[unit_start[3 * cell + kind] + choice - 1]
                    if claim == partner:
                        claim = last
                    else:
                        claim = 18 * cell + 2 * digit + 1 - (claim & 1) if choice else 0
                        if claim == partner:  # It has only gone out and back.
                            break
                if claim:
                    break
            if struck:
                return last, partner, sorted(set(struck))
    return None


@micropython.viper
def sift(record: ptr16, queue: ptr16, common: ptr32, clash: int, most: int) -> int:
    count = 0
    stop = common[0]
    for index in range(1, stop or queue[0]):
        entry = common[index] if stop else queue[index]
        claim = entry & _CLAIM_MASK
        depth = record[claim] >> _DEPTH_SHIFT
        if depth and claim != clash and (entry >> _SUM_SHIFT) + depth <= most:
            count += 1
            common[count] = entry + (depth << _SUM_SHIFT)
    common[0] = count + 1
    return count


def _self_test() -> None:
    """The right sum is that of plain.py's answers."""
    sheet = array("H", bytes(2 * WORDS))
    load("scans").load(
        sheet, b"..8..4367..58379.1....165.8..1685793.8.3..41.9.347128......8132....6.8548.21.3679"
    )
    record = bytearray(2 * CLAIMS)
    queue = bytearray(2 * 300)
    answers = [doomed(sheet, 2), wings(sheet, 4, 4), exclusion(sheet, 10, 3)]
    spread(record, sheet, queue, 739, _LAST_PLACES | _IN_CELLS, 99)
    answers.append(cycle(record, sheet, queue, _LAST_PLACES | _IN_CELLS))
    clash = spread(record, sheet[:], queue, 739, _LAST_PLACES | _IN_CELLS | _DYNAMIC, 99)
    answers.append((clash, sift(record, queue, bytearray(4 * 300), clash, 5)))
    answers.append(grounds(record, sheet, bytearray(2 * 300), clash, 99))
    expect(sum(repr(answers).encode()) == 4984)


_self_test()
del _self_test
