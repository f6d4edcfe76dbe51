"""The reasons of the steps from 5.0 up. Each row of deep_ladder.py names its own."""

from .grid import name
from .kernels.sheet import UNIT_BITS
from .sentences import listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Claim = tuple[int, int, int]


def _said(claim: "Claim") -> str:
    return "%s is %s%d" % (name(claim[0]), "" if claim[2] else "not ", claim[1])


def _place(candidate: "Sequence[int]") -> str:
    return "%d in %s" % (candidate[1], name(candidate[0]))


def _branch(links: "Sequence[tuple[Claim, Claim]]", units: list[str]) -> str:
    """One assumption and what follows from it. It uses up the units that it names."""
    before = links[0][0]
    text = "if " + _said(before)
    cells = []  # What one cause rules out for one digit is said together.
    for n, (cause, effect) in enumerate(links):
        cell, digit, holds = effect
        next_cause, next_effect = links[n + 1] if n + 1 < len(links) else (None, (0, 0, 0))
        if holds:
            if next_effect == effect:
                continue  # It has more causes, and all have been stated.
            text += ", so " if (before, effect) in links else "; now "
            if cause[0] == cell:
                text += "%s can only be %d" % (name(cell), digit)
            else:
                text += "%s has its %s" % (units.pop(0), _place(effect))
        else:
            cells.append(name(cell))
            if next_cause == cause and next_effect[1] == digit:
                continue
            if cause == before:
                text += "; then " if cause != links[0][0] else ", then "
            elif cause == links[n - len(cells)][0]:
                text += " and "
            else:
                text += "; as %s, " % _said(cause)
            text += "%s %s not %d" % (listed(cells), "are" if cells[1:] else "is", digit)
            cells = []
        before = effect
    return text if links[0][0][2] else text.replace(", so ", ", then ", 1)


def _cases(step: "Any", units: list[str]) -> str:
    """Each branch ends in the claim that they all prove. A first unit may be that of the cases."""
    links, end = step.links, step.links[-1][1]
    cuts = [0] + [
        n
        for n, (_, effect) in enumerate(links, 1)
        if effect == end and not (end[2] and links[n : n + 1] and links[n][1] == end)
    ]
    cases = [links[n][0] for n in cuts[:-1]]
    cell, digit, _ = cases[0]
    if cases[1][0] != cell:
        places = listed([name(case[0]) for case in cases], "or")
        text = "%s has its %d in %s" % (units.pop(0), digit, places)
    elif cases[1][2]:
        text = "%s is %s" % (name(cell), listed([case[1] for case in cases], "or"))
    else:
        text = "%s is %d or it is not" % (name(cell), digit)
    for start, stop in zip(cuts, cuts[1:]):
        text += ". I" + _branch(links[start:stop], units)[1:]
    return "%s. In every case %s" % (text, _said(end))


def _cycle(step: "Any", units: list[str]) -> str:
    """For each strike it names two peers, one from the claims that hold and one from the others."""
    claims = [cause for cause, _ in step.links]
    pairs = []
    for cell, digit in step.eliminations:
        seen = [c for c in claims if c[1] == digit and UNIT_BITS[c[0]] & UNIT_BITS[cell]]
        ends = [min(c[0] for c in seen if c[2] == holds) for holds in (1, 0)]
        pair = "%s is %d" % (listed(map(name, ends), "or"), digit)
        if pair not in pairs:
            pairs.append(pair)
    text = "which closes a cycle: its claims are all true or all false. Either way "
    return text + listed(pairs)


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
    cells, pincer = listed(map(name, step.cells[1:])), name(cell)
    text = "in %s, %s have only %s between them. " % (units[0], cells, listed(step.digits))
    if step.technique.startswith("double"):
        text += "Whether %s is %d or %d" % (pincer, min(digit, other), max(digit, other))
        ending = ". Either way each of those digits is in one of these cells"
    else:
        text += "If %s is %d" % (pincer, digit)
        ending = "; if not, it is %d. Either way one of these cells is %d" % (other, other)
    return text + ", they lose that digit and must use all the rest" + ending


def _marks(step: "Any", cells: "Sequence[int]") -> str:
    return listed(
        "%s (%s)" % (name(cell), "".join(str(d) for c, d in step.pattern if c == cell))
        for cell in cells
    )


def _aligned(step: "Any", units: list[str]) -> str:
    size = 2 if step.rating < 7 else 3
    text = "%s %s see %s. Each way to fill them that has %s empties one of those or repeats a digit"
    aligned, peers = _marks(step, step.cells[:size]), _marks(step, step.cells[size:])
    wrong = listed(map(_place, step.eliminations), "or")
    return text % (aligned, "both" if size == 2 else "all", peers, wrong)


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


def _holds(step: "Any", units: list[str]) -> str:
    return "and %s must have its %d in the other of those cells" % (units[0], step.pattern[-1][1])


REASONS: "dict[str, Callable[[Any, list[str]], str]]" = {
    "strong": _strong,
    "ring": lambda *_: "which closes a ring: wherever two links meet, one of them has the digit",
    "wing": _wing,
    "aligned": _aligned,
    "grave": _grave,
    "completes": _completes,
    "holds": _holds,
    "chain": lambda step, units: _branch(step.links, units),
    "cycle": _cycle,
    "absurd": lambda *_: "which contradicts the start",
    "clash": _clash,
    "cases": _cases,
}
