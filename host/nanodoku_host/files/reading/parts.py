"""What the reader gives out, and the parts that its stages hand to one another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_LINE, MAX_DEPTH = 1_000_000, 32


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
    as_notes: Entry | None = field(default=None, compare=False, repr=False)  # If sparse marks

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


class Line(NamedTuple):
    where: str
    text: str
    end: str = "\n"  # Empty if this is only a piece of a very long line


class Row(NamedTuple):
    where: str
    cells: Sequence[str]  # A str if they were written without separators
    gap: int = 0  # The weight of what parts it from the row above


# A gap weighs the sum of its lines: an empty line parts rows more than a rule, and less than two.
RULE, EMPTY_LINE = 2, 3

Item = Entry | Problem
Lines = Iterator[Line | None]  # None is a pause in a pipe.
Part = Item | Row | Line | int  # A Line is a title, and an int a gap.
