"""What the columns of a table and the keys of JSON are called."""

import re
from collections.abc import Iterator, Mapping

from .items import Entry, Found, Problem, with_variant

PUZZLE = re.compile(
    r"(?:puzzle|quiz|quizze|question|sudoku|grid|board|problem|mission|value|given)s?"
)
SOLUTION = re.compile(r"(?:solution|answer|solved)s?")
REGIONS = re.compile(r"regions?|region.?map|jigsaw")
NAMES = ("name", "title", "id")  # The first that has a value counts.
_VARIANT = re.compile(r"variants?|type|kind|rules|constraints")

# What names a variant, as a key that is switched on or in the value of a key such as "variant"
_VARIANTS = {
    "x": re.compile(r"x|diagonals?|xsudoku|sudokux"),
    "windoku": re.compile(r"windoku|hyper(?:sudoku)?"),
    "jigsaw": re.compile(r"jigsaw|irregular|squiggly|nonomino|regions"),
    "killer": re.compile(r"killer|cages"),
}
_OTHER_VARIANT = re.compile(
    r"(?:anti)?(?:knight|king)s?|(?:non)?consecutive|thermo(?:meter)?s?|arrows?|sandwich|kropki"
    r"|samurai|disjoint|renban|whispers?"
)
_NO_VARIANT = re.compile(r"\d\s*x\s*\d|regions")  # As in "9 x 9, with 3 x 3 regions"
_OFF = ("", "0", "false", "no", "none", "[]")


def name_in(record: Mapping[str, str]) -> str:
    return next((record[key] for key in NAMES if record.get(key)), "")


def has_the_only_solution(record: Mapping[str, str]) -> bool:
    """Our own results give one solution of a puzzle that has several."""
    return record.get("status") != "multiple"


def may_state_rules(key: str) -> bool:
    patterns = (_VARIANT, _OTHER_VARIANT, *_VARIANTS.values())
    return any(pattern.fullmatch(_letters(key)) for pattern in patterns)


def with_stated_rules(found: Found, record: Mapping[str, str]) -> Found:
    """A record that names a variant, or has cages or regions, must not pass for classic."""
    if not isinstance(found, Entry):
        return found
    variants = []
    for word in _stated_words(record):
        if _OTHER_VARIANT.fullmatch(word):
            return Problem(found.where, f"this puzzle has a rule that is not known here: {word}")
        variants += [name for name, pattern in _VARIANTS.items() if pattern.fullmatch(word)]
    return with_variant(found, list(dict.fromkeys(variants))) if variants else found


def _stated_words(record: Mapping[str, str]) -> Iterator[str]:
    """The words under a key such as "variant", and the other keys that are switched on."""
    for key, value in record.items():
        if _VARIANT.fullmatch(key):
            yield from re.findall("[a-z]+", _NO_VARIANT.sub("", value[:40].lower()))
        elif key != "x" and value.lower() not in _OFF:  # As a key, x is a position.
            yield _letters(key)


def _letters(key: str) -> str:
    """Of a key such as is_diagonal or anti-knight, what may name a variant."""
    return re.sub(r"^(?:is|has)|[-_ ]", "", key)
