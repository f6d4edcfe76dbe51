"""A jigsaw's regions and a killer's cages, as parts of a puzzle's text."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from nanodoku import rules
from nanodoku.grid import cell_name

from .items import Claim, plural

JIGSAW, KILLER = "+jigsaw=", "+killer="
LABELLED_CAGES = "a killer's cages as rows of labels are not read: give a line for each cage"
Cage = TypeVar("Cage", bound=Hashable)


def jigsaw(regions: Sequence[Hashable], where: str = "") -> Claim:
    """From the name of each cell's region."""
    size = math.isqrt(len(regions))
    if len(set(regions)) > 2 * size:
        return Claim(where, JIGSAW, size=size, fault=LABELLED_CAGES)
    for label, count in Counter(regions).items():
        if count != size:
            fault = f"region {label} of this map has {plural(count, 'cell')}, not {size}"
            return Claim(where, JIGSAW, size=size, fault=fault)
    return Claim(where, JIGSAW + _labelled(regions), size=size)


def killer(cages: Sequence[Cage | None], sums: Mapping[Cage, int], where: str = "") -> Claim:
    """From the name of each cell's cage, or None, and each cage's sum, or 0."""
    size, counts = math.isqrt(len(cages)), Counter(cages)
    # One cell with no sum says nothing, and is how some notations write a cell in no cage.
    kept = [cage for cage in counts if cage is not None and (sums[cage] or counts[cage] > 1)]
    if len(kept) > len(rules.LABELS):
        fault = f"a killer has at most {len(rules.LABELS)} cages, not {len(kept)}"
        return Claim(where, KILLER, size=size, fault=fault)
    labels = _labelled([cage if cage in kept else None for cage in cages])
    return Claim(where, KILLER + "-".join([labels, *(str(sums[cage]) for cage in kept)]), size=size)


def with_sums_in_cells(cages: Sequence[int], sums: Sequence[int]) -> str:
    """A killer's text, where each cage's sum stands in one of its cells. Raises ValueError."""
    stated = dict.fromkeys(cages, 0)
    for cell, (cage, total) in enumerate(zip(cages, sums, strict=True)):
        if total and stated[cage]:
            raise ValueError(f"the cage at {cell_name(cell, math.isqrt(len(cages)))} has two sums")
        stated[cage] += total
    return spelled(killer(cages, stated))


def spelled(layout: Claim) -> str:
    """Its text. Raises ValueError with its fault."""
    if layout.fault:
        raise ValueError(layout.fault)
    return layout.text


def _labelled(groups: Sequence[Hashable]) -> str:
    names = [group for group in dict.fromkeys(groups) if group is not None]
    label_of = dict(zip(names, rules.LABELS, strict=False))
    return "".join(label_of.get(group, ".") for group in groups)


def boxes(rows: int, columns: int) -> list[int]:
    """The number of the box that each cell is in, from a box's rows and columns."""
    lines = range(rows * columns)
    return [row // rows * rows + column // columns for row in lines for column in lines]


def shapes(size: int, joins: Iterable[tuple[int, int]]) -> list[int]:
    """A name for the shape that each cell is in, from the pairs of cells that are joined."""
    names = list(range(size * size))
    for cell, neighbour in joins:
        kept, merged = names[cell], names[neighbour]
        names = [kept if name == merged else name for name in names]
    return names


def edges(size: int) -> list[tuple[int, int]]:
    """Each two cells that touch: row by row, and then column by column."""
    lines, places = range(size), range(size - 1)
    across = [(row * size + at, row * size + at + 1) for row in lines for at in places]
    down = [(at * size + column, (at + 1) * size + column) for column in lines for at in places]
    return across + down
