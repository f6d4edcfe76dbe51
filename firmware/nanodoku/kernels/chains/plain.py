"""The inner loops of the ladder from 5.0 up. __init__.py explains claims, records and queues."""

from ...grid import ANY, UNITS, const
from ..sheet import (
    BIT_COUNT,
    BOX,
    COLUMN,
    PLACE_IN_UNIT,
    PLACES,
    ROW,
    UNIT_BITS,
    UNIT_START,
    candidates,
    members,
)
from . import CELL, DYNAMIC, IN_CELLS, LAST_PLACES, causes, claim_of, depth_of, stated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..sheet import Candidate, Sheet

    Losses = list[tuple[int, int]]  # Each a cell, and the digits that it loses

_DEPTH_SHIFT = const(8)
_PARTNER = const(128)
_KIND_SHIFT = const(4)

_SUM_SHIFT = const(11)
_CLAIM_MASK = const(2047)


def _sees(one: int, other: int) -> bool:
    return one != other and UNIT_BITS[one] & UNIT_BITS[other] != 0


def doomed(sheet: "Sheet", digit: int) -> list[int]:
    """The digit's places that are in no way of putting it once in every unit."""
    rows = []  # The places in each row that lacks the digit
    for word in range(PLACES + digit, PLACES + digit + 81, 9):
        if BIT_COUNT[sheet[word]]:
            rows.append([cell for cell, _ in candidates(word, sheet[word])])
    found = []
    possible: set[int] = set()
    for row in rows:
        others = [other for other in rows if other is not row]
        for cell in row:
            if cell not in possible:
                placing = _place_in_each(cell, others)
                possible.update(placing)
                if not placing:
                    found.append(cell)
    return found


def _place_in_each(first: int, rows: list[list[int]]) -> list[int]:
    """The first cell and one of each row, of which no two are peers; or no cells."""
    stack = [([first], UNIT_BITS[first])]
    while stack:
        cells, taken = stack.pop()
        if len(cells) > len(rows):
            return cells
        for cell in rows[len(cells) - 1]:
            if not UNIT_BITS[cell] & taken:
                stack.append((cells + [cell], taken | UNIT_BITS[cell]))
    return []


def wings(sheet: "Sheet", unit: int, size: int) -> "list[tuple[int, int, Losses]]":
    """Each `size` - 1 cells of the unit with `size` digits, and a pincer that makes them strike.

    The pincer lies outside the unit, has two of the digits, and sees all of at least one.
    A wing is: the cells' places in the unit as bits, the pincer, and the losses.
    """
    choices: list[tuple[int, list[int], int]] = [(0, [], 0)]  # Places, cells, digits
    for place, cell in enumerate(UNITS[9 * unit : 9 * unit + 9], 1):
        if BIT_COUNT[sheet[cell]]:
            for places, cells, union in choices[:]:
                if len(cells) < size - 1 and BIT_COUNT[union | sheet[cell]] <= size:
                    choices.append((places | (1 << place), cells + [cell], union | sheet[cell]))
    outside = [cell for cell in range(81) if not UNIT_BITS[cell] & (1 << unit)]
    pincers = [cell for cell in outside if BIT_COUNT[sheet[cell]] == 2]
    found = []
    for places, cells, union in choices:
        if len(cells) == size - 1 and BIT_COUNT[union] == size:
            for pincer in pincers:
                losses = _wing_losses(sheet, cells, union, pincer)
                if losses:
                    found.append((places, pincer, losses))
    return found


def _wing_losses(sheet: "Sheet", cells: list[int], union: int, pincer: int) -> "Losses":
    pair = sheet[pincer]
    linked = 0 if pair & ~union else _seen_whole(sheet, cells, pincer, pair)
    if not linked:
        return []
    # The digits that the pincer's peers can lose, and those that any other cell can.
    if linked == pair:
        for_peers, for_others = union, union ^ pair
    else:
        for_peers, for_others = pair ^ linked, 0
    losses = []
    for cell in range(81):
        at_risk = sheet[cell] & (for_peers if _sees(cell, pincer) else for_others)
        lost = at_risk and _seen_whole(sheet, cells, cell, at_risk)
        if lost:
            losses.append((cell, lost))
    return losses


def _seen_whole(sheet: "Sheet", cells: list[int], viewer: int, digits: int) -> int:
    """Those digits of which the viewer sees every place among the cells."""
    for cell in cells:
        if not _sees(viewer, cell):
            digits &= ~sheet[cell]
    return digits


def exclusion(sheet: "Sheet", second: int, size: int) -> "list[tuple[int, int]] | None":
    """The first `size` cells, two or three with `second` as the second, that exclude a candidate.

    They may not empty a common peer of at most `size` candidates. A third cell is such a peer of
    one of the others. Returns each cell with the digits that it keeps.
    """
    small = [cell for cell in range(81) if 0 < BIT_COUNT[sheet[cell]] <= size]
    for first in range(second):
        common = [cell for cell in small if _sees(cell, first) and _sees(cell, second)]
        if not BIT_COUNT[sheet[first]] or len(common) < 2:
            continue
        if size == 2:
            groups = [([first, second], common)]
        else:
            groups = [
                ([first, second, third], [cell for cell in common if _sees(cell, third)])
                for third in small
                if third not in (first, second) and (_sees(third, first) or _sees(third, second))
            ]
        for cells, peers in groups:
            if len(peers) >= 2:
                kept = _allowed_digits(sheet, cells, [sheet[peer] for peer in peers])
                if kept != [sheet[cell] for cell in cells]:
                    return list(zip(cells, kept))
    return None


def _allowed_digits(sheet: "Sheet", cells: list[int], peer_masks: list[int]) -> list[int]:
    """For each cell, its digits in the fillings that repeat no digit and empty no peer."""
    fillings: list[tuple[list[int], int]] = [([], 0)]  # Each cell's digit as a bit, and them all
    for cell in cells:
        longer = []
        for bits, union in fillings:
            free = sheet[cell]
            for earlier, bit in zip(cells, bits):
                if _sees(cell, earlier):
                    free &= ~bit
            for digit in members(free):
                longer.append((bits + [1 << digit], union | (1 << digit)))
        fillings = longer
    allowed = [0] * len(cells)
    for bits, union in fillings:
        if all(mask & ~union for mask in peer_masks):
            allowed = [digits | bit for digits, bit in zip(allowed, bits)]
    return allowed


def spread(
    record: "Sheet", sheet: "Sheet", queue: "Sheet", start: int, rules: int, limit: int
) -> int:
    """Follow an assumption to a depth of `limit`, taking claims that hold before the others.

    If the rules are dynamic, what is ruled out is struck from the sheet, and the first claim that
    contradicts an earlier one ends the work and is returned. Otherwise it returns 0.
    """
    for claim in queue[1 : queue[0]]:
        record[claim] = 0
    queue[0] = 1
    _reach(record, queue, start, 1 << _DEPTH_SHIFT)
    holding, failing = ([start], []) if start & 1 else ([], [start])
    kinds = (CELL, BOX, ROW, COLUMN) if rules & IN_CELLS else (BOX, ROW, COLUMN)
    while holding or failing:
        claim = (holding or failing).pop(0)
        depth = depth_of(record[claim])
        if depth >= limit:
            continue
        cell, digit, holds = stated(claim)
        for kind in kinds:
            if kind == CELL:
                word, choice = cell, digit
            else:
                word = PLACES + UNIT_START[3 * cell + kind] + digit
                choice = PLACE_IN_UNIT[3 * cell + kind]
            rivals = sheet[word] & ANY & ~(1 << choice)
            if rules & DYNAMIC and not holds:
                sheet[word] = rivals
            is_strong = BIT_COUNT[rivals] == 1 and (kind == CELL or rules & LAST_PLACES)
            if not holds and not is_strong:
                continue
            entry = ((depth + 1) << _DEPTH_SHIFT) | (kind << _KIND_SHIFT) | choice
            for rival_cell, rival_digit in candidates(word, rivals):
                effect = claim_of(rival_cell, rival_digit, 1 - holds)
                if not record[effect]:
                    _reach(record, queue, effect, entry)
                    (failing if holds else holding).append(effect)
                    if rules & DYNAMIC and record[effect ^ 1]:
                        return effect
                if is_strong and depth == 1:
                    record[effect] |= _PARTNER
    return 0


def _reach(record: "Sheet", queue: "Sheet", claim: int, entry: int) -> None:
    """The record comes last, so that after Ctrl-C the queue still lists all there is to clear."""
    queue[queue[0]] = claim
    queue[0] += 1
    record[claim] = entry


def grounds(record: "Sheet", sheet: "Sheet", found: "Sheet", claim: int, most: int) -> int:
    """After a spread, write in `found` a claim and all that it rests on. Returns how many.

    It stops once there are more than `most`, by which time there may be eight more.
    """
    claims = [claim]
    for effect in claims:
        if len(claims) > most:
            break
        for cause in causes(sheet, effect, record[effect]):
            if cause not in claims:
                claims.append(cause)
    for index, effect in enumerate(claims):
        found[index] = effect
    return len(claims)


def cycle(
    record: "Sheet", sheet: "Sheet", queue: "Sheet", rules: int
) -> "tuple[int, int, list[Candidate]] | None":
    """After a spread from a claim that holds, the shortest way back to it that strikes anything.

    Returns the last claim that holds, the partner that this rules out, and the strikes.
    """
    claims = queue[2 : queue[0]]
    partners = [claim for claim in claims if record[claim] & _PARTNER]
    for last in claims:
        for partner in partners:
            if not last & 1 or not _rules_out(last, partner, rules):
                continue
            path = [partner, last]
            while path[-1] != queue[1]:
                path += causes(sheet, path[-1], record[path[-1]])
            if path[-2] != partner:  # Else it has only gone out and back.
                struck = _cycle_strikes(sheet, [stated(claim) for claim in path])
                if struck:
                    return last, partner, struck
    return None


def _rules_out(claim: int, other: int, rules: int) -> bool:
    cell, digit, _ = stated(claim)
    other_cell, other_digit, _ = stated(other)
    if cell == other_cell:
        return digit != other_digit and rules & IN_CELLS != 0
    return digit == other_digit and _sees(cell, other_cell)


def _cycle_strikes(sheet: "Sheet", claims: "Sequence[tuple[int, int, int]]") -> "list[Candidate]":
    """What sees both a candidate of the cycle that holds and one that does not."""
    cells = [cell for cell, _, _ in claims]
    struck = []
    for victim in range(81):
        if victim not in cells:
            seen = [(digit, holds) for cell, digit, holds in claims if _sees(victim, cell)]
            for digit in members(sheet[victim]):
                if (digit, 0) in seen and (digit, 1) in seen:
                    struck.append((victim, digit))
    return struck


def sift(record: "Sheet", queue: "Sheet", common: "Sheet", clash: int, most: int) -> int:
    """Keep in `common` the claims that the last spread reached too, the clash aside.

    It is laid out like the queue, but in uint32: sum << 11 | claim. If common[0] is 0, it starts
    as the queue. Each claim's depth is added to its sum, which may not pass `most`.
    Returns how many are kept.
    """
    entries = common[1 : common[0]] if common[0] else queue[1 : queue[0]]
    count = 0
    for entry in entries:
        claim = entry & _CLAIM_MASK
        depth = depth_of(record[claim])
        if depth and claim != clash and (entry >> _SUM_SHIFT) + depth <= most:
            count += 1
            common[count] = entry + (depth << _SUM_SHIFT)
    common[0] = count + 1
    return count
