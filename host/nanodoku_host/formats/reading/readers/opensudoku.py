"""OpenSudoku's XML: each <game data="..."/> is a puzzle."""

import re
from collections.abc import Iterator

from nanodoku_host.errors import InputError

from .. import claims
from ..cells import from_line
from ..decoding import LONGEST_LINE
from ..document import DEEPEST, Document
from ..items import Claim, Found, Problem, described
from ..names import tidy
from .titles import unread


def recognises(document: Document) -> bool:
    return document.line.text.lstrip().startswith(("<?xml", "<opensudoku", "<!DOCTYPE opensudoku"))


def read(document: Document) -> Iterator[Found]:
    from defusedxml import DefusedXmlException, ElementTree  # Slow to import

    games = _Games()
    parser = ElementTree.DefusedXMLParser(target=games)
    try:
        for number, line in enumerate(document.take_while()):
            text = line.text if number else line.text.lstrip()
            games.where = line.where
            games.since_a_tag += len(text) + 1
            parser.feed(text + "\n" if line.is_ended else text)
            yield from games.take()
            if games.since_a_tag > LONGEST_LINE:
                raise InputError(f"{line.where}: a tag or comment goes on without end")
        parser.close()
    except DefusedXmlException:
        raise InputError(f"{games.where}: XML that defines entities is not read") from None
    except ElementTree.ParseError as error:
        yield from games.take()
        why = str(error).partition(":")[0]
        raise InputError(f"{games.where}: the XML is damaged ({why}), so reading stops") from None
    yield from games.take()


class _Games:
    """The parser calls `start`, `data` and `end`. No tree is built, so memory stays small."""

    def __init__(self) -> None:
        self.where = ""
        self.since_a_tag = 0  # Characters
        self._found: list[Found] = []
        self._said: list[Claim] = []  # Of the whole collection
        self._depth = 0
        self._text: list[str] = []
        self._collection, self._count = "", 0

    def take(self) -> list[Found]:
        found, self._found = self._found, []
        return found

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            raise InputError(f"{self.where}: tags are nested over {DEEPEST} deep")
        self._end_text()
        said = [c for field in attributes.items() for c in claims.in_field(*field, self.where)]
        if _local(tag) == "game":
            self._count += 1
            name = tidy(f"{self._collection} #{self._count}") if self._collection else None
            game = _game(attributes.get("data", ""), self.where)
            self._found.append(described(game, name, said + self._said))
            return
        if _local(tag) == "folder":
            self._begin_collection(attributes.get("name", ""))
            self._said = []
        self._said = claims.distinct(self._said + said)
        self._check(" ".join(attributes.values()))

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        self._depth -= 1
        text = self._end_text()
        said = claims.in_field(_local(tag), text.strip(), self.where)
        self._said = claims.distinct(self._said + said)
        self._found += said if self._count else []  # Below the games, it is their footer.
        if _local(tag) == "name":
            self._begin_collection(text)

    def _end_text(self) -> str:
        text, self._text, self.since_a_tag = "".join(self._text), [], 0
        self._check(text)
        return text

    def _begin_collection(self, name: str) -> None:
        self._collection, self._count = name.strip()[:180], 0  # Which leaves room for a number

    def _check(self, text: str) -> None:
        if unread(text, self.where):
            why = "of XML, only OpenSudoku's <game data=...> is read"
            self._found.append(Problem(self.where, why))


def _local(tag: str) -> str:
    """Without its {namespace}."""
    return tag.rpartition("}")[2]


def _game(data: str, where: str) -> Found:
    """A game in progress has a version line, then fields for each cell from value to "editable"."""
    if "|" not in data:
        return from_line(data.strip(), where)
    fields = re.split(r"\|+", re.sub(r"^\s*version: \d+\s*", "", data))[:-1]
    for_each, spare = divmod(len(fields), 81)
    if for_each < 3 or spare:
        return Problem(where, "this saved game is damaged: its fields do not make 81 cells")
    values, editable = fields[::for_each], fields[for_each - 1 :: for_each]
    givens = [value if flag == "0" else "." for value, flag in zip(values, editable, strict=True)]
    return from_line("".join(givens), where)
