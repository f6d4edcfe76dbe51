"""Cycles and chains, in which each claim has one cause.

A chain leads from a claim to its opposite, which is therefore true. A cycle leads from a claim back
to itself, so either its claims are all true or their opposites are.
"""

from ..kernels.sheet import SIZE
from .deep import (
    LONGEST,
    MIXED,
    ONE_DIGIT,
    PAIRS,
    chain,
    kernel,
    length_tenths,
    spreading,
    trace,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kernels.sheet import Sheet
    from . import Findings, Technique

# The rules, the names' first part, and the tenths of a cycle and of a chain, if there are any.
_KINDS = ((ONE_DIGIT, "X-", 65, 66), (PAIRS, "Y-", 65, 0), (MIXED, "mixed ", 70, 70))


def chains(sheet: "Sheet", row: "Technique") -> "Findings":
    """The easiest cycle or chain, and of those the shortest."""
    claims, record, queue = spreading(sheet)
    spread = kernel.spread
    best, rank = None, (999, 0)
    for rules, name, cycle_tenths, chain_tenths in _KINDS:
        starts = claims
        if rules == ONE_DIGIT:
            digits = [digit for digit in range(1, 10) if kernel.doomed(sheet, digit)]
            starts = [claim for claim in claims if (claim - 2) % 18 // 2 + 1 in digits]
        elif rules == PAIRS:
            starts = [claim for claim in claims if SIZE[sheet[(claim - 2) // 18]] == 2]
        limit = _longest(cycle_tenths, rank)
        for n, start in enumerate(starts):
            if limit < 4:
                break
            if not n & 3:
                yield None
            for claim in (start, start - 1) if chain_tenths else (start,):
                spread(record, sheet, queue, claim, rules, limit)
                found = claim & 1 and kernel.cycle(record, sheet, queue, rules)
                if found:
                    last, partner, struck = found
                    length = (record[last] >> 21) + 1
                    if length <= limit:
                        rank = cycle_tenths + length_tenths(length), length
                        links = trace(sheet, record, queue, last)
                        links += (last, partner, 0), (partner, claim, _joint(sheet, partner, claim))
                        proved = [18 * cell + 2 * digit for cell, digit in struck]
                        best = rank[0], name + "cycle", links, proved
                        limit = _longest(cycle_tenths, rank)
                length = record[claim ^ 1] >> 21
                if length and chain_tenths:
                    if (chain_tenths + length_tenths(length), length) < rank:
                        rank = chain_tenths + length_tenths(length), length
                        links = trace(sheet, record, queue, claim ^ 1)
                        best = rank[0], name + "chain", links, [claim ^ 1]
                        limit = _longest(cycle_tenths, rank)
    yield best and chain(*best)


def _longest(tenths: int, rank: tuple[int, int]) -> int:
    """The most claims with which a chain of this base rating would beat the best so far."""
    if not rank[1]:
        return LONGEST
    length = 2
    while length < LONGEST and (tenths + length_tenths(length + 2), length + 2) < rank:
        length += 2
    return length


def _joint(sheet: "Sheet", partner: int, claim: int) -> int:
    """The word in which two candidates are the only choices."""
    return [w for w in words(claim) if w in words(partner) and SIZE[sheet[w]] == 2][0]
