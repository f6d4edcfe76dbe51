"""Puzzles from whatever a person has: see docs/files.md.

    text, workbook   bytes to lines
    document         each line to its reader: tables (CSV), brackets (JSON, arrays) or lines
    lines            a line to puzzles (notations, words), a row (frames, rows), a gap or a title
    assembly         rows to grids (runs, grids, cells), and titles to names
    pairing          each puzzle with its region map and its solution

OpenSudoku's XML takes the place of the middle three.
"""

import io
import itertools
import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from nanodoku import rules
from nanodoku_host.errors import InputError

from . import document, opensudoku, text, workbook
from .items import Entry, Found, Item, LateSolution, Problem, in_symbols, with_variant
from .lines import classify
from .pairing import paired_up
from .parts import Line, Lines, Pause, Row
from .symbols import CLASSIC, is_cells

__all__ = ["Entry", "LateSolution", "Problem", "read", "read_all", "read_one"]

_CAUSES = {FileNotFoundError: "no such file", IsADirectoryError: "this is a folder, not a file"}
_WHY_EMPTY = {  # Why a file that starts like this gives no puzzle
    rb"(?s)\A(?!.*<opensudoku)\W*<": "of XML and HTML, only OpenSudoku's files are read",
    rb'"(?:value|val|digit)"\s*:\s*\d': "JSON that has an object for each cell is not read",
    rb"\A\S+://\S+\s*\Z": "this link has no puzzle in it, and links are never fetched",
}


def read(source: str, variant: str | None = None) -> Iterator[Item]:
    """The puzzles in a file, in standard input ("-") or in the argument itself.

    A bad puzzle is a Problem, and reading goes on. What spoils the whole file raises InputError.
    `variant`, such as "x+windoku", adds rules to each.
    """
    for item in _items(source):
        if not isinstance(item, LateSolution):
            yield _checked(item, variant)


def read_all(
    sources: Iterable[str], variant: str | None = None
) -> Iterator[Entry | LateSolution | str]:
    """The puzzles in several sources, and a message for whatever cannot be read."""
    for source in sources:
        try:
            for item in _items(source):
                if not isinstance(item, LateSolution):
                    item = _checked(item, variant)
                    yield item if isinstance(item, Entry) else str(item)
                elif isinstance(entry := _checked(item.entry, variant), Entry):
                    yield LateSolution(entry)
        except InputError as error:
            yield str(error)


def read_one(
    source: str, sparse: bool = False, variant: str | None = None, like: Entry | None = None
) -> Entry:
    """The only grid in a source.

    With `like` it is a player's digits or marks for that puzzle, so it has that size and those
    symbols, and needs no rules. With `sparse` it may have pencil marks in only some cells.
    """
    items = (item for item in _items(source) if not isinstance(item, LateSolution))
    first, *others = itertools.islice(items, 2)
    if isinstance(first, Problem) and sparse and first.as_notes:
        first = first.as_notes
    if not like:
        first = _checked(first, variant)
    if isinstance(first, Problem):
        raise InputError(str(first))
    if others:
        raise InputError(f"{others[0].where}: expected one grid, and here is a second")
    if like and first.size != like.size:
        sizes = f"{first.size} by {first.size}, and {like.where} is {like.size} by {like.size}"
        raise InputError(f"{first.where}: this grid is {sizes}")
    return in_symbols(first, like.symbols) if like and like.symbols else first


def _checked(item: Item, variant: str | None) -> Item:
    """The puzzle as the library spells it, or the library's reason to refuse its rules."""
    if variant and isinstance(item, Entry):
        item = with_variant(item, variant.split("+"))
    if isinstance(item, Problem) or (item.size == CLASSIC and item.puzzle == item.cells):
        return item
    try:
        return replace(item, puzzle=rules.canonical(item.puzzle))
    except ValueError as error:
        return Problem(item.where, str(error))


def _items(source: str) -> Iterator[Item | LateSolution]:
    try:
        if source == "-":
            yield from _in_file(sys.stdin.buffer if sys.stdin else io.BytesIO(), "stdin")
        elif not os.path.exists(source) and _is_a_puzzle(source):
            yield from _in_stream(io.BytesIO(os.fsencode(source)), "argument", "utf-8")
        else:
            with open(source, "rb") as stream:
                yield from _in_file(stream, source)
    except OSError as error:
        cause = _CAUSES.get(type(error), f"cannot read it: {error.strerror or error}")
        raise InputError(f"{source}: {cause}") from None


def _is_a_puzzle(argument: str) -> bool:
    """Rather than the name of a file that is missing."""
    if "://" in argument or "\n" in argument:
        return True
    if re.search(r"\.[a-z]{2,4}$", argument) and len(argument) < 81:
        return False
    line = text.normalise(argument)
    cells = re.sub(r"[\s,;|/+\[\]]", "", line)
    if len(cells) >= CLASSIC and is_cells(cells):
        return True
    part = classify(line, "")[0]
    return isinstance(part, Found) or (isinstance(part, Row) and len(part.cells) == 4 * 4)


def _in_file(file: text.Stream, label: str) -> Iterator[Item | LateSolution]:
    """A pipe must stream, so there is no sample to guess its encoding from."""
    return _in_stream(file, label, text.encoding_of(file) if file.seekable() else "utf-8")


def _in_stream(stream: text.Stream, label: str, encoding: str) -> Iterator[Item | LateSolution]:
    start = stream.read(len(workbook.SIGNATURE)) + stream.read1(text.CHUNK)
    if start.startswith(workbook.SIGNATURE):
        sheets = workbook.sheets(start + stream.read(), label)
    else:
        sheets = [text.lines(start, stream, encoding, label)]
    is_empty = True
    for lines in sheets:
        for item in paired_up(_grids(lines)):
            is_empty = False
            yield item
    if is_empty:
        causes = (cause for sign, cause in _WHY_EMPTY.items() if re.search(sign, start))
        raise InputError(f"{label}: {next(causes, 'no puzzle in the file')}")


def _grids(lines: Lines) -> Iterator[Found | Pause]:
    """The first line that is not empty picks the reader. Three tabs may be a row."""
    for first in lines:
        if isinstance(first, Line) and (first.text.strip() or len(first.text) >= 3):
            reader = opensudoku.read if opensudoku.starts(first.text) else document.read
            yield from reader(itertools.chain([first], lines))
            return
