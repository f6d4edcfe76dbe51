"""What the reader gives out, and the parts that its stages hand to one another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_LINE = 1_000_000
MAX_DEPTH = 32


@dataclass(frozen=True)
class Entry:
    """One puzzle, as its file has it."""

    puzzle: str  # 81 characters, with dots for blanks
    masks: tuple[int, ...] | None = None  # Only where candidates say more than the givens.
    name: str | None = None
    solution: str | None = None
    where: str = ""
    marks: tuple[int, ...] = field(default=(), compare=False, repr=False)  # As pencilled

    @property
    def grid(self) -> str | tuple[int, ...]:
        """What to give the library."""
        return self.masks or self.puzzle


@dataclass(frozen=True)
class Problem:
    """One puzzle that cannot be read."""

    where: str
    message: str
    marks: tuple[int, ...] = field(default=(), compare=False, repr=False)  # If it is only notes

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


class Line(NamedTuple):
    where: str
    text: str


class Row(NamedTuple):
    """What may be a row of a grid. Cells are a str if they were written without separators."""

    where: str
    cells: Sequence[str]
    gap: int = 0  # The weight of what parts it from the row above.


class Title(NamedTuple):
    """Text, which ends the grid above and may name the one below."""

    where: str
    text: str


# A gap weighs the sum of its lines: an empty line parts rows more than a rule, and less than two.
RULE, EMPTY_LINE = 2, 3

Part = Entry | Problem | Row | Title | int
