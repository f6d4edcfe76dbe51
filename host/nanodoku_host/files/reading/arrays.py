"""Puzzles in brackets: JSON, and arrays pasted from source code in any language."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

import ijson  # type: ignore[import-untyped]

from ...errors import InputError
from . import grids
from .cells import BLANKS, CELL, Entry, Item, Problem, from_line, is_long, named, paired
from .grids import Row
from .lines import COMMENT, Part, classify, unread, values
from .tables import NAMES, PUZZLE, SOLUTION
from .text import MAX_LINE, Line, Lines

OPENING = re.compile(
    rf"[\[{{]\s*(?:$|[\[{{(\"']|(?:{CELL}|None|null|nil)[,\s]\s*\S+[,\s]|\w+:\s*[\"'\[\d])"
    rf"|\(\s*(?:$|[(\"']|{CELL},\s*{CELL},)"
)
SOURCE = re.compile(  # Its groups are named as ijson names its events.
    r"""\#.*|//.*|/\*.*?(?:\*/|$) | (?P<start>[\[{(]) | (?P<end>[]})])
      | (?P<word>"(?:[^"\\]|\\.)*"?|'[^']*'|[^\s,;:=\[\]{}()"'\#/]+) (?P<map>\s*[:=])?""",
    re.VERBOSE,
)
MAX_VALUES, MAX_DEPTH = 9000, 32

Tokens = Iterator[tuple[str, str, str]]  # Where, kind and text
Held = list[tuple[str, Item | Row | Line]]  # What a bracket holds, each under its key


def opens(text: str) -> bool:
    opening = re.search("[([{]", text) and OPENING.search(COMMENT.split(text, 1)[0])
    return bool(opening and not re.search(f"{CELL}{{40}}", text[: opening.start()]))


def read(line: Line, lines: Lines) -> Iterator[Part]:
    """What this line holds, and those that follow until its brackets are closed."""
    if re.search(r"(?i)\b(?:solution|answer|output)[][\w ]{0,20}[=:]", line.text):
        yield Line(line.where, "Solution")
    part = None
    for where, kind, text in (tokens := _tokens(line, lines)):
        parts = _bracket(tokens, where, outermost=True) if kind == "start" else ()
        for part in classify(text, where) if is_long(text) else parts:
            yield part
    for other in classify(line.text, line.where) if part is None else ():
        if isinstance(other, Entry):  # Such as [9][3][3], which may be rows or boxes.
            yield Problem(line.where, "these brackets do not hold 9 rows of 9 cells")
        elif not (isinstance(other, Line) and re.search(r"[([{][^][(){}]*$", line.text)):
            yield other  # But code that runs on is no title.


def _tokens(first: Line, lines: Lines) -> Tokens:
    """By ijson as far as the text is JSON, and from there on as source code."""
    parser, depth = ijson.basic_parse_coro(events := ijson.sendable_list(), use_float=True), 0
    for where, text, end in chain([first], filter(None, lines)):
        try:
            parser.send((text + end).encode())
        except (ijson.JSONError, ValueError, StopIteration):
            tokens = SOURCE.finditer(text if end else "")
            events[:] = [(t.lastgroup, _unquoted(t["word"] or "")) for t in tokens if t.lastgroup]
        if not (end or events):
            raise InputError(f"{where}: this line is over {MAX_LINE:,} characters, and is not JSON")
        for event, value in events:
            kind = event.partition("_")[0]
            if (depth := max(0, depth + (kind == "start") - (kind == "end"))) > MAX_DEPTH:
                raise InputError(f"{where}: brackets are nested over {MAX_DEPTH} deep")
            yield where, kind, "null" if value is None else str(value)
        events.clear()
        if not depth:
            return


def _unquoted(word: str) -> str:
    with suppress(ValueError):  # Which half a surrogate pair raises too
        if word.startswith('"'):
            return str(json.loads(word)).encode().decode()
    return word.strip("\"'")


def _bracket(tokens: Tokens, start: str, outermost: bool = False) -> Iterator[Item | Row]:
    """The puzzles in a bracket that has just opened, or else the row that it is."""
    held: Held = []
    key = kind = ""
    for where, kind, text in tokens:
        if kind == "end":
            break
        for part in _bracket(tokens, where) if kind == "start" else _word(key, kind, text, where):
            held.append((key, part))
            if len(held) > MAX_VALUES + 1000:  # A collection is let go as it is read.
                yield from (part for _, part in held if isinstance(part, Item))
                held = [(key, part) for key, part in held if not isinstance(part, Item)]
                if len(held) > MAX_VALUES:
                    raise InputError(f"{where}: this list has over {MAX_VALUES:,} cells or rows")
        key = text.lower() if kind == "map" else ""
    yield from _chosen(held)
    if not any(key and isinstance(part, Item) for key, part in held):  # Or its lists are extras.
        yield from _grids(held, start, outermost)
    if outermost and kind != "end":
        yield Problem(start, "this bracket is never closed")


def _word(key: str, kind: str, text: str, where: str) -> list[Item] | list[Line]:
    if kind == "map" or text in ("+", "|"):
        return unread(text, where)
    if key in (*NAMES, "status"):
        return [] if text == "null" else [Line(where, text)]
    if len(text) >= 40 or is_long(text):
        return [part for part in classify(" ".join(text.split()), where) if isinstance(part, Item)]
    if PUZZLE.fullmatch(key) and re.fullmatch(f"{CELL}{{9,}}", text):
        return [from_line(text, where)]
    return [] if key else [Line(where, text)]


def _chosen(held: Held) -> list[Item]:
    """An object's puzzle with its name and solution, or else all that a bracket holds."""
    found = [(key, part) for key, part in held if isinstance(part, Item)]
    puzzles = [item for key, item in found if PUZZLE.fullmatch(key)]
    solutions = [item for key, item in found if SOLUTION.fullmatch(key)]
    if len(puzzles) == len(solutions) > 1:
        return [item for items in map(paired, puzzles, solutions) for item in items]
    if len(puzzles := puzzles or [item for key, item in found if not SOLUTION.fullmatch(key)]) != 1:
        return [item for _, item in found]
    record = {key: part.text for key, part in held if isinstance(part, Line)}
    puzzle = named(puzzles[0], next(filter(None, map(record.get, NAMES)), None))
    solved = len(solutions) == 1 and record.get("status") != "multiple"
    return paired(puzzle, solutions[0] if solved else None)


def _grids(held: Held, where: str, outermost: bool) -> Sequence[Item | Row]:
    """What comes of a bracket's inner rows and its own words, which are rows or else cells."""
    inner = [part for _, part in held if isinstance(part, Row)]
    words = [part for key, part in held if isinstance(part, Line) and not key]
    texts = (w for w in words if len(w.text) > 4 and not re.fullmatch("1?2?3?4?5?6?7?8?9?", w.text))
    own = [row for word in texts for row in classify(word.text, word.where) if isinstance(row, Row)]
    if len(own) * 2 <= len(words):
        cells = values([word.text for word in words])
        good = sum(cell in BLANKS or cell.isdecimal() for cell in cells)
        own = [Row(where, cells)] if good * 2 > len(cells) else []
    if own and any(len(row.cells) > 6 for row in inner):
        return [Problem(where, "this list mixes rows and cells: check its brackets")]
    if len(rows := inner + own) == 1 and len(rows[0].cells) > 20:
        return [from_line(rows[0].cells, where)]
    if len(rows) == 1 and (len(rows[0].cells) > 6 or not outermost):
        return rows
    if any(len(row.cells) > 6 for row in rows):
        return [*map(grids.read, grids.cut(rows))]
    return unread(" ".join(word.text for word in words), where)  # Or a short list, such as (0, 0)
