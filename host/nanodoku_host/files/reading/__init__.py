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

from ...errors import InputError
from . import document, opensudoku, text
from .cells import Entry, Item, Problem, is_cells

__all__ = ["Entry", "Problem", "read", "read_all", "read_one"]

CAUSES = {FileNotFoundError: "no such file", IsADirectoryError: "this is a folder, not a file"}
CODED = re.compile(r"://|\?\w+=|^:.{81}|^S9B\w{80}|^\dx\d\w*[:#]\w{15}|.{81}:\d{3}")  # Links, ids
UNREAD = {  # Why a file that starts like this gives no puzzle
    rb"(?s)\A(?!.*<opensudoku)\W*<": "of XML and HTML, only OpenSudoku's files are read",
    rb'"(?:value|val|digit)"\s*:\s*\d': "JSON that has an object for each cell is not read",
    rb"\A\S+://\S+\s*\Z": "this link has no puzzle in it, and links are never fetched",
}


def read(source: str) -> Iterator[Item]:
    """The puzzles in a file, in standard input ("-") or in the argument itself.

    A bad puzzle is a Problem, and reading goes on. What spoils the whole file raises InputError.
    """
    cells = re.sub(r"[\s,;|/+\[\]]", "", text.normalise(source))
    plain = len(cells) >= 9 and is_cells(cells) and not re.search(r"\.[a-z]{2,}$", source)
    try:
        if source == "-":
            yield from _read(sys.stdin.buffer if sys.stdin else io.BytesIO(), "stdin")
        elif (plain or CODED.search(source)) and not os.path.exists(source):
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
    """With `sparse`, it may be a player's grid with pencil marks in only some cells."""
    first, *others = islice(read(source), 2)
    if not (entry := first if isinstance(first, Entry) else sparse and first.as_notes):
        raise InputError(str(first))
    if others:
        raise InputError(f"{others[0].where}: expected one grid, and here is a second")
    return entry


def _read(stream: text.Stream, label: str) -> Iterator[Item]:
    """Each sheet's first line picks its reader. It may be white space: eight tabs are a row."""
    start, item = stream.read(4) + stream.read1(text.CHUNK), None
    for lines in text.sheets(start, stream, label):
        for first in (line for line in lines if line and re.search(r"\S|.{8}", line.text)):
            is_xml = first.text.lstrip().startswith(("<?xml", "<opensudoku"))
            for item in (opensudoku if is_xml else document).read(chain([first], lines)):
                yield item
    if not item:
        causes = (cause for sign, cause in UNREAD.items() if re.search(sign, start))
        raise InputError(f"{label}: {next(causes, 'no puzzle in the file')}")
