"""Puzzles from whatever a person has: see docs/files.md.

decoding, workbook   bytes to lines
document, readers/   each stretch of lines goes to the reader of its format, which yields items
pairing              each puzzle gets its title, its solution, and what is claimed of its rules
settling             those claims become rules, or a message
"""

import io
import itertools
import os
import re
import sys
from collections.abc import Iterable, Iterator

from nanodoku_host.errors import InputError

from . import claims, decoding, names, readers, workbook
from .cells import in_symbols
from .document import Document, Line
from .items import Break, Entry, Item, LateSolution, Problem, Title
from .pairing import Paired, paired_up
from .settling import settled

__all__ = ["Entry", "LateSolution", "Problem", "read", "read_all", "read_one"]

_HELD_OF_A_FILE, _HELD_OF_A_PIPE = 10_000, 1000  # Puzzles that wait for any rules below them
_CAUSES = {FileNotFoundError: "no such file", IsADirectoryError: "this is a folder, not a file"}
_WHY_EMPTY = {  # Why a file that starts like this gives no puzzle
    rb"(?s)\A(?!.*<opensudoku)\W*<": "of XML and HTML, only OpenSudoku's files are read",
    rb"\A\S+://\S+\s*\Z": "this link has no puzzle in it, and links are never fetched",
}


def read(source: str, variant: str | None = None) -> Iterator[Entry | Problem]:
    """The puzzles in a file, in standard input ("-") or in the argument itself.

    A bad puzzle is a Problem, and reading goes on. What spoils the whole file raises InputError.
    `variant`, such as "x+windoku", adds rules to each. "classic" says that a title adds none.
    """
    for item in _items(source):
        if not isinstance(item, LateSolution):
            yield settled(item, variant)


def read_all(
    sources: Iterable[str], variant: str | None = None
) -> Iterator[Entry | LateSolution | str]:
    """The puzzles in several sources, and a message for whatever cannot be read."""
    for source in sources:
        try:
            for item in _items(source):
                if not isinstance(item, LateSolution):
                    item = settled(item, variant)
                    yield item if isinstance(item, Entry) else str(item)
                elif isinstance(entry := settled(item.entry, variant), Entry):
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
        first = settled(first, variant)
    if isinstance(first, Problem):
        raise InputError(str(first))
    if others:
        raise InputError(f"{others[0].where}: expected one grid, and here is a second")
    if like and first.size != like.size:
        sizes = f"{first.size} by {first.size}, and {like.where} is {like.size} by {like.size}"
        raise InputError(f"{first.where}: this grid is {sizes}")
    return in_symbols(first, like.symbols) if like and like.symbols else first


def _items(source: str) -> Paired:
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
    document = Document([Line("argument:1", decoding.normalise(argument))], readers.FORMATS)
    return len(argument) >= 9 and any(isinstance(one, Entry | Problem) for one in document.items())


def _in_file(file: decoding.Stream, label: str) -> Paired:
    """A pipe must stream, so there is no sample to guess its encoding from."""
    return _in_stream(file, label, decoding.encoding_of(file) if file.seekable() else "utf-8")


def _in_stream(stream: decoding.Stream, label: str, encoding: str) -> Paired:
    start = stream.read(len(workbook.SIGNATURE)) + stream.read1(decoding.CHUNK)
    if start.startswith(workbook.SIGNATURE):
        items = _in_workbook(start + stream.read(), label)
    else:
        items = readers.items_in(decoding.lines(start, stream, encoding, label))
    is_empty = True
    for item in paired_up(items, _HELD_OF_A_FILE if stream.seekable() else _HELD_OF_A_PIPE):
        is_empty = False
        yield item
    if is_empty:
        causes = (cause for sign, cause in _WHY_EMPTY.items() if re.search(sign, start))
        raise InputError(f"{label}: {next(causes, 'no puzzle in the file')}")


def _in_workbook(content: bytes, label: str) -> Iterator[Item]:
    """One sheet may have the rules for another's puzzles."""
    for title, lines in workbook.sheets(content, label).items():
        yield Break.GAP
        yield Title(label, names.NAMELESS)
        yield from claims.signs(title, label)
        yield from readers.items_in(lines)
