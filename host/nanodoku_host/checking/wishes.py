"""Whether a generated puzzle is what was asked for."""

import math
from collections.abc import Callable
from typing import Any

import nanodoku
from nanodoku.making.practice import find_technique
from nanodoku_host.records import Generated

# Where each symmetry takes a row and a column, in a grid whose last line has this number.
_IMAGES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, column, last: (row, column),
    "rotate180": lambda row, column, last: (last - row, last - column),
    "rotate90": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "flip": lambda row, column, last: (last - row, column),
    "diagonal": lambda row, column, last: (column, row),
}
_BEGINNER_GIVENS = 38  # Of a classic grid
_BEYOND = 99  # In place of the rating of a puzzle that has none


def unmet(result: Generated, seed: int | str, options: dict[str, Any]) -> list[str]:
    """The options that the puzzle does not meet, by name."""
    if "like" in options:
        met = {"the shuffle": result.puzzle == nanodoku.shuffle(options["like"], seed)}
    else:
        met = _kind(result, options) | _difficulty(result, options) | _givens(result, options)
    met["the seed"] = result.seed == seed
    return [wish for wish, kept in met.items() if not kept]


def _kind(result: Generated, options: dict[str, Any]) -> dict[str, bool]:
    cells, *parts = result.puzzle.split("+")
    asked = (options.get("variant") or "").split("+")
    return {
        "the size": len(cells) == options.get("size", 9) ** 2,
        "the variant": {part.partition("=")[0] for part in parts} == set(filter(None, asked)),
    }


def _difficulty(result: Generated, options: dict[str, Any]) -> dict[str, bool]:
    level = "easy" if options.get("level") == "beginner" else options.get("level")
    lowest, highest = options.get("ratings", (0, _BEYOND))
    technique = options.get("technique")
    return {
        "the level": level in (None, result.level),
        "the ratings": lowest <= (result.rating or _BEYOND) <= highest,
        "the technique": not technique or find_technique(technique).name == result.technique,
    }


def _givens(result: Generated, options: dict[str, Any]) -> dict[str, bool]:
    size = math.isqrt(len(result.givens))
    given = {divmod(cell, size) for cell, digit in enumerate(result.givens) if digit != "."}
    fewest = options.get("min_clues", 0)
    if options.get("level") == "beginner" and result.classic:
        fewest = max(fewest, _BEGINNER_GIVENS)
    # A position to practise has the digits entered so far among its givens.
    image = _IMAGES["none" if options.get("practice") else options.get("symmetry", "none")]
    return {
        "the givens": len(given) >= fewest,
        "the symmetry": all(image(row, column, size - 1) in given for row, column in given),
    }
