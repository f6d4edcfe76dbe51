"""What the board made of a puzzle: a record for each kind of request. Fields are JSON keys."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any, TypeVar

R = TypeVar("R", bound="Record")
Candidates = Sequence[tuple[int, int]]  # Each a cell and a digit
Claim = tuple[int, int, int]  # A cell, a digit, and 1 if the cell has the digit or else 0


@dataclass(kw_only=True)
class Record:
    status: str

    @classmethod
    def of(cls: type[R], reply: Mapping[str, Any], **more: Any) -> R:
        """From a reply of the protocol, to which a later release may have added keys."""
        known = {f.name: reply[f.name] for f in fields(cls) if f.name in reply}
        if known.get("rating"):  # MicroPython may spell 8.2 as 8.199999999999999.
            known["rating"] = round(known["rating"], 1)
        return cls(**known | more)

    def as_json(self) -> dict[str, Any]:
        """A field that has a default is left out while it is None."""
        values = ((f, getattr(self, f.name)) for f in fields(self))
        return {f.name: value for f, value in values if value is not None or f.default is MISSING}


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
    links: Sequence[tuple[Claim, Claim]] | None = None  # Of a deep step: causes and effects

    def __post_init__(self) -> None:
        self.then = [Step.of(later) for later in self.then]  # type: ignore[arg-type]
        self.links = self.links and [(cause, effect) for cause, effect in self.links]  # Not lists

    def arguments(self) -> list[tuple[Claim, list[Claim]]]:
        """Each effect of the links, with its causes. Only a claim that holds can need several."""
        found: list[tuple[Claim, list[Claim]]] = []
        for cause, effect in self.links or ():
            if not (effect[2] and found and found[-1][0] == effect):
                found.append((effect, []))
            found[-1][1].append(cause)
        return found


@dataclass(kw_only=True)
class Result(Record):
    puzzle: str  # 81 characters, with dots for blanks
    board_us: int = 0
    masks: tuple[int, ...] | None = None  # Only where candidates say more than the givens
    name: str | None = None
    where: str | None = None
    clash: Sequence[int] | None = None  # Two cells, if their givens are why there is no solution
    mismatch: str | None = None
    unchecked: str | None = None  # Why the check could not be finished
    file_agrees: bool | None = None

    @property
    def grid(self) -> str | tuple[int, ...]:
        return self.masks or self.puzzle


@dataclass(kw_only=True)
class Solved(Result):
    solution: str | None
    other: str | None
    guesses: int


@dataclass(kw_only=True)
class Deduced(Result):
    solution: str | None
    candidates: Sequence[str]  # The digits left in each cell


@dataclass(kw_only=True)
class Counted(Result):
    solutions: int | None
    at_limit: bool | None = None


@dataclass(kw_only=True)
class Rated(Result):
    rating: float | None
    level: str | None
    technique: str | None
    at_least: bool | None = None  # Of a deep rating: whether it is only a lower bound


@dataclass(kw_only=True)
class Generated(Rated):
    solution: str
    seed: int | str


@dataclass(kw_only=True)
class NotGenerated(Result):
    puzzle: str = None  # type: ignore[assignment]
    seed: int | str
    reason: str


@dataclass(kw_only=True)
class Hinted(Step, Result):
    entries: str | None = None
    marks: Sequence[int] | None = None


@dataclass(kw_only=True)
class Explained(Result):
    steps: Sequence[Step]
