"""The links of f-puzzles, which SudokuPad opens too: JSON, packed by lz-string."""

import json
import re
import urllib.parse
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nanodoku import rules

from .. import claims, layouts, names
from ..cells import LARGEST, SMALLEST
from ..decoding import LONGEST_LINE
from ..document import Document
from ..items import Claim, Entry, Found, Problem, Weight, described
from . import cages

_PACKED = re.compile(r"(?:^|(?<=\W)|fpuz(?:zles)?)(?P<packed>N4I[\w+/%=$-]{20,})")  # N4I is {"
# What is packed can be as long as the square of its link, so this bounds the memory too.
_LONGEST = 20_000

_READ = ("size", "grid", "title", "ruleset", "solution", "killercage", "diagonal+", "diagonal-")
_NO_RULES = ("author", "disabledlogic", "truecandidatesoptions", "highlightConflicts")
_DRAWINGS = ("line", "circle", "rectangle", "text", "cage", "c", "cArray")  # Of any meaning
_IN_A_CELL = ("value", "given", "region", "centerPencilMarks", "cornerPencilMarks", "highlight")


def recognises(document: Document) -> object:
    return _PACKED.search(document.line.body)


def read(document: Document) -> Iterator[Found]:
    line = document.take()
    said = claims.in_text(re.sub(r"\S{40,}", " ", line.text), line.where)  # Beside the links
    for match in _PACKED.finditer(line.body):
        try:
            entry = _entry(_unpacked(urllib.parse.unquote(match["packed"])), line.where)
            yield described(entry, entry.name or names.in_comment(line.parts[1]), said)
        except _Refused as error:
            yield Problem(line.where, f"this f-puzzles link {error}")
        except Exception:  # lzstring may raise anything, and so may a value of another shape.
            yield Problem(line.where, "this packed link is damaged, or is not of f-puzzles")


class _Refused(Exception):
    pass


def _unpacked(packed: str) -> Any:
    from lzstring import LZString  # type: ignore[import-untyped]

    if len(packed) > _LONGEST:
        raise _Refused(f"is over {_LONGEST:,} characters long")
    text = LZString.decompressFromBase64(packed.replace("-", "/"))
    # JavaScript's strings are UTF-16, so a rare letter comes as two halves.
    halves = text[:LONGEST_LINE].encode("utf-16", "surrogatepass")
    return json.loads(halves.decode("utf-16", "replace"))


def _entry(puzzle: Any, where: str) -> Entry:
    size, cells = puzzle["size"], [cell for row in puzzle["grid"] for cell in row]
    if not SMALLEST <= size <= LARGEST:
        raise _Refused(f"is of size {size}, and sizes go from 4 to 16")
    givens = [int(cell["value"]) if cell.get("given") else 0 for cell in cells]
    if {len(row) for row in puzzle["grid"]} | {len(puzzle["grid"])} != {size} or min(givens) < 0:
        raise ValueError
    used = [key for key, value in puzzle.items() if value and key not in _READ + _NO_RULES]
    used += [key for cell in cells for key in cell if cell[key] and key not in _IN_A_CELL]
    if bool(puzzle.get("diagonal+")) != bool(puzzle.get("diagonal-")):
        used.append("only one diagonal")
    if unknown := [key for key in dict.fromkeys(used) if key not in _DRAWINGS]:
        raise _Refused(f"has a rule that is not known here: {', '.join(unknown)[:100]}")

    title, ruleset = str(puzzle.get("title") or ""), str(puzzle.get("ruleset") or "")
    in_words = claims.meaning(ruleset)
    sentences = [ruleset] if in_words.names_rules or in_words.unknown else used[:1]
    said = [Claim(where, words, Weight.SENTENCE) for words in sentences]
    said += claims.signs(title, where)
    text = rules.spell(givens) + _regions(cells, size) + ("+x" if puzzle.get("diagonal+") else "")
    if listed := puzzle.get("killercage"):
        pairs = [(str(cage.get("value") or ""), cage["cells"]) for cage in listed]
        said.append(cages.killer(pairs, size, where))
    entry = Entry(text, where=where)
    entry = described(entry, names.single_spaced(title), said)
    solution = puzzle.get("solution") or ()
    if len(solution) == len(cells) and all(digit in range(1, size + 1) for digit in solution):
        return replace(entry, solution=rules.spell(solution))
    return entry


def _regions(cells: list[Any], size: int) -> str:
    """A cell names its region only if that is not its box. A size with no boxes has rows."""
    rows = max(count for count in range(1, size) if size % count == 0 and count * count <= size)
    boxes = layouts.boxes(rows, size // rows)
    regions = [cell.get("region", box) for cell, box in zip(cells, boxes, strict=True)]
    jigsaw = layouts.jigsaw(regions)
    if None in regions or jigsaw.fault:
        raise _Refused(f"has regions that are not {size} of {size} cells each")
    return "" if size in rules.BOXES and jigsaw == layouts.jigsaw(boxes) else jigsaw.text
