"""Intersections, naked and hidden sets, and fish, over whatever units a grid has."""

from .. import striking
from .sheet import NONE, count_bits, members, shared_group

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .. import Findings, Move, Technique
    from .position import Position
    from .sheet import Candidate, Layer, Sheet


def locked(position: "Position", row: "Technique") -> "Findings":
    """A digit that a unit has only where it crosses another unit, or a cage."""
    sheet = position.pencil
    crossings = [layer.unit_of for layer in sheet.layers] + [sheet.cage_of]
    for unit, kind in enumerate(position.rules.kinds):
        if kind not in row.arguments or not sheet.empty[unit]:
            continue
        for digit in range(1, sheet.size + 1):
            word = sheet.places(unit, digit)
            if not sheet.is_open(word):
                continue
            cells = [cell for cell, _ in sheet.choices(word)]
            for group_of in crossings:
                cover = shared_group(cells, group_of)
                if cover not in (unit, NONE):
                    struck = sheet.others_with(cover, digit, cells)
                    if struck:
                        crossing = _places_in(sheet, unit, (cover,))
                        yield _striking(sheet, row, {word: crossing}, (unit, cover), struck)
        yield None


def naked(position: "Position", row: "Technique") -> "Findings":
    """Cells of a unit that have only as many digits between them."""
    sheet = position.pencil
    for unit, cells in enumerate(position.rules.units):
        yield from _subsets(sheet, row, unit, cells)


def hidden(position: "Position", row: "Technique") -> "Findings":
    """Digits that have only as many cells of a unit between them."""
    sheet = position.pencil
    for unit in range(len(position.rules.units)):
        first = sheet.places(unit, 1)
        yield from _subsets(sheet, row, unit, range(first, first + sheet.size))


def _subsets(sheet: "Sheet", row: "Technique", unit: int, words: "Sequence[int]") -> "Findings":
    """Some of the words use up as many choices, which the other words then lose."""
    words = [word for word in words if sheet.is_open(word)]
    choices = {word: sheet.words[word] for word in words}
    for chosen, union in _closed_sets(choices, row.arguments[0]):
        struck = []
        for word in words:
            if word not in chosen:
                struck += sheet.candidates(word, choices[word] & union)
        if struck:
            yield _striking(sheet, row, {word: union for word in chosen}, (unit,), struck)
    yield None


def fish(position: "Position", row: "Technique") -> "Findings":
    """Units of one kind that have a digit only in as many units of another kind."""
    sheet = position.pencil
    layers = [layer for layer in sheet.layers if len(layer.units) >= row.arguments[0]]
    for digit in range(1, sheet.size + 1):
        places = [cell for cell in range(sheet.cell_count) if sheet.is_candidate(cell, digit)]
        for bases in layers:
            for covers in layers:
                if covers is not bases:
                    yield from _fish_between(sheet, row, digit, places, bases, covers)
            yield None


def _fish_between(
    sheet: "Sheet",
    row: "Technique",
    digit: int,
    places: "list[int]",
    bases: "Layer",
    covers: "Layer",
) -> "Findings":
    crossed: dict[int, int] = {}  # For each base unit, bit n if it has the digit in the nth cover
    uncovered = {NONE}
    for cell in places:
        base, cover = bases.unit_of[cell], covers.unit_of[cell]
        if cover == NONE:
            uncovered.add(base)
        else:
            crossed[base] = crossed.get(base, 0) | 2 << (cover - covers.units[0])
    for base in uncovered:
        crossed.pop(base, None)
    for base_units, union in _closed_sets(crossed, row.arguments[0]):
        cover_units = [covers.units[number - 1] for number in members(union)]
        struck = [
            (cell, digit)
            for cell in places
            if covers.unit_of[cell] in cover_units and bases.unit_of[cell] not in base_units
        ]
        if struck:
            allowed = {
                sheet.places(unit, digit): _places_in(sheet, unit, cover_units)
                for unit in base_units
            }
            yield _striking(sheet, row, allowed, base_units + cover_units, struck)


def _closed_sets(masks: "dict[int, int]", size: int) -> "Iterator[tuple[list[int], int]]":
    """Each `size` keys whose masks have just that many bits between them, and those bits."""
    keys = sorted(key for key in masks if count_bits(masks[key]) <= size)

    def grow(chosen: "list[int]", union: int, start: int) -> "Iterator[tuple[list[int], int]]":
        for at in range(start, len(keys)):
            wider = union | masks[keys[at]]
            width = count_bits(wider)
            if width <= size and len(chosen) + 1 < size:
                yield from grow(chosen + [keys[at]], wider, at + 1)
            elif width == size:
                yield chosen + [keys[at]], wider

    return grow([], 0, 0)


def _places_in(sheet: "Sheet", unit: int, covers: "Sequence[int]") -> int:
    """A bit for each of the unit's cells that lies in one of these groups."""
    covered = {cell for cover in covers for cell in sheet.groups[cover]}
    return sum(2 << at for at, cell in enumerate(sheet.groups[unit]) if cell in covered)


def _striking(
    sheet: "Sheet",
    row: "Technique",
    allowed: "dict[int, int]",
    units: "Sequence[int]",
    struck: "Sequence[Candidate]",
) -> "Move":
    """The move that rests on each of some words having no choice beyond its allowed bits."""
    pattern = [candidate for word in sorted(allowed) for candidate in sheet.choices(word)]
    return striking(row.tenths, row.name, pattern, units, struck, sorted(allowed.items()))
