"""Grids and verdicts as plain text, the same on the console and on the host."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .rules import Rules

_OUTCOMES = {
    "multiple": "more than one solution",
    "unsolvable": "no solution",
    "gave_up": "gave up",
    "not_solved": "not solved by deduction",
}


def framed(cells: "Sequence[str]", rules: "Rules | None" = None) -> str:
    """A grid as lines of text, with all that its rules add: docs/console.md shows each kind.

    `cells` is a puzzle's whole text, or a string for each cell of a grid with these `rules`.
    """
    if rules is None and isinstance(cells, str) and (len(cells) != 81 or "+" in cells):
        from .rules import read, spell

        digits, rules = read(cells)
        cells = spell(digits)
    if rules is None:
        return _in_boxes(cells, 3, 3)
    if rules.box and not rules.variant:
        return _in_boxes(cells, *rules.box)
    return _in_outlines(cells, rules)


def _in_boxes(cells: "Sequence[str]", box_rows: int, box_columns: int) -> str:
    size = box_rows * box_columns
    padded = _padded(cells, size)
    lines = []
    for row in range(size):
        starts = range(row * size, (row + 1) * size, box_columns)
        stacks = [" ".join(padded[at : at + box_columns]) for at in starts]
        if row and row % box_rows == 0:
            lines.append("+".join(["-" * (len(stack) + 2) for stack in stacks]))
        lines.append(" " + " | ".join(stacks))
    return "\n".join(lines)


def _in_outlines(cells: "Sequence[str]", rules: "Rules") -> str:
    """Regions are outlined. A cell shows what else it is in, and the lines below say how."""
    size, regions = rules.size, rules.regions
    cells, legend = _decorated(cells, rules)
    padded = _padded(cells, size)

    def region(row: int, column: int) -> "int | None":
        inside = 0 <= row < size and 0 <= column < size
        return regions[row * size + column] if inside else None

    def wall_above(row: int, column: int) -> bool:
        return region(row - 1, column) != region(row, column)

    def wall_before(row: int, column: int) -> bool:
        return region(row, column - 1) != region(row, column)

    lines = []
    for row in range(size + 1):
        rule = content = ""
        for column in range(size + 1):
            across = wall_above(row, column - 1) or wall_above(row, column)
            down = wall_before(row - 1, column) or wall_before(row, column)
            rule += _CORNERS[across, down]
            content += "|" if wall_before(row, column) else " "
            if column < size:
                rule += ("-" if wall_above(row, column) else " ") * (len(padded[column]) + 2)
            if column < size and row < size:
                content += " %s " % padded[row * size + column]
        if "-" in rule or not rules.box:  # Boxes need no room between their rows.
            lines.append(rule)
        if row < size:
            lines.append(content)
    return "\n".join(lines + legend)


# By whether a wall runs across the corner, and whether one runs down it
_CORNERS = {(False, False): " ", (True, False): "-", (False, True): "|", (True, True): "+"}


def _decorated(cells: "Sequence[str]", rules: "Rules") -> "tuple[list[str], list[str]]":
    """Each cell with the signs of its cage, diagonal and window, and lines to explain them."""
    from .rules import LABELS

    cells, legend = list(cells), []
    if rules.cages:
        labels = ["  "] * len(cells)
        sums = []
        for label, cage in zip(LABELS, rules.cages):
            sums.append("%s=%d" % (label, cage.total))
            for cell in cage.cells:
                labels[cell] = label + ":"
        cells = [label + text for label, text in zip(labels, cells)]
        legend.append("Before the colon is a cell's cage. Their sums:")
        legend += [" " + " ".join(sums[at : at + 9]) for at in range(0, len(sums), 9)]
    for kind, sign in ("diagonal", "*"), ("window", "#"):
        members: set[int] = set()
        for unit, unit_kind in zip(rules.units, rules.kinds):
            if unit_kind == kind:
                members.update(unit)
        for cell in members:
            cells[cell] += sign
        if members:
            legend.append("%s marks the %ss. Each holds every digit once." % (sign, kind))
    return cells, legend


def _padded(cells: "Sequence[str]", size: int) -> "list[str]":
    """Each cell as wide as the widest of its column."""
    widths = [1] * size
    for cell, text in enumerate(cells):
        widths[cell % size] = max(widths[cell % size], len(text))
    return [text + " " * (widths[cell % size] - len(text)) for cell, text in enumerate(cells)]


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
