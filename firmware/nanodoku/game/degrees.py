"""A hint by degrees: 1 where to look, 2 which technique, 3 the step itself.

The short forms are made from a step's data alone, so a new technique needs nothing here.
"""

from ..grid import UNITS, units_of
from ..parts import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .. import sentences
    from ..hints import Step
    from ..techniques import words
else:
    sentences, words = late("sentences"), late("techniques.words")

COLUMNS, ROWS = 16, 8


def cells(step: "Step", degree: int) -> "list[int]":
    """The cells to point at: the unit to look at, and in the end the step's own."""
    if _tells_all(step, degree):
        changed = [cell for cell, _ in step.placements + step.eliminations]
        return sorted(set(changed + list(step.cells)))
    unit = _unit(step)
    if step.rules:
        return list(step.rules.groups()[unit])
    return list(UNITS[9 * unit : 9 * unit + 9])


def sentence(step: "Step", degree: int) -> str:
    if _tells_all(step, degree):
        return sentences.sentence(step)
    return _nudge(step, degree) + "."


def short(step: "Step", degree: int, columns: int = COLUMNS, rows: int = ROWS) -> "list[str]":
    """At most `rows` lines of at most `columns` characters."""
    if not _tells_all(step, degree):
        return wrapped(_nudge(step, degree), columns)[:rows]
    title = words.title(step) + (":" if step.cells else "")
    head = wrapped(title, columns)[: rows // 2]
    tail = wrapped(_outcome(step), columns)
    strikes = _strikes(step, columns)
    room = rows - len(head) - len(tail)
    if len(strikes) > room > 0:
        strikes[room - 1 :] = ["and %d more" % (len(strikes) - room + 1)]
    return (head + strikes + tail)[:rows]


def wrapped(text: str, columns: int = COLUMNS) -> "list[str]":
    """Lines that break between words, and inside a word that is longer than a line."""
    lines: list[str] = []
    for word in text.split():
        if lines and len(lines[-1]) + 1 + len(word) <= columns:
            lines[-1] += " " + word
        else:
            lines += [word[at : at + columns] for at in range(0, len(word), columns)]
    return lines


def _tells_all(step: "Step", degree: int) -> bool:
    if degree not in (1, 2, 3):
        raise ValueError("a hint's degree is 1, 2 or 3")
    return degree == 3 or not step.cells


def _nudge(step: "Step", degree: int) -> str:
    where = words.unit_name(step, _unit(step))
    if degree == 1:
        return "Look at " + where
    return "Look at %s: %s" % (where, step.technique)


def _unit(step: "Step") -> int:
    """The first unit of the argument, or else the box or region of its first cell."""
    if step.units:
        return int(step.units[0])
    cell = int(step.cells[0])
    if step.rules:
        return int(2 * step.rules.size + step.rules.regions[cell])
    _, _, box = units_of(cell)
    return box


def _outcome(step: "Step") -> str:
    """The digit that a step places, or the cell to check if it changes nothing."""
    if step.placements:
        cell, digit = step.placements[0]
        placed = "%s is %s" % (words.cell_name(step, cell), words.digit_name(step, digit))
        return "then " + placed if step.then else placed
    if step.cells and not step.eliminations:
        return "check " + words.cell_name(step, step.cells[0])
    return ""


def _strikes(step: "Step", columns: int) -> "list[str]":
    """A line such as "r5c3 not 37" for each cell that loses candidates."""
    lost: dict[int, str] = {}
    for cell, digit in sorted(step.eliminations):
        lost[cell] = lost.get(cell, "") + words.digit_name(step, digit)
    lines = []
    for cell in sorted(lost):
        line = "%s not %s" % (words.cell_name(step, cell), lost[cell])
        if len(line) == columns + 1:
            line = line.replace("not ", "not")
        lines += wrapped(line, columns)
    return lines
