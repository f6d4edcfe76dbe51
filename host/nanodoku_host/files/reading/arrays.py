"""Puzzles in brackets: JSON, and arrays pasted from source code in any language."""

import json
import re
from dataclasses import dataclass, field, replace

from nanodoku_host.errors import InputError

from . import grids
from .cells import BLANKS, CELL, from_line
from .lines import classify, is_long, split_comment, values, with_solution
from .parts import MAX_DEPTH, Entry, Line, Part, Problem, Row
from .tables import NAMES, PUZZLE, SOLUTION

OPENING = re.compile(
    rf"[\[{{]\s*(?:$|[\[{{(\"']|(?:{CELL}|None|null|nil)[,\s]\s*\S+[,\s]|\w+:\s*[\"'\[\d])"
    rf"|\(\s*(?:$|[(\"']|{CELL},\s*{CELL},)"
)
TOKEN = re.compile(
    r"""(?P<comment>\#.*|//.*|/\*.*?(?:\*/|$))
      | (?P<word>"(?:[^"\\]|\\.)*"?|'[^']*'|[^\s,;:=\[\]{}()"'\#/]+) (?P<key>\s*[:=])?
      | (?P<open>[\[{(]) | (?P<close>[]})])""",
    re.VERBOSE,
)
CANDIDATES = re.compile("1?2?3?4?5?6?7?8?9?")
MAX_VALUES = 9000
HELD_PUZZLES = 1000  # A bracket with more than this is a collection, and is let go as it is read.


@dataclass
class Bracket:
    where: str
    key: str  # Its own key in the bracket around it.
    next_key: str = ""
    words: list[Line] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    found: list[tuple[str, Part]] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)


def opens(text: str) -> bool:
    """Whether an array starts in this line."""
    if "[" not in text and "{" not in text and "(" not in text:
        return False
    opening = OPENING.search(split_comment(text)[0])
    return bool(opening and not re.search(f"{CELL}{{40}}", text[: opening.start()]))


class Arrays:
    def __init__(self) -> None:
        self.open: list[Bracket] = []

    def read(self, line: Line) -> list[Part]:
        parts: list[Part] = []
        for token in TOKEN.finditer(line.text):
            if token["open"]:
                if len(self.open) == MAX_DEPTH:
                    raise InputError(f"{line.where}: brackets are nested over {MAX_DEPTH} deep")
                self.open.append(Bracket(line.where, self._take_key()))
            elif not self.open:
                if token["word"] and is_long(_unquoted(token["word"])):
                    parts += classify(token["word"], line.where)
            elif token["close"]:
                parts += self._close()
            elif token["key"]:
                self.open[-1].next_key = _unquoted(token["word"]).lower()
            elif token["word"]:
                self._add(Line(line.where, _unquoted(token["word"])))
            if self.open and len(self.open[-1].found) > HELD_PUZZLES:
                for bracket in self.open:
                    parts += [part for _, part in bracket.found]
                    bracket.found = []
            if self.open and len(self.open[-1].words) + len(self.open[-1].rows) > MAX_VALUES:
                raise InputError(f"{line.where}: this list has over {MAX_VALUES:,} cells or rows")
        return parts

    def finish(self) -> list[Part]:
        """What is left at the end of the file."""
        unclosed = [Problem(bracket.where, "this bracket is never closed") for bracket in self.open]
        parts: list[Part] = []
        while self.open:
            parts += self._close()
        return [*parts, *unclosed[:1]]

    def _take_key(self) -> str:
        if not self.open:
            return ""
        key, self.open[-1].next_key = self.open[-1].next_key, ""
        return key

    def _add(self, word: Line) -> None:
        bracket, key = self.open[-1], self._take_key()
        if key in (*NAMES, "status"):
            bracket.names[key] = word.text
        elif len(word.text) >= 40 or is_long(word.text):
            parts = classify(" ".join(word.text.split()), word.where)
            bracket.found += [(key, part) for part in parts if isinstance(part, Entry | Problem)]
        elif PUZZLE.fullmatch(key) and re.fullmatch(f"{CELL}{{9,}}", word.text):
            bracket.found.append((key, from_line(word.text, word.where)))
        elif not key and word.text not in ("+", "|"):
            bracket.words.append(word)

    def _close(self) -> list[Part]:
        bracket = self.open.pop()
        parts = _chosen(bracket)
        own = _rows(bracket)
        rows = bracket.rows + own
        # Code around an array has short lists of its own, such as (0, 0), and an object that
        # has given its puzzle may have other lists.
        if any(key for key, _ in bracket.found):
            rows = []
        elif own and any(len(row.cells) > 6 for row in bracket.rows):
            parts.append(
                Problem(bracket.where, "this list mixes rows and cells: check its brackets")
            )
            rows = []
        elif len(rows) == 1 and len(rows[0].cells) > 20:
            parts.append(from_line(rows.pop().cells, bracket.where))
        elif len(rows) > 1:
            if any(len(row.cells) > 6 for row in rows):
                parts += map(grids.read, grids.cut(rows))
            rows = []
        if not self.open:
            return parts + [row for row in rows if len(row.cells) > 6]
        self.open[-1].found += [(bracket.key, part) for part in parts]
        self.open[-1].rows += rows
        return []


def _rows(bracket: Bracket) -> list[Row]:
    """A bracket's own values, as one row of cells or as a row for each string."""
    rows = [
        part
        for word in bracket.words
        if len(word.text) > 4 and not CANDIDATES.fullmatch(word.text)
        for part in classify(word.text, word.where)
        if isinstance(part, Row)
    ]
    if len(rows) * 2 > len(bracket.words):
        return rows
    cells = values([word.text for word in bracket.words])
    good = sum(cell in BLANKS or cell.isdecimal() for cell in cells)
    return [Row(bracket.where, cells)] if good * 2 > len(cells) else []


def _chosen(bracket: Bracket) -> list[Part]:
    """An object's puzzle with its name and solution, or else all that a bracket holds."""
    found = [(key, part) for key, part in bracket.found if isinstance(part, Entry | Problem)]
    puzzles = [part for key, part in found if PUZZLE.fullmatch(key)]
    solutions = [part for key, part in found if SOLUTION.fullmatch(key)]
    others = [part for key, part in found if not SOLUTION.fullmatch(key)]
    if len(puzzles) == len(solutions) > 1:
        return [
            part for pair in zip(puzzles, solutions, strict=True) for part in with_solution(*pair)
        ]
    if len(puzzles or others) != 1:
        return [part for _, part in bracket.found]
    (puzzle,) = puzzles or others
    name = next((bracket.names[key] for key in NAMES if key in bracket.names), None)
    if name and name != "null" and isinstance(puzzle, Entry):
        puzzle = replace(puzzle, name=name[:200])
    if len(solutions) == 1 and bracket.names.get("status") != "multiple":
        return with_solution(puzzle, solutions[0])
    return [puzzle]


def _unquoted(word: str) -> str:
    if word[0] == '"' and "\\" in word:
        try:
            return str(json.loads(word)).encode(errors="replace").decode()
        except ValueError:
            pass
    return word.strip("\"'")
