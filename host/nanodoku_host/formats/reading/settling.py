"""A puzzle's claims become its rules, or the reason why it gets no verdict."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from nanodoku import rules

from . import layouts
from .cells import PLAIN
from .claims import meaning
from .items import Claim, Entry, Problem, Weight

_LACKING = {
    "jigsaw": "this is said to be a jigsaw, but no region map can be read",
    "killer": "this is said to be a killer, but its cages cannot be read",
}
_ADVICE = (
    "state them with --variant or in a line such as 'Variant: diagonal',"
    " or say that it has no more with --variant classic"
)
_LONGEST_QUOTE = 100
_SEVERAL = 20  # Solutions. A classic puzzle with a slip seldom has more, and a variant mostly has.


def settled(item: Entry | Problem, variant: str | None) -> Entry | Problem:
    """`variant` is what the user says of the rules, which counts for more than a sign."""
    if isinstance(item, Problem) or (PLAIN.fullmatch(item.puzzle) and not (item.claims or variant)):
        return item
    stated = [claim for claim in item.claims if claim.weight is Weight.STATED]
    if variant:
        stated.append(Claim(item.where, variant))
    try:
        entry = _under(item, stated, is_told=bool(variant))
    except ValueError as error:
        where = next((claim.where for claim in stated if claim.fault), item.where)
        return Problem(where, str(error))
    if item.is_judged or variant == "classic":
        return entry
    doubts = [claim for claim in item.claims if _is_a_doubt(claim, entry, bool(variant))]
    return _decided(entry, doubts) if doubts else entry


def _under(entry: Entry, claims: Sequence[Claim], is_told: bool = False) -> Entry:
    """The puzzle under these rules too, as the library spells it. Raises ValueError."""
    spelled = dict.fromkeys(layouts.spelled(claim) for claim in claims if claim.is_spelled)
    puzzle = entry.puzzle + "".join(text for text in spelled if text not in entry.puzzle)
    said = {claim.text: meaning(claim.text) for claim in claims if not claim.is_spelled}
    for text, one in said.items():
        if one.foreign:
            raise ValueError(f"this puzzle has a rule that is not known here: {_quoted(text)}")
    named = dict.fromkeys(word for one in said.values() for word in one.variants)
    for word in named:
        if word in _words_of(puzzle):
            continue
        if word in _LACKING:
            raise ValueError(_LACKING[word])
        if entry.masks:
            raise ValueError("only a classic puzzle can be given as pencil marks")
        puzzle += "+" + word
    for text, one in said.items():
        if one.unknown and not is_told:
            raise ValueError(f"{_quoted(text)} is not known here. If it names rules, {_ADVICE}")
    # Only a classic puzzle has candidates. In any other, a cell with several is a blank.
    masks = None if "+" in puzzle else entry.masks
    return replace(entry, puzzle=rules.canonical(puzzle), masks=masks, claims=())


def _words_of(puzzle: str) -> list[str]:
    return [part.partition("=")[0] for part in puzzle.split("+")[1:]]


def _is_a_doubt(claim: Claim, entry: Entry, is_told: bool) -> bool:
    """Whether the claim may stand for rules that the puzzle lacks."""
    if claim.weight is Weight.STATED or (is_told and claim.weight is not Weight.NEARBY):
        return False
    if claim.weight is Weight.SENTENCE:
        return True
    if claim.is_spelled:
        return not set(_words_of(claim.text)) <= set(_words_of(entry.puzzle))
    said = meaning(claim.text)
    if said.foreign or not said.variants:
        return not said.is_classic
    return not set(said.variants) <= set(_words_of(entry.puzzle))


def _decided(entry: Entry, doubts: Sequence[Claim]) -> Entry | Problem:
    """A puzzle has exactly one solution under its own rules, and seldom under any others."""
    are_faint = all(claim.weight is Weight.FAINT for claim in doubts)
    count = _solutions(entry, _SEVERAL + 1 if are_faint else 2)
    if count == 1 or (are_faint and count <= _SEVERAL):
        return entry
    if nearby := [claim for claim in doubts if claim.weight is Weight.NEARBY]:
        with contextlib.suppress(ValueError):
            if _solutions(other := _under(entry, nearby), 2) == 1:
                return other
    words = doubts[0].text.partition("=")[0] if doubts[0].is_spelled else doubts[0].text
    read_as = "+".join(_words_of(entry.puzzle)) or "classic"
    why = f"read as {read_as}, this puzzle does not prove to have just one solution"
    return Problem(entry.where, f"{why}, and {_quoted(words)} may name other rules: {_ADVICE}")


def _solutions(entry: Entry, limit: int) -> int:
    """How many it has, up to the limit. If that takes too long, it may have as many."""
    from nanodoku_host.checking import reference  # Most files never need it.

    try:
        return reference.count(entry.grid, limit)
    except reference.GaveUp:
        return limit


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")
