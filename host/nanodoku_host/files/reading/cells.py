"""81 cells to an Entry, or to the reason why they are not a puzzle."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from nanodoku.grid import ANY

from .parts import Entry, Problem

DIGITS = frozenset("123456789")
MARKS = ".0_*xX?·•∙⋅・□☐◻⬜○×–—−-"
BLANKS = frozenset([*MARKS, "", " ", "#", "None", "null", "nil", "nan", "NaN", "NA", "-1"])
CELL = f"[1-9{MARKS}]"
NOT_CELLS = re.compile(f"[^1-9{MARKS}]")
PLAIN = re.compile("[0-9.]{81}")
ROUNDED = re.compile(r"\d(?:[.,]\d+[eE]\+?|[eE]\+)0?[4-8]\d")

SIXTEEN = "this is a 16 by 16 grid, and only 9 by 9 can be solved"
NUMBER = (
    "a spreadsheet has turned this into a number and lost digits:"
    " export it again from a column of text, or write its blanks as dots"
)


def mostly_cells(text: str) -> bool:
    return len(NOT_CELLS.findall(text)) <= len(text) // 8


def is_rounded(text: str) -> bool:
    """Whether this is what is left of 81 digits that were stored as a floating-point number."""
    if ROUNDED.fullmatch(text):
        return True
    if not re.fullmatch(r"[1-9]\d{64,80}", text):
        return False
    if text[17:].strip("0"):
        return int(float(text)) == int(text)
    # Two givens, or some givens in a row, and then zeros are more likely typed than rounded.
    typed = text.count("0") >= 79 or re.fullmatch("[1-9]{1,9}0+", text)
    return len(text) < 81 or not typed


def from_line(cells: Sequence[str], where: str) -> Entry | Problem:
    """The puzzle whose cells are all on one line."""
    if isinstance(cells, str):
        if cells[:1] not in ".0" and is_rounded(cells):
            return Problem(where, NUMBER)
        if PLAIN.fullmatch(cells):
            return Entry(cells.replace("0", "."), where=where)
        if len(cells) == 729:
            return _from_729(cells, where)
    if len(cells) == 256:
        return Problem(where, SIXTEEN)
    if len(cells) != 81:
        return Problem(where, f"this puzzle has {plural(len(cells), 'cell')}, not 81")
    return from_cells(cells, where, lambda cell, why: Problem(where, f"cell {cell + 1}: {why}"))


def from_cells(
    cells: Sequence[str], where: str, blame: Callable[[int, str], Problem]
) -> Entry | Problem:
    odd = [text for text in cells if text not in DIGITS]
    marks = Counter(text for text in odd if text in BLANKS)
    pencilled = len(odd) - marks.total() > marks.total()
    # One puzzle has one blank mark, so that a slip of the finger does not pass for a blank.
    if pencilled:
        allowed = {"X"}  # The sketch's cell without a candidate.
    else:
        allowed = {mark for mark, _ in marks.most_common(1)}
        if allowed & {".", "0"}:
            allowed = {".", "0"}
    for text in odd:
        if text not in allowed and not (pencilled and _is_candidates(text)):
            why = f"{text[:20]!r} is not a cell" if text else "this cell is empty"
            if text in BLANKS:
                why += ", for this puzzle writes its blanks in another way"
            problem = blame(cells.index(text), why)
            if all(text in BLANKS or _is_candidates(text) for text in odd):
                notes = ["" if text in BLANKS else text for text in cells]
                return replace(problem, marks=_from_candidates(notes, where).marks)
            return problem
    if pencilled:
        return _from_candidates([text.strip("X") for text in cells], where)
    return Entry("".join(text if text in DIGITS else "." for text in cells), where=where)


def _is_candidates(text: str) -> bool:
    return 0 < len(text) == len(DIGITS.intersection(text))


def _from_729(text: str, where: str) -> Entry | Problem:
    for place, char in enumerate(text):
        if char != str(place % 9 + 1) and char not in MARKS:
            why = f"among 729 candidates only {place % 9 + 1} or a blank can be here, not {char!r}"
            return Problem(where, f"character {place + 1}: {why}")
    cells = [re.sub("[^1-9]", "", text[start : start + 9]) for start in range(0, 729, 9)]
    return _from_candidates(cells, where)


def _from_candidates(cells: list[str], where: str) -> Entry:
    masks = tuple(sum(1 << int(digit) for digit in text) for text in cells)
    says_more = any(mask != ANY and mask.bit_count() != 1 for mask in masks)
    puzzle = "".join(text if len(text) == 1 else "." for text in cells)
    return Entry(puzzle, masks if says_more else None, where=where, marks=masks)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" + "s" * (count != 1)
