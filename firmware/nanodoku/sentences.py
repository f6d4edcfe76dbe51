"""Steps in English. A gadget that only highlights cells need not load this."""

import nanodoku

from .grid import name
from .ladder import LADDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# A row of the ladder names the lines that make its reason. Off the ladder, the key is the
# technique or the status. Numbers are the step's units. One string takes the least heap,
# and far_sentences.py has the rarer lines.
_LINES = """
multiple|The puzzle has more than one solution.
unsolvable|The puzzle has no solution.
gave_up|The solver gave up on this puzzle.
finished|The puzzle is solved.
wrong entry|{cell} is not {digit}: erase it.
missing mark|The marks in {cell} lack its true digit: look at that cell again.
reveal|No simple step fills a cell here, so one is revealed: {cell} is {digit}.
last|{0} has one empty cell
place|{digit} has one place in {0}
digit|{cell} has one candidate left
locked|the {digit} of {0} must lie in {1}
naked|{cells} use up {digits} in {0}
hidden|{0} has room for {digits} only in {cells}
direct|which leaves one place for {placed} in {last}
fish|the {digit}s of {bases} must lie in {covers}
"""


def sentence(step: "Any") -> str:
    """What a Step of hints.py says."""
    technique = step.technique or step.status
    units = ["%s %d" % (("row", "column", "box")[unit // 9], unit % 9 + 1) for unit in step.units]
    rows = LADDER if (step.rating or 0) < 5 else nanodoku.deep_ladder.ROWS
    keys = [key for row in rows if row.name == technique for key in row.sentence.split()]
    placed = ""
    for cell, digit in step.placements:
        placed = "%s is %d" % (name(cell), digit)
    cell, digit = step.pattern[0] if step.pattern else (0, 0)
    if not step.pattern and (placed or step.eliminations):  # See deep_ladder.brief.
        keys = [""]
    text = ", ".join(
        line(_LINES, key).format(
            *units,
            cell=name(cell),
            digit=digit,
            cells=listed(map(name, sorted(step.cells))),
            digits=listed(step.digits),
            bases=listed(units[: len(units) // 2]),
            covers=listed(units[len(units) // 2 :]),
            last=units and units[-1],
            placed=placed[-1:],
        )
        or nanodoku.far_sentences.reason(key, step, units)
        for key in keys or [technique]
    )
    if text[-1] == ".":
        return text

    text = "%s%s: %s, " % (technique[0].upper(), technique[1:], text)
    if not step.eliminations:
        return text + "so %s." % placed
    losses: dict[str, list[int]] = {}
    for digit in range(1, 10):
        losses.setdefault(losers(step, digit), []).append(digit)
    strikes = [listed(losses[cells]) + " from " + cells for cells in losses if cells]
    text += "so strike %s." % "; ".join(sorted(strikes))
    if step.then:
        later = ", %d steps on," % len(step.then) if step.then[1:] else ""
        text += " Then%s %s (%s)." % (later, placed, step.then[-1].technique)
    return text


def line(lines: str, key: str) -> str:
    """The key's line, or "" if it has none."""
    return lines.split("\n%s|" % key)[-1].split("\n")[0]


def losers(step: "Any", lost: int) -> str:
    return listed(sorted(name(cell) for cell, digit in step.eliminations if digit == lost))


def listed(things: "Iterable[object]", last: str = "and") -> str:
    words = list(map(str, things))
    return "%s %s %s" % (", ".join(words[:-1]), last, words[-1]) if words[1:] else "".join(words)
