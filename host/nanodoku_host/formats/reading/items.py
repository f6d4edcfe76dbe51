"""What the readers yield."""

import enum
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

LONGEST_NAME = 200


class Weight(enum.Enum):
    STATED = enum.auto()  # It is understood, or refused by name.
    NEARBY = enum.auto()  # Stated, but perhaps of another puzzle. The puzzle decides.
    SENTENCE = enum.auto()  # It stands for rules, but may mean any. The puzzle decides.
    SIGN = enum.auto()  # A title or a remark that names a variant. The puzzle decides.
    FAINT = enum.auto()  # An unknown word that may name one. It counts against many solutions.


class Claim(NamedTuple):
    """Something that a file says about a puzzle's rules."""

    where: str
    text: str  # The file's words, or a part of a puzzle's text such as "+x"
    weight: Weight = Weight.STATED
    size: int = 0  # If it is a layout: a map of regions, or cages
    fault: str = ""  # What is wrong with that layout. Its givens are then no puzzle either.

    @property
    def is_spelled(self) -> bool:
        """Whether it is written as in a puzzle's text."""
        return self.text.startswith("+")

    @property
    def is_a_sign(self) -> bool:
        return self.weight in (Weight.SIGN, Weight.FAINT)

    @property
    def sort(self) -> str:
        """A claim takes the place of an earlier one of its sort."""
        if self.size:
            return self.text.partition("=")[0]
        return self.weight.name if self.is_a_sign else "words"


@dataclass(frozen=True)
class Entry:
    """A puzzle, and what its file says about it."""

    puzzle: str  # The whole text: the cells, with dots for blanks, and then any rules
    masks: tuple[int, ...] | None = None  # Only where candidates say more than the givens
    name: str | None = None
    solution: str | None = None
    where: str = ""
    symbols: tuple[str, ...] | None = None  # The file's own for each digit, if not 1-9 and A-G
    marks: tuple[int, ...] = field(default=(), compare=False, repr=False)  # As pencilled, if it was
    claims: tuple[Claim, ...] = field(default=(), compare=False, repr=False)  # Until it is settled
    is_in_rows: bool = field(default=False, compare=False, repr=False)
    is_judged: bool = field(default=False, compare=False, repr=False)  # It is one of our results.

    @property
    def grid(self) -> str | tuple[int, ...]:
        return self.masks or self.puzzle

    @property
    def cells(self) -> str:
        return self.puzzle.partition("+")[0]

    @property
    def size(self) -> int:
        return math.isqrt(len(self.cells))

    @property
    def is_complete(self) -> bool:
        return "." not in self.cells


@dataclass(frozen=True)
class Problem:
    where: str
    message: str
    # What it would be, if it were a player's grid with pencil marks in only some cells
    as_notes: Entry | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


class Title(NamedTuple):
    """A line of text with no puzzle in it."""

    where: str
    text: str


class Break(enum.Enum):
    GAP = enum.auto()  # An empty line
    PAUSE = enum.auto()  # A pipe has nothing more for now, so its writer may await an answer.


class LateSolution(NamedTuple):
    """A solution that came down a pipe after its puzzle had been given out."""

    entry: Entry  # The puzzle again, now with the solution


Found = Entry | Problem | Claim
Item = Found | Title | Break
F = TypeVar("F")


def described(found: F, name: str | None, claims: Sequence[Claim]) -> F | Entry:
    if isinstance(found, Entry) and (name or claims):
        name = name[:LONGEST_NAME] if name else found.name
        return replace(found, name=name, claims=(*found.claims, *claims))
    return found


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
