"""Puzzles in brackets: JSON, and arrays pasted from source code."""

import itertools
import re
import statistics
from collections.abc import Iterator, Sequence

from nanodoku_host.errors import InputError

from . import keys, runs, words
from .assembly import from_field
from .cells import from_line
from .items import Addition, Entry, Found, Problem, named, paired
from .lines import classify, split_comment
from .parts import Doubt, Line, Lines, Part, Row, Title, without_pauses
from .rows import WIDEST_PACKED, are_lettered
from .symbols import BLANKS, CELL, CLASSIC, SMALLEST, is_candidates, without_decimals
from .tokens import Kind, Token, tokens

MOST_VALUES = 9000  # Cells or rows directly in one bracket
_MOST_HELD = 10_000  # A longer collection is given out as it is read.
_LONGEST_TUPLE = 6  # A shorter list, such as (0, 0), is a row only in a square of its like.
_MANY_CELLS = 16

_OPENING = re.compile(
    rf"""[\[{{] \s* (?: $ | [\[{{("']                                # [[  or  ["  or a last [
                      | (?:{CELL}|\d\d|-1|None|null|nil) [,\s] \s* \S+ [,\s]    # [0, 5,
                      | \w+: \s* ["'\[\d]                            # {{puzzle: "
                    )
       | \( \s* (?: $ | [("'] | {CELL}, \s* {CELL}, )                # ((  or  (0, 5,
    """,
    re.VERBOSE,
)
_SOLUTION_VARIABLE = re.compile(r"\b(?:solution|answer|output)[][\w ]{0,20}[=:]", re.IGNORECASE)
_LEFT_OPEN = re.compile(r"[([{][^][(){}]*$")
_CELL_KEYS = ("value", "val", "digit", "number", "num", "v")


def start_in(text: str) -> bool:
    if not re.search("[([{]", text):
        return False
    opening = _OPENING.search(split_comment(text)[0])
    # After a puzzle, brackets are part of its name.
    return opening is not None and not words.has_a_puzzle(text[: opening.start()])


def read(line: Line, lines: Lines) -> Iterator[Part]:
    """What this line holds, and those that follow until its brackets are closed."""
    if _SOLUTION_VARIABLE.search(line.text):
        yield Title(line.where, "Solution")
    is_empty = True
    for part in _parts(tokens(itertools.chain([line], without_pauses(lines)))):
        is_empty = False
        yield part
    if is_empty:
        yield from _as_plain_text(line)


def _as_plain_text(line: Line) -> Iterator[Part]:
    for part in classify(line.text, line.where):
        if isinstance(part, Entry):  # Such as [9][3][3], which may be rows or boxes
            yield Problem(line.where, "these brackets do not hold 9 rows of 9 cells")
        elif not (isinstance(part, Title | Doubt) and _LEFT_OPEN.search(line.text)):
            yield part  # But code that runs on is no title.


def _parts(stream: Iterator[Token]) -> Iterator[Part]:
    opened: list[_Bracket] = []
    for token in stream:
        if token.kind is Kind.OPEN:
            opened.append(_Bracket(token.where))
        elif not opened:
            if words.is_long(token.text):
                yield from classify(token.text, token.where)
        elif token.kind is Kind.CLOSE:
            yield from _close(opened)
        else:
            opened[-1].add_word(token)
        if opened and len(opened[-1].found) > _MOST_HELD:
            for bracket in opened:
                yield from bracket.let_go()
    if opened:
        where = opened[0].where
        while opened:
            yield from _close(opened)
        yield Problem(where, "this bracket is never closed")


def _close(opened: "list[_Bracket]") -> Sequence[Found | Row]:
    """Hand the innermost bracket to the one around it, or give what it holds if there is none."""
    inner = opened.pop()
    if opened:
        opened[-1].add_bracket(inner)
        return []
    if inner.cell_objects >= _MANY_CELLS and not inner.has_a_puzzle:
        return [Problem(inner.where, "JSON that has an object for each cell is not read")]
    return [part for part in inner.contents() if not _is_tuple(part)]


def _is_a_small_square(rows: Sequence[Row]) -> bool:
    """Or nearly, so that a grid which has lost a row or a cell is reported."""
    width = statistics.median_high(len(row.cells) for row in rows) if rows else 0
    return width >= SMALLEST and abs(len(rows) - width) <= 1


def _is_tuple(part: Found | Row) -> bool:
    return isinstance(part, Row) and len(part.cells) <= _LONGEST_TUPLE


class _Bracket:
    """What a list or an object holds so far."""

    def __init__(self, where: str) -> None:
        self.where = where
        self.found: list[tuple[str, Found]] = []  # Each under its key, which is "" in a list
        self.cell_objects = 0  # How many objects within it look like one cell each
        self._key = ""
        self._rows: list[Row] = []  # Its inner lists of cells
        self._words: list[Token] = []  # The values without a key: cells, or rows as strings
        self._fields: dict[str, str] = {}  # The values with one
        self._is_empty = True

    @property
    def has_a_puzzle(self) -> bool:
        return any(isinstance(found, Entry) for _, found in self.found)

    def add_word(self, token: Token) -> None:
        self._is_empty = False
        key, self._key = self._key, ""
        if token.kind is Kind.KEY:
            self._key = token.text.lower()
            self._add_found(key, words.unread(token.text, token.where))
        elif key in keys.NAMES:
            self._fields[key] = "" if token.text == "null" else token.text
        elif found := _in_string(token, key):
            self._add_found(key, found)
        elif key:
            self._fields[key] = "" if token.text == "null" else token.text
        elif token.text not in ("+", "|"):  # Which join strings
            self._words.append(token)
            self._check_length(token.where)

    def add_bracket(self, inner: "_Bracket") -> None:
        self._is_empty = False
        key, self._key = self._key, ""
        if key and keys.may_state_rules(key) and not inner._is_empty:
            self._fields[key] = " ".join(word.text for word in inner._words[:9]) or "yes"
        self.cell_objects += inner.cell_objects
        if inner._is_a_cell():
            self.cell_objects += 1
        has_a_digit = any(len(inner._fields[k]) <= 2 for k in _CELL_KEYS if k in inner._fields)
        if has_a_digit and not inner.found:
            return  # It is one cell. Its lists are candidates or a position, and no rows.
        for part in inner.contents():
            if not isinstance(part, Row):
                self._add_found(key, [part])
            elif len(part.cells) == 16 and _names_a_grid(key):
                self._add_found(key, [from_line(part.cells, part.where)])
            else:
                self._rows.append(part)
                self._check_length(part.where)

    def let_go(self) -> list[Found]:
        """All that it has found, without choosing among it."""
        found, self.found = self.found, []
        return [keys.with_stated_rules(one, self._fields) for _, one in found]

    def _add_found(self, key: str, found: Sequence[Found]) -> None:
        if found and not key:
            self._take_small_puzzles()
        self.found += [(key, one) for one in found]

    def _take_small_puzzles(self) -> None:
        """Among whole puzzles, or by the thousand, words of sixteen cells are no rows."""
        if self._words and all(len(word.text) == 16 for word in self._words):
            self.found += [("", one) for one in runs.read(self._words_as_rows())]
            self._words = []

    def _check_length(self, where: str) -> None:
        if len(self._words) > MOST_VALUES:
            self._take_small_puzzles()
        if len(self._words) + len(self._rows) > MOST_VALUES:
            raise InputError(f"{where}: this list has over {MOST_VALUES:,} cells or rows")

    def _is_a_cell(self) -> bool:
        return not self.found and any(len(value) <= 2 for value in self._fields.values())

    def contents(self) -> Sequence[Found | Row]:
        """Its puzzles, or else the row that it is."""
        if any(key for key, _ in self.found):  # Beside a puzzle with a key, lists are extras.
            return self._chosen()
        return [*self._chosen(), *self._grids()]

    def _under(self, key: re.Pattern[str]) -> list[Found]:
        return [found for name, found in self.found if key.fullmatch(name)]

    def _chosen(self) -> list[Found]:
        """An object's puzzle with its name, regions and solution, or else all that it holds."""
        puzzles, solutions = self._under(keys.PUZZLE), self._under(keys.SOLUTION)
        if len(puzzles) == len(solutions) > 1:
            puzzles = [keys.with_stated_rules(puzzle, self._fields) for puzzle in puzzles]
            return [found for pair in map(paired, puzzles, solutions) for found in pair]
        maps = [found for _, found in self.found if isinstance(found, Addition)]
        others = [found for key, found in self.found if not keys.SOLUTION.fullmatch(key)]
        puzzles = puzzles or [found for found in others if found not in maps[:1]]
        if len(puzzles) != 1:
            return self.let_go()
        puzzle = paired(puzzles[0], maps[0])[0] if maps else puzzles[0]
        puzzle = named(keys.with_stated_rules(puzzle, self._fields), keys.name_in(self._fields))
        is_solved = len(solutions) == 1 and keys.has_the_only_solution(self._fields)
        return paired(puzzle, solutions[0] if is_solved else None)

    def _grids(self) -> Sequence[Found | Row]:
        """What comes of its inner rows and its own words."""
        own = self._words_as_rows() or self._words_as_cells()
        if own and not all(map(_is_tuple, self._rows)):
            return [Problem(self.where, "this list mixes rows and cells: check its brackets")]
        rows = self._rows + own
        if len(rows) == 1 and len(rows[0].cells) > WIDEST_PACKED:
            return [from_line(rows[0].cells, self.where)]
        if len(rows) == 1:
            return rows
        if _is_a_small_square(rows) or not all(map(_is_tuple, rows)):
            return list(runs.read(rows))
        return words.unread(" ".join(word.text for word in self._words), self.where)

    def _words_as_rows(self) -> list[Row]:
        """Such as "052000910", if most of the words are. Candidates such as "1479" are not."""
        texts = [word.text for word in self._words]
        if all(text in BLANKS or is_candidates(text) for text in texts):
            return []
        rows = []
        for word in self._words:
            if len(word.text) >= SMALLEST and word.text not in BLANKS:
                for part in classify(word.text, word.where):
                    part = part.in_a_grid if isinstance(part, Doubt) else part
                    if isinstance(part, Row):
                        rows.append(part)
        return rows if len(rows) * 2 > len(self._words) else []

    def _words_as_cells(self) -> list[Row]:
        cells = without_decimals([word.text for word in self._words])
        good = sum(cell in BLANKS or cell.isdecimal() for cell in cells)
        are_labels = len(cells) <= CLASSIC and len(set(cells)) == len(cells)  # "A", "B", "C"
        is_row = good * 2 > len(cells) or (are_lettered(cells) and not are_labels)
        return [Row(self.where, cells)] if is_row else []


def _names_a_grid(key: str) -> bool:
    return any(name.fullmatch(key) for name in (keys.PUZZLE, keys.SOLUTION, keys.REGIONS))


def _in_string(token: Token, key: str) -> list[Found]:
    """The whole grids in one value. A single row is left for the list that it is in."""
    if len(token.text) < CLASSIC:
        return []
    if _names_a_grid(key) or token.text.count("\n") >= SMALLEST - 1:
        return from_field(token.text, token.where)
    is_short = len(token.text) < words.LONG and ":" not in token.text  # Solo's ids have a colon.
    if is_short and (len(token.text) == 16 or not words.is_puzzle(token.text)):
        return []
    parts = classify(" ".join(token.text.split()), token.where)
    return [part for part in parts if isinstance(part, Found)]
