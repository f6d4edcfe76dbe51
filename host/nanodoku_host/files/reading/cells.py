"""81 cells to an Entry, or to the reason why they are not a puzzle."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from nanodoku.grid import ANY

from .parts import Entry, Item, Problem, Row

DIGITS = frozenset("123456789")
MARKS = ".0_*xX?·•∙⋅・□☐◻⬜○×–—−-"
BLANKS = frozenset([*MARKS, "", " ", "#", "None", "null", "nil", "nan", "NaN", "NA", "-1"])
CELL = f"[1-9{MARKS}]"
PLAIN = re.compile("[0-9.]{81}")

SIXTEEN = "this is a 16 by 16 grid, and only 9 by 9 can be solved"
NUMBER = (
    "a spreadsheet has turned this into a number and lost digits:"
    " export it again from a column of text, or write its blanks as dots"
)


def mostly_cells(text: str) -> bool:
    return len(re.sub(CELL, "", text)) <= len(text) // 8


def is_rounded(text: str) -> bool:
    """Whether this is what is left of 81 digits that were stored as a floating-point number."""
    if not re.fullmatch(r"[1-9]\d{64,80}", text):
        return bool(re.fullmatch(r"\d(?:[.,]\d+[eE]\+?|[eE]\+)0?[4-8]\d", text))
    if text[17:].strip("0"):
        return int(float(text)) == int(text)
    # Two givens, or some givens in a row, and then zeros are more likely typed than rounded.
    return len(text) < 81 or not (text.count("0") >= 79 or re.fullmatch("[1-9]{1,9}0+", text))


def from_line(cells: Sequence[str], where: str) -> Item:
    """The puzzle whose cells are all on one line."""
    if isinstance(cells, str) and is_rounded(cells):
        return Problem(where, NUMBER)
    if isinstance(cells, str) and PLAIN.fullmatch(cells):
        return Entry(cells.replace("0", "."), where=where)
    if isinstance(cells, str) and len(cells) == 729:
        for place, char in enumerate(cells):
            if char not in f"{place % 9 + 1}{MARKS}":
                why = f"among 729 candidates only {place % 9 + 1} or a blank can be here"
                return Problem(where, f"character {place + 1}: {why}, not {char!r}")
        return from_candidates([cells[start : start + 9] for start in range(0, 729, 9)], where)
    if len(cells) == 256:
        return Problem(where, SIXTEEN)
    if len(cells) != 81:
        return Problem(where, f"this puzzle has {plural(len(cells), 'cell')}, not 81")
    return from_cells(cells, where)


def from_cells(cells: Sequence[str], where: str, rows: Sequence[Row] = ()) -> Item:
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
            sparse = from_candidates(cells, where) if candidates == {*notes} else None
            return Problem(rows[cell // 9].where if rows else where, f"{place}: {why}", sparse)
    if pencilled:
        return from_candidates(cells, where)
    return Entry("".join(text if text in DIGITS else "." for text in cells), where=where)


def from_candidates(cells: Sequence[str], where: str) -> Entry:
    digits = [DIGITS.intersection(text * (text not in BLANKS)) for text in cells]
    masks = tuple(sum(1 << int(digit) for digit in cell) for cell in digits)
    says_more = any(mask != ANY and mask.bit_count() != 1 for mask in masks)
    puzzle = "".join(min(cell) if len(cell) == 1 else "." for cell in digits)
    return Entry(puzzle, masks if says_more else None, where=where, marks=masks)


def named(item: Item, name: str | None) -> Item:
    return replace(item, name=name[:200]) if name and isinstance(item, Entry) else item


def with_solution(puzzle: Item, solution: Item) -> list[Item]:
    if isinstance(puzzle, Problem):
        return [puzzle]
    if isinstance(solution, Problem):
        return [puzzle, Problem(solution.where, f"in the solution, {solution.message}")]
    return [puzzle if "." in solution.puzzle else replace(puzzle, solution=solution.puzzle)]


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
