"""The table of formats, and a file for each."""

import re
from collections.abc import Callable, Iterable, Iterator

from ..document import Document, Format, Line
from ..items import Break, Entry, Item, Problem, Title
from . import (
    brackets,
    cages,
    fpuzzles,
    hodoku,
    killers,
    lines,
    opensudoku,
    rows,
    runs,
    solo,
    sudokuwiki,
    sumocue,
    tables,
    titles,
)

_COMMENT_SIGNS = re.compile(r"^\s*(?:#+|//+!?|%+|/\*+)|\*+/\s*$")
_MOST_COMMENTS = 10_000  # Lines that are kept in case the file has nothing else


def _notation(
    name: str, pattern: re.Pattern[str], respell: Callable[[re.Match[str]], str]
) -> Format:
    """A format that fits in a line. `respell` gives our text for a match, or raises ValueError.

    What stands around the match, such as a name or a solution, is then read as for any puzzle.
    """

    def read(document: Document) -> list[Item]:
        line = document.take()
        text, mark, comment = line.text.partition(" # ")
        try:
            return lines.items_in(Line(line.where, pattern.sub(respell, text) + mark + comment))
        except ValueError as error:
            return [Problem(line.where, str(error))]

    return Format(name, lambda document: pattern.search(document.line.text), read)


FORMATS = (  # The first that recognises a line reads it.
    Format("a plain line of a list", lines.is_plain, lines.read_plain),
    Format("a plain row, or an empty line", rows.is_plain, runs.read),
    Format("OpenSudoku", opensudoku.recognises, opensudoku.read),
    Format("JSON or an array", brackets.recognises, brackets.read),
    Format("CSV with a header", tables.recognises, tables.read),
    Format("a section of .sdk", titles.is_section, titles.read_section),
    Format("a comment or a setting", titles.is_remark, titles.read),
    Format("a line of rules", titles.is_rules, titles.read_rules),
    Format("f-puzzles", fpuzzles.recognises, fpuzzles.read),
    _notation("a killer in numbers", killers.NUMBERS, killers.from_numbers),
    _notation("a killer in arrows", killers.ARROWS, killers.from_arrows),
    _notation("Solo", solo.GAME_ID, solo.respell),
    _notation("SudokuWiki's killer", sudokuwiki.KILLER, sudokuwiki.from_colours),
    _notation("SudokuWiki's packed board", sudokuwiki.PACKED, sudokuwiki.from_packed),
    _notation("SumoCue", sumocue.JIGSAW, sumocue.respell),
    _notation("constraint text", titles.CONSTRAINT_TEXT, titles.refuse_constraint_text),
    _notation("HoDoKu", hodoku.LINE, hodoku.respell),
    Format("a list of cages", cages.is_list, cages.read_list),
    Format("sums of labelled cages", cages.are_sums, cages.refuse_sums),
    Format("a puzzle in a line", lines.recognises, lines.read),
    Format("rows", rows.recognises, runs.read),
    Format("a title", bool, titles.read),
)


def items_in(source: Iterable[Line | Break]) -> Iterator[Item]:
    """A grid that is commented out counts only in a file that has no other."""
    comments: list[Line] = []
    items = Document(source, FORMATS).items()
    for item in items:
        yield item
        if isinstance(item, Entry | Problem):
            yield from items
            return
        if isinstance(item, Title) and len(comments) < _MOST_COMMENTS:
            comments.append(Line(item.where, _COMMENT_SIGNS.sub("", item.text)))
    # A whole puzzle in a line was commented out on purpose.
    rest = [line for line in comments if not lines.has_a_puzzle(line.text)]
    yield from Document(rest, FORMATS).items()
