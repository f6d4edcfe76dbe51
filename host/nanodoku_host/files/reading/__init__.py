"""Puzzles from whatever a person has: see docs/files.md.

text        bytes to lines
document    lines to puzzles, with their titles and solutions, by way of
  lines       what one line is
  grids       which rows belong together
  tables      CSV under a header
  arrays      JSON and source code
  solutions   which grid answers the one before
opensudoku  XML to puzzles
cells       cells to an Entry, or the reason why not
"""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from nanodoku_host.errors import InputError

from . import document, opensudoku, text
from .cells import mostly_cells
from .parts import Entry, Problem

__all__ = ["Entry", "Problem", "read", "read_all", "read_marks", "read_one"]


def read(source: str) -> Iterator[Entry | Problem]:
    """The puzzles in a file, in standard input ("-") or in the argument itself.

    A bad puzzle is a Problem, and reading goes on. What spoils the whole file raises InputError.
    """
    try:
        if source == "-":
            if sys.stdin is None:
                raise InputError("stdin: standard input is closed")
            yield from _read(sys.stdin.buffer, "stdin")
        elif _is_puzzle(source):
            yield from _read(io.BytesIO(os.fsencode(source)), "argument")
        else:
            with open(source, "rb") as stream:
                yield from _read(stream, source)
    except FileNotFoundError:
        raise InputError(f"{source}: no such file") from None
    except IsADirectoryError:
        raise InputError(f"{source}: this is a folder, not a file") from None
    except OSError as error:
        raise InputError(f"{source}: cannot read it: {error.strerror or error}") from None


def read_all(sources: Iterable[str]) -> Iterator[Entry | str]:
    """The puzzles in several sources, and a message for whatever cannot be read."""
    for source in sources:
        try:
            yield from (item if isinstance(item, Entry) else str(item) for item in read(source))
        except InputError as error:
            yield str(error)


def read_one(source: str) -> Entry:
    item = _only(source)
    if isinstance(item, Problem):
        raise InputError(str(item))
    return item


def read_marks(source: str) -> list[int]:
    """A player's pencil marks as 81 masks: 0 for a blank, and one bit for a lone digit."""
    item = _only(source)
    if item.marks:
        return list(item.marks)
    if isinstance(item, Problem):
        raise InputError(str(item))
    return [0 if digit == "." else 1 << int(digit) for digit in item.puzzle]


def _only(source: str) -> Entry | Problem:
    first, *others = islice(read(source), 2)
    if isinstance(first, Problem) and not first.marks:
        return first
    if others:
        raise InputError(f"{others[0].where}: expected one grid, and here is a second")
    return first


def _is_puzzle(source: str) -> bool:
    cells = re.sub(r"[\s,;|/+\[\]]", "", text.normalise(source))
    named = re.search(r"\.[a-z]{2,}$", source)
    return len(cells) >= 9 and mostly_cells(cells) and not named and not os.path.exists(source)


def _read(stream: text.Stream, label: str) -> Iterator[Entry | Problem]:
    lines = text.lines(stream, label)
    empty = True
    for first in lines:
        if first and (first.text.strip() or len(first.text) >= 8):  # Eight tabs are a row.
            is_xml = first.text.lstrip().startswith(("<?xml", "<opensudoku"))
            for item in (opensudoku if is_xml else document).read(chain([first], lines)):
                empty = False
                yield item
    if empty:
        raise InputError(f"{label}: no puzzle in the file")
