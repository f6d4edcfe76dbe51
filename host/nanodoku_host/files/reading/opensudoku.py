"""OpenSudoku's XML: each <game data="..."/> is a puzzle."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError, XMLPullParser
from xml.parsers.expat import ErrorString

from nanodoku_host.errors import InputError

from .cells import from_line, named
from .lines import tidy
from .parts import MAX_DEPTH, MAX_LINE, Item, Lines


def read(lines: Lines) -> Iterator[Item]:
    parser: Any = XMLPullParser(("start", "end"))
    path: list[Any] = []
    collection, count, unparsed = "", 0, 0
    try:
        for where, text, end in filter(None, lines):
            if "<!ENTITY" in text:
                raise InputError(f"{where}: XML that defines entities is not read")
            if unparsed > MAX_LINE:
                raise InputError(f"{where}: a tag or comment goes on without end")
            parser.feed((text if path else text.lstrip()) + end)
            unparsed += len(text) + 1
            for event, element in parser.read_events():
                unparsed = 0
                if event == "end":
                    path.pop()
                    del (path[-1] if path else element)[:]  # Or the whole file stays in memory.
                elif len(path := [*path, element]) > MAX_DEPTH:
                    raise InputError(f"{where}: tags are nested over {MAX_DEPTH} deep")
                tag = event, element.tag.rpartition("}")[2]
                if tag in (("start", "folder"), ("end", "name")):
                    collection, count = element.get("name", element.text or "").strip()[:180], 0
                elif tag == ("start", "game"):
                    count += 1
                    game = from_line(_givens(element.get("data", "")), where)
                    yield named(game, collection and tidy(f"{collection} #{count}"))
        parser.close()
    except ParseError as error:
        why = ErrorString(error.code)
        raise InputError(f"{where}: the XML is damaged ({why}), so reading stops") from None


def _givens(data: str) -> str:
    """A game in progress has a version line, then value|notes|editable| for each cell."""
    cells = re.findall(r"(\w)\|[^|]*\|(\d)\|", data)
    return "".join(digit if editable == "0" else "." for digit, editable in cells) or data.strip()
