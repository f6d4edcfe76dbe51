"""What reading finds: puzzles, problems, and what belongs to a puzzle but stands apart from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from nanodoku import rules

LONGEST_NAME = 200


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
    # Whether it is written in rows, with no text between it and the puzzle above
    adjoins: bool = field(default=False, compare=False, repr=False)
    is_cage_list: bool = field(default=False, compare=False, repr=False)  # Which states no givens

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


@dataclass(frozen=True)
class Addition:
    """Rules that stand apart from their givens: a region map, or a line such as "+x"."""

    where: str
    text: str  # As in a puzzle's text
    size: int | None = None  # Of a region map
    adjoins: bool = True  # Whether it may belong to the puzzle above. If not, it is the next one's.
    fault: str = ""  # What is wrong with it. Its givens are then no puzzle either.

    @property
    def is_map(self) -> bool:
        return self.size is not None


@dataclass(frozen=True)
class LateSolution:
    """A solution that came down a pipe after its puzzle had been given out."""

    entry: Entry  # The puzzle again, now with the solution


Item = Entry | Problem
Found = Entry | Problem | Addition


def named(found: Found, name: str | None) -> Found:
    if name and isinstance(found, Entry):
        return replace(found, name=name[:LONGEST_NAME])
    return found


def with_rules(entry: Entry, text: str) -> Entry:
    """Only a classic puzzle has candidates. In any other, a cell with several is a blank."""
    return replace(entry, puzzle=entry.puzzle + text, masks=None) if text else entry


def with_addition(entry: Entry, addition: Addition) -> Item:
    if addition.fault:
        return Problem(addition.where, addition.fault)
    return with_rules(entry, addition.text)


def with_variant(entry: Entry, words: Sequence[str]) -> Item:
    """The puzzle under these rules too, which are words such as "x"."""
    stated = [part.partition("=")[0] for part in entry.puzzle.split("+")[1:]]
    missing = [word for word in words if word not in stated]
    if "jigsaw" in missing:
        return Problem(entry.where, "this is said to be a jigsaw, but no region map can be read")
    if "killer" in missing:
        return Problem(entry.where, "this is said to be a killer, but its cages cannot be read")
    if missing and entry.masks:
        return Problem(entry.where, "only a classic puzzle can be given as pencil marks")
    return with_rules(entry, "".join("+" + word for word in missing))


def with_solution(entry: Entry, solution: Entry) -> Entry:
    # Givens with neither a 0 nor a G may be in 0-F or in 1-G. Their solution tells which.
    if solution.symbols and not entry.symbols:
        entry = in_symbols(entry, solution.symbols)
    return replace(entry, solution=solution.cells)


def in_symbols(entry: Entry, symbols: tuple[str, ...]) -> Entry:
    """The entry as it reads if its file uses these symbols. Unchanged, if the file has others."""
    standard = rules.SYMBOLS[1 : entry.size + 1]
    written = dict(zip(standard, entry.symbols or standard, strict=True))
    meant = dict(zip(map(str.upper, symbols), standard, strict=False))
    cells = ["." if cell == "." else meant.get(written[cell].upper(), "") for cell in entry.cells]
    if "" in cells:
        return entry
    return replace(entry, puzzle="".join(cells) + entry.puzzle[len(cells) :], symbols=symbols)


def paired(puzzle: Found, solution: Found | None) -> list[Found]:
    """A puzzle with what stands in its solution's place. Damage there does not cost the puzzle."""
    if not isinstance(puzzle, Entry) or solution is None:
        return [puzzle]
    if isinstance(solution, Problem):
        return [puzzle, Problem(solution.where, f"in the solution, {solution.message}")]
    if isinstance(solution, Addition):
        return [with_addition(puzzle, solution)]
    if solution.size != puzzle.size:
        return [puzzle, Problem(solution.where, "the solution is not of the puzzle's size")]
    return [with_solution(puzzle, solution) if solution.is_complete else puzzle]


def joined(found: Sequence[Found]) -> list[Found]:
    """The grids of one line or field, where they are a puzzle, its region map and its solution."""
    maps = [one for one in found if isinstance(one, Addition)]
    grids: list[Found] = [one for one in found if not isinstance(one, Addition)]
    if len(grids) > 1 and grids[0] == grids[1] and _has_blanks(grids[0]):
        del grids[0]  # One puzzle in two notations
    if len(grids) == 2 and _is_complete(grids[0]) and _has_blanks(grids[1]):
        grids.reverse()
    if len(grids) == 2 and not _has_blanks(grids[1]):
        grids = paired(grids[0], grids[1])
    elif len(grids) != 1:
        return list(found)
    for region_map in maps:
        grids[:1] = paired(grids[0], region_map)
    return grids


def _is_complete(found: Found) -> bool:
    return isinstance(found, Entry) and found.is_complete


def _has_blanks(found: Found) -> bool:
    return isinstance(found, Entry) and not found.is_complete


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
