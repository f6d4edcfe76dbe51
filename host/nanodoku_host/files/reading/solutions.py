"""A solution that is printed below its puzzle, as QQWing, the sketch and magazines do."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from .parts import Entry, Problem

ANSWER = re.compile(r"(?:solution|answer|SOLVED$|NOT SOLVED$)", re.IGNORECASE)
UNTITLED = ""  # The name of a grid with no text between it and the puzzle before.


def pair(items: Iterable[Entry | Problem | None]) -> Iterator[Entry | Problem]:
    """Hold each puzzle back until it is known whether its solution follows, or a pipe pauses."""
    last: Entry | None = None
    held = False
    for item in items:
        if last and isinstance(item, Entry) and item.name is not None and _answers(item, last):
            if held:
                yield last if "." in item.puzzle else replace(last, solution=item.puzzle)
            last, held = None, False
            continue
        if last and held:
            yield last
        held = False
        if isinstance(item, Entry):
            last, held = replace(item, name=None) if item.name == UNTITLED else item, True
        elif item:
            last = None
            yield item
    if last and held:
        yield last


def _answers(entry: Entry, puzzle: Entry) -> bool:
    """Whether an entry is no puzzle of its own, but what came of the one before."""
    labelled = ANSWER.match(entry.name or "")
    if puzzle.solution or not labelled and entry.name != UNTITLED:
        return False
    if "." in entry.puzzle and entry.name != "NOT SOLVED":
        return False
    givens = [(a, b) for a, b in zip(puzzle.puzzle, entry.puzzle, strict=True) if a != "."]
    wrong = sum(a != b for a, b in givens)
    if labelled and labelled[0] == entry.name and len(givens) < 81:
        return True  # With no number, it cannot be meant for another puzzle.
    return wrong <= len(givens) // 4 if labelled else not wrong and 17 <= len(givens) < 81
