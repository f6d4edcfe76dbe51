"""Each puzzle with its title, its solution, and the claims that are about it.

A claim above a puzzle is a heading, and one below is a footer. It is sure of the puzzle next to it.
Further away it is weakened, so that each puzzle decides whether it is meant.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from nanodoku_host.errors import InputError

from . import names
from .claims import distinct, is_a_layout, meaning, weakened
from .footers import Outcome, Waiting, lacks, states, too_late
from .items import Break, Claim, Entry, Item, LateSolution, Problem, Title, Weight, described
from .layouts import KILLER
from .solutions import answers, with_solution

_NEW_PUZZLE = re.compile(r"(?i)(?:puzzle|sudoku|jigsaw|killer|no\.?)[ #]*\d+$")
_CROWDED_TITLES = 6  # So many titles that are full of cells are a grid that could not be read.
_MOST_LEFT = 20  # Claims at a file's end. Each is weighed against every puzzle that is held.

Paired = Iterator[Outcome]


def paired_up(items: Iterable[Item], most_held: int) -> Paired:
    """Puzzles wait for any rules below them, until there are too many or a pipe pauses."""
    pairer = _Pairer()
    try:
        for item in items:
            if isinstance(item, Entry):
                pairer.entry(item)
            elif isinstance(item, Claim):
                (pairer.layout if item.size else pairer.words)(item)
            elif isinstance(item, Title):
                pairer.title(item)
            elif isinstance(item, Problem):
                pairer.problem(item)
            elif item is Break.GAP:
                pairer.gap()
            if item is Break.PAUSE or len(pairer.waiting) > most_held:
                yield from pairer.release(is_paused=item is Break.PAUSE)
    except (InputError, OSError):
        yield from pairer.waiting
        raise
    pairer.end()
    yield from pairer.waiting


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
        if self.name and _NEW_PUZZLE.match(self.name):
            return True
        return any(claim.is_spelled and claim not in self.footer for claim in self.claims)


class _Pairer:
    def __init__(self) -> None:
        self.waiting = Waiting()
        self._last: Entry | Problem | None = None
        self._is_held = False  # Whether the last is an Entry, and ends those that wait
        self._bare_cages: Claim | None = None  # If the last is only a list of cages so far
        self._heading: list[Claim] = []  # The claims above it, which may go on to the next
        self._own_title: str | None = None  # If that stood directly on its rows
        self._between = _Between()

    def release(self, is_paused: bool) -> list[Outcome]:
        self._is_held &= not is_paused
        return self.waiting.release(is_paused)

    def gap(self) -> None:
        """What stands before a gap may be a footer, unless a title has begun the next puzzle."""
        between = self._between
        for claim in between.claims:
            is_adrift = not (between.is_titled or claim.size) or is_a_layout(claim.text)
            if claim in between.footer or is_adrift:
                self.waiting.reach_up(claim)
        between.has_a_gap = between.ends_in_a_gap = True

    def problem(self, problem: Problem) -> None:
        self._renew_heading()
        self._report(problem)
        self._last, self._between = problem, _Between()

    def title(self, title: Title) -> None:
        last, between = self._last, self._between
        if isinstance(last, Entry) and names.OUR_VERDICT.fullmatch(title.text):
            self._amend(replace(last, is_judged=True))
        between.name = names.in_title(title.text, between.name)
        between.is_titled, between.ends_in_a_gap = True, False
        between.crowded = [*between.crowded, title.where] if names.is_crowded(title.text) else []
        if len(between.crowded) == _CROWDED_TITLES:
            why = "this looks like a grid, but not one that is read"
            self._report(Problem(between.crowded[0], why))

    def words(self, claim: Claim) -> None:
        """They are about the next puzzle. If they touch the last, they may be about that."""
        between = self._between
        if distinct([*between.claims, claim]) == between.claims:
            return
        between.claims.append(claim)
        is_parted = between.has_a_gap or (claim.is_spelled and between.is_titled)
        if self._last and not (is_parted or self._is_headed(claim)):
            between.footer.append(claim)
            self._give(claim if claim.is_spelled else weakened(claim))

    def layout(self, layout: Claim) -> None:
        """It belongs to the givens above it if it can, and otherwise to the next."""
        last, between = self._last, self._between
        are_cages = layout.text.startswith(KILLER)
        may_look_up = not (between.starts_a_puzzle or self._is_headed(layout))
        if may_look_up and isinstance(last, Problem) and not (are_cages and between.has_a_gap):
            self.waiting.reach_up(layout)
            self._last = None  # Its givens have been reported.
        elif may_look_up and isinstance(last, Entry) and _may_take(last, layout):
            self._give(layout, *between.claims)
            self._between = _Between()
        else:
            between.claims.append(layout)
            if are_cages:  # They need no givens.
                self._bare_cages = None  # Nor are they the givens of another list.
                self.entry(Entry("." * layout.size**2, where=layout.where, is_in_rows=True))
                self._bare_cages = None if layout.fault else layout

    def entry(self, entry: Entry) -> None:
        between = self._between
        last = self._last if isinstance(self._last, Entry) and not between.starts_a_puzzle else None
        if between.name and not entry.name and (entry.is_in_rows or not between.ends_in_a_gap):
            entry = replace(entry, name=between.name)
        if last and answers(entry, last, between.is_titled):
            if entry.is_complete:
                self._amend(last := with_solution(last, entry))
                self.waiting += [] if self._is_held else [LateSolution(last)]
            self._give(*between.claims)
        elif last and self._bare_cages and self._is_held and _may_take(entry, self._bare_cages):
            self._amend(described(replace(entry, where=last.where), last.name, last.claims))
            self._give(*between.claims)
        else:
            self._begin(entry)
        self._between, self._bare_cages = _Between(), None

    def end(self) -> None:
        """With no puzzle to come, what is left can only be about those above."""
        is_empty = not (self.waiting or self._last)
        for claim in distinct(self._between.claims)[:_MOST_LEFT]:
            self._close(claim)
        self._report_unused(
            claim for claim in self._between.claims if claim.size or (claim.is_spelled and is_empty)
        )

    def _close(self, claim: Claim) -> None:
        waiting, is_footer = self.waiting, claim in self._between.footer
        is_repeated = not claim.size and claim.text in (one.text for one in self._heading)
        if is_repeated and self._is_headed(claim):
            return
        if claim.size or (self._is_headed(claim) and len(waiting) > 1):
            # Those that were taken for headings may be footers too, so no rule is sure.
            waiting.give_all(claim._replace(weight=Weight.SENTENCE))
        elif is_footer or waiting.have_others_like(claim):
            if isinstance(self._last, Entry):
                self._amend(described(self._last, None, [claim]))
            waiting.reach_up(claim)
        else:
            waiting.give_all(claim)
        is_late = waiting.has_overflowed or (waiting.has_paused and not is_footer)
        if is_late and claim.weight is Weight.STATED and not claim.size:
            self._report(too_late(claim))

    def _begin(self, entry: Entry) -> None:
        between = self._between
        if self._heading or between.claims:
            self._report_unused([c for c in between.claims if c.size and not _may_take(entry, c)])
            self._renew_heading()
            claims = [claim for claim in self._heading if not claim.size or _may_take(entry, claim)]
            entry = described(entry, None, claims)
        self.waiting.append(entry)
        self._last, self._is_held = entry, True
        self._own_title = between.name if entry.is_in_rows and not between.ends_in_a_gap else None

    def _amend(self, last: Entry) -> None:
        self._last = last
        if self._is_held:
            self.waiting[-1] = last

    def _report(self, problem: Problem) -> None:
        self.waiting.append(problem)
        self._is_held = False

    def _report_unused(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            if claim.weight is Weight.STATED:
                what = "region map" if claim.size else "line of rules"
                why = f"this {what} has no givens to go with: put it above them"
                self._report(Problem(claim.where, why))

    def _give(self, *claims: Claim) -> None:
        """To the last puzzle, and less firmly to those before it."""
        stated = [claim for claim in claims if claim.weight is Weight.STATED]
        if isinstance(self._last, Entry) and self._is_held:
            self._amend(described(self._last, None, claims))
        elif isinstance(self._last, Entry) and stated:
            self._report(too_late(stated[0]))
        for claim in claims:
            if not claim.is_a_sign:
                self.waiting.reach_up(claim)

    def _is_headed(self, claim: Claim) -> bool:
        """Whether the last puzzle had such a claim above it, so that this one is the next's."""
        return states(self._heading, claim)

    def _renew_heading(self) -> None:
        """A heading holds until another of its sort, but less firmly once something intervenes."""
        between = self._between
        # "Normal" and "standard" may be levels, so only "classic" ends a heading.
        replaced = {claim.sort for claim in between.claims if not meaning(claim.text).is_classic}
        said = [meaning(text) for text in (between.name or "", *(c.text for c in between.claims))]
        if any(one.is_classic and "classic" in one.words for one in said):
            replaced |= {claim.sort for claim in self._heading if not claim.size}
        is_interrupted = between.is_titled or any(one.is_classic for one in said)
        kept = []
        for claim in self._heading:
            if claim.sort in replaced or (between.is_titled and claim.text == self._own_title):
                continue
            is_parted = is_interrupted or (between.has_a_gap and claim.is_spelled)
            kept.append(weakened(claim) if is_parted else claim)
        own = [weakened(claim) if claim in between.footer else claim for claim in between.claims]
        self._heading = distinct(kept + own)


def _may_take(entry: Entry, layout: Claim) -> bool:
    return entry.size == layout.size and lacks(entry, layout)
