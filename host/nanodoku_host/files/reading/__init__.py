"""Puzzles from whatever a person has: see docs/files.md.

Text passes once from bytes to lines (text) to one reader (opensudoku or document). A document hands
each line to the table or array that it is in, or takes it alone (lines); rows then go to grids.
"""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from nanodoku_host.errors import InputError

from . import document, opensudoku, text, workbook
from .cells import mostly_cells
from .parts import Entry, Item, Problem

__all__ = ["Entry", "Problem", "read", "read_all", "read_marks", "read_one"]

CAUSES = {FileNotFoundError: "no such file", IsADirectoryError: "this is a folder, not a file"}
UNREAD = {  # Why a file that starts like this gives no puzzle
    rb"(?s)\A(?!.*<opensudoku)\W*<": "of XML and HTML, only OpenSudoku's files are read",
    rb'"(?:value|val|digit)"\s*:\s*\d': "JSON that has an object for each cell is not read",
    rb"\A\S+://\S+\s*\Z": "this link has no puzzle in it, and links are never fetched",
}


def read(source: str) -> Iterator[Item]:
    """The puzzles in a file, in standard input ("-") or in the argument itself.

    A bad puzzle is a Problem, and reading goes on. What spoils the whole file raises InputError.
    """
    try:
        if source == "-" and sys.stdin is None:
            raise InputError("stdin: standard input is closed")
        if source == "-":
            yield from _read(sys.stdin.buffer, "stdin")
        elif _is_puzzle(source):
            yield from _read(io.BytesIO(os.fsencode(source)), "argument")
        else:
            with open(source, "rb") as stream:
                yield from _read(stream, source)
    except OSError as error:
        cause = CAUSES.get(type(error), f"cannot read it: {error.strerror or error}")
        raise InputError(f"{source}: {cause}") from None


def read_all(sources: Iterable[str]) -> Iterator[Entry | str]:
    """The puzzles in several sources, and a message for whatever cannot be read."""
    for source in sources:
        try:
            yield from (item if isinstance(item, Entry) else str(item) for item in read(source))
        except InputError as error:
            yield str(error)


def read_one(source: str, sparse: bool = False) -> Entry:
    first, *others = islice(read(source), 2)
    entry = first if isinstance(first, Entry) else sparse and first.as_notes
    if not entry:
        raise InputError(str(first))
    if others:
        raise InputError(f"{others[0].where}: expected one grid, and here is a second")
    return entry


def read_marks(source: str) -> list[int]:
    """A player's pencil marks as 81 masks: 0 for a blank, and one bit for a lone digit."""
    entry = read_one(source, sparse=True)
    return list(entry.marks or (0 if digit == "." else 1 << int(digit) for digit in entry.puzzle))


def _is_puzzle(source: str) -> bool:
    cells = re.sub(r"[\s,;|/+\[\]]", "", text.normalise(source))
    plain = len(cells) >= 9 and mostly_cells(cells) and not re.search(r"\.[a-z]{2,}$", source)
    coded = re.search(r"://|\?\w+=|^:.{81}|^S9B\w{80}|^\dx\d\w*[:#]\w{15}|.{81}:\d{3}", source)
    return bool(plain or coded) and not os.path.exists(source)


def _read(stream: text.Stream, label: str) -> Iterator[Item]:
    start, item = stream.read1(1 << 16), None
    while 0 < len(start) < 4 and (more := stream.read1(1 << 16)):
        start += more
    book = start.startswith(b"PK\3\4") and workbook.sheets(start + stream.read(), label)
    for lines in book or [text.lines(start, stream, label)]:
        for first in filter(None, lines):
            if first.text.strip() or len(first.text) >= 8:  # Eight tabs are a row.
                is_xml = first.text.lstrip().startswith(("<?xml", "<opensudoku"))
                for item in (opensudoku if is_xml else document).read(chain([first], lines)):
                    yield item
    if not item:
        causes = (cause for sign, cause in UNREAD.items() if re.search(sign, start))
        raise InputError(f"{label}: {next(causes, 'no puzzle in the file')}")
