"""The techniques that people use, in the order in which Sukaku Explainer tries them.

To add one, write a finder (see sheet.py) and give it a row in LADDER.
"""

from array import array

import nanodoku

from .grid import parse
from .kernels import load
from .sheet import (
    BOXES,
    CLAIMING,
    CROSSINGS,
    FISH,
    HIDDEN,
    HOUSES,
    LINES,
    MISSING,
    NAKED,
    PLACES,
    POINTING,
    SIZE,
    WORDS,
    candidates,
    members,
    seen_by,
    strike,
    unit_of,
    words_of,
)
from .techniques.loops import unique_loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any, TypeVar

    from .grid import Puzzle
    from .sheet import Candidates, Findings, Sheet

    Result = TypeVar("Result")
    # Tenths, technique, pattern, units, placements, eliminations.
    Move = tuple[int, str, Candidates, Sequence[int], Candidates, Candidates]


scans = load("scans")


def single(sheet: "Sheet", start: int, stop: int) -> "Findings":
    found = scans.single(sheet, start, stop)
    if found:
        placed = ((found >> 4 & 127, found & 15),)
        yield None, placed, (unit_of(found >> 11),) if start else (), placed, ()


def locked(sheet: "Sheet", crossings: tuple[int, int], direct: int) -> "Findings":
    """A digit that a box has only in one line, or a line only in one box."""
    found = scans.locked(sheet, crossings[0], crossings[1], direct)
    if found:
        word, loser = found >> 9 & 511, found & 511
        inside, cover = CROSSINGS[4 * (found >> 18) + 2 : 4 * (found >> 18) + 4]
        pattern = candidates(word, sheet[word])
        if direct:
            placed = candidates(loser, sheet[loser] & ~inside)
            yield None, pattern, (unit_of(word), cover, unit_of(loser)), placed, ()
        else:
            across = PLACES + 9 * cover + pattern[0][1]
            struck = [one for one in candidates(across, sheet[across]) if one not in pattern]
            yield None, pattern, (unit_of(word), cover), (), struck


def subset(sheet: "Sheet", groups: tuple[int, int], size: int, direct: int) -> "Findings":
    """Cells with as many digits, digits with as many cells, or lines with as many places."""
    found = scans.subset(sheet, groups[0], groups[1], size, direct)
    if found:
        group = found >> 20
        words = words_of(group)
        chosen = [words[n - 1] for n in members(found)]
        union = sheet[chosen[0]] | sheet[chosen[1]] | sheet[chosen[-1]]
        pattern = [one for word in chosen for one in candidates(word, sheet[word])]
        units = [group % 27]
        if groups is FISH:  # Its own lines, then those that cross them.
            units = [unit_of(word) for word in chosen]
            units += [(8 if units[0] < 9 else -1) + n for n in members(union)]
        if direct:
            loser = words[(found >> 16 & 15) - 1]
            yield None, pattern, units, candidates(loser, sheet[loser] & ~union), ()
        else:
            losers = [word for word in words if sheet[word] & union and word not in chosen]
            struck = [one for word in losers for one in candidates(word, sheet[word] & union)]
            yield None, pattern, units, (), struck


def two_links(sheet: "Sheet") -> "Findings":
    """Two strong links with ends that meet in a unit: one of the other ends holds the digit."""
    ends = HOUSES + HOUSES  # Only the size matters.
    best = digit = 0
    for each in range(1, 10):
        found = scans.link_pair(sheet, each, ends, scans.link_ends(sheet, each, ends))
        if found >> 16 > best >> 16:
            best, digit = found, each
        if each % 3 == 0:
            yield None
    if not best:
        return
    scans.link_ends(sheet, digit, ends)
    head, tail = best >> 8 & 255, best & 255
    one, two = (ends[end - end % 3] & 31 for end in (head, tail))
    bridge = ends[head + 3 - 2 * (head % 3)] & ends[tail + 3 - 2 * (tail % 3)]
    meeting = 0
    while not bridge >> meeting & 1:
        meeting += 1
    pattern, struck = [], []
    for cell in range(81):
        if sheet[cell] >> digit & 1:
            houses = HOUSES[cell]
            if houses & (1 << one | 1 << two):
                pattern.append((cell, digit))
            elif houses & ends[head] and houses & ends[tail] and not houses >> meeting & 1:
                struck.append((cell, digit))
    tenths = 44 - (best >> 24)
    name = "turbot fish" if two >= 18 else "skyscraper" if one // 9 == two // 9 else "kite"
    yield (tenths, "grouped " * (tenths == 43) + name), pattern, (one, two, meeting), (), struck


def wing(sheet: "Sheet", size: int) -> "Findings":
    """A pivot of `size` candidates and two peers, one of which it forces to their common digit."""
    pairs = [cell for cell in range(81) if SIZE[sheet[cell]] == 2]
    for pivot in pairs if size == 2 else [cell for cell in range(81) if SIZE[sheet[cell]] == 3]:
        mask, houses = sheet[pivot], HOUSES[pivot]
        wings = [cell for cell in pairs if HOUSES[cell] & houses and SIZE[mask | sheet[cell]] == 3]
        while wings:
            one = wings.pop(0)
            for two in wings:
                a, b = sheet[one], sheet[two]
                if a != b and SIZE[mask | a | b] == 3:
                    cells = (pivot, one, two)
                    struck = seen_by(sheet, members(a & b)[0], cells[3 - size :])
                    if struck:
                        pattern = [x for cell in cells for x in candidates(cell, sheet[cell])]
                        yield None, pattern, (), (), struck
            yield None


# Tenths, technique, finder, and the finder's arguments after the sheet. A finder whose
# findings differ in rating or name has its lowest rating here. Direct claiming (19) needs no
# row: where it applies, so does a hidden single or direct pointing.
LADDER: "tuple[tuple[int, str, Callable[..., Findings], tuple[Any, ...]], ...]" = (
    (10, "last cell", single, (MISSING, WORDS)),
    (12, "hidden single in a box", single, (BOXES, MISSING)),
    (15, "hidden single in a line", single, (LINES, BOXES)),
    (17, "direct pointing", locked, (POINTING, 1)),
    (20, "direct hidden pair", subset, (HIDDEN, 2, 1)),
    (23, "naked single", single, (0, LINES)),
    (25, "direct hidden triple", subset, (HIDDEN, 3, 1)),
    (26, "pointing", locked, (POINTING, 0)),
    (28, "claiming", locked, (CLAIMING, 0)),
    (30, "naked pair", subset, (NAKED, 2, 0)),
    (32, "X-Wing", subset, (FISH, 2, 0)),
    (34, "hidden pair", subset, (HIDDEN, 2, 0)),
    (36, "naked triple", subset, (NAKED, 3, 0)),
    (38, "Swordfish", subset, (FISH, 3, 0)),
    (40, "hidden triple", subset, (HIDDEN, 3, 0)),
    (40, "two strong links", two_links, ()),
    (42, "XY-Wing", wing, (2,)),
    (44, "XYZ-Wing", wing, (3,)),
    (45, "unique loop", unique_loop, ()),
)
TOP = 49


def easiest(
    sheet: "Sheet", ceiling: int = TOP, filled: int = 0
) -> "Generator[None, None, Move | None]":
    """The first move on the ladder, if it is within the ceiling. Yields to pause.

    The caller knows that no single is left that is rated `filled` or less.
    """
    for tenths, technique, finder, arguments in LADDER:
        if tenths > ceiling:
            break
        if finder is single and tenths <= filled:
            continue
        if tenths >= 28:  # The finders so far are quick, even all together.
            yield None
        for finding in finder(sheet, *arguments):
            if finding:
                move = (finding[0] or (tenths, technique)) + finding[1:]
                return move if move[0] <= ceiling else None
            yield None
    return None


def play(sheet: "Sheet", move: "Move") -> None:
    for cell, digit in move[5]:
        strike(sheet, cell, digit)
    for cell, digit in move[4]:
        scans.place(sheet, cell, digit)


def read(puzzle: "Puzzle") -> "tuple[bytes, Sheet | None]":
    """A puzzle's digits as 81 characters, and its masks if it is a candidate grid."""
    if isinstance(puzzle, (str, bytes, bytearray)):
        text = puzzle.encode() if isinstance(puzzle, str) else bytes(puzzle)
        if len(text) == 81 and not text.strip(b".0123456789"):  # Far quicker than parse.
            return text, None
    masks = parse(puzzle)
    return bytes(49 + SIZE[mask - 1] if SIZE[mask] == 1 else 46 for mask in masks), masks


def new_sheet(clues: "bytes | bytearray", masks: "Sheet | None" = None) -> "Sheet":
    sheet = array("H", bytes(2 * WORDS))
    if masks:
        sheet[:81] = masks
    scans.load(sheet, clues)
    return sheet


def run(work: "Generator[None, None, Result]") -> "Result":
    """The result of work that pauses, with the idle hook called in each pause."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return stop.value  # type: ignore[no-any-return]
        nanodoku.idle()
