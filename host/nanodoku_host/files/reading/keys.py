"""What the columns of a table and the keys of JSON are called."""

import re
from collections.abc import Mapping

from .items import Entry, Found, with_variant

PUZZLE = re.compile(
    r"(?:puzzle|quiz|quizze|question|sudoku|grid|board|problem|mission|value|given)s?"
)
SOLUTION = re.compile(r"(?:solution|answer|solved)s?")
REGIONS = re.compile(r"regions?|region.?map|jigsaw")
NAMES = ("name", "title", "id")  # The first that has a value counts.
VARIANT = ("variant", "variants", "type", "rules")
LAYOUTS = {"cages": "killer", "killer": "killer", "regions": "jigsaw", "jigsaw": "jigsaw"}

_VARIANT_WORDS = {
    "x": "x",
    "diagonal": "x",
    "windoku": "windoku",
    "hyper": "windoku",
    "jigsaw": "jigsaw",
    "killer": "killer",
}


def name_in(record: Mapping[str, str]) -> str:
    return next((record[key] for key in NAMES if record.get(key)), "")


def has_the_only_solution(record: Mapping[str, str]) -> bool:
    """Our own results give one solution of a puzzle that has several."""
    return record.get("status") != "multiple"


def with_stated_rules(found: Found, record: Mapping[str, str]) -> Found:
    """A record that names a variant, or has cages or regions, must not pass for classic."""
    said = " ".join(record.get(key, "")[:40] for key in VARIANT).lower()
    said_words = re.findall("[a-z]+", re.sub(r"\d\s*x\s*\d", "", said))  # Not the x of 9 x 9
    words = [_VARIANT_WORDS[word] for word in said_words if word in _VARIANT_WORDS]
    for key, variant in LAYOUTS.items():
        if record.get(key, "").lower() not in ("", "0", "false", "no", "[]"):
            words.append(variant)
    if words and isinstance(found, Entry):
        return with_variant(found, list(dict.fromkeys(words)))
    return found
