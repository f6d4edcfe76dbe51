"""Text in brackets to tokens. It is either JSON, or an array in the source code of any language."""

import contextlib
import enum
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import ijson  # type: ignore[import-untyped]

from nanodoku_host.errors import InputError

from .parts import Line
from .text import LONGEST_LINE

DEEPEST = 32
_JSON_PROOF = 100_000  # Text that is JSON to its end, or for so many tokens, is JSON.


class Kind(enum.Enum):
    OPEN = enum.auto()
    CLOSE = enum.auto()
    KEY = enum.auto()
    VALUE = enum.auto()


class Token(NamedTuple):
    where: str
    kind: Kind
    text: str


class _NotJson(InputError):
    pass


def tokens(lines: Iterator[Line]) -> Iterator[Token]:
    """Those of the first line, and of the next ones until its brackets are closed."""
    as_json, as_source = itertools.tee(lines)
    json_tokens = _until_closed(as_json, _JsonParser().tokens)
    try:
        proof = list(itertools.islice(json_tokens, _JSON_PROOF))
    except _NotJson:
        return _until_closed(as_source, _source_tokens)
    return itertools.chain(proof, json_tokens)


def _until_closed(lines: Iterable[Line], cut: Callable[[Line], list[Token]]) -> Iterator[Token]:
    depth = 0
    for line in lines:
        for token in cut(line):
            if token.kind is Kind.OPEN:
                depth += 1
            elif token.kind is Kind.CLOSE:
                depth = max(0, depth - 1)
            if depth > DEEPEST:
                raise InputError(f"{line.where}: brackets are nested over {DEEPEST} deep")
            yield token
        if depth == 0:
            return


_EVENTS = {
    "start_array": Kind.OPEN,
    "start_map": Kind.OPEN,
    "end_array": Kind.CLOSE,
    "end_map": Kind.CLOSE,
    "map_key": Kind.KEY,
}


class _JsonParser:
    def __init__(self) -> None:
        self._events = ijson.sendable_list()
        self._parser = ijson.basic_parse_coro(self._events, use_float=True)

    def tokens(self, line: Line) -> list[Token]:
        self._events.clear()
        try:
            self._parser.send((line.text + "\n" if line.is_ended else line.text).encode())
        except (ijson.JSONError, ValueError, StopIteration):
            raise _NotJson(f"{line.where}: the JSON is damaged, so reading stops") from None
        if not (line.is_ended or self._events):
            raise _too_long(line)
        return [
            Token(line.where, _EVENTS.get(event, Kind.VALUE), "null" if text is None else str(text))
            for event, text in self._events
        ]


def _too_long(line: Line) -> InputError:
    why = f"this line is over {LONGEST_LINE:,} characters, and is not JSON"
    return InputError(f"{line.where}: {why}")


_SOURCE = re.compile(
    r"""\#.* | //.* | /\*.*?(?:\*/|$)                     # A comment
      | (?P<open> [\[{(] )
      | (?P<close> [\]})] )
      | (?P<word> "(?:[^"\\]|\\.)*"? | '[^']*'            # A string,
                | [^\s,;:=\[\]{}()"'\#/]+                 # or a number or a name,
        )
        (?P<key> \s*[:=] )?                               # which a : or a = makes a key
    """,
    re.VERBOSE,
)


def _source_tokens(line: Line) -> list[Token]:
    if not line.is_ended:
        raise _too_long(line)
    found = []
    for match in _SOURCE.finditer(line.text):
        if match["open"]:
            found.append(Token(line.where, Kind.OPEN, ""))
        elif match["close"]:
            found.append(Token(line.where, Kind.CLOSE, ""))
        elif match["word"]:
            kind = Kind.KEY if match["key"] else Kind.VALUE
            found.append(Token(line.where, kind, _unquoted(match["word"])))
    return found


def _unquoted(word: str) -> str:
    if word.startswith('"'):
        with contextlib.suppress(ValueError):  # Which half a surrogate pair raises too
            return str(json.loads(word)).encode().decode()
    return word.strip("\"'")
