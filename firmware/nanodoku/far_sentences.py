"""The reasons that few hints need, for sentences.py: from strong links up, and off the ladder."""

import nanodoku

from .grid import name
from .sentences import line, listed, losers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LINES = """
links|{0} and {1} cannot both have their {digit} in {2}, and their other places all see {targets}
xy|whichever digit {cell} takes, {wings} is {struck}
xyz|whichever digit {cell} takes, {cells} is {struck}
rectangle|the rectangle through {cell} would have two solutions if it held only {pair}
loop|the loop through {cell} would have two solutions if it held only {pair}
extra|and its only other candidate is {struck}
set|and its other candidates complete a subset in {0}
kept|and {0} must have its {kept} there
probe|if {cell} were {digit}, {singles} would leave {gap}
"""


def reason(key: str, step: "Any", units: list[str]) -> str:
    if not step.pattern:
        return "the pattern is left out here"
    text = line(_LINES, key)
    if not text:
        return nanodoku.deep_sentences.REASONS[key](step, units[:])  # type: ignore[no-any-return]
    (cell, digit), (_, second) = step.pattern[:2]
    last_cell, last_digit = step.pattern[-1]
    struck = step.eliminations[0][1] if step.eliminations else 0
    singles = listed("%d in %s" % (d, name(c)) for c, d in step.pattern[1:-1])
    return text.format(
        *units,
        cell=name(cell),
        digit=digit,
        cells=listed(map(name, sorted(step.cells)), "or"),
        wings=listed(map(name, sorted(step.cells[1:])), "or"),
        targets=losers(step, struck),
        struck=struck,
        kept=digit + second - struck,
        pair=listed((digit, second)),
        singles="singles would put %s, which" % singles if singles else "that",
        gap="no %d in %s" % (last_digit, units[0]) if units else name(last_cell) + " empty",
    )
