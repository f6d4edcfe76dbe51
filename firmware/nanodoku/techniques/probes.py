"""What a hint offers when the ladder has nothing. It knows the solution.

A probe assumes a wrong candidate, and enters singles until some word has no choice left.
"""

from array import array

from ..grid import ANY
from ..kernels.sheet import (
    BIT_COUNT,
    LINES,
    MISSING,
    SETTLED,
    SPARE,
    candidates,
    members,
    unit_of,
    words_of,
)
from . import Move, striking
from .singles import candidate_of, scans

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from ..kernels.sheet import Candidate, Sheet


def last_resort(
    sheet: "Sheet", solution: "Sequence[int]", marked: "Sequence[int]"
) -> "Generator[None, None, Move]":
    """A probe, or else a digit of the solution."""
    # A candidate with one rival comes first: striking it leaves a single.
    decisive = yield from _with_one_rival(sheet)
    chain = yield from _shortest_chain(sheet, solution, decisive)
    if not chain:
        others = decisive  # The same array, to spare the heap
        for cell in range(81):
            others[cell] = sheet[cell] & ~decisive[cell] if marked[cell] else 0
        chain = yield from _shortest_chain(sheet, solution, others)
    if chain:
        yield from _drop_needless(sheet, chain)
        return _probe(sheet, solution, chain)
    _, cell = min((BIT_COUNT[sheet[cell]], cell) for cell in range(81) if BIT_COUNT[sheet[cell]])
    shown = ((cell, solution[cell]),)
    return Move(0, "reveal", shown, (), shown, (), (), ())


def _with_one_rival(sheet: "Sheet") -> "Generator[None, None, Sheet]":
    """For each cell, the candidates that are one of two choices in some word."""
    masks = array("H", bytes(2 * 81))
    for word in range(MISSING):
        if BIT_COUNT[sheet[word]] == 2:
            for cell, digit in candidates(word, sheet[word]):
                masks[cell] |= 1 << digit
        if word % 81 == 0:
            yield None
    return masks


def _shortest_chain(
    sheet: "Sheet", solution: "Sequence[int]", suspects: "Sequence[int]"
) -> "Generator[None, None, list[Candidate]]":
    """The suspect from which the fewest singles lead to a contradiction, and those singles."""
    best: list[Candidate] = []
    trial = SPARE
    for cell in range(81):
        for digit in members(suspects[cell] & ~(1 << solution[cell])):
            yield None
            trial[:] = sheet
            chain = [(cell, digit)]
            while not best or len(chain) < len(best):
                if scans.place(trial, *chain[-1]) >= 0:
                    best = chain
                    break
                found = scans.single(trial, 0, MISSING)
                if not found:
                    break
                chain.append(candidate_of(found))
    return best


def _drop_needless(sheet: "Sheet", chain: "list[Candidate]") -> "Generator[None, None, None]":
    """Take out of the chain each single that the contradiction can do without."""
    trial = SPARE
    for index in range(len(chain) - 2, 0, -1):
        yield None
        trial[:] = sheet
        for cell, digit in chain[:index]:
            scans.place(trial, cell, digit)
        for later in range(index + 1, len(chain)):
            if not any(BIT_COUNT[trial[word]] == 1 for word in words_of(*chain[later])):
                break
            if scans.place(trial, *chain[later]) >= 0:
                del chain[index]
                break


def _probe(sheet: "Sheet", solution: "Sequence[int]", chain: "list[Candidate]") -> Move:
    """The pattern is the chain, and then a candidate that the emptied word has lost."""
    trial = SPARE
    trial[:] = sheet
    for cell, digit in chain:
        emptied = scans.place(trial, cell, digit)

    # The same digits with nothing struck show what the chain rules out by itself. Whatever else
    # its words lack is a premise.
    unstruck = SPARE
    for cell in range(81):
        unstruck[cell] = 0
    filled = (solution[cell] if sheet[cell] == SETTLED else 0 for cell in range(81))
    scans.load(unstruck, bytes(ord("0") + digit for digit in filled))
    premises = []
    for index, (cell, digit) in enumerate(chain):
        if index:
            # Of the words that give this single, the one that leans least on strikes
            words = words_of(cell, digit)
            words = [word for word in words if BIT_COUNT[sheet[word] & unstruck[word]] == 1]
            word = min(words, key=lambda word: BIT_COUNT[unstruck[word]])
            premises.append((word, sheet[word] | (ANY & ~unstruck[word])))
        scans.place(unstruck, cell, digit)
    premises.append((emptied, ANY & ~unstruck[emptied]))
    pattern = chain + candidates(emptied, sheet[emptied])[:1]
    units = (unit_of(emptied),) if emptied >= LINES else ()
    return striking(0, "probe", pattern, units, chain[:1], premises)
