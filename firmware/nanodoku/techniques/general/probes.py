"""What a hint offers when the ladder has nothing: a probe, or else a digit of the solution."""

from .. import Move, as_they_stand, striking
from .sheet import NONE, SETTLED, Sheet, count_bits, members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    from .sheet import Candidate


def last_resort(
    sheet: Sheet, solution: "Sequence[int]", marked: "Sequence[int]"
) -> "Generator[None, None, Move]":
    trial = Sheet(sheet.rules)
    yield None
    # A candidate with one rival comes first: striking it leaves a single.
    for suspects in _with_one_rival(sheet), _in_cells(sheet, marked):
        shortest = None
        for cell, digit in suspects:
            if digit != solution[cell]:
                limit = len(shortest) - 1 if shortest else sheet.cell_count
                chain = yield from _follow(sheet, trial, (cell, digit), limit)
                shortest = chain or shortest
        if shortest:
            return (yield from _probe(sheet, trial, shortest))

    empty = [cell for cell in range(sheet.cell_count) if sheet.is_open(cell)]
    cell = min(empty, key=lambda cell: count_bits(sheet.words[cell]))
    shown = ((cell, solution[cell]),)
    return Move(0, "reveal", shown, (), shown, (), (), ())


def _with_one_rival(sheet: Sheet) -> "Iterator[Candidate]":
    for cell, digit in _in_cells(sheet, [True] * sheet.cell_count):
        if any(count_bits(sheet.words[word]) == 2 for word in sheet.words_of(cell, digit)):
            yield cell, digit


def _in_cells(sheet: Sheet, wanted: "Sequence[int]") -> "Iterator[Candidate]":
    for cell in range(sheet.cell_count):
        if wanted[cell] and sheet.is_open(cell):
            yield from sheet.choices(cell)


def _assume(trial: Sheet, cell: int, digit: int) -> "int | None":
    """Enter a candidate. Gives a word that this leaves with no choice, if there is one."""
    known = len(trial.singles)
    trial.place(cell, digit)
    cage = trial.cage_of[cell]
    if cage != NONE and trial.empty[cage] == 1:
        _keep_to_sum(trial, cage)
    for word in trial.singles[known:]:
        if not trial.words[word]:
            return word
    return None


def _keep_to_sum(trial: Sheet, cage: int) -> None:
    """The last cell of a cage is a single too."""
    from .arithmetic import what_is_left

    cells, total = trial.rules.cages[cage - len(trial.rules.units)]
    (last,), (mask,), needed = what_is_left(trial, cells, total)
    for digit in members(mask):
        if digit != needed:
            trial.strike(last, digit)


def _follow(
    sheet: Sheet, trial: Sheet, suspect: "Candidate", limit: int
) -> "Generator[None, None, list[Candidate] | None]":
    """The suspect and the singles that follow, if up to `limit` of them reach a contradiction."""
    trial.copy_from(sheet)
    chain = [suspect]
    while len(chain) <= limit:
        if _assume(trial, *chain[-1]) is not None:
            return chain
        yield None
        while trial.singles and trial.words[trial.singles[0]] & SETTLED:
            trial.singles.pop(0)
        if not trial.singles:
            break
        chain += trial.choices(trial.singles[0])
    return None


def _replay(
    sheet: Sheet, trial: Sheet, chain: "list[Candidate]"
) -> "Generator[None, None, list[int] | None]":
    """The word that forces each single of a chain, and then the word that runs out.

    The list is shorter if that happens before the chain's end. None if the chain does not hold.
    """
    trial.copy_from(sheet)
    words = []
    for at, (cell, digit) in enumerate(chain):
        if at > 0:
            forcing = [w for w in trial.words_of(cell, digit) if count_bits(trial.words[w]) == 1]
            if not forcing or not trial.is_candidate(cell, digit):
                return None
            words.append(forcing[0])
        broken = _assume(trial, cell, digit)
        if broken is not None:
            return words + [broken]
        yield None
    return None


def _probe(sheet: Sheet, trial: Sheet, chain: "list[Candidate]") -> "Generator[None, None, Move]":
    """The step for a chain, less each single without which it still reaches a contradiction."""
    words = (yield from _replay(sheet, trial, chain)) or []
    at = len(chain) - 1
    while at > 0:
        without = chain[:at] + chain[at + 1 :]
        fewer = yield from _replay(sheet, trial, without)
        if fewer:
            chain, words = without[: len(fewer)], fewer
            at = len(chain)
        at -= 1
    broken = words[-1]
    pattern = chain + sheet.choices(broken)[:1]
    units = () if broken < sheet.cell_count else (sheet.unit_of(broken),)
    return striking(0, "probe", pattern, units, chain[:1], as_they_stand(sheet.words, words))
