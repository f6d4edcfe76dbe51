"""Steps in English. A gadget that only highlights cells need not load this."""

from .grid import name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_NOTICES = {
    "multiple": "The puzzle has more than one solution.",
    "unsolvable": "The puzzle has no solution.",
    "gave_up": "The solver gave up on this puzzle.",
    "finished": "The puzzle is solved.",
    "wrong entry": "{cell} is not {digit}: erase it.",
    "missing mark": "The marks in {cell} have lost its digit: put back {digits}.",
    "reveal": "No simple step fills a cell here, so this is revealed: {cell} is {digit}.",
}

# The first row whose key is part of the technique's name gives the reason.
_REASONS = (
    ("last", "{0} has one empty cell"),
    ("hidden single", "{digit} has one place in {0}"),
    ("naked single", "its peers leave {cell} one digit"),
    ("pointing", "the {digit} of {0} must lie in {1}"),
    ("claiming", "the {digit} of {0} must lie in {1}"),
    ("naked", "{cells} take {digits} between them"),
    ("hidden", "in {0}, {digits} fit only {cells}"),
    ("X-Wing", "the {digit}s of {0} and {1} must lie in {2} and {3}"),
    ("Sword", "the {digit}s of {0}, {1} and {2} must lie in {3}, {4} and {5}"),
    ("Wing", "whichever digit {cell} takes, {cells} hold a {struck}"),
    ("unique", "{digit} and {second} alone in the {shape} from {cell} would give two solutions"),
    ("probe", "if {cell} were {digit}, singles would leave {gap}"),
    ("", "{0} and {1} cannot both have their {digit} in {2}, and each has one other choice"),
)


def sentence(step: "Any") -> str:
    """What a Step of hints.py says."""
    if not step.pattern:
        return _NOTICES[step.technique or step.status]
    technique = step.technique
    units = ["%s %d" % (("row", "column", "box")[unit // 9], unit % 9 + 1) for unit in step.units]
    (cell, digit), (last_cell, last_digit) = step.pattern[0], step.pattern[-1]
    words = {
        "cell": name(cell),
        "digit": digit,
        "second": step.pattern[:2][-1][1],
        "cells": _listed(map(name, step.cells)),
        "digits": _listed(step.digits),
        "struck": step.eliminations and step.eliminations[0][1],
        "shape": "loop" if "loop" in technique else "rectangle",
        "gap": "no %d in %s" % (last_digit, units[0]) if units else name(last_cell) + " empty",
    }
    if technique in _NOTICES:
        return _NOTICES[technique].format(**words)

    reason = [text for key, text in _REASONS if key in technique][0].format(*units, **words)
    text = "%s%s: %s, so " % (technique[0].upper(), technique[1:], reason)
    placed = _listed("%s is %d" % (name(cell), digit) for cell, digit in step.placements)
    if not step.eliminations:
        return text + placed + "."
    losses: dict[str, list[int]] = {}
    for lost in range(1, 10):
        cells = _listed(name(cell) for cell, digit in sorted(step.eliminations) if digit == lost)
        if cells:
            losses.setdefault(cells, []).append(lost)
    text += "strike %s." % "; ".join(sorted(_listed(losses[c]) + " from " + c for c in losses))
    if step.then:
        text += " Then %s (%s)." % (placed, ", ".join(later.technique for later in step.then))
    return text


def _listed(things: "Iterable[object]") -> str:
    words = [str(thing) for thing in things]
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 1 else words)
