"""A grid with one digit or sign in each cell."""

from collections.abc import Sequence

from rich.text import Text

from nanodoku.rules import Rules
from nanodoku_host.display import frame

BLANK = "·"


def symbol_width(rules: Rules) -> int:
    """2 where a file numbers its digits up to 16."""
    return max(map(len, rules.symbols))


def face(rules: Rules, digit: int, style: str) -> Text:
    """What a cell shows of its digit, which is 0 if it is empty."""
    return Text.assemble((rules.symbols[digit], style) if digit else (BLANK, frame.FRAME))


def draw(rules: Rules, faces: Sequence[Text], numbered: bool = False) -> list[Text]:
    width = symbol_width(rules)
    cells = [[Text.assemble(" " * (1 + width - len(face)), face, " ")] for face in faces]
    return frame.draw(rules, cells, numbered)
