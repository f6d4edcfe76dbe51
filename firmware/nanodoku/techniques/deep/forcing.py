"""Forcing chains: an assumption that contradicts itself, or cases that all lead to one claim.

A dynamic chain remembers what it has ruled out, so a claim may have several causes. Nishio is a
dynamic chain on one digit.
"""

from array import array
from collections import namedtuple

from ...grid import ANY, const
from ..classic import BIT_COUNT, LINES, candidates, words_of
from . import claims
from .claims import LONGEST, claim_of, count_grounds, kernel, queue, record, stated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    from .. import Findings, Technique
    from ..classic import Sheet
    from ..classic.position import ClassicPosition

DYNAMIC, IN_CELLS, LAST_PLACES = kernel.DYNAMIC, kernel.IN_CELLS, kernel.LAST_PLACES

# The kinds of argument. Among those that are as long, the earlier kind is taken.
_DOUBLE = const(0)
_CELL = const(1)
_REGION = const(2)
_CONTRADICTION = const(3)
_CASES_NAMES = ("double forcing chains", "cell forcing chains", "region forcing chains")

# An entry of `common`
_SUM_SHIFT = const(11)
_CLAIM_MASK = const(2047)

_ENDS_IN_A_STEP = const(24)

# length       the number of claims in all its chains
# assumptions  one for a contradiction, and else the cases
# word         the word whose choices are the cases, if there is one
Argument = namedtuple("Argument", "length kind assumptions proved word")


def nishio(position: "ClassicPosition", row: "Technique") -> "Findings":
    return _forcing(position.sheet, row, LAST_PLACES | DYNAMIC)


def static(position: "ClassicPosition", row: "Technique") -> "Findings":
    return _forcing(position.sheet, row, LAST_PLACES | IN_CELLS)


def dynamic(position: "ClassicPosition", row: "Technique") -> "Findings":
    return _forcing(position.sheet, row, LAST_PLACES | IN_CELLS | DYNAMIC)


def _forcing(sheet: "Sheet", row: "Technique", rules: int) -> "Findings":
    """The forcing chains with the fewest claims in all."""
    search = _Search(sheet, rules)
    if rules & DYNAMIC:
        digits = ANY if rules & IN_CELLS else (yield from claims.doomed_digits(sheet))
        for claim in claims.each_claim(sheet, digits):
            search.try_contradiction(claim)
            search.try_contradiction(claim ^ 1)
            yield None
    if rules & IN_CELLS:
        for claim in claims.each_claim(sheet):
            for kind, cases, word in _cases_from(sheet, claim, rules):
                yield from search.try_cases(kind, cases, word)
    best = search.best
    if not best.assumptions:
        return

    traced = []
    for assumption in best.assumptions:
        clash = search.spread(assumption, best.length)
        if best.kind == _CONTRADICTION:
            traced += claims.trace(sheet, clash, clash ^ 1)
        else:
            traced += claims.trace(sheet, best.proved)
        yield None
    name = row.name
    if best.kind != _CONTRADICTION:
        name = ("dynamic " if rules & DYNAMIC else "") + _CASES_NAMES[best.kind]
    tenths = row.tenths + claims.length_tenths(best.length)
    links = claims.links_of(sheet, traced)
    yield (yield from claims.chain_move(sheet, tenths, name, links, (best.proved,), best.word))


class _Search:
    """Each try keeps its argument as `best`, if that beats the one before."""

    def __init__(self, sheet: "Sheet", rules: int) -> None:
        self.common = array("I", range(claims.fit_queue(sheet)))  # For `sift`; only its size counts
        self.sheet = sheet
        self.rules = rules
        self.trial = sheet[:]
        self.best = Argument(LONGEST + 1, _DOUBLE, (), 0, None)

    def spread(self, assumption: int, limit: int) -> int:
        if self.rules & DYNAMIC:
            self.trial[:] = self.sheet
        clash: int = kernel.spread(record, self.trial, queue, assumption, self.rules, limit)
        return clash

    def try_contradiction(self, assumption: int) -> None:
        most = self.best.length - 1
        clash = self.spread(assumption, most)
        if clash:
            length = count_grounds(self.sheet, clash, most)
            length += count_grounds(self.sheet, clash ^ 1, most - length)
            if length <= most:
                self.best = Argument(length, _CONTRADICTION, (assumption,), assumption ^ 1, None)

    def try_cases(self, kind: int, cases: list[int], word: "int | None") -> "Iterator[None]":
        most = self.best.length if kind < self.best.kind else self.best.length - 1
        common = self.common
        common[0] = 0
        limit = most - 2 * len(cases)  # Each later case will add two claims at the least.
        for case in cases:
            limit += 2
            yield None
            if not kernel.sift(record, queue, common, self.spread(case, limit), limit):
                return
        entries = [entry for entry in common[1 : common[0]] if (entry & _CLAIM_MASK) not in cases]
        ends = [entry & _CLAIM_MASK for entry in entries]
        if self.rules & DYNAMIC:  # The sums have counted only each claim's last cause.
            lengths = yield from self._whole_lengths(cases, ends, most)
        else:
            lengths = [entry >> _SUM_SHIFT for entry in entries]
        best_rank = (most + 1, 0)
        for end, length in zip(ends, lengths):
            rank = (length, 0 if end & 1 else 1)  # A placement comes before a strike.
            if rank < best_rank:
                best_rank = rank
                self.best = Argument(length, kind, cases, end, word)

    def _whole_lengths(
        self, cases: list[int], ends: list[int], most: int
    ) -> "Generator[None, None, list[int]]":
        """For each end, its grounds in all the cases; or some number above `most`."""
        lengths = [0] * len(ends)
        for case in cases:
            hopeful = [index for index, length in enumerate(lengths) if length <= most]
            for first in range(0, len(hopeful), _ENDS_IN_A_STEP):
                yield None
                self.spread(case, most)
                for index in hopeful[first : first + _ENDS_IN_A_STEP]:
                    lengths[index] += count_grounds(self.sheet, ends[index], most - lengths[index])
        return lengths


def _cases_from(
    sheet: "Sheet", claim: int, rules: int
) -> "Sequence[tuple[int, list[int], int | None]]":
    """Each set of claims of which one is true and this is the first, with its kind and its word."""
    cell, digit, _ = stated(claim)
    is_pair = BIT_COUNT[sheet[cell]] <= 2
    if is_pair and not rules & DYNAMIC:  # Sukaku Explainer starts no static chains there.
        return ()
    found: list[tuple[int, list[int], int | None]] = []
    if rules & DYNAMIC and not is_pair:
        found.append((_DOUBLE, [claim, claim ^ 1], None))
    _, row, column, box = words_of(cell, digit)
    for word in (cell, box, row, column):
        choices = candidates(word, sheet[word])
        if choices[0] == (cell, digit):
            cases = [claim_of(cell, digit, 1) for cell, digit in choices]
            found.append((_CELL if word < LINES else _REGION, cases, word))
    return found
