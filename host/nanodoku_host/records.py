"""What the board made of a puzzle: a record for each kind of request. Fields are JSON keys."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any, TypeVar

from nanodoku import hints
from nanodoku.rules import Rules, spell, split

R = TypeVar("R", bound="Record")
Candidate = tuple[int, int]  # A cell and a digit
Candidates = Sequence[Candidate]
Claim = tuple[int, int, int]  # A cell, a digit, and 1 if the cell has the digit or else 0


def rules_of(puzzle: str, symbols: Sequence[str] | None = None) -> Rules:
    """A puzzle's rules, which call the digits from 1 up by a file's own symbols if it has any."""
    _, rules = split(puzzle)
    if symbols:
        rules = copy.copy(rules)  # Other puzzles share the original.
        rules.symbols = (".", *symbols)
    return rules


def digits_in(mask: int) -> list[int]:
    return [digit for digit in range(1, mask.bit_length()) if mask >> digit & 1]


def spell_candidates(masks: Sequence[int]) -> list[str]:
    """Each cell's candidates, as JSON has them."""
    return [spell(digits_in(mask)) for mask in masks]


def is_classic(rules: Rules) -> bool:
    return rules.size == 9 and not rules.variant


@dataclass(kw_only=True)
class Record:
    status: str

    @classmethod
    def of(cls: type[R], reply: Mapping[str, Any], **more: Any) -> R:
        """From a reply of the protocol, to which a later release may have added keys."""
        known = {field.name: reply[field.name] for field in fields(cls) if field.name in reply}
        if known.get("rating"):  # MicroPython may spell 8.2 as 8.199999999999999.
            known["rating"] = round(known["rating"], 1)
        return cls(**known | more)

    def as_json(self) -> dict[str, Any]:
        """A field that has a default is left out while it is None."""
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if field.default is MISSING or getattr(self, field.name) is not None
        }


@dataclass(kw_only=True)
class Step(Record):
    technique: str | None
    rating: float | None
    cells: Sequence[int]
    digits: Sequence[int]
    units: Sequence[int]
    pattern: Candidates
    placements: Candidates
    eliminations: Candidates
    then: Sequence["Step"]
    sentence: str | None = None
    links: Sequence[tuple[Claim, Claim]] | None = None  # Of a chain: causes and effects

    def __post_init__(self) -> None:
        """JSON has lists for tuples, and objects for the steps that follow."""
        self.pattern = _tuples(self.pattern)
        self.placements = _tuples(self.placements)
        self.eliminations = _tuples(self.eliminations)
        if self.links:
            self.links = _tuples(self.links)
        self.then = [later if isinstance(later, Step) else Step.of(later) for later in self.then]

    @staticmethod
    def from_library(step: hints.Step) -> "Step":
        return Step.of(hints.as_dict(step))

    def for_library(self, rules: Rules) -> hints.Step:
        """The step as the library's sentences take it."""
        values = {name: getattr(self, name, None) for name in hints.Step._fields}
        values["then"] = tuple(later.for_library(rules) for later in self.then)
        values["links"] = self.links or ()
        values["rules"] = None if is_classic(rules) else rules
        return hints.Step(**values)

    def arguments(self) -> list[tuple[Claim, list[Claim]]]:
        """Each effect of the links, with its causes. Only a claim that holds can need several."""
        found: list[tuple[Claim, list[Claim]]] = []
        last_effect = None
        for cause, effect in self.links or ():
            _, _, holds = effect
            if effect != last_effect or not holds:
                causes: list[Claim] = []
                found.append((effect, causes))
            causes.append(cause)
            last_effect = effect
        return found


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value


@dataclass(kw_only=True)
class Result(Record):
    puzzle: str  # The whole text: the cells, with dots for blanks, and then any rules
    board_us: int = 0
    masks: tuple[int, ...] | None = None  # Only where candidates say more than the givens
    name: str | None = None
    where: str | None = None
    symbols: Sequence[str] | None = None  # What the file calls the digits, unless 1-9 and A-G
    clash: Sequence[int] | None = None  # Two cells, if their givens are why there is no solution
    mismatch: str | None = None
    unchecked: str | None = None  # Why the check could not be finished
    file_agrees: bool | None = None

    @property
    def grid(self) -> str | tuple[int, ...]:
        """The puzzle as the library takes it."""
        return self.masks or self.puzzle

    @property
    def givens(self) -> str:
        """The cells alone."""
        return self.puzzle.partition("+")[0]

    @property
    def rules(self) -> Rules:
        return rules_of(self.puzzle, self.symbols)

    @property
    def classic(self) -> bool:
        return is_classic(self.rules)


@dataclass(kw_only=True)
class Solved(Result):
    solution: str | None
    other: str | None
    guesses: int
    budget: int | None = None  # The guesses in a row after which the board gave up


@dataclass(kw_only=True)
class Deduced(Result):
    solution: str | None
    candidates: Sequence[str]  # The digits left in each cell


@dataclass(kw_only=True)
class Counted(Result):
    solutions: int | None
    at_limit: bool | None = None
    budget: int | None = None


@dataclass(kw_only=True)
class Rated(Result):
    rating: float | None  # Only a classic puzzle has a number.
    level: str | None
    technique: str | None
    at_least: bool | None = None  # Whether the rating is only a lower bound


@dataclass(kw_only=True)
class Generated(Rated):
    solution: str
    seed: int | str
    candidates: Sequence[str] | None = None  # For practice: the digits in each of `masks`
    step: Step | None = None  # For practice: the step that is needed there


@dataclass(kw_only=True)
class NotGenerated(Result):
    puzzle: str = None  # type: ignore[assignment]
    seed: int | str
    reason: str


@dataclass(kw_only=True)
class Hinted(Step, Result):
    entries: str | None = None
    marks: Sequence[int] | None = None  # 0 for a cell without marks


class Nudged(Hinted):
    """A hint that is checked in full, and of which the player gets only where to look."""

    def as_json(self) -> dict[str, Any]:
        withheld = {field.name for field in fields(Step)} - {"status", "sentence"}
        return {key: value for key, value in super().as_json().items() if key not in withheld}


@dataclass(kw_only=True)
class Explained(Result):
    steps: Sequence[Step]
    entries: str | None = None
