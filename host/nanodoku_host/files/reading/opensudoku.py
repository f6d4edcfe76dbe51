"""OpenSudoku's XML: each <game data="..."/> is a puzzle."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError, XMLPullParser

from ...errors import InputError
from .cells import Item, Problem, from_line, named
from .lines import tidy, unread
from .text import MAX_LINE, Lines


def read(lines: Lines) -> Iterator[Item]:
    parser: Any = XMLPullParser(("start", "end"))
    collection, count, unparsed = "", 0, 0
    try:
        for number, (where, text, end) in enumerate(filter(None, lines)):
            parser.feed((text if number else text.lstrip()) + end)
            unparsed += len(text) + 1
            for event, element in parser.read_events():
                tag, unparsed = element.tag.rpartition("}")[2], 0
                if (event, tag) in (("start", "folder"), ("end", "name")):
                    collection, count = element.get("name", element.text or "").strip()[:180], 0
                elif (event, tag) == ("start", "game"):
                    game, count = _game(element.get("data", ""), where), count + 1
                    yield named(game, collection and tidy(f"{collection} #{count}"))
                    element.clear()  # Or the whole file stays in memory.
                elif event == "end" and unread(f"{element.text} {[*element.attrib.values()]}", ""):
                    yield Problem(where, "of XML, only OpenSudoku's <game data=...> is read")
            if unparsed > MAX_LINE:
                raise InputError(f"{where}: a tag or comment goes on without end")
        parser.close()
    except ParseError as error:
        why = error.msg.partition(":")[0]
        raise InputError(f"{where}: the XML is damaged ({why}), so reading stops") from None


def _game(data: str, where: str) -> Item:
    """A game in progress has a version line, then fields for each cell from value to "editable"."""
    fields = re.split(r"\|+", re.sub(r"^\s*version: \d+\s*", "", data))[:-1]
    size, spare = divmod(len(fields), 81)
    if fields and (size < 3 or spare):
        return Problem(where, "this saved game is damaged: its fields do not make 81 cells")
    starts = range(0, len(fields), size or 1)
    cells = "".join(fields[at] if fields[at + size - 1] == "0" else "." for at in starts)
    return from_line(cells or data.strip(), where)
