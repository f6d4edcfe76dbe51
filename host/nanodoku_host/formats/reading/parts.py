"""What a line of text can be, before it is known which puzzle it belongs to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .items import Found


class Line(NamedTuple):
    where: str
    text: str
    is_ended: bool = True  # False for a piece of a very long line


class Pause:
    """A pipe has nothing more for now, so its writer may be waiting for an answer."""


class Row(NamedTuple):
    where: str
    cells: Sequence[str]  # A str if they were written without separators
    text: str = ""
    gap: int = 0  # The weight of what parts it from the row above


class Title(NamedTuple):
    """Any text that is not cells."""

    where: str
    text: str


class Gap(NamedTuple):
    """An empty line or a drawn rule. The weights of several in a row add up."""

    weight: int


class Doubt(NamedTuple):
    """A line such as "2024" or "AAABBBCCC", which is part of a grid only among others like it."""

    likeness: int | str
    in_a_grid: Row | Gap
    alone: Sequence[Found | Row | Title]


# An empty line parts rows more than one rule does, and less than two.
RULE, EMPTY_LINE = Gap(2), Gap(3)
PAUSE = Pause()

Lines = Iterator[Line | Pause]
Part = Found | Row | Title | Gap | Doubt


def without_pauses(lines: Lines) -> Iterator[Line]:
    """For a reader in the middle of something, which has no answer to give out yet."""
    return (line for line in lines if isinstance(line, Line))


def line_number(where: str) -> int:
    return int(where.rpartition(":")[2])
