"""A chain's candidates, lettered in the order of the argument, and its links spelled out."""

import itertools

from rich.text import Text

from nanodoku.grid import name
from nanodoku_host.records import Claim, Step

STYLES = ("bold white on magenta", "bold black on cyan")  # Of a claim that fails, and that holds
_LETTERS = (
    "abcdefghjkmnpqrstuvwyz"  # None looks like a digit or a strike. A long chain repeats them.
)
_WIDTH = 76


def signs(step: Step) -> dict[tuple[int, int], tuple[str, str]]:
    """The letter and style of each candidate, by the first claim about it. A capital holds."""
    found: dict[tuple[int, int], tuple[str, str]] = {}
    concluded = {(cell, digit) for cell, digit in (*step.placements, *step.eliminations)}
    for cell, digit, holds in itertools.chain(*step.links or ()):
        if (cell, digit) not in found and (cell, digit) not in concluded:
            letter = _LETTERS[len(found) % len(_LETTERS)]
            found[cell, digit] = letter.upper() if holds else letter, STYLES[holds]
    return found


def lines(step: Step) -> list[Text]:
    """The links in order. A new line starts where a link does not go on from the one before."""
    letters = signs(step)

    def spelled(claim: Claim, short: bool = False) -> Text:
        cell, digit, holds = claim
        words = f"{name(cell)} {'is' if holds else 'not'} {digit}"
        if (cell, digit) not in letters:
            return Text(words)
        letter = letters[cell, digit][0]
        sign = (letter.upper() if holds else letter.lower(), STYLES[holds])
        return Text.assemble(sign, "" if short and len(letters) <= len(_LETTERS) else f" {words}")

    written: list[Text] = []
    last = None
    for effect, causes in step.arguments():
        if last not in causes:
            last = causes[0]
            written.append(Text("    ") + spelled(last))
        others = Text(", ").join(spelled(cause, True) for cause in causes if cause != last)
        link = (
            Text(" -> ")
            + (Text.assemble("(with ", others, ") ") if others else "")
            + spelled(effect)
        )
        if len(written[-1]) + len(link) > _WIDTH:
            written.append(Text("      "))
        written[-1] += link
        last = effect
    return written
