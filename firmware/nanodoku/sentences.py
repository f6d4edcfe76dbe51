"""Steps in English. A gadget that only highlights cells need not load this."""

from .grid import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# The first line whose key is part of the technique's name, or of the status, is used. It is a
# whole sentence, or else a reason. Numbers are the step's units. One string takes the least heap.
_LINES = """\
multiple|The puzzle has more than one solution.
unsolvable|The puzzle has no solution.
gave_up|The solver gave up on this puzzle.
finished|The puzzle is solved.
wrong|{cell} is not {digit}: erase it.
missing|The marks in {cell} lack its true digit: put back {digits}.
reveal|No simple step fills a cell here, so one is revealed: {cell} is {digit}.
last|{0} has one empty cell
hidden single|{digit} has one place in {0}
naked single|{cell} has one candidate left
naked|{cells} use up {digits} in {0}
hidden|{0} has room for {digits} only in {cells}
X-W|the {digit}s of {0} and {1} must lie in {2} and {3}
Sword|the {digit}s of {0}, {1} and {2} must lie in {3}, {4} and {5}
XY|whichever digit {cell} takes, {wings} is {struck}
pointing|the {digit} of {0} must lie in {1}
claiming|the {digit} of {0} must lie in {1}
type 1|{deadly}
type 2|{deadly}, and its only other candidate is {struck}
type 3|{deadly}, and its other candidates complete a subset in {0}
type 4|{deadly}, and {0} must have its {kept} there
probe|if {cell} were {digit}, singles would leave {gap}
|{0} and {1} cannot both have their {digit} in {2}, and their other places all see {targets}"""


def sentence(step: "Any") -> str:
    """What a Step of hints.py says."""
    technique = step.technique or step.status
    rows = (line.split("|") for line in _LINES.split("\n"))
    text = next(text for key, text in rows if key in technique)
    if not step.pattern:
        return text
    units = ["%s %d" % (("row", "column", "box")[unit // 9], unit % 9 + 1) for unit in step.units]
    cell, digit = step.pattern[0]
    second = step.pattern[:2][-1][1]
    last_cell, last_digit = step.pattern[-1]
    struck = step.eliminations[0][1] if step.eliminations else 0
    shape = "loop" if "loop" in technique else "rectangle"
    text = text.format(
        *units,
        cell=name(cell),
        digit=digit,
        cells=_listed(map(name, sorted(step.cells))),
        digits=_listed(step.digits),
        wings=_listed(map(name, sorted(step.cells["Z" not in technique :])), "or"),
        targets=_losers(step, struck),
        struck=struck,
        kept=digit + second - struck,
        deadly="the %s through %s would have two solutions if it held only %d and %d"
        % (shape, name(cell), digit, second),
        gap="no %d in %s" % (last_digit, units[0]) if units else name(last_cell) + " empty",
    )
    if text[-1] == ".":
        return text

    text = "%s%s: %s, " % (technique[0].upper(), technique[1:], text)
    placed = ""
    for cell, digit in step.placements:
        placed = "%s is %d" % (name(cell), digit)
    if "direct" in technique:
        text += "which leaves one place for %d in %s, " % (digit, units[-1])
    if not struck:
        return text + "so %s." % placed
    losses: dict[str, list[int]] = {}
    for digit in range(1, 10):
        losses.setdefault(_losers(step, digit), []).append(digit)
    strikes = [_listed(losses[cells]) + " from " + cells for cells in losses if cells]
    text += "so strike %s." % "; ".join(sorted(strikes))
    if step.then:
        later = ", %d steps on," % len(step.then) if step.then[1:] else ""
        text += " Then%s %s (%s)." % (later, placed, step.then[-1].technique)
    return text


def _losers(step: "Any", lost: int) -> str:
    return _listed(sorted(name(cell) for cell, digit in step.eliminations if digit == lost))


def _listed(things: "Iterable[object]", last: str = "and") -> str:
    words = list(map(str, things))
    return "%s %s %s" % (", ".join(words[:-1]), last, words[-1]) if words[1:] else "".join(words)
