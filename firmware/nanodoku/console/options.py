"""The options of `generate`, from the words of a request. It is loaded only then."""

from binascii import unhexlify

from ..grid import LEVELS
from ..parts import late
from .arguments import number, puzzle_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .. import rules
    from ..making import symmetry
else:
    rules = late("rules")
    symmetry = late("making.symmetry")


def _unescaped(text: str) -> str:
    pieces = text.encode().split(b"%")
    plain = pieces[0]
    try:
        for piece in pieces[1:]:
            if len(piece) < 2:
                raise ValueError("no byte")
            plain += unhexlify(piece[:2]) + piece[2:]
        return plain.decode()
    except ValueError:
        raise ValueError("in a seed or a name, %XX is a byte of UTF-8: %25 is % and %20 a space")


def _ratings(text: str) -> "tuple[float, float]":
    ends = text.split("-", 1)
    if not all(end.replace(".", "", 1).isdigit() for end in ends):
        raise ValueError("expected a rating or a range, such as 2.6-3.4")
    return float(ends[0]), float(ends[-1])


def _switch(text: str) -> bool:
    if text not in ("0", "1"):
        raise ValueError("expected 0 or 1")
    return text == "1"


# Each option of `generate`, and what reads its value. The library reads a seed's text itself.
_OPTIONS: "dict[str, Callable[[str], Any]]" = {
    "seed": _unescaped,
    "level": str,
    "symmetry": str,
    "ratings": _ratings,
    "min_clues": number,
    "like": puzzle_in,
    "budget": number,
    "size": number,
    "variant": str,
    "technique": _unescaped,
    "practice": _switch,
}


def options_in(words: "Sequence[str]") -> "dict[str, Any]":
    """The keyword arguments for `generate`."""
    options = {}
    for word in words:
        key, value = word.split("=", 1) if "=" in word else _unnamed_option(word)
        if key not in _OPTIONS or key in options:
            raise ValueError(word + " is not an option of generate, or repeats one")
        options[key] = _OPTIONS[key](value)
    return options


def _unnamed_option(word: str) -> "Sequence[str]":
    """People need not name what is plain: `7`, `easy`, `mirror`, `practice`, `6x6`, `killer`."""
    if word.isdigit():
        return "seed", word
    if word in LEVELS:
        return "level", word
    if word in symmetry.SYMMETRIES:
        return "symmetry", word
    if word == "practice":
        return "practice", "1"
    side = word.split("x")[0]
    if side.isdigit() and word == side + "x" + side:
        return "size", side
    is_variant = word.split("+")[0] in [variant.word for variant in rules.VARIANTS]
    return "variant" if is_variant else "", word
