"""81 cells to an Entry, or to the Problem that keeps them from being a puzzle."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from nanodoku.grid import ANY

DIGITS = frozenset("123456789")
MARKS = ".0_*xX?·•∙⋅・□☐◻⬜○×–—−-"
BLANKS = frozenset([*MARKS, "", " ", "#", "None", "null", "nil", "nan", "NaN", "NA", "-1"])
CELL = f"[1-9{MARKS}]"

SIXTEEN = "this is a 16 by 16 grid, and only 9 by 9 can be solved"
NUMBER = (
    "a spreadsheet has turned this into a number and lost digits:"
    " export it again from a column of text, or write its blanks as dots"
)


@dataclass(frozen=True)
class Entry:
    puzzle: str  # 81 characters, with dots for blanks
    masks: tuple[int, ...] | None = None  # Only where candidates say more than the givens
    name: str | None = None
    solution: str | None = None
    where: str = ""
    marks: tuple[int, ...] = field(default=(), compare=False, repr=False)  # As pencilled, if it was

    @property
    def grid(self) -> str | tuple[int, ...]:
        return self.masks or self.puzzle


@dataclass(frozen=True)
class Problem:
    where: str
    message: str
    as_notes: Entry | None = field(default=None, compare=False, repr=False)  # If sparse marks

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


Item = Entry | Problem


def is_cells(text: str) -> bool:
    """Whether it is cells, but for a few slips."""
    return len(re.sub(CELL, "", text)) <= len(text) // 8


def is_rounded(text: str) -> bool:
    """Whether this is what is left of 81 digits that were stored as a floating-point number."""
    if not re.fullmatch(r"[1-9]\d{64,80}", text):
        return bool(re.fullmatch(r"\d(?:[.,]\d+[eE]\+?|[eE]\+)0?[4-8]\d", text))
    # Two givens, or some givens in a row, and then zeros are more likely typed than rounded.
    typed = len(text) == 81 and (text.count("0") >= 79 or re.fullmatch("[1-9]{1,9}0+", text))
    return int(float(text)) == int(text) if text[17:].strip("0") else not typed


def is_long(token: str) -> bool:
    """Whether a word is meant for a whole puzzle, rightly written or not."""
    if len(token) < 40:
        return is_rounded(token)
    if 79 < len(token) < 83 or len(token) == 256:  # With any mark for its blanks.
        return bool(re.search("[0-9.]", token)) and token.isascii() or is_cells(token)
    return is_cells(token) and bool(re.search("[0-9.]", token))


def from_line(cells: Sequence[str], where: str) -> Item:
    """The puzzle whose cells are all on one line."""
    text = cells if isinstance(cells, str) else ""
    if is_rounded(text):
        return Problem(where, NUMBER)
    if len(text) == 729:
        for place, char in enumerate(text):
            if char not in f"{place % 9 + 1}{MARKS}":
                why = f"among 729 candidates only {place % 9 + 1} or a blank can be here"
                return Problem(where, f"character {place + 1}: {why}, not {char!r}")
        return _from_candidates(re.findall(".{9}", text), where)
    if len(cells) == 81:
        return from_cells(cells, where)
    miscount = f"this puzzle has {plural(len(cells), 'cell')}, not 81"
    return Problem(where, SIXTEEN if len(cells) == 256 else miscount)


def from_cells(cells: Sequence[str], where: str, rows: Sequence[str] = ()) -> Item:
    """`rows` says where each row is, if they have a line each."""
    blanks = Counter(text for text in cells if text in BLANKS)
    notes = [text for text in cells if text not in DIGITS and text not in BLANKS]
    candidates = {text for text in notes if len(text) == len(DIGITS.intersection(text))}
    # One puzzle has one blank mark, so that a slip of the finger does not pass for a blank.
    if pencilled := len(notes) > blanks.total():
        allowed = candidates | {"X"}  # The sketch's cell without a candidate
    elif (allowed := {mark for mark, _ in blanks.most_common(1)}) & {".", "0"}:
        allowed = {".", "0"}
    for cell, text in enumerate(cells):
        if text not in DIGITS and text not in allowed:
            place = f"column {cell % 9 + 1}" if rows else f"cell {cell + 1}"
            why = f"{text[:20]!r} is not a cell" if text else "this cell is empty"
            why += ", for this puzzle writes its blanks in another way" * (text in BLANKS)
            sparse = _from_candidates(cells, where) if candidates == {*notes} else None
            return Problem(rows[cell // 9] if rows else where, f"{place}: {why}", sparse)
    puzzle = "".join(text if text in DIGITS else "." for text in cells)
    return _from_candidates(cells, where) if pencilled else Entry(puzzle, where=where)


def _from_candidates(cells: Sequence[str], where: str) -> Entry:
    digits = [DIGITS.intersection(text * (text not in BLANKS)) for text in cells]
    masks = tuple(sum(1 << int(digit) for digit in cell) for cell in digits)
    says_more = any(mask != ANY and mask.bit_count() != 1 for mask in masks)
    puzzle = "".join(min(cell) if len(cell) == 1 else "." for cell in digits)
    return Entry(puzzle, masks if says_more else None, where=where, marks=masks)


def named(item: Item, name: str | None) -> Item:
    return replace(item, name=name[:200]) if name and isinstance(item, Entry) else item


def paired(puzzle: Item, solution: Item | None) -> list[Item]:
    if isinstance(puzzle, Entry) and isinstance(solution, Problem):
        return [puzzle, Problem(solution.where, f"in the solution, {solution.message}")]
    if isinstance(puzzle, Entry) and isinstance(solution, Entry) and "." not in solution.puzzle:
        return [replace(puzzle, solution=solution.puzzle)]
    return [puzzle]


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
