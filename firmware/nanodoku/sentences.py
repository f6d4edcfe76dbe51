"""Steps in English. A gadget that only highlights cells need not load this."""

from .grid import name
from .ladder import LADDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# A row of the ladder names the lines that make its reason. Off the ladder, the key is the
# technique or the status. Numbers are the step's units. One string takes the least heap.
_LINES = """
multiple|The puzzle has more than one solution.
unsolvable|The puzzle has no solution.
gave_up|The solver gave up on this puzzle.
finished|The puzzle is solved.
wrong entry|{cell} is not {digit}: erase it.
missing mark|The marks in {cell} lack its true digit: look at that cell again.
reveal|No simple step fills a cell here, so one is revealed: {cell} is {digit}.
brief|the pattern is left out here
probe|if {cell} were {digit}, {singles} would leave {gap}
last|{0} has one empty cell
place|{digit} has one place in {0}
digit|{cell} has one candidate left
locked|the {digit} of {0} must lie in {1}
naked|{cells} use up {digits} in {0}
hidden|{0} has room for {digits} only in {cells}
direct|which leaves one place for {placed} in {last}
fish|the {digit}s of {bases} must lie in {covers}
links|{0} and {1} cannot both have their {digit} in {2}, and their other places all see {targets}
xy|whichever digit {cell} takes, {wings} is {struck}
xyz|whichever digit {cell} takes, {either} is {struck}
rectangle|the rectangle through {cell} would have two solutions if it held only {pair}
loop|the loop through {cell} would have two solutions if it held only {pair}
extra|and its only other candidate is {struck}
set|and its other candidates complete a subset in {0}
kept|and {0} must have its {kept} there
"""


def sentence(step: "Any") -> str:
    """What a Step of hints.py says."""
    technique = step.technique or step.status
    units = ["%s %d" % (("row", "column", "box")[unit // 9], unit % 9 + 1) for unit in step.units]
    rows: Any = LADDER
    deep: Any = ()
    if (step.rating or 0) >= 5:
        from .deep_ladder import ROWS as rows
        from .deep_sentences import REASONS as deep
    keys = [key for row in rows if row.name == technique for key in row.sentence.split()]
    pattern = step.pattern or step.eliminations or step.placements
    if pattern and not step.pattern:
        keys = ["brief"]
    text = ", ".join(
        deep[key](step, units[:]) if key in deep else _LINES.split("\n%s|" % key)[1].split("\n")[0]
        for key in keys or [technique]
    )
    if not pattern:
        return text
    cell, digit = pattern[0]
    second = pattern[:2][-1][1]
    last_cell, last_digit = pattern[-1]
    struck = step.eliminations[0][1] if step.eliminations else 0
    singles = ["%d in %s" % (d, name(c)) for c, d in pattern[1:-1] if not step.rating]
    text = text.format(
        *units,
        cell=name(cell),
        digit=digit,
        cells=listed(map(name, sorted(step.cells))),
        digits=listed(step.digits),
        wings=listed(map(name, sorted(step.cells[1:])), "or"),
        either=listed(map(name, sorted(step.cells)), "or"),
        bases=listed(units[: len(units) // 2]),
        covers=listed(units[len(units) // 2 :]),
        last=units and units[-1],
        placed=step.placements and step.placements[0][1],
        targets=_losers(step, struck),
        struck=struck,
        kept=digit + second - struck,
        pair=listed((digit, second)),
        singles="singles would put %s, which" % listed(singles) if singles else "that",
        gap="no %d in %s" % (last_digit, units[0]) if units else name(last_cell) + " empty",
    )
    if text[-1] == ".":
        return text

    text = "%s%s: %s, " % (technique[0].upper(), technique[1:], text)
    placed = ""
    for cell, digit in step.placements:
        placed = "%s is %d" % (name(cell), digit)
    if not struck:
        return text + "so %s." % placed
    losses: dict[str, list[int]] = {}
    for digit in range(1, 10):
        losses.setdefault(_losers(step, digit), []).append(digit)
    strikes = [listed(losses[cells]) + " from " + cells for cells in losses if cells]
    text += "so strike %s." % "; ".join(sorted(strikes))
    if step.then:
        later = ", %d steps on," % len(step.then) if step.then[1:] else ""
        text += " Then%s %s (%s)." % (later, placed, step.then[-1].technique)
    return text


def _losers(step: "Any", lost: int) -> str:
    return listed(sorted(name(cell) for cell, digit in step.eliminations if digit == lost))


def listed(things: "Iterable[object]", last: str = "and") -> str:
    words = list(map(str, things))
    return "%s %s %s" % (", ".join(words[:-1]), last, words[-1]) if words[1:] else "".join(words)
