"""OpenSudoku's XML: each <game data="..."/> is a puzzle."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError, XMLPullParser
from xml.parsers.expat import ErrorString

from nanodoku_host.errors import InputError

from .cells import from_line, named
from .lines import tidy, unread
from .parts import MAX_DEPTH, MAX_LINE, Item, Lines, Problem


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
                    game = _game(element.get("data", ""), where)
                    yield named(game, collection and tidy(f"{collection} #{count}"))
                elif event == "end" and tag[1] != "game":
                    if unread(" ".join([element.text or "", *element.attrib.values()]), where):
                        yield Problem(where, "of XML, only OpenSudoku's <game data=...> is read")
        parser.close()
    except ParseError as error:
        why = ErrorString(error.code)
        raise InputError(f"{where}: the XML is damaged ({why}), so reading stops") from None


def _game(data: str, where: str) -> Item:
    """A game in progress has a version line, then fields for each cell from value to "editable"."""
    fields = re.split(r"\|+", re.sub(r"^\s*version: \d+\s*", "", data))[:-1]
    size, spare = divmod(len(fields), 81)
    if fields and (size < 3 or spare):
        return Problem(where, "this saved game is damaged: its fields do not make 81 cells")
    cells = (
        fields[at] if fields[at + size - 1] == "0" else "." for at in range(0, 81 * size, size or 1)
    )
    return from_line("".join(cells) or data.strip(), where)
