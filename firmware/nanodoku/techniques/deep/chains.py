"""Cycles and chains, in which each claim has one cause.

A chain leads from a claim to its opposite, which is therefore true. A cycle leads from a claim back
to itself, so either its claims are all true or their opposites are.
"""

from collections import namedtuple

from ...grid import ANY, const
from ..classic import BIT_COUNT, words_of
from . import claims
from .claims import LONGEST, claim_of, depth_of, kernel, length_tenths, queue, record, stated, trace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .. import Findings, Technique
    from ..classic import Sheet
    from ..classic.position import ClassicPosition

IN_CELLS, LAST_PLACES = kernel.IN_CELLS, kernel.LAST_PLACES

# The rules of the spread, then the name and tenths of a cycle, and of a chain if there is one.
_KINDS = (
    (LAST_PLACES, "X-cycle", 65, "X-chain", 66),
    (IN_CELLS, "Y-cycle", 65, None, 0),
    (LAST_PLACES | IN_CELLS, "mixed cycle", 70, "mixed chain", 70),
)
_SHORTEST = const(4)

# rank     the tenths and the number of claims; the least is the best
# closing  the links that close a cycle
Found = namedtuple("Found", "rank name traced closing proved")


def chain(position: "ClassicPosition", row: "Technique") -> "Findings":
    """The easiest cycle or chain, and of those the shortest."""
    sheet = position.sheet
    claims.fit_queue(sheet)
    best = Found((999, LONGEST), None, (), (), ())
    for rules, cycle_name, cycle_tenths, chain_name, chain_tenths in _KINDS:
        digits = ANY if rules & IN_CELLS else (yield from claims.doomed_digits(sheet))
        limit = _longest_to_beat(best, cycle_tenths)
        for start in _starts(sheet, digits, rules):
            if limit < _SHORTEST:
                break
            yield None
            before = best
            kernel.spread(record, sheet, queue, start, rules, limit)
            cycle = kernel.cycle(record, sheet, queue, claims.path, rules)
            if cycle:
                best = _with_cycle(best, sheet, start, cycle, cycle_name, cycle_tenths)
            if chain_name:
                if record[start ^ 1]:
                    best = _with_chain(best, sheet, start ^ 1, chain_name, chain_tenths)
                kernel.spread(record, sheet, queue, start ^ 1, rules, limit)
                if record[start]:
                    best = _with_chain(best, sheet, start, chain_name, chain_tenths)
            if best is not before:
                limit = _longest_to_beat(best, cycle_tenths)
    if best.name:
        links = claims.links_of(sheet, best.traced, best.closing)
        yield (yield from claims.chain_move(sheet, best.rank[0], best.name, links, best.proved))


def _starts(sheet: "Sheet", digits: int, rules: int) -> "Iterator[int]":
    for claim in claims.each_claim(sheet, digits):
        if rules & LAST_PLACES or BIT_COUNT[sheet[stated(claim)[0]]] == 2:
            yield claim


def _with_cycle(
    best: Found, sheet: "Sheet", start: int, cycle: "Any", name: str, tenths: int
) -> Found:
    """After a spread from `start`: its cycle if that is better, and else the best so far."""
    last, partner, struck = cycle
    length = depth_of(last) + 1
    rank = (tenths + length_tenths(length), length)
    if length > LONGEST or rank >= best.rank:
        return best
    closing = ((last, partner, 0), (partner, start, _strong_word(sheet, start, partner)))
    proved = [claim_of(cell, digit, 0) for cell, digit in struck]
    return Found(rank, name, trace(sheet, last), closing, proved)


def _with_chain(best: Found, sheet: "Sheet", opposite: int, name: str, tenths: int) -> Found:
    """After a spread that reached its start's opposite: that chain, or the best so far."""
    length = depth_of(opposite)
    rank = (tenths + length_tenths(length), length)
    if rank >= best.rank:
        return best
    return Found(rank, name, trace(sheet, opposite), (), (opposite,))


def _longest_to_beat(best: Found, tenths: int) -> int:
    """The most claims with which a chain of this base rating would be better."""
    if not best.name:
        return LONGEST
    length = 2
    while length < LONGEST and (tenths + length_tenths(length + 2), length + 2) < best.rank:
        length += 2
    return length


def _strong_word(sheet: "Sheet", claim: int, partner: int) -> int:
    """The word in which two candidates are the only choices. A box comes before a line."""
    cell, row, column, box = words_of(*stated(claim)[:2])
    theirs = words_of(*stated(partner)[:2])
    shared = [word for word in (cell, box, row, column) if word in theirs]
    return [word for word in shared if BIT_COUNT[sheet[word]] == 2][0]
