"""Other programs' notations that fit in a line.

Each is a pattern, and a function that spells a match as we would, or raises ValueError with the
cause. What stands around a match, such as a name or a solution, is then read as for any puzzle.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import forum, hodoku, killers, padded, solo, sudokuwiki


class Notation(NamedTuple):
    pattern: re.Pattern[str]
    respell: Callable[[re.Match[str]], str]


PUZZLES = (  # Each becomes a puzzle's text, or 729 candidates.
    Notation(killers.NUMBERS, killers.from_numbers),
    Notation(killers.ARROWS, killers.from_arrows),
    Notation(solo.GAME_ID, solo.respell),
    Notation(hodoku.LINE, hodoku.respell),
    Notation(sudokuwiki.PACKED, sudokuwiki.respell),
)
ROWS = (  # Each becomes a plain row.
    Notation(forum.MARKED_ROW, forum.without_signs),
    Notation(padded.ROW, padded.without_padding),
    Notation(killers.NAMED_CAGE, killers.without_letters),
    Notation(re.compile(r"^[1-9:]{9}\s*$"), lambda row: row[0].replace(":", "_")),  # : for a blank
)


def respelled(text: str, notations: Sequence[Notation]) -> str:
    for notation in notations:
        text = notation.pattern.sub(notation.respell, text)
    return text
