"""What `hint`, `explain` and `play` share: the depth of their hints, and a player's own grids."""

import click

from nanodoku.grid import SYMBOLS
from nanodoku_host.errors import InputError
from nanodoku_host.formats.reading import Entry, read_one
from nanodoku_host.records import rules_of

whole_ladder_option = click.option(
    "--deep/--no-deep",
    default=True,
    help="Use every technique, the default. --no-deep stops at 5.0, and then tries candidates out.",
)
entries_option = click.option(
    "--entries", metavar="FILE", help="A grid with the digits that you have filled in."
)


class Player:
    """The files of --entries and --marks. They are read in the first puzzle's size and symbols."""

    def __init__(self, entries_file: str | None, marks_file: str | None = None) -> None:
        self.entries: str | None = None  # The cells alone
        self.marks: list[int] | None = None  # 0 for a cell without marks
        self._entries_file = entries_file
        self._marks_file = marks_file
        self._first: Entry | None = None

    def arguments(self, puzzle: Entry) -> list[str]:
        """The entries and marks as the protocol takes them. InputError if they cannot be its."""
        if not self._entries_file and not self._marks_file:
            return []
        if self._first is None:
            self._first = puzzle
            self._read(puzzle)
        if len(puzzle.cells) != len(self._first.cells) or puzzle.symbols != self._first.symbols:
            raise InputError(f"{puzzle.where}: your grid is for a puzzle like {self._first.where}")
        arguments = []
        if self.entries:
            self._check_givens(puzzle, self.entries)
            arguments.append(self.entries)
        if self.marks:
            arguments.append(self._marks_argument(puzzle, self.marks))
        return arguments

    def _read(self, puzzle: Entry) -> None:
        if self._entries_file:
            self.entries = read_one(self._entries_file, like=puzzle).cells
        if self._marks_file:
            grid = read_one(self._marks_file, sparse=True, like=puzzle)
            self.marks = list(grid.marks or map(_lone_mark, grid.cells))

    def _check_givens(self, puzzle: Entry, entries: str) -> None:
        rules = rules_of(puzzle.puzzle, puzzle.symbols)
        for cell, (given, entry) in enumerate(zip(puzzle.cells, entries, strict=True)):
            if "." not in (given, entry) and given != entry:
                given, entry = (rules.symbols[SYMBOLS.index(digit)] for digit in (given, entry))
                raise InputError(
                    f"{self._entries_file}: {rules.cell_name(cell)} is {entry}, "
                    f"but {given} in {puzzle.where}"
                )

    def _marks_argument(self, puzzle: Entry, marks: list[int]) -> str:
        """Only a player who has marked every empty cell is taken to have listed all candidates."""
        if puzzle.masks:
            raise InputError(f"{puzzle.where}: with --marks, the puzzle must be plain givens")
        cells = zip(puzzle.cells, self.entries or puzzle.cells, marks, strict=True)
        complete = all(mask for given, entry, mask in cells if given == entry == ".")
        spelled = "".join(f"{mask >> 1:04x}" for mask in marks)  # With bit 0 for digit 1
        return f"marks={spelled}" if complete else f"notes={spelled}"


def _lone_mark(symbol: str) -> int:
    return 0 if symbol == "." else 1 << SYMBOLS.index(symbol)
