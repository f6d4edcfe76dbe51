"""Grids and verdicts as plain text, the same on the console and on the host."""

from .grid import ABOVE, BELOW, LEFT, cell_name, is_classic, tidied, walls
from .parts import late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from . import rules as other_grids
    from .rules import Rules

    TextOf = Callable[[int], str]  # What to write in a cell
else:
    other_grids = late("rules")

_SUMS_PER_LINE = 9
# By whether a wall runs across the corner, and whether one runs down it
_CORNERS = {(False, False): " ", (True, False): "-", (False, True): "|", (True, True): "+"}
_OUTCOMES = {
    "multiple": "more than one solution",
    "unsolvable": "no solution",
    "gave_up": "gave up",
    "not_solved": "not solved by deduction",
}


def framed(cells: "Sequence[str]", rules: "Rules | None" = None) -> str:
    """A grid as lines of text, with all that its rules add: docs/console.md gives the signs.

    `cells` is a whole puzzle, or a string for each cell of a grid with these `rules`.
    """
    if rules is None and (isinstance(cells, str) or len(cells) != 81):
        cells = str(tidied(cells))
        if not is_classic(cells):
            digits, rules = other_grids.read(cells)
            cells = other_grids.spell(digits)
    return "\n".join(framed_lines(lambda cell: cells[cell], rules))


def framed_lines(text_of: "TextOf", rules: "Rules | None") -> "Iterator[str]":
    """The same, line by line: a board may have no room for all of a large grid with its marks."""
    if rules is None:
        return _in_boxes(text_of, 3, 3)
    if rules.box and not rules.variant:
        return _in_boxes(text_of, *rules.box)
    return _in_outlines(text_of, rules)


def _in_boxes(text_of: "TextOf", box_rows: int, box_columns: int) -> "Iterator[str]":
    size = box_rows * box_columns
    widths = _column_widths(text_of, size)
    for row in range(size):
        texts = _padded_row(text_of, row, widths)
        stacks = [" ".join(texts[at : at + box_columns]) for at in range(0, size, box_columns)]
        if row and row % box_rows == 0:
            yield "+".join(["-" * (len(stack) + 2) for stack in stacks])
        yield " " + " | ".join(stacks)


def _in_outlines(text_of: "TextOf", rules: "Rules") -> "Iterator[str]":
    """Regions are outlined. A cell shows what else it is in, and the lines below say how."""
    size = rules.size
    text_of, legend = _decorated(text_of, rules)
    widths = _column_widths(text_of, size)
    no_walls = [0] * size
    above = no_walls  # Those of each cell in the row before
    for row in range(size + 1):
        cells = range(row * size, (row + 1) * size)
        below = [walls(cell, size, rules.regions) for cell in cells] if row < size else no_walls
        line = _between_rows(above, below, widths)
        if "-" in line or not rules.box:  # The rows of a box need no line between them.
            yield line
        if row < size:
            line = ""
            for sides, text in zip(below, _padded_row(text_of, row, widths)):
                line += "%s %s " % ("|" if sides & LEFT else " ", text)
            yield line + "|"
        above = below
    yield from legend


def _between_rows(above: "list[int]", below: "list[int]", widths: "list[int]") -> str:
    """The line between two rows, from their cells' walls."""
    line = ""
    came_across = False
    for upper, lower, width in zip(above, below, widths):
        across = bool(upper & BELOW or lower & ABOVE)
        line += _CORNERS[came_across or across, bool((upper | lower) & LEFT)]
        line += ("-" if across else " ") * (width + 2)
        came_across = across
    return line + _CORNERS[came_across, True]


def _decorated(text_of: "TextOf", rules: "Rules") -> "tuple[TextOf, list[str]]":
    """Each cell with its cage's label and its units' signs, and lines to explain them."""
    cell_count = rules.size * rules.size
    labels = ["  " if rules.cages else ""] * cell_count
    signs = [""] * cell_count
    legend, sums = [], []
    for label, cage in zip(other_grids.LABELS, rules.cages):
        sums.append("%s=%s" % (label, cage.total or "any"))
        for cell in cage.cells:
            labels[cell] = label + ":"
    if sums:
        legend.append("Before the colon is a cell's cage. Their sums:")
    for at in range(0, len(sums), _SUMS_PER_LINE):
        legend.append(" " + " ".join(sums[at : at + _SUMS_PER_LINE]))
    for units in [variant.units for variant in rules.variants if variant.units]:
        for cell in set(b"".join(units.listed(rules.size))):
            signs[cell] += units.sign
        if units.sign:
            legend.append(
                "%s marks the %ss. Each holds every digit once." % (units.sign, units.kind)
            )
        else:
            legend.append("Each %s holds every digit once." % units.kind)

    def decorated(cell: int) -> str:
        return labels[cell] + text_of(cell) + signs[cell]

    return decorated, legend


def _column_widths(text_of: "TextOf", size: int) -> "list[int]":
    """Of each column's widest cell."""
    widths = [1] * size
    for cell in range(size * size):
        widths[cell % size] = max(widths[cell % size], len(text_of(cell)))
    return widths


def _padded_row(text_of: "TextOf", row: int, widths: "list[int]") -> "list[str]":
    texts = []
    for column, width in enumerate(widths):
        text = text_of(row * len(widths) + column)
        texts.append(text + " " * (width - len(text)))
    return texts


def ruled(cells: "Sequence[str]") -> str:
    """The candidates of each cell, laid out as the Arduino sketch does."""
    size = size_of(cells)
    lines = ["=" * 4 * size]
    for start in range(0, len(cells), size):
        lines.append("".join([(cell or "X") + " " for cell in cells[start : start + size]]))
    return "\n".join(lines + lines[:1])


def size_of(cells: "Sequence[object]") -> int:
    """The size of a grid, from its cells or from its whole text."""
    if isinstance(cells, str):
        cells = cells.split("+")[0]
    return int(round(len(cells) ** 0.5))


def outcome(status: str, clash: "Sequence[int] | None" = None, size: int = 9) -> str:
    if clash:
        first, second = cell_name(clash[0], size), cell_name(clash[1], size)
        return "no solution: the givens in %s and %s clash" % (first, second)
    return _OUTCOMES.get(status, status)


def counted(solutions: "int | None", at_limit: object) -> str:
    if solutions is None:
        return outcome("gave_up")
    said = "1 solution" if solutions == 1 else "%d solutions" % solutions
    return said + " or more" if at_limit else said


def rated(level: str, rating: "float | None", technique: "str | None", at_least: object = 0) -> str:
    if technique and not rating:  # Only a classic puzzle has a number.
        return "%s (%s)" % (level, technique)
    if at_least or not rating:
        return "%s, rated %.1f or more" % (level, rating or 5)
    return "%s, rated %.1f (%s)" % (level, rating, technique)


def verdict(reply: "dict[str, Any]") -> str:
    """What a reply of the protocol comes to, for a caller that does not know its command."""
    if reply.get("solutions") is not None:
        return counted(reply["solutions"], reply.get("at_limit"))
    if reply.get("level"):
        return rated(reply["level"], reply["rating"], reply.get("technique"), reply.get("at_least"))
    size = size_of(reply["puzzle"]) if "puzzle" in reply else 9
    return outcome(reply["status"], reply.get("clash"), size)


def milliseconds(us: float) -> str:
    if us < 100:
        return "%.3f ms" % (us / 1000)
    if us < 10000:
        return "%.2f ms" % (us / 1000)
    return "%.1f ms" % (us / 1000)
