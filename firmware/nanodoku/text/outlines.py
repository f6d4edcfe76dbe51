"""A variant as plain text: its regions, diagonals, windows and cages."""

from ..rules import LABELS
from . import column_widths, padded_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..rules import Rules
    from . import TextOf

# By whether a wall runs across the corner, and whether one runs down it
_CORNERS = {(False, False): " ", (True, False): "-", (False, True): "|", (True, True): "+"}
_SIGNS = (("diagonal", "*"), ("window", "#"))
_SUMS_PER_LINE = 9


def in_outlines(text_of: "TextOf", rules: "Rules") -> "Iterator[str]":
    """Regions are outlined. A cell shows what else it is in, and the lines below say how."""
    size = rules.size
    text_of, legend = _decorated(text_of, rules)
    widths = column_widths(text_of, size)

    def region(row: int, column: int) -> "int | None":
        inside = 0 <= row < size and 0 <= column < size
        return rules.regions[row * size + column] if inside else None

    def wall_above(row: int, column: int) -> bool:
        return region(row - 1, column) != region(row, column)

    def wall_before(row: int, column: int) -> bool:
        return region(row, column - 1) != region(row, column)

    def corner(row: int, column: int) -> str:
        across = wall_above(row, column - 1) or wall_above(row, column)
        down = wall_before(row - 1, column) or wall_before(row, column)
        return _CORNERS[across, down]

    for row in range(size + 1):
        line = ""
        for column, width in enumerate(widths):
            line += corner(row, column) + ("-" if wall_above(row, column) else " ") * (width + 2)
        if "-" in line or not rules.box:  # The rows of a box need no line between them.
            yield line + corner(row, size)
        if row < size:
            line = ""
            for column, text in enumerate(padded_row(text_of, row, widths)):
                line += "%s %s " % ("|" if wall_before(row, column) else " ", text)
            yield line + "|"
    yield from legend


def _decorated(text_of: "TextOf", rules: "Rules") -> "tuple[TextOf, list[str]]":
    """Each cell with the signs of its cage, diagonal and window, and lines to explain them."""
    cell_count = rules.size * rules.size
    labels = ["  " if rules.cages else ""] * cell_count
    signs = [""] * cell_count
    legend, sums = [], []
    for number, cage in enumerate(rules.cages):
        label = LABELS[number] + ":"
        sums.append("%s=%d" % (LABELS[number], cage.total))
        for cell in cage.cells:
            labels[cell] = label
    if sums:
        legend.append("Before the colon is a cell's cage. Their sums:")
    for at in range(0, len(sums), _SUMS_PER_LINE):
        legend.append(" " + " ".join(sums[at : at + _SUMS_PER_LINE]))
    for kind, sign in _SIGNS:
        units = [unit for unit, its_kind in zip(rules.units, rules.kinds) if its_kind == kind]
        for cell in set(b"".join(units)):
            signs[cell] += sign
        if units:
            legend.append("%s marks the %ss. Each holds every digit once." % (sign, kind))

    def decorated(cell: int) -> str:
        return labels[cell] + text_of(cell) + signs[cell]

    return decorated, legend
