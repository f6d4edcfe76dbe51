"""Text in brackets: JSON, or an array in the source code of any language."""

import contextlib
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from nanodoku_host.errors import InputError

from .. import claims
from ..cells import CELL
from ..decoding import LONGEST_LINE
from ..document import DEEPEST, Document, Line, split_comment
from ..items import Entry, Found, Item, Problem, Title
from . import fields, lines, titles
from .rows import PRINTED_LIST
from .statements import statements_in
from .values import Bracket, Value

_JSON_PROOF = 100_000  # Text that is JSON to its end, or for so many tokens, is JSON.
_MOST_HELD = 200_000  # Tokens. A longer collection is given out as it is read.
_LONG_LIST = 1000  # Longer than any grid, so it may be given out in parts
_MANY_CELLS = 16

_OPENING = re.compile(
    rf"""[\[{{] \s* (?: $ | [\[{{("']                                # [[  or  ["  or a last [
                      | (?:{CELL}|\d\d|-1|None|null|nil) [,\s] \s* \S+ [,\s]    # [0, 5,
                      | \w+: \s* ["'\[\d]                            # {{puzzle: "
                    )
       | \( \s* (?: $ | [("'] | {CELL}, \s* {CELL}, )                # ((  or  (0, 5,
    """,
    re.VERBOSE,
)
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
_SOLUTION_VARIABLE = re.compile(r"\b(?:solution|answer|output)[][\w ]{0,20}[=:]", re.IGNORECASE)
_EVENTS = {
    **{"start_array": "open", "end_array": "close"},
    **{"start_map": "open", "end_map": "close", "map_key": "key"},
}


class Token(NamedTuple):
    where: str
    kind: str  # open, close, key or value
    text: str


class _NotJson(InputError):
    pass


def recognises(document: Document) -> bool:
    line = document.line
    if not line.is_ended:
        return True
    opening = re.search("[([{]", line.text) and _OPENING.search(split_comment(line.text)[0])
    if not opening or PRINTED_LIST.fullmatch(line.body):
        return False
    return not lines.has_a_puzzle(line.text[: opening.start()])  # Then they are in its name.


def read(document: Document) -> Iterator[Item]:
    """What this line holds, and those that follow until its brackets are closed."""
    first = document.line
    if _SOLUTION_VARIABLE.search(first.text):
        yield Title(first.where, "Solution")
    is_empty = True
    for item in _items(_tokens(document.take_while()), document):
        is_empty = False
        yield item
    if is_empty and not re.search(r"[([{][^][(){}]*$", first.text):  # Code that runs on
        why = "these brackets do not hold 9 rows of 9 cells"  # As [9][3][3] may be rows or boxes
        for item in lines.items_in(first):
            yield Problem(first.where, why) if isinstance(item, Entry) else item


def _items(tokens: Iterator[Token], document: Document) -> Iterator[Item]:
    opened: list[Bracket] = []
    variable, key, held = "", "", 0
    given_out: int | None = None  # Once a long list is streaming: how many puzzles stand before it
    for where, kind, text in tokens:
        if kind == "key":
            yield from titles.unread(text, where)
            is_outer = given_out is not None and not any(outer.values for outer in opened)
            if is_outer and claims.is_about_rules(text):
                why = "comes too late for the first puzzles of this long list: put it above them"
                yield Problem(where, f"{text!r} {why}")
        elif kind == "open":
            variable = variable if opened else key
            opened.append(Bracket(where))
            for outer in opened[-2:-1]:
                outer.add(key, opened[-1], where)
        elif not opened:
            yield from lines.items_in(Line(where, text)) if lines.is_long(text) else []
        elif kind == "value":
            opened[-1].add(key, text, where)
        elif (closed := opened.pop()) and not opened:
            yield from _whole(variable, closed, document)[given_out:]
        key, held = text if kind == "key" else "", held + 1
        if held > _MOST_HELD and opened and len(opened[-1].values) > _LONG_LIST:
            yield from fields.puzzles_in(opened[0], document)[given_out:]
            opened[-1].values.clear()
            held, given_out = 0, len(fields.puzzles_in(opened[0], document))
    if opened:
        yield from _whole(variable, opened[0], document)[given_out:]
        yield Problem(opened[0].where, "this bracket is never closed")


def _whole(variable: str, bracket: Bracket, document: Document) -> list[Found]:
    found = fields.puzzles_in(bracket, document)
    if any(isinstance(one, Entry) for one in found):
        return found
    said = statements_in(variable, bracket, 0, bracket.where)  # About the puzzles near it
    if _cell_objects(bracket) >= _MANY_CELLS and not any(claim.size for claim in said):
        return [Problem(bracket.where, "JSON that has an object for each cell is not read")]
    return found or [*said]


def _cell_objects(value: Value) -> int:
    if isinstance(value, str):
        return 0
    is_one = any(isinstance(one, str) and len(one) <= 2 for one in value.fields.values())
    return is_one + sum(map(_cell_objects, [*value.values, *value.fields.values()]))


def _tokens(source: Iterator[Line]) -> Iterator[Token]:
    as_json, as_source = itertools.tee(source)
    json_tokens = _until_closed(as_json, _json_cutter())
    try:
        proof = list(itertools.islice(json_tokens, _JSON_PROOF))
    except _NotJson:
        return _until_closed(as_source, _source_tokens)
    return itertools.chain(proof, json_tokens)


def _until_closed(source: Iterable[Line], cut: Callable[[Line], list[Token]]) -> Iterator[Token]:
    depth = 0
    for line in source:
        for token in cut(line):
            depth = max(0, depth + (token.kind == "open") - (token.kind == "close"))
            if depth > DEEPEST:
                raise InputError(f"{line.where}: brackets are nested over {DEEPEST} deep")
            yield token
        if depth == 0:
            return


def _json_cutter() -> Callable[[Line], list[Token]]:
    import ijson  # type: ignore[import-untyped]  # Slow to import

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)

    def cut(line: Line) -> list[Token]:
        events.clear()
        try:
            parser.send((line.text + "\n" if line.is_ended else line.text).encode())
        except (ijson.JSONError, ValueError, StopIteration):
            raise _NotJson(f"{line.where}: the JSON is damaged, so reading stops") from None
        if not (line.is_ended or events):
            raise _too_long(line)
        return [
            Token(line.where, _EVENTS.get(event, "value"), "null" if text is None else str(text))
            for event, text in events
        ]

    return cut


def _too_long(line: Line) -> InputError:
    why = f"this line is over {LONGEST_LINE:,} characters, and is not JSON"
    return InputError(f"{line.where}: {why}")


def _source_tokens(line: Line) -> list[Token]:
    if not line.is_ended:
        raise _too_long(line)
    return [
        Token(line.where, match.lastgroup.replace("word", "value"), _unquoted(match["word"] or ""))
        for match in _SOURCE.finditer(line.text)
        if match.lastgroup
    ]


def _unquoted(word: str) -> str:
    if word.startswith('"'):
        with contextlib.suppress(ValueError):  # Which half a surrogate pair raises too
            return str(json.loads(word)).encode().decode()
    return word.strip("\"'")
