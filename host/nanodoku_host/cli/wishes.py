"""What `generate` is asked for: its options as they are typed, and as the protocol spells them."""

import re
import shlex
import urllib.parse
from collections.abc import Iterator
from typing import Any

import click

from nanodoku.grid import LEVELS
from nanodoku.making.chance import read_seed
from nanodoku.making.practice import find_technique
from nanodoku_host.terminal import printable, say

Seed = int | str
Wishes = dict[str, Any]  # Arguments of the library's `generate`, but for the seed

_LONGEST_SEED = 100  # As the protocol spells it
_LARGEST_SEED = 10**15  # Up to here, every reader of JSON keeps a number's digits.
_RATING = r"[0-9]{1,2}(?:\.[0-9])?"  # 3, 3.2 or 10.5
_RATINGS = re.compile(rf"(?P<lowest>{_RATING})(?:-(?P<highest>{_RATING}))?")


def typed_seed(context: object, option: object, text: str | None) -> Seed:
    """As the library reads it. What could not be sent or shown is refused."""
    if text is None:
        return read_seed(None)
    if not text or printable(text) != text:
        raise click.BadParameter("give a whole number, or some printable text")
    if len(_spelled(text)) > _LONGEST_SEED:
        raise click.BadParameter(f"it is longer than {_LONGEST_SEED} bytes in %XX form")
    seed = read_seed(text)
    if isinstance(seed, int) and seed > _LARGEST_SEED:
        raise click.BadParameter("a whole number must be from 0 to 10^15")
    return seed


def typed_levels(context: object, option: object, lists: tuple[str, ...]) -> list[str]:
    if not lists:
        return []
    if len(lists) > 1:
        together = ",".join(dict.fromkeys(lists))
        say(f"Only the last --level counts: {lists[-1]}. For several: --level {together}", "yellow")
    levels = [level.strip() for level in lists[-1].lower().split(",")]
    for level in levels:
        if level not in LEVELS:
            raise click.BadParameter(f"{level!r} is not one of {', '.join(LEVELS)}")
        if levels.count(level) > 1:
            raise click.BadParameter(f"{level} is there twice. For more puzzles, raise --count")
    return levels


def typed_ratings(context: object, option: object, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    ends = _RATINGS.fullmatch(text)
    if not ends:
        raise click.BadParameter("give a rating or a range, such as 3.2 or 2.6-3.4")
    return float(ends["lowest"]), float(ends["highest"] or ends["lowest"])


def typed_technique(context: object, option: object, text: str | None) -> str | None:
    """The name as the ladder spells it."""
    if text is None:
        return None
    try:
        return str(find_technique(text).name)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def seeds(first: Seed, count: int, turn: int) -> Iterator[Seed]:
    """For one level. Levels would share a number's solution, so each turn goes on counting."""
    for place in range(count):
        if isinstance(first, int):
            yield first + turn * count + place
        elif place == 0:
            yield first
        else:
            yield f"{first}/{place + 1}"


def request(seed: Seed, wishes: Wishes) -> str:
    words = [f"{key}={_spelled(value)}" for key, value in {"seed": seed, **wishes}.items()]
    return f"generate {' '.join(words)}"


def recipe(wishes: Wishes) -> str:
    """The options that make a puzzle again from its seed."""
    words = []
    for key, value in wishes.items():
        words.append("--" + key.replace("_", "-"))
        if value is not True:
            words.append(_as_text(value))
    return shlex.join(words)


def _as_text(value: object) -> str:
    if isinstance(value, tuple):
        return "-".join(map(str, value))
    return "1" if value is True else str(value)


def _spelled(value: object) -> str:
    """An option's value as the protocol takes it."""
    return urllib.parse.quote(_as_text(value), safe="/:+=").replace("~", "%7E")
