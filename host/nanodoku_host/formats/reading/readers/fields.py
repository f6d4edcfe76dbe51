"""What the keys and values of JSON, of an array or of a record of CSV come to."""

import functools
import re
from collections.abc import Sequence
from dataclasses import replace

from .. import claims, names
from ..cells import NO_VALUE, PLAIN, SMALLEST, fault, from_line
from ..document import Document
from ..items import Claim, Entry, Found, Problem, Weight, described
from ..layouts import KILLER
from ..solutions import joined, solved
from . import lines, lists
from .rows import Row
from .statements import statements_in
from .values import Bracket, Value, Word

_ROLES = {  # What keys and columns are called
    "puzzle": r"(?:puzzle|quiz|quizze|question|sudoku|grid|board|problem|mission|value|given)s?",
    "solution": r"(?:solution|answer|solved)s?",
    "layout": r"regions?|region.?map|jigsaw|(?:killer.?)?cages?",
    "name": r"name|title|id",
}
_FIGURE = re.compile(r"[\d.]{0,15}")  # Such as a rating. Most fields are, so they are kept quick.
_NAMES = ("name", "title", "id")  # The first that has a value counts.

Contents = Sequence[Found | Row]


@functools.lru_cache(maxsize=256)
def role(key: str) -> str:
    key = key.lower().strip()
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, key)), "")


def puzzles_in(bracket: Bracket, document: Document) -> list[Found]:
    found = _contents(bracket, "", document)
    rows = [one for one in found if isinstance(one, Row)]
    return [one for one in found if not isinstance(one, Row)] + lists.grids_in(rows)


def _contents(value: Value, key: str, document: Document) -> Contents:
    """The puzzles and maps in a value, or else the row that it is."""
    if isinstance(value, str):
        return _in_string(value, key, document) if isinstance(value, Word) else []
    held = [_contents(one, "", document) for one in value.values]
    found = lists.contents(value, held, is_a_grid=bool(role(key))) if held else []
    return _in_record(value, key, found, document) if value.fields else found


def _in_string(text: Word, key: str, document: Document) -> Contents:
    """The whole grids in one string. A single row is left for the list that it is in."""
    if role(key) == "name":
        return []
    if PLAIN.fullmatch(text) or (role(key) and len(text) == 16 and lines.is_puzzle(text)):
        return [from_line(text, text.where)]
    if role(key) and NO_VALUE.fullmatch(text):
        return [Problem(text.where, fault(text))]
    if text[0] in "[{" and claims.is_about_rules(key):  # JSON in a field of CSV
        return joined(document.within(f"{key} = {text}", text.where))
    if text.count("\n") < SMALLEST - 1:
        is_long = len(text) >= lines.LONG or (len(text) != 16 and lines.is_puzzle(text))
        if not (is_long or ":" in text) or lists.is_a_row(text):  # Solo's ids have a colon.
            return []
    return joined(document.within(text, text.where))


def _in_record(record: Bracket, own_key: str, unkeyed: Contents, document: Document) -> Contents:
    held = {key: _contents(value, key, document) for key, value in record.fields.items()}
    held[""] = unkeyed
    solutions = [one for key in held if role(key) == "solution" for one in _grids(held[key])]
    sources = {key: _grids(held[key]) for key in held if role(key) != "solution"}
    named = {key: sources[key] for key in sources if role(key) == "puzzle"}
    if sum(map(len, named.values())) == 1:  # Other grids beside it are its progress, or its rules.
        sources = named
    puzzles = [_under(key, one, len(some) > 1) for key, some in sources.items() for one in some]

    size = next((one.size for one in puzzles if isinstance(one, Entry)), 0)
    said = []
    for key, value in record.fields.items():
        if role(key) != "solution" and not sources.get(key):
            said += _said_in(key, value, held[key], size, record.where)
    layouts = list({claim[1:]: claim for claim in said if claim.size}.values())
    if not puzzles and role(own_key) in ("puzzle", "") and not claims.is_about_rules(own_key):
        cages = [layout for layout in layouts if layout.text.startswith(KILLER)]
        puzzles = [Entry("." * layout.size**2, where=record.where) for layout in cages]
    if not puzzles and named and solutions:
        return [Problem(record.where, "this record has a solution, but no puzzle that can be read")]
    if not puzzles:  # Its rows may have keys, such as "row1".
        rows = [found for key, found in held.items() if not claims.is_aside(key)]
        return solutions or layouts or lists.contents(Bracket(record.where), rows, is_a_grid=False)
    if len(layouts) == len(puzzles) > 1:
        puzzles = [described(one, None, [own]) for one, own in zip(puzzles, layouts, strict=True)]
        said = [claim for claim in said if not claim.size]
    name = next(filter(None, map(record.text, _NAMES)), None) if len(puzzles) == 1 else None
    return _solved([described(one, name, _about(one, said)) for one in puzzles], solutions, record)


def _said_in(key: str, value: Value, found: Contents, size: int, where: str) -> list[Claim]:
    """Many numbers that are no grid and were not understood may be anything, such as cages."""
    if isinstance(value, str) and _FIGURE.fullmatch(value) and not claims.is_about_rules(key):
        return []
    said = [one for one in found if isinstance(one, Claim)]
    if not (said and isinstance(value, str)):
        said += statements_in(key, value, size, where)
    is_a_grid = any(isinstance(one, Entry) for one in found)
    if not (said or is_a_grid or role(key) or claims.is_aside(key)) and _is_data(value):
        return [Claim(where, key, Weight.SENTENCE)]
    return said


def _is_data(value: Value) -> bool:
    if isinstance(value, str):
        return bool(re.fullmatch(r"(?i)\w{70,}|r\dc\d", value))
    has_lists = any(isinstance(one, Bracket) and one.words for one in value.values)
    inner = [*value.values, *(one for one in value.fields.values() if isinstance(one, Bracket))]
    return has_lists or isinstance(value.get("cells"), Bracket) or any(map(_is_data, inner))


def _grids(contents: Contents) -> list[Found]:
    return [one for one in contents if isinstance(one, Entry | Problem)]


def _under(key: str, found: Found, is_a_group: bool) -> Found:
    """A key such as "diagonal" states the rule of the puzzles under it. "killer" may be a level."""
    is_stated = claims.is_a_rule(key) and key != "x" and "killer" not in key.lower()
    weigh = claims.stated if is_stated else claims.as_a_class if is_a_group else claims.signs
    return described(found, None, [] if role(key) == "puzzle" else weigh(key, found.where))


def _about(found: Found, said: list[Claim]) -> list[Claim]:
    """A puzzle that says it is classic may be the exception in its collection."""
    own = found.claims if isinstance(found, Entry) else ()
    is_classic = any(claims.meaning(claim.text).is_classic for claim in own)
    return [claims.weakened(claim) for claim in said] if is_classic else said


def _solved(puzzles: list[Found], solutions: list[Found], record: Bracket) -> list[Found]:
    status = record.text("status")
    is_ours = status in names.OUR_STATUSES or record.text("board_us")
    if is_ours and isinstance(puzzles[0], Entry):
        puzzles[0] = replace(puzzles[0], is_judged=True)
    if len(solutions) == len(puzzles) and status != "multiple":  # Then we give one of several.
        return [one for pair in map(solved, puzzles, solutions) for one in pair]
    return puzzles + solutions if len(puzzles) > 1 else puzzles
