"""The inner loops from 5.0 up, in plain Python. deep_viper.py gives the same answers, faster.

A claim says that a candidate holds, or that it does not: 18 * cell + 2 * digit + holds.
`spread` lists in `queue` what follows from a claim, and says why in `record`:

    queue[0]        the index past the last claim; the assumption is queue[1]
    record[claim]   depth << 21 | PARTNER | the word that gave it << 11 | its last cause, or 0

A candidate's four words are numbered 0 to 3: its cell, box, row and column. In `rules`, bit n lets
word n give its last choice, and bit 4 + n lets a choice in word n rule out the others.
"""

from ...grid import ANY, UNITS
from ..sheet import PLACES, SEATS, SIZE, UNIT_BITS, candidates, members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..sheet import Candidate, Sheet

_PARTNER = 1 << 20  # The assumption's only rival in some word.
_DYNAMIC = 256


def _sees(one: int, other: int) -> bool:
    return one != other and UNIT_BITS[one] & UNIT_BITS[other] > 0


def doomed(sheet: "Sheet", digit: int) -> list[int]:
    """The digit's places that are in no way of putting it once in every unit."""
    found, used = [], set()
    rows = [candidates(word, sheet[word]) for word in range(PLACES + digit, PLACES + 82, 9)]
    for cell in range(81):
        if sheet[cell] >> digit & 1 and cell not in used:
            others = [row for row in rows if row and row[0][0] // 9 != cell // 9]
            stack = [([cell], UNIT_BITS[cell])]
            while stack:
                cells, taken = stack.pop()
                if len(cells) > len(others):
                    used.update(cells)
                    break
                for place, _ in others[len(cells) - 1]:
                    if not UNIT_BITS[place] & taken:
                        stack.append((cells + [place], taken | UNIT_BITS[place]))
            else:
                found.append(cell)
    return found


def wings(sheet: "Sheet", unit: int, size: int) -> "list[tuple[int, int, list[tuple[int, int]]]]":
    """Each `size` - 1 cells of the unit with `size` digits, and a pincer that makes them strike.

    The pincer lies outside the unit, has two of the digits, and sees all of at least one.
    A wing is (the cells as bits, the pincer, [(a cell, the mask that it loses)]).
    """
    found = []
    sets: list[tuple[int, list[int], int]] = [(0, [], 0)]
    for n, cell in enumerate(UNITS[9 * unit : 9 * unit + 9]):
        if SIZE[sheet[cell]]:
            sets += [(bits | 2 << n, cells + [cell], u | sheet[cell]) for bits, cells, u in sets]
    pairs = [c for c in range(81) if SIZE[sheet[c]] == 2 and not UNIT_BITS[c] >> unit & 1]

    def seen(viewer: int, digits: int) -> int:
        for cell in cells:
            if not _sees(viewer, cell):
                digits &= ~sheet[cell]
        return digits

    for chosen, cells, union in sets:
        for pincer in pairs if len(cells) + 1 == size == SIZE[union] else ():
            pair = sheet[pincer]
            linked = not pair & ~union and seen(pincer, pair)
            if linked:
                far, near = (union ^ pair, union) if linked == pair else (0, pair ^ linked)
                lost = [(c, sheet[c] & (near if _sees(c, pincer) else far)) for c in range(81)]
                lost = [(c, seen(c, mask)) for c, mask in lost if mask and seen(c, mask)]
                if lost:
                    found.append((chosen, pincer, lost))
    return found


def exclusion(sheet: "Sheet", second: int, size: int) -> "tuple[tuple[int, int], ...] | None":
    """The first two or three cells, with `second` as the second, that exclude a candidate.

    They may not empty a common peer of at most `size` candidates. A third cell is such a peer of
    one of the others. Returns three times (cell, the mask that it keeps), with 81 for no cell.
    """
    small = [cell for cell in range(81) if 0 < SIZE[sheet[cell]] <= size]
    for first in range(second):
        both = [c for c in small if _sees(c, first) and _sees(c, second)]
        if not SIZE[sheet[first]] or len(both) < 2:
            continue
        thirds = [c for c in small if UNIT_BITS[c] & (UNIT_BITS[first] | UNIT_BITS[second])]
        for third in thirds if size == 3 else (81,):
            peers = [sheet[c] for c in both if size == 2 or _sees(c, third)]
            if len(peers) < 2 or third in (first, second):
                continue
            last = sheet[third] if size == 3 else 1
            a = b = c = 0
            for x in [1 << digit for digit in members(sheet[first])]:
                for y in [1 << digit for digit in members(sheet[second])]:
                    z = 0 if x == y and _sees(first, second) else last
                    if size == 3:
                        z &= ~(x * _sees(first, third) | y * _sees(second, third))
                    for mask in peers:
                        mask &= ~(x | y)
                        if SIZE[mask] < 2:
                            z &= ~mask if mask else 0
                    if z:
                        a, b, c = a | x, b | y, c | z
            if (a, b, c) != (sheet[first], sheet[second], last):
                return (first, a), (second, b), (third, c)
    return None


def spread(
    record: "Sheet", sheet: "Sheet", queue: "Sheet", start: int, rules: int, limit: int
) -> int:
    """Follow an assumption to a depth of `limit`, taking claims that hold before the others.

    If the rules are dynamic, what is ruled out is struck from the sheet, and the first claim that
    contradicts an earlier one ends the work and is returned.
    """
    for n in range(1, queue[0]):
        record[queue[n]] = 0
    queue[0], queue[1], record[start] = 2, start, 1 << 21
    waiting: tuple[list[int], list[int]] = ([], [])
    waiting[start & 1].append(start)
    while waiting[0] or waiting[1]:
        claim = (waiting[1] or waiting[0]).pop(0)
        depth, holds = record[claim] >> 21, claim & 1
        if depth >= limit:
            continue
        cell, digit = (claim - 2) // 18, (claim - 2) % 18 // 2 + 1
        for kind, seat in enumerate((0, 6 * cell + 4, 6 * cell, 6 * cell + 2)):
            word = PLACES + SEATS[seat] + digit if kind else cell
            bits = sheet[word] & ANY & ~(1 << (SEATS[seat + 1] if kind else digit))
            if rules & _DYNAMIC and not holds:
                sheet[word] = bits
            strong = SIZE[bits] == 1 and rules >> kind & 1
            while bits and (rules >> kind & 16 if holds else strong):
                n = SIZE[bits ^ bits - 1]
                bits &= bits - 1
                effect = 18 * UNITS[SEATS[seat] + n - 1] + 2 * digit if kind else 18 * cell + 2 * n
                effect += 1 - holds
                if not record[effect]:
                    record[effect] = depth + 1 << 21 | word << 11 | claim
                    queue[queue[0]] = effect
                    queue[0] += 1
                    waiting[1 - holds].append(effect)
                    if rules & _DYNAMIC and record[effect ^ 1]:
                        return effect
                if strong and depth == 1:
                    record[effect] |= _PARTNER
    return 0


def cycle(
    record: "Sheet", sheet: "Sheet", queue: "Sheet", rules: int
) -> "tuple[int, int, list[Candidate]] | None":
    """After a spread, the shortest way back to the assumption that strikes anything.

    Returns the last claim that holds, the partner that this rules out, and what sees both a
    candidate of the cycle that holds and one that does not.
    """
    claims = queue[2 : queue[0]]
    partners = [claim for claim in claims if record[claim] & _PARTNER]
    for last in claims if partners else ():
        for partner in partners if last & 1 else ():
            a, b = (last - 2) // 18, (partner - 2) // 18
            alike = (last - 1 - partner) % 18 == 0
            if not (rules & 16 and not alike if a == b else alike and _sees(a, b)):
                continue
            path = [partner, last]
            while path[-1] != queue[1]:
                path.append(record[path[-1]] & 2047)
            if path[-2] == partner:
                continue
            ring = [((claim - 2) // 18, (claim - 2) % 18 // 2 + 1) for claim in path]
            cells = [cell for cell, _ in ring]
            struck = [
                (victim, digit)
                for cell, digit in ring[::2]
                for victim in range(81)
                if sheet[victim] >> digit & 1 and UNIT_BITS[victim] & UNIT_BITS[cell]
                if victim not in cells
                if any(d == digit and _sees(victim, c) for c, d in ring[1::2])
            ]
            if struck:
                return last, partner, sorted(set(struck))
    return None


def sift(record: "Sheet", source: "Sheet", kept: "Sheet", clash: int, most: int) -> int:
    """Keep those claims of `source` that the last spread reached, the clash aside.

    Both are laid out like the queue, with a sum << 11 in each entry. The claim's depth is added,
    and a sum may not pass `most`. Returns how many are kept.
    """
    count = 0
    for entry in source[1 : source[0]]:
        depth = record[entry & 2047] >> 21
        if depth and entry & 2047 != clash and (entry >> 11) + depth <= most:
            count += 1
            kept[count] = entry + (depth << 11)
    kept[0] = count + 1
    return count
