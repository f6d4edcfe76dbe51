"""Each puzzle with its title, its solution, and the claims that are about it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from nanodoku_host.errors import InputError

from . import names
from .cells import CLASSIC, in_symbols
from .claims import distinct, meaning, weakened
from .items import Break, Claim, Entry, Found, Item, LateSolution, Problem, Title, Weight, described
from .layouts import KILLER

_ANSWER = re.compile(r"solution|answer|solved$|not solved$", re.IGNORECASE)
_NEW_PUZZLE = re.compile(r"(?i)(?:puzzle|sudoku|jigsaw|killer|no\.?)[ #]*\d+$")
_FEWEST_GIVENS = 17  # Of a classic puzzle with one solution
_CROWDED_TITLES = 6  # So many titles that are full of cells are a grid that could not be read.

Paired = Iterator[Entry | Problem | LateSolution]


def paired_up(items: Iterable[Item], heading: Sequence[Claim] = ()) -> Paired:
    pairer = _Pairer(heading)
    try:
        for item in items:
            if isinstance(item, Entry):
                yield from pairer.entry(item)
            elif isinstance(item, Claim):
                yield from pairer.layout(item) if item.size else pairer.words(item)
            elif isinstance(item, Title):
                yield from pairer.title(item)
            elif isinstance(item, Problem):
                yield from pairer.problem(item)
            elif item is Break.GAP:
                pairer.gap()
            else:
                yield from pairer.release()
    except (InputError, OSError):
        yield from pairer.release()
        raise
    yield from pairer.end()


@dataclass
class _Between:
    """What has come since the last puzzle."""

    claims: list[Claim] = field(default_factory=list)  # For the next
    footer: list[Claim] = field(default_factory=list)  # Those of them that touch the last
    name: str | None = None
    is_titled: bool = False
    has_a_gap: bool = False
    ends_in_a_gap: bool = False
    crowded: list[str] = field(default_factory=list)  # Where titles stand that are full of cells

    @property
    def starts_a_puzzle(self) -> bool:
        """Whether what follows cannot belong to the last one."""
        is_headed = any(claim.is_spelled and claim not in self.footer for claim in self.claims)
        return is_headed or bool(_NEW_PUZZLE.match(self.name or ""))


class _Pairer:
    """Holds each puzzle back until the next one comes, or a pipe pauses."""

    def __init__(self, heading: Sequence[Claim]) -> None:
        self._last: Entry | Problem | None = None
        self._count = 0
        self._is_held = False
        self._bare_cages: Claim | None = None  # If it is only a list of cages so far
        self._heading = list(heading)  # The claims above it, which may go on to the next
        self._own_title: str | None = None  # If that stood directly on its rows
        self._between = _Between()

    def release(self) -> Paired:
        if self._last and self._is_held:
            self._is_held = False
            yield self._last

    def gap(self) -> None:
        self._between.has_a_gap = self._between.ends_in_a_gap = True

    def problem(self, problem: Problem) -> Paired:
        yield from self.release()
        self._renew_heading()
        self._last, self._between = problem, _Between()
        yield problem

    def title(self, title: Title) -> Paired:
        last, between = self._last, self._between
        if isinstance(last, Entry) and names.OUR_VERDICT.fullmatch(title.text):
            self._last = replace(last, is_judged=True)
        between.name = names.in_title(title.text, between.name)
        between.is_titled, between.ends_in_a_gap = True, False
        between.crowded = [*between.crowded, title.where] if names.is_crowded(title.text) else []
        if len(between.crowded) == _CROWDED_TITLES:
            yield from self.release()
            yield Problem(between.crowded[0], "this looks like a grid, but not one that is read")

    def words(self, claim: Claim) -> Paired:
        """They are about the next puzzle. If they touch the last, they may be about that."""
        between = self._between
        if distinct([*between.claims, claim]) == between.claims:
            return
        between.claims.append(claim)
        if self._last and not (between.has_a_gap or self._is_headed(claim)):
            is_sure = claim.is_spelled and not between.is_titled
            if is_sure or not claim.is_spelled:
                between.footer.append(claim)
                yield from self._give(claim if is_sure else weakened(claim))

    def layout(self, layout: Claim) -> Paired:
        """It belongs to the givens above it if it can, and otherwise to the next."""
        last, between = self._last, self._between
        are_cages = layout.text.startswith(KILLER)
        may_look_up = not (between.starts_a_puzzle or self._is_headed(layout))
        if may_look_up and isinstance(last, Problem) and not (are_cages and between.has_a_gap):
            self._last = None  # Its givens have been reported.
        elif may_look_up and isinstance(last, Entry) and _may_take(last, layout):
            yield from self._give(layout, *between.claims)
            self._between = _Between()
        else:
            between.claims.append(layout)
            if are_cages:  # They need no givens.
                blank = Entry("." * layout.size**2, where=layout.where, is_in_rows=True)
                self._bare_cages = None  # Nor are they the givens of another list.
                yield from self.entry(blank)
                self._bare_cages = None if layout.fault else layout

    def entry(self, entry: Entry) -> Paired:
        between = self._between
        last = self._last if isinstance(self._last, Entry) and not between.starts_a_puzzle else None
        if between.name and not entry.name and (entry.is_in_rows or not between.ends_in_a_gap):
            entry = replace(entry, name=between.name)
        if last and _answers(entry, last, between.is_titled):
            if entry.is_complete:
                self._last = last = with_solution(last, entry)
                yield from [] if self._is_held else [LateSolution(last)]
            yield from self._give(*between.claims)
        elif last and self._bare_cages and self._is_held and _may_take(entry, self._bare_cages):
            self._last = described(replace(entry, where=last.where), last.name, last.claims)
            yield from self._give(*between.claims)
        else:
            yield from self.release()
            yield from _unused(c for c in between.claims if c.size and not _may_take(entry, c))
            self._renew_heading()
            claims = [c for c in self._heading if not c.size or _may_take(entry, c)]
            self._last, self._is_held = described(entry, None, claims), True
            self._count += 1
            is_touching = entry.is_in_rows and not between.ends_in_a_gap
            self._own_title = between.name if is_touching else None
        self._between, self._bare_cages = _Between(), None

    def end(self) -> Paired:
        """With no puzzle to come, what is left can only be about the last."""
        unused = []
        for claim in self._between.claims:
            is_footer = claim in self._between.footer
            if claim.size or not self._last:
                unused += [claim] if claim.is_spelled else []
            elif claim.weight is Weight.STATED and self._count > 1 and not is_footer:
                unused.append(claim)  # It may be about them all, and the others have gone.
                yield from self._give(weakened(claim))
            elif self._is_held or not is_footer:
                yield from self._give(claim)
        yield from self.release()
        yield from _unused(unused)

    def _give(self, *claims: Claim) -> Paired:
        if not isinstance(self._last, Entry):
            return
        if self._is_held:
            self._last = described(self._last, None, claims)
        elif stated := [claim for claim in claims if claim.weight is Weight.STATED]:
            why = "these rules came after a pause, when the givens had been answered without them"
            yield Problem(stated[0].where, f"{why}: send both at once, or the rules first")

    def _is_headed(self, claim: Claim) -> bool:
        """Whether the last puzzle had such a claim above it, so that this one is the next's."""
        stated = (other for other in self._heading if other.weight is Weight.STATED)
        return any(_sort(other) == _sort(claim) for other in stated)

    def _renew_heading(self) -> None:
        """A heading holds until another of its sort, but less firmly once something intervenes."""
        between = self._between
        if not (self._heading or between.claims):
            return
        # "Normal" and "standard" may be levels, so only "classic" ends a heading.
        replaced = {_sort(claim) for claim in between.claims if not meaning(claim.text).is_classic}
        said = [meaning(text) for text in (between.name or "", *(c.text for c in between.claims))]
        if any(one.is_classic and "classic" in one.words for one in said):
            replaced |= {"words", "signs"}
        is_interrupted = between.is_titled or any(one.is_classic for one in said)
        kept = []
        for claim in self._heading:
            if _sort(claim) in replaced or (between.is_titled and claim.text == self._own_title):
                continue
            is_parted = is_interrupted or (between.has_a_gap and claim.is_spelled)
            kept.append(weakened(claim) if is_parted else claim)
        own = [weakened(claim) if claim in between.footer else claim for claim in between.claims]
        self._heading = distinct(kept + own)


def _sort(claim: Claim) -> str:
    if claim.size:
        return claim.text.partition("=")[0]
    return "signs" if claim.weight is Weight.SIGN else "words"


def _unused(claims: Iterable[Claim]) -> Iterator[Problem]:
    for claim in claims:
        if claim.weight is Weight.STATED:
            what = "region map" if claim.size else "line of rules"
            yield Problem(claim.where, f"this {what} has no givens to go with: put it above them")


def _may_take(entry: Entry, layout: Claim) -> bool:
    stated = [claim.text for claim in entry.claims if claim.weight is Weight.STATED]
    return entry.size == layout.size and _sort(layout) + "=" not in "".join([entry.puzzle, *stated])


def _answers(entry: Entry, puzzle: Entry, is_titled: bool) -> bool:
    """Whether an entry is no puzzle of its own, but what came of the one before."""
    label = _ANSWER.match(entry.name or "")
    adjoins = entry.is_in_rows and not is_titled
    if not (label or adjoins) or puzzle.solution or entry.size != puzzle.size:
        return False
    # Each given, and what the entry has in its place
    pairs = zip(with_solution(puzzle, entry).cells, entry.cells, strict=True)
    givens = [(given, digit) for given, digit in pairs if given != "."]
    changed = [digit for given, digit in givens if digit != given]
    if not entry.is_complete:  # The sketch shows how far it got.
        return entry.name == names.SKETCH_NOT_SOLVED and set(changed) <= {"."}
    if label and label[0] == entry.name and not puzzle.is_complete:
        return True  # With no number, it cannot be meant for another puzzle.
    if label:
        return len(changed) <= len(givens) // 4
    if changed or puzzle.is_complete or entry.puzzle != entry.cells:
        return False
    has_rules = "+" in puzzle.puzzle or any(c.weight is Weight.STATED for c in puzzle.claims)
    return has_rules or len(givens) >= (_FEWEST_GIVENS if puzzle.size == CLASSIC else puzzle.size)


def with_solution(entry: Entry, solution: Entry) -> Entry:
    # Givens with neither a 0 nor a G may be in 0-F or in 1-G. Their solution tells which.
    if solution.symbols and not entry.symbols:
        entry = in_symbols(entry, solution.symbols)
    return replace(entry, solution=solution.cells)


def solved(puzzle: Found, solution: Found) -> list[Found]:
    """A puzzle with what stands in its solution's place. Damage there does not cost the puzzle."""
    if not isinstance(puzzle, Entry) or isinstance(solution, Claim):
        return [puzzle]
    if isinstance(solution, Problem):
        return [puzzle, Problem(solution.where, f"in the solution, {solution.message}")]
    if solution.size != puzzle.size:
        return [puzzle, Problem(solution.where, "the solution is not of the puzzle's size")]
    return [with_solution(puzzle, solution) if solution.is_complete else puzzle]


def joined(items: Iterable[Item]) -> list[Found]:
    """The grids of one line or field, where they are a puzzle, its rules and its solution."""
    found = [item for item in items if isinstance(item, Found)]
    claims = [one for one in found if isinstance(one, Claim)]
    grids: list[Found] = [one for one in found if not isinstance(one, Claim)]
    if len(grids) > 1 and grids[0] == grids[1] and _has_blanks(grids[0]):
        del grids[0]  # One puzzle in two notations
    if len(grids) == 2 and isinstance(grids[0], Entry) and _has_blanks(grids[1]):
        grids = grids[::-1] if grids[0].is_complete else grids
    if len(grids) == 2 and not _has_blanks(grids[1]):
        grids = solved(grids[0], grids[1])
    return [described(grid, None, claims) for grid in grids] or found


def _has_blanks(found: Found) -> bool:
    return isinstance(found, Entry) and not found.is_complete
