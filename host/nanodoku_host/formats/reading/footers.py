"""The puzzles that wait for whatever stands below them, and how far up that reaches."""

from collections.abc import Iterable

from .claims import weakened
from .items import Claim, Entry, LateSolution, Problem, Weight, described

_TOO_LATE = (
    "these rules came after a pause or a long list, when puzzles had been answered without them:"
    " put the rules first"
)

Outcome = Entry | Problem | LateSolution


class Waiting(list[Outcome]):
    def __init__(self) -> None:
        self.has_paused = self.has_overflowed = False
        self._spans: dict[str, range] = {}  # What the last footer of each sort reached
        self._footers: set[Claim] = set()

    def release(self, is_paused: bool) -> list[Outcome]:
        """Unless a pipe has paused, the last stays, since its solution or its map may follow."""
        released = self[: len(self) if is_paused else -1]
        del self[: len(released)]
        self._spans, self._footers = dict.fromkeys(self._spans, range(0)), set()
        self.has_paused |= is_paused and bool(released)
        self.has_overflowed |= not is_paused
        return released

    def reach_up(self, footer: Claim) -> None:
        """To the puzzles since the last footer of its sort that have no such rules of their own."""
        if footer in self._footers:
            return
        if self.has_overflowed and footer.size and footer.sort not in self._spans:
            self.insert(-1, too_late(footer))
        last = self._spans.get(footer.sort, range(0))
        span = last if last.stop == len(self) else range(last.stop, len(self))
        self._add(weakened(footer), [at for at in span if lacks(self[at], footer)])
        self._spans[footer.sort] = span
        self._footers.add(footer)

    def give_all(self, claim: Claim) -> None:
        self._add(claim, range(len(self)))

    def have_others_like(self, claim: Claim) -> bool:
        said = (other for one in self if isinstance(one, Entry) for other in one.claims)
        return any(other.sort == claim.sort and other.where != claim.where for other in said)

    def _add(self, claim: Claim, places: Iterable[int]) -> None:
        for at in places:
            if isinstance(entry := self[at], Entry) and claim.size in (0, entry.size):
                self[at] = described(entry, None, [claim])


def too_late(claim: Claim) -> Problem:
    return Problem(claim.where, _TOO_LATE)


def states(claims: Iterable[Claim], like: Claim) -> bool:
    return any(one.weight is Weight.STATED and one.sort == like.sort for one in claims)


def lacks(puzzle: Outcome, like: Claim) -> bool:
    """Whether it has no such rules of its own."""
    if not isinstance(puzzle, Entry):
        return False
    return like.sort not in puzzle.puzzle and not states(puzzle.claims, like)
