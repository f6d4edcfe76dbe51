"""What a key and its value say about rules, at any depth."""

import re

from .. import claims
from ..items import Claim
from ..layouts import KILLER
from . import cages
from .values import Bracket, Value

_SUMS = ("sum", "total", "target", "value")
_CELLS = ("cells", "squares", "positions", "coords", "indices")
_IN_A_CAGE = (*_SUMS, *_CELLS, "id", "name", "label", "color", "colour")


def statements_in(
    key: str, value: Value, size: int, where: str, is_among_rules: bool = False
) -> list[Claim]:
    if claims.is_aside(key) and isinstance(value, Bracket):
        return []
    layout = claims.meaning(key).variants[-1:] if claims.is_a_rule(key) else []
    if layout == ["jigsaw"] and (len(value) >= 16 if isinstance(value, str) else value.values):
        return claims.stated(key, where)  # Its map has been read, if it can be.
    are_cages = layout == ["killer"]
    if isinstance(value, str):
        if are_cages and re.fullmatch(r"[\w.]{16,}(?:-\d+)+", value):  # As in a puzzle's text
            return [Claim(where, KILLER + value)]
        return claims.in_field(key, value, where, is_among_rules)
    if not (value.values or value.fields) or value.text("enabled", "active").lower() == "false":
        return []
    is_a_rule = claims.is_a_rule(key) or (is_among_rules and not claims.is_for_rules(key))
    said = claims.stated(key, where) if is_a_rule else []
    listed, inner = [], list(value.fields.items())
    for one in value.values:
        if isinstance(one, Bracket) and (cage := _cage(one, are_cages)):
            listed.append(cage)  # Any more, such as an operator, is a rule.
            inner += [field for field in one.fields.items() if field[0].lower() not in _IN_A_CAGE]
        else:
            inner.append(("", one))
    if listed:
        said = [cages.killer(listed, size, value.where)]
    is_among_rules = is_among_rules or bool(said) or claims.is_for_rules(key)
    for field in inner:
        said += statements_in(*field, size, where, is_among_rules)
    return claims.distinct(said)


def _cage(cage: Bracket, is_expected: bool) -> cages.Cage | None:
    """From {"sum": 7, "cells": […]}, or where cages are expected, [7, […]] or [7, "r1c1", …]."""
    is_named = "killer" in claims.meaning(cage.text("type")).variants or cage.text("sum", "total")
    if isinstance(cells := cage.get(*_CELLS), Bracket) and (is_expected or is_named):
        return cage.text(*_SUMS), [_cell(one) for one in cells.values]
    match cage.values if is_expected else []:
        case [str(total), Bracket(values=places)]:
            return total, [_cell(one) for one in places]
        case [str(total), *places] if places and not any(map(_is_digit, places)):
            return total, [_cell(one) for one in places]
    return None


def _is_digit(value: Value) -> bool:
    return isinstance(value, str) and value.isdecimal()


def _cell(value: Value) -> str:
    if isinstance(value, str):
        return value.removesuffix(".0")
    pair = value.words or [value.text("row", "r", "y"), value.text("col", "column", "c", "x")]
    return ",".join(number.removesuffix(".0") for number in pair)
