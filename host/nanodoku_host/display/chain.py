"""A chain's candidates, lettered in the order of the argument, and its links spelled out."""

import itertools

from rich.text import Text

from nanodoku.rules import Rules
from nanodoku_host.records import Candidate, Claim, Step

TRUE_STYLE, FALSE_STYLE = "bold black on cyan", "bold white on magenta"
# None looks like a digit or a strike. A long chain repeats them.
_LETTERS = "abcdefghjkmnpqrstuvwyz"
_WIDTH = 76


def signs(step: Step) -> dict[Candidate, tuple[str, str]]:
    """The letter and style of each candidate, by the first claim about it."""
    letters = _letters(step)
    found: dict[Candidate, tuple[str, str]] = {}
    for cell, digit, holds in itertools.chain(*step.links or ()):
        if (cell, digit) in letters:
            found.setdefault((cell, digit), _sign(letters[cell, digit], holds))
    return found


def lines(step: Step, rules: Rules) -> list[Text]:
    """The links in order. A new line starts where a link does not go on from the one before."""
    letters = _letters(step)
    letters_repeat = len(letters) > len(_LETTERS)

    def in_full(claim: Claim) -> Text:
        cell, digit, holds = claim
        words = f"{rules.cell_name(cell)} {'is' if holds else 'not'} {rules.symbols[digit]}"
        if (cell, digit) not in letters:
            return Text(words)
        return Text.assemble(_sign(letters[cell, digit], holds), " ", words)

    def in_short(claim: Claim) -> Text:
        cell, digit, holds = claim
        if letters_repeat or (cell, digit) not in letters:
            return in_full(claim)
        return Text.assemble(_sign(letters[cell, digit], holds))

    written: list[Text] = []
    last = None
    for effect, causes in step.arguments():
        if last not in causes:
            last = causes[0]
            written.append(Text("    ") + in_full(last))
        link = Text(" -> ")
        if others := [in_short(cause) for cause in causes if cause != last]:
            link += Text.assemble("(with ", Text(", ").join(others), ") ")
        link += in_full(effect)
        if len(written[-1]) + len(link) > _WIDTH:
            written.append(Text("      "))
        written[-1] += link
        last = effect
    return written


def _letters(step: Step) -> dict[Candidate, str]:
    """What the step places or strikes has a sign of its own, and so no letter."""
    concluded = {*step.placements, *step.eliminations}
    claimed = dict.fromkeys((cell, digit) for cell, digit, _ in itertools.chain(*step.links or ()))
    lettered = [candidate for candidate in claimed if candidate not in concluded]
    return dict(zip(lettered, itertools.cycle(_LETTERS)))


def _sign(letter: str, holds: int) -> tuple[str, str]:
    return (letter.upper(), TRUE_STYLE) if holds else (letter, FALSE_STYLE)
