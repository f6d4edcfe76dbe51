"""Forcing chains: an assumption that contradicts itself, or choices that all lead to one claim.

A dynamic chain remembers what it has ruled out, so a claim may have several causes. Nishio is a
dynamic chain on one digit.
"""

from ..kernels.sheet import LINES, SIZE, candidates, unit_of
from .deep import (
    DYNAMIC,
    LONGEST,
    MIXED,
    chain,
    grounds,
    kernel,
    length_tenths,
    spreading,
    stated,
    trace,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..kernels.sheet import Sheet
    from . import Findings, Technique

# Among chains that are as long, the earlier kind is taken, and a contradiction last.
_KINDS = ("double forcing chains", "cell forcing chains", "region forcing chains")


def forcing(sheet: "Sheet", row: "Technique", rules: int) -> "Findings":
    """The forcing chains with the fewest claims in all."""
    claims, record, queue = spreading(sheet)
    kept, trial = queue[:], sheet[:]
    dynamic, mixed = rules & DYNAMIC, rules & MIXED == MIXED

    def spread(claim: int, limit: int) -> int:
        if dynamic:
            trial[:] = sheet
        return kernel.spread(record, trial, queue, claim, rules, limit)  # type: ignore[no-any-return]

    if not mixed:
        digits = [digit for digit in range(1, 10) if kernel.doomed(sheet, digit)]
        claims = [claim for claim in claims if stated(claim)[1] in digits]
    # The number of claims, the kind, the assumptions, what they prove, and the word of the choices.
    best: tuple[int, int, list[int], int, int] = (LONGEST + 1, 0, [], 0, 0)
    for start in claims if dynamic else ():
        for claim in (start, start - 1):
            yield None
            most = best[0] - 1
            clash = spread(claim, most)
            if clash:
                length = len(grounds(sheet, record, clash, most))
                length += len(grounds(sheet, record, clash ^ 1, most - length))
                if length <= most:
                    best = length, 3, [claim], claim ^ 1, 0

    for kind, choices, word in _choices(sheet, claims, dynamic) if mixed else ():
        yield None
        most = best[0] - (kind >= best[1])
        source, spare = queue, 2 * len(choices)
        for claim in choices:
            spare -= 2  # What the other choices will add, at the least.
            if not kernel.sift(record, source, kept, spread(claim, most - spare), most - spare):
                break
            source = kept
        else:
            lengths = [(x >> 11, x & 2047) for x in kept[1 : kept[0]] if x & 2047 not in choices]
            if dynamic:  # So far each claim has counted only its last cause.
                lengths = [(0, end) for _, end in lengths]
                for claim in choices:
                    spread(claim, most)
                    longer = []
                    for length, end in lengths:
                        yield None
                        length += len(grounds(sheet, record, end, most - length))
                        if length <= most:
                            longer.append((length, end))
                    lengths = longer
            if lengths:
                length, end = min(lengths, key=lambda pair: 2 * pair[0] - (pair[1] & 1))
                best = length, kind, choices, end, word

    length, kind, choices, end, word = best
    if choices:
        links = []
        for claim in choices:
            clash = spread(claim, length)
            links += trace(sheet, record, queue, *((clash, clash ^ 1) if kind == 3 else (end,)))
        name = row.name if kind == 3 else "dynamic " * (dynamic > 0) + _KINDS[kind]
        units = [unit_of(word)] if word >= LINES else []
        yield chain(row.tenths + length_tenths(length), name, links, (end,), *units)


def _choices(
    sheet: "Sheet", claims: list[int], dynamic: int
) -> "Iterator[tuple[int, list[int], int]]":
    """Each set of claims of which one is true: its kind, the claims, and their word."""
    for claim in claims:
        cell, digit, _ = stated(claim)
        many = SIZE[sheet[cell]] > 2
        if many and dynamic:
            yield 0, [claim, claim - 1], 0
        # Unless it is dynamic, Sukaku Explainer starts nothing from a cell of two candidates.
        for word in words(claim) if many or dynamic else ():
            if candidates(word, sheet[word] & -sheet[word]) == [(cell, digit)]:
                choices = [18 * c + 2 * d + 1 for c, d in candidates(word, sheet[word])]
                yield 1 if word < LINES else 2, choices, word
