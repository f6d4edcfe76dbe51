"""Singles, intersections, naked and hidden subsets, and fish, over whatever units a grid has."""

from .. import placing, striking
from . import marks, members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .. import Candidates, Findings, Move, Technique
    from .position import GeneralPosition, Layer


def last_cell(position: "GeneralPosition", row: "Technique") -> "Findings":
    word = marks.last_digit(position.sheet, position.size, position.word_count)
    return _entering(position, row, word)


def hidden_single(position: "GeneralPosition", row: "Technique") -> "Findings":
    for layer in position.layers:
        if layer.kind in row.among:
            start, stop = position.places(layer.start, 1), position.places(layer.stop, 1)
            word = marks.single(position.sheet, start, stop)
            if word >= 0:
                return _entering(position, row, word)
    return ()


def naked_single(position: "GeneralPosition", row: "Technique") -> "Findings":
    return _entering(position, row, marks.single(position.sheet, 0, position.cell_count))


def _entering(position: "GeneralPosition", row: "Technique", word: int) -> "Findings":
    """The move that answers a word, unless that is -1."""
    if word < 0:
        return ()
    placed = position.choices(word)
    units = () if word < position.cell_count else (position.unit_of(word),)
    return (placing(row, placed, units, placed, ((word, position.sheet[word]),)),)


def locked(position: "GeneralPosition", row: "Technique") -> "Findings":
    """A digit that a unit has only where it crosses another unit, or a cage."""
    for number, kind, start, stop in position.layers:
        if kind not in row.among:
            continue
        found = marks.locked(position.sheet, position.homes, position.groups, number, start, stop)
        if found:
            unit, digit, cover = found
            word = position.places(unit, digit)
            struck = position.others_with(cover, digit, list(position.cells_of(unit)))
            premises = [(word, _places_in(position, unit, (cover,)))]
            return (_striking(position, row, premises, (unit, cover), struck),)
    return ()


def naked_subset(position: "GeneralPosition", row: "Technique") -> "Findings":
    """Cells of a unit that have only as many digits between them."""
    return _subset(position, row, hidden=False)


def hidden_subset(position: "GeneralPosition", row: "Technique") -> "Findings":
    """Digits that have only as many cells of a unit between them."""
    return _subset(position, row, hidden=True)


def _subset(position: "GeneralPosition", row: "Technique", hidden: bool) -> "Findings":
    """Some words of a unit use up as many choices, which its other words then lose."""
    sheet, size = position.sheet, position.size
    for _, _, start, stop in position.layers:
        found = marks.subset(sheet, position.groups, size, start, stop, hidden, row.size)
        if found:
            unit, numbers = found
            first = position.places(unit, 1)
            words = range(first, first + size) if hidden else position.cells_of(unit)
            chosen = [words[number - 1] for number in members(numbers)]
            union = 0
            for word in chosen:
                union |= sheet[word]
            struck = []
            for word in words:
                if sheet[word] & union and word not in chosen:
                    struck += position.candidates(word, sheet[word] & union)
            yield _striking(position, row, [(word, union) for word in chosen], (unit,), struck)
        if size > 9:
            yield None


def fish(position: "GeneralPosition", row: "Technique") -> "Findings":
    """Units of one layer that have a digit only in as many units of another."""
    sheet, homes, size = position.sheet, position.homes, row.size
    layers = [layer for layer in position.layers if layer.stop - layer.start >= size]
    pairs = [(bases, covers) for bases in layers for covers in layers if covers is not bases]
    for digit in range(1, position.size + 1):
        for bases, covers in pairs:
            found = marks.fish(sheet, homes, digit, bases.number, bases.start, covers.number, size)
            if found:
                base_units = [bases.start + number - 1 for number in members(found)]
                yield _fish_move(position, row, digit, base_units, covers)
        yield None


def _fish_move(
    position: "GeneralPosition", row: "Technique", digit: int, bases: "list[int]", layer: "Layer"
) -> "Move":
    words = [position.places(unit, digit) for unit in bases]
    cells = [cell for word in words for cell, _ in position.choices(word)]
    crossed = {group for cell in cells for group in position.groups_of(cell)}
    covers = [unit for unit in range(layer.start, layer.stop) if unit in crossed]
    struck = sorted(one for cover in covers for one in position.others_with(cover, digit, cells))
    premises = [(word, _places_in(position, unit, covers)) for word, unit in zip(words, bases)]
    return _striking(position, row, premises, bases + covers, struck)


def _places_in(position: "GeneralPosition", unit: int, covers: "Sequence[int]") -> int:
    """A bit for each of the unit's cells that lies in one of these groups."""
    covered = {cell for cover in covers for cell in position.cells_of(cover)}
    return sum(2 << at for at, cell in enumerate(position.cells_of(unit)) if cell in covered)


def _striking(
    position: "GeneralPosition",
    row: "Technique",
    premises: "list[tuple[int, int]]",
    units: "Sequence[int]",
    struck: "Candidates",
) -> "Move":
    """The move whose pattern is all the choices of the words that it argues from."""
    pattern = [one for word, _ in premises for one in position.choices(word)]
    return striking(row.tenths, row.name, pattern, units, struck, premises)
