"""The reasons of the steps from 5.0 up, for sentences.py. A row of deep_ladder.py names them."""

from .grid import name
from .sentences import listed
from .sheet import UNIT_BITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Claim = tuple[int, int, int]


def _said(claim: "Claim") -> str:
    return "%s is %s%d" % (name(claim[0]), "" if claim[2] else "not ", claim[1])


def _branch(links: "Sequence[tuple[Claim, Claim]]", units: list[str]) -> str:
    """One assumption and what follows from it. It uses up the units that it names."""
    before = links[0][0]
    text = "if " + _said(before)
    for n, (cause, effect) in enumerate(links):
        if links[n + 1 : n + 2] and links[n + 1][1] == effect:
            continue  # The effect has more causes, and all have been stated.
        cell, digit, holds = effect
        if not holds:
            text += "%s then %s" % ("," if not n else ";", _said(effect))
            text += "" if cause == before else " (as %s)" % _said(cause)
        else:
            text += ", then " if not n else ", so " if (before, effect) in links else "; now "
            if cause[0] == cell:
                text += "%s can only be %d" % (name(cell), digit)
            else:
                text += "%s has its %d in %s" % (units.pop(0), digit, name(cell))
        before = effect
    return text


def _cases(step: "Any", units: list[str], choice: str = "") -> str:
    """Each branch ends in the claim that they all prove."""
    links, branches, start = step.links, [], 0
    end = links[-1][1]
    for n, (_, effect) in enumerate(links, 1):
        if effect == end and not (end[2] and links[n : n + 1] and links[n][1] == end):
            branches.append("I" + _branch(links[start:n], units)[1:] + ". ")
            start = n
    choice = choice or "take each case for " + name(links[0][0][0])
    return "%s. %sIn every case %s" % (choice, "".join(branches), _said(end))


def _places(step: "Any", units: list[str]) -> str:
    return _cases(step, units, "take each place for %d in %s" % (step.pattern[0][1], units.pop(0)))


def _clash(step: "Any", units: list[str]) -> str:
    cell, digit, holds = step.links[-1][1]
    return "and yet %s. That cannot be" % _said((cell, digit, 1 - holds))


def _strong(step: "Any", units: list[str]) -> str:
    """The units are those of the links, and then those in which they meet."""
    digit, count = step.pattern[0][1], len(units) // 2 + 1

    def ends(link: int, meeting: int) -> list[str]:
        """The link's cells outside the meeting, and inside it."""
        cells = [cell for cell in step.cells if UNIT_BITS[cell] >> step.units[link] & 1]
        unit = step.units[count + meeting]
        return [
            listed([name(c) for c in cells if UNIT_BITS[c] >> unit & 1 == n], "or") for n in (0, 1)
        ]

    first, far = ends(0, 0)
    text = "if %d is not in %s, then %s has it in %s" % (digit, first, units[0], far)
    for link in range(1, count):
        far, near = ends(link, link - 1)
        text += "; then it is not in %s, so %s has it in %s" % (near, units[link], far)
    return "%s. Either way %d is in %s or in %s" % (text, digit, first, far)


def _wing(step: "Any", units: list[str]) -> str:
    (cell, digit), (_, other) = step.pattern[:2]
    return "%s. If %s is %d, they lose that and must use all the rest; if not, %s is %d. %s" % (
        _almost(step, units),
        name(cell),
        digit,
        name(cell),
        other,
        "Either way one of these cells is %d" % other,
    )


def _double(step: "Any", units: list[str]) -> str:
    (cell, digit), (_, other) = step.pattern[:2]
    text = "%s. Whichever of %s %s takes, they lose that and must use all the rest"
    return text % (_almost(step, units), listed(sorted((digit, other))), name(cell))


def _almost(step: "Any", units: list[str]) -> str:
    cells = listed(map(name, step.cells[1:]))
    return "in %s, %s have only %s between them" % (units[0], cells, listed(step.digits))


def _marks(step: "Any", cells: "Sequence[int]") -> str:
    return listed(
        "%s (%s)" % (name(cell), "".join(str(d) for c, d in step.pattern if c == cell))
        for cell in cells
    )


def _aligned(step: "Any", units: list[str]) -> str:
    size = 2 if step.rating < 7 else 3
    text = (
        "%s all see %s. Each way to fill them that has %s empties one of those or repeats a digit"
    )
    wrong = listed(["%d in %s" % (digit, name(cell)) for cell, digit in step.eliminations], "or")
    text = text.replace("all", "both") if size == 2 else text
    return text % (_marks(step, step.cells[:size]), _marks(step, step.cells[size:]), wrong)


def _grave(step: "Any", units: list[str]) -> str:
    pattern = step.pattern
    if step.technique[-1] == "4":
        pattern = pattern[:-2]
    elif step.technique[-1] == "3":
        pattern = [one for one in pattern if one[0] in step.cells[: -_others(step)]]
    extras = listed(["%s is %d" % (name(cell), digit) for cell, digit in pattern], "or")
    text = "unless %s, each open cell has two candidates and each digit two places in a unit, %s"
    return text % (extras, "which cannot give just one solution")


def _others(step: "Any") -> int:
    """How many cells complete the subset of a grave's extras: one fewer than it has digits."""
    return len(step.digits) - 1


def _completes(step: "Any", units: list[str]) -> str:
    cells = listed(map(name, step.cells[-_others(step) :]))
    return "and with %s that uses up %s in %s" % (cells, listed(step.digits), units[0])


REASONS: "dict[str, Callable[[Any, list[str]], str]]" = {
    "strong": _strong,
    "ring": lambda *_: "which closes a ring: wherever two links meet, one of them has the digit",
    "wing": _wing,
    "double": _double,
    "aligned": _aligned,
    "grave": _grave,
    "completes": _completes,
    "holds": lambda step, units: "and the other is the %d of %s" % (step.pattern[-1][1], units[0]),
    "chain": lambda step, units: _branch(step.links, units),
    "cycle": lambda *_: "which closes a cycle. These claims are all true or all false",
    "absurd": lambda *_: "which contradicts the start",
    "clash": _clash,
    "cases": _cases,
    "places": _places,
}
