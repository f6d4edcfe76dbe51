"""Cages that are given as their sums and lists of their cells: in lines of text, or in JSON."""

import re
from collections.abc import Iterator, Sequence

from .. import layouts
from ..cells import CLASSIC
from ..document import Document, Line
from ..items import Break, Claim, Item

Cage = tuple[str, Sequence[str]]  # Its sum, and its cells: "r1c2", "0,1" or a cell's number

_CELL = re.compile(r"r\dc\d|\(\d,[ ]?\d\)|[a-j]\d|\d\d", re.IGNORECASE)
_LINE = re.compile(
    rf"""\s* (?: cage [ ]?\w{{0,2}} : \s* )?
         (?: (?P<total>\d\d?|\?)                                                # 7 00 01
             (?P<cells> (?: (?:[\s,;:=+]+|(?=r)) (?:{_CELL.pattern}) ){{1,9}} )
           | (?P<terms> (?:r\dc\d [\s,+]*){{1,9}} ) [=:] \s* (?P<result>\d\d?)    # r1c1=7
         ) [\s,;]*
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SUMS = re.compile(r"\s*(?:[A-Za-z] ?[=:] ?\d\d?(?:[\s,;]+|$)){4,}")  # a=11 b=10 c=10 d=8
_PROOF = 3  # Lines
_NO_SUM = ("", "?", "null", "None")


def is_list(document: Document) -> bool:
    """It must go on for some lines, which are not even, as a grid's rows or single digits are."""
    first = _LINE.fullmatch(document.line.body)
    if not first or re.search(r"(?i)r\dc\d.*r\dc\d", first["cells"] or ""):
        return bool(first)
    cages = [_LINE.fullmatch(line.body) for line in document.ahead(_PROOF)]
    widths = [len(_cells(cage)) for cage in cages if cage]
    return len(widths) == _PROOF and (len(set(widths)) > 1 or widths[0] == 2)


def read_list(document: Document) -> Iterator[Item]:
    """It ends where the cages do, or at a gap after which a cell comes again."""
    cages: list[Cage] = []
    taken: set[str] = set()
    where, is_after_a_gap = document.line.where, False

    def goes_on(line: Line) -> bool:
        if cage := _LINE.fullmatch(line.body):
            return not is_after_a_gap or taken.isdisjoint(_cells(cage))
        return not line.text.strip(" \t,;")

    for line in document.take_while(goes_on):
        if cage := _LINE.fullmatch(line.body):
            cages.append((cage["total"] or cage["result"], _cells(cage)))
            taken.update(_cells(cage))
        is_after_a_gap = not cage
        if len(taken) == CLASSIC * CLASSIC or len(cages) > CLASSIC * CLASSIC:
            break
    # A lost line would pass for cells that have no cage.
    yield killer(cages, 0, where, must_cover=True)
    if is_after_a_gap:
        yield Break.GAP


def _cells(cage: re.Match[str]) -> list[str]:
    return _CELL.findall(cage["cells"] or cage["terms"])


def are_sums(document: Document) -> object:
    return _SUMS.fullmatch(document.line.body)


def refuse_sums(document: Document) -> list[Item]:
    first, *_ = document.take_while(lambda line: _SUMS.fullmatch(line.body))
    return [Claim(first.where, layouts.KILLER, size=CLASSIC, fault=layouts.LABELLED_CAGES)]


def killer(cages: Sequence[Cage], size: int, where: str, must_cover: bool = False) -> Claim:
    """A size of 0 is not known. In a list that must cover the grid, 12 is a row and a column."""
    places = [(cage, cell) for cage, (_, cells) in enumerate(cages) for cell in cells]
    size = size or next((n for n in range(4, CLASSIC) if abs(n * n - len(places)) < n), CLASSIC)
    try:
        sums = {cage: _total(total) for cage, (total, _) in enumerate(cages)}
        are_pairs = must_cover or any(_is_a_pair(cell, size) for _, cell in places)
        numbers = {cell: _numbers(cell, are_pairs) for _, cell in places}
        first = _first(numbers, size)
        cage_of: list[int | None] = [None] * (size * size)
        for cage, cell in places:
            counted = [number - first for number in numbers[cell]]
            row, column = counted if len(counted) == 2 else divmod(counted[0], size)
            if not (0 <= row < size and 0 <= column < size):
                raise ValueError(f"the cell {cell} is outside the grid")
            if cage_of[row * size + column] is not None:
                raise ValueError(f"the cell {cell} is in two cages")
            cage_of[row * size + column] = cage
        if must_cover and None in cage_of:
            row, column = divmod(cage_of.index(None), size)
            raise ValueError(f"the cell {row + first}{column + first} is in no cage")
    except ValueError as error:
        return Claim(where, layouts.KILLER, size=size, fault=f"in this list of cages, {error}")
    return layouts.killer(cage_of, sums, where)


def _total(text: str) -> int:
    if text not in _NO_SUM and not re.fullmatch(r"\d{1,3}(?:\.0)?", text):
        raise ValueError(f"{text[:20]!r} is no sum")
    return 0 if text in _NO_SUM else int(float(text))


def _is_a_pair(cell: str, size: int) -> bool:
    """Whether it is a row and a column, such as 01 or 99, that cannot be a cell's number."""
    return len(cell) == 2 and cell.isdecimal() and (cell[0] == "0" or int(cell) > size * size)


def _numbers(cell: str, are_two_digits: bool) -> list[int]:
    if not re.fullmatch(r"(?i)r\dc\d|\(?\d, ?\d\)?|\d\d?", cell):
        raise ValueError(f"{cell[:20]!r} is not a cell such as r1c2")
    return [int(number) for number in re.findall(r"\d" if are_two_digits else r"\d+", cell)]


def _first(numbers: dict[str, list[int]], size: int) -> int:
    """Whether cells count from 0 or from 1. A guess would move every cage."""
    if any(0 in place for place in numbers.values()):
        return 0
    for cell, place in numbers.items():
        if cell[0] in "rR" or place == [size * size] or (len(place) == 2 and size in place):
            return 1
    raise ValueError("the cells may count from 0 or from 1: name them as r1c1")
