"""Chains, cycles and forcing chains, told link by link.

Each claim is a cell, a digit, and whether it holds. The step's units are those that its links
name, in order, so they are used up as the sentence goes.
"""

from ...grid import cell_name, units_of
from . import cell_names, listed, unit_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .. import Step

    Claim = tuple[int, int, int]
    Links = Sequence[tuple[Claim, Claim]]


def chain(step: "Step") -> str:
    return "if %s, which contradicts the start" % _branch(step.links, unit_names(step))


def contradiction(step: "Step") -> str:
    _, (cell, digit, holds) = step.links[-1]
    opposite = _said((cell, digit, 1 - holds))
    return "if %s, and yet %s. That cannot be" % (_branch(step.links, unit_names(step)), opposite)


def cycle(step: "Step") -> str:
    """For each strike it names two peers: one whose claim holds, and one whose claim does not."""
    claims = sorted(cause for cause, _ in step.links)
    outcomes = []
    for loser, struck in step.eliminations:
        peer_by_holding: dict[int, int] = {}
        for cell, digit, holds in claims:
            if digit == struck and set(units_of(cell)) & set(units_of(loser)):
                peer_by_holding.setdefault(holds, cell)
        peers = cell_names(step, (peer_by_holding[1], peer_by_holding[0]), "or")
        outcome = "%s is %d" % (peers, struck)
        if outcome not in outcomes:
            outcomes.append(outcome)
    text = "if %s, which closes a cycle: its claims are all true or all false. Either way %s"
    return text % (_branch(step.links, unit_names(step)), listed(outcomes))


def cases(step: "Step") -> str:
    """Each branch ends in the claim that they all prove."""
    _, proved = step.links[-1]
    branches: list[list[tuple[Claim, Claim]]] = [[]]
    for links in _phrases(step.links):
        branches[-1] += links
        if links[-1][1] == proved:
            branches.append([])
    branches.pop()

    units = unit_names(step)
    assumptions = [branch[0][0] for branch in branches]
    (cell, digit, _), (second_cell, _, second_holds) = assumptions[:2]
    if second_cell != cell:
        places = cell_names(step, [place for place, _, _ in assumptions], "or")
        text = "%s has its %d in %s" % (units.pop(0), digit, places)
    elif second_holds:
        text = "%s is %s" % (cell_name(cell), listed([each for _, each, _ in assumptions], "or"))
    else:
        text = "%s is %d or it is not" % (cell_name(cell), digit)
    for branch in branches:
        text += ". If " + _branch(branch, units)
    return "%s. In every case %s" % (text, _said(proved))


def _said(claim: "Claim") -> str:
    cell, digit, holds = claim
    return "%s %s %d" % (cell_name(cell), "is" if holds else "is not", digit)


def _phrases(links: "Links") -> "Iterator[Links]":
    """The links in runs that are said together.

    Those are all the causes of a claim that holds, or all that one cause rules out for one digit.
    """
    start = 0
    for stop in range(1, len(links)):
        (cause, effect), (next_cause, next_effect) = links[stop - 1], links[stop]
        _, digit, holds = effect
        if holds:
            goes_on = next_effect == effect
        else:
            goes_on = next_cause == cause and next_effect[1] == digit
        if not goes_on:
            yield links[start:stop]
            start = stop
    yield links[start:]


def _branch(links: "Links", units: list[str]) -> str:
    """One assumption and what follows from it."""
    assumption, _ = links[0]
    text = _said(assumption)
    last_cause, last_effect = None, assumption
    for phrase in _phrases(links):
        cause, effect = phrase[-1]
        cell, digit, holds = effect
        follows_on = any(cause == last_effect for cause, _ in phrase)
        if last_cause is None:
            text += ", then "
        elif holds:
            text += ", so " if follows_on else "; now "
        elif follows_on:
            text += "; then "
        elif cause == last_cause:
            text += " and "
        else:
            text += "; as %s, " % _said(cause)

        if not holds:
            losers = [cell_name(loser) for _, (loser, _, _) in phrase]
            text += "%s %s not %d" % (listed(losers), "are" if len(losers) > 1 else "is", digit)
        elif cause[0] == cell:
            text += "%s can only be %d" % (cell_name(cell), digit)
        else:
            text += "%s has its %d in %s" % (units.pop(0), digit, cell_name(cell))
        last_cause, last_effect = cause, effect
    return text
