"""A hint by degrees: 1 where to look, 2 which technique, 3 the step itself.

The short forms are made from a step's data alone, so a new technique needs nothing here.
"""

from ..grid import UNITS, name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hints import Step

COLUMNS, ROWS = 16, 8


def cells(step: "Step", degree: int) -> "list[int]":
    """The cells to point at: the unit to look at, and in the end the step's own."""
    if _is_last(step, degree):
        return sorted({cell for cell, _ in step.pattern + step.placements + step.eliminations})
    return list(UNITS[9 * _unit(step) : 9 * _unit(step) + 9])


def sentence(step: "Step", degree: int) -> str:
    if _is_last(step, degree):
        from ..sentences import sentence

        return sentence(step)
    unit = _unit(step)
    where = "Look at %s %d" % (("row", "column", "box")[unit // 9], unit % 9 + 1)
    return where + ("." if degree == 1 else ": %s." % step.technique)


def short(step: "Step", degree: int) -> "list[str]":
    """At most ROWS lines of at most COLUMNS characters."""
    if not _is_last(step, degree):
        return _wrapped(sentence(step, degree).replace(".", ""))[:ROWS]
    title = step.technique or step.status
    head = _wrapped(title[0].upper() + title[1:] + ":" * bool(step.pattern))[: ROWS // 2]
    losses: dict[int, str] = {}
    for cell, digit in sorted(step.eliminations):
        losses[cell] = losses.get(cell, "") + str(digit)
    body = [name(c) + (" not " if len(d) < 8 else " not") + d for c, d in sorted(losses.items())]
    tail = ["then " * bool(step.then) + "%s is %d" % (name(c), d) for c, d in step.placements[:1]]
    if step.pattern and not body and not tail:
        tail = ["check " + name(step.cells[0])]
    room = ROWS - len(head) - len(tail)
    if len(body) > room:
        body[room - 1 :] = ["and %d more" % (len(body) - room + 1)]
    return head + body + tail


def _is_last(step: "Step", degree: int) -> bool:
    if degree not in (1, 2, 3):
        raise ValueError("a hint's degree is 1, 2 or 3")
    return degree == 3 or not step.pattern


def _unit(step: "Step") -> int:
    """The first unit of the argument, or else the box of its first cell."""
    cell = step.cells[0]
    return int(step.units[0] if step.units else 18 + cell // 27 * 3 + cell % 9 // 3)


def _wrapped(text: str) -> "list[str]":
    lines: list[str] = []
    for word in text.split():
        if lines and len(lines[-1]) + len(word) < COLUMNS:
            lines[-1] += " " + word
        else:
            lines += [word[at : at + COLUMNS] for at in range(0, len(word), COLUMNS)]
    return lines
