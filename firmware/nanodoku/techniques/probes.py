"""What a hint offers when the ladder has nothing, on any kind of grid. It knows the solution.

A probe assumes a wrong candidate, and enters singles until some word has no choice left. It does so
on the position's own sheet, which it saves and restores.
"""

from ..grid import ANY, const
from . import SETTLED, Move, as_they_stand, striking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from . import Candidate, Premises

    Chain = list[Candidate]

_WORDS_IN_A_STEP = const(128)
_SINGLES_IN_A_STEP = const(16)


def last_resort(
    position: "Any", solution: "Sequence[int]", marked: "Sequence[int]"
) -> "Generator[None, None, Move]":
    """A probe, or else a digit of the solution. A strike would show in the marked cells."""
    sheet = position.sheet
    position.save()
    # For each cell, as a mask, the candidates of which it is known that no probe refutes them
    safe = [1 << digit for digit in solution]

    # A candidate with one rival comes first: striking it leaves a single.
    decisive = yield from _with_one_rival(position)
    chain = yield from _shortest_chain(position, decisive, safe)
    if not chain:
        others = [sheet[cell] if wanted else 0 for cell, wanted in enumerate(marked)]
        chain = yield from _shortest_chain(position, others, safe)
    if chain:
        yield from _drop_needless(position, chain)
        return (yield from _probe(position, chain, solution))
    empty = [cell for cell in range(position.cell_count) if not sheet[cell] & SETTLED]
    cell = min(empty, key=lambda cell: _bit_count(sheet[cell]))
    shown = ((cell, solution[cell]),)
    return Move(0, "reveal", shown, (), shown, (), (), ())


def _bit_count(bits: int) -> int:
    return bin(bits).count("1")


def _with_one_rival(position: "Any") -> "Generator[None, None, list[int]]":
    """For each cell, the candidates that are one of two choices in some word."""
    masks, sheet = [0] * position.cell_count, position.sheet
    for word in range(position.word_count):
        choices = sheet[word]
        rest = choices & (choices - 1)
        if rest and not rest & (rest - 1) and not choices & SETTLED:
            for cell, digit in position.candidates(word, choices):
                masks[cell] |= 1 << digit
        if word % _WORDS_IN_A_STEP == 0:
            yield None
    return masks


def _shortest_chain(
    position: "Any", suspects: "Sequence[int]", safe: "list[int]"
) -> "Generator[None, None, Chain]":
    """The suspect from which the fewest singles lead to a contradiction, and those singles."""
    best: Chain = []
    work = 0
    for cell, mask in enumerate(suspects):
        if mask & SETTLED or not mask & ~safe[cell]:
            continue
        for suspect in position.candidates(cell, mask):
            if (safe[cell] >> suspect[1]) & 1:
                continue
            position.restore()
            chain = [suspect]
            while not best or len(chain) < len(best):
                work += 1
                if work % _SINGLES_IN_A_STEP == 0:
                    yield None
                if position.assume(*chain[-1]) >= 0:
                    best = chain
                    break
                single = position.next_single()
                if not single:  # Nor would any of its singles lead further, if it were assumed.
                    for home, digit in chain:
                        safe[home] |= 1 << digit
                    break
                chain.append(single)
    position.restore()
    return best


def _drop_needless(position: "Any", chain: "Chain") -> "Generator[None, None, None]":
    """Take out of the chain each single that the contradiction can do without."""
    for dropped in range(len(chain) - 2, 0, -1):
        position.restore()
        for index, single in enumerate(chain):
            if index % _SINGLES_IN_A_STEP == 0:
                yield None
            if index > dropped and not _forcing_words(position, single):
                break
            if index != dropped and position.assume(*single) >= 0:
                del chain[dropped]
                break


def _forcing_words(position: "Any", candidate: "Candidate") -> "list[int]":
    """Those of its words in which a candidate is the only choice."""
    sheet = position.sheet
    return [word for word in position.words_of(*candidate) if not sheet[word] & (sheet[word] - 1)]


def _probe(
    position: "Any", chain: "Chain", solution: "Sequence[int]"
) -> "Generator[None, None, Move]":
    """The pattern is the chain, and then a candidate that the emptied word has lost."""
    position.restore()
    emptied = position.assume(*chain[0])
    reasons = []  # For each single, the words that give it
    for index, single in enumerate(chain[1:]):
        if index % _SINGLES_IN_A_STEP == 0:
            yield None
        reasons.append(_forcing_words(position, single))
        emptied = position.assume(*single)
    position.restore()
    sheet = position.sheet
    if position.rules:
        premises: Premises = as_they_stand(sheet, [words[0] for words in reasons] + [emptied])
    else:
        position.unstrike(solution)
        premises = _least_premises(position, chain, reasons, emptied)
        position.restore()
    pattern = chain + position.candidates(emptied, sheet[emptied])[:1]
    units = (position.unit_of(emptied),) if emptied >= position.cell_count else ()
    return striking(0, "probe", pattern, units, chain[:1], premises)


def _least_premises(
    unstruck: "Any", chain: "Chain", reasons: "list[list[int]]", emptied: int
) -> "Premises":
    """A classic probe does not rest on a strike that its own chain would make.

    `unstruck` is the position with the same digits and no strikes. It shows what the chain rules
    out by itself, and whatever else the chain's words lack is a premise.
    """
    bare, sheet = unstruck.sheet, unstruck.saved
    premises = []
    unstruck.assume(*chain[0])
    for single, words in zip(chain[1:], reasons):
        word = min(words, key=lambda word: _bit_count(bare[word]))  # It leans least on strikes.
        premises.append((word, sheet[word] | (ANY & ~bare[word])))
        unstruck.assume(*single)
    return premises + [(emptied, ANY & ~bare[emptied])]
