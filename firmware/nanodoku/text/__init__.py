"""Grids and verdicts as plain text, the same on the console and on the host."""

from ..grid import is_classic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from ..rules import Rules

    TextOf = Callable[[int], str]  # What to write in a cell

_OUTCOMES = {
    "multiple": "more than one solution",
    "unsolvable": "no solution",
    "gave_up": "gave up",
    "not_solved": "not solved by deduction",
}


def framed(cells: "Sequence[str]", rules: "Rules | None" = None) -> str:
    """A grid as lines of text, with all that its rules add: docs/console.md gives the signs.

    `cells` is a puzzle's whole text, or a string for each cell of a grid with these `rules`.
    """
    if rules is None and isinstance(cells, str) and not is_classic(cells):
        from ..rules import read, spell

        digits, rules = read(cells)
        cells = spell(digits)
    return "\n".join(framed_lines(lambda cell: cells[cell], rules))


def framed_lines(text_of: "TextOf", rules: "Rules | None") -> "Iterator[str]":
    """The same, line by line: a board may have no room for all of a large grid with its marks."""
    if rules is None:
        return _in_boxes(text_of, 3, 3)
    if rules.box and not rules.variant:
        return _in_boxes(text_of, *rules.box)
    from .outlines import in_outlines

    return in_outlines(text_of, rules)


def _in_boxes(text_of: "TextOf", box_rows: int, box_columns: int) -> "Iterator[str]":
    size = box_rows * box_columns
    widths = column_widths(text_of, size)
    for row in range(size):
        texts = padded_row(text_of, row, widths)
        stacks = [" ".join(texts[at : at + box_columns]) for at in range(0, size, box_columns)]
        if row and row % box_rows == 0:
            yield "+".join(["-" * (len(stack) + 2) for stack in stacks])
        yield " " + " | ".join(stacks)


def column_widths(text_of: "TextOf", size: int) -> "list[int]":
    """Of each column's widest cell."""
    widths = [1] * size
    for cell in range(size * size):
        widths[cell % size] = max(widths[cell % size], len(text_of(cell)))
    return widths


def padded_row(text_of: "TextOf", row: int, widths: "list[int]") -> "list[str]":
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


def cell_name(cell: int, size: int) -> str:
    return "r%dc%d" % (cell // size + 1, cell % size + 1)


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
