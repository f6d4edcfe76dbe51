"""OpenSudoku's XML: each <game data="..."/> is a puzzle."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from nanodoku_host.errors import InputError

from .cells import from_line
from .lines import named
from .parts import MAX_DEPTH, MAX_LINE, Entry, Line, Problem


class Games:
    def __init__(self) -> None:
        self.found: list[Entry | Problem] = []
        self.tags: list[str] = []
        self.where = self.collection = ""
        self.count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.tags.append(tag)
        if len(self.tags) > MAX_DEPTH:
            raise InputError(f"{self.where}: tags are nested over {MAX_DEPTH} deep")
        if tag in ("folder", "name"):
            self.collection, self.count = attributes.get("name", ""), 0
        elif tag == "game":
            self.count += 1
            name = f"{self.collection} #{self.count}" if self.collection.strip() else ""
            self.found.append(
                named(from_line(_cells(attributes.get("data", "")), self.where), name)
            )

    def text(self, text: str) -> None:
        if self.tags[-1:] == ["name"]:
            self.collection = (self.collection + text)[:180]

    def entity(self, *_: object) -> None:
        raise InputError(f"{self.where}: XML that defines entities is not read")


def _cells(data: str) -> str:
    """The givens. A game in progress has a version line, then value|notes|editable| a cell."""
    fields = re.sub(r"^\s*version: \d+\s*", "", data).split("|")
    if len(fields) != 3 * 81 + 1:
        return data.strip()
    cells = zip(fields[::3], fields[2::3], strict=False)
    return "".join(digit if editable == "0" else "." for digit, editable in cells)


def read(lines: Iterator[Line | None]) -> Iterator[Entry | Problem]:
    games = Games()
    parser = expat.ParserCreate("utf-8")
    parser.StartElementHandler = games.start
    parser.EndElementHandler = lambda _: games.tags.pop()
    parser.CharacterDataHandler = games.text
    parser.EntityDeclHandler = games.entity
    fed = 0
    try:
        for games.where, text in filter(None, lines):
            data = text.lstrip().encode() + b"\n"
            parser.Parse(data)
            yield from games.found
            games.found.clear()
            fed += len(data)
            if fed - parser.CurrentByteIndex > 4 * MAX_LINE:
                raise InputError(f"{games.where}: a tag or comment goes on without end")
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        yield from games.found
        why = expat.ErrorString(error.code)
        raise InputError(f"{games.where}: the XML is damaged ({why}), so reading stops") from None
    yield from games.found
