"""The lines around the cells of any grid, as a puzzle book draws them.

       ┏6━━━━━━┯4━━┳7━━━━━━┓      ┃ ━   the edge of a box or region
       ┃ 1   5 │ 3 ┃ ·   · ┃      │ ─   the edge of a cage, whose sum stands above its first cell
       ┠9──┬───┘   ┠9──────┨      ╏ ╸   the edge of a box or region, where a cage goes on across it
       ┃ · │ ·   · ╏ ·  ╲· ┃      ╲ ╱ ░ beside a digit: it is on a diagonal, or in a window

Signs say all that the colours do.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from nanodoku.rules import Rules
from nanodoku_host.marked import cage_labels

Cell = Sequence[Text]  # Its lines. All cells have as many, and all lines are as wide.

FRAME = "bright_black"
_CAGE, _SUM, _DIAGONAL = "yellow", "bold yellow", "magenta"
_NONE, _LIGHT, _HEAVY = range(3)


class _Edge(NamedTuple):
    """What is drawn between two cells."""

    weight: int
    across: str
    down: str
    style: str


_OPEN = _Edge(_NONE, " ", " ", "")
_DOTTED = _Edge(_NONE, "·", "┊", FRAME)
_CELL_EDGE = _Edge(_LIGHT, "─", "│", FRAME)
_CAGE_EDGE = _Edge(_LIGHT, "─", "│", _CAGE)
_REGION_EDGE = _Edge(_HEAVY, "━", "┃", "")
_CROSSED_EDGE = _Edge(_HEAVY, "╸", "╏", FRAME)

# Where four edges meet: _CORNERS[up][down][left][right], each by its weight.
_CORNERS = (
    ((" ╶╺", "╴─╼", "╸╾━"), ("╷┌┍", "┐┬┮", "┑┭┯"), ("╻┎┏", "┒┰┲", "┓┱┳")),
    (("╵└┕", "┘┴┶", "┙┵┷"), ("│├┝", "┤┼┾", "┥┽┿"), ("╽┟┢", "┧╁╆", "┪╅╈")),
    (("╹┖┗", "┚┸┺", "┛┹┻"), ("╿┞┡", "┦╀╄", "┩╃╇"), ("┃┠┣", "┨╂╊", "┫╉╋")),
)
_IN_ASCII = str.maketrans(
    dict.fromkeys(map(chr, range(ord("─"), ord("╿") + 1)), "+")
    | dict(zip("·┊─│━┃╸╏╲╱░", "..-:=|~!\\/#", strict=True))
)


def draw(rules: Rules, cells: Sequence[Cell], numbered: bool = False) -> list[Text]:
    """The grid's lines. `numbered` adds the numbers of the rows and columns."""
    return _Frame(rules, cells).lines(numbered)


def in_ascii(text: Text) -> Text:
    plain = text.copy()
    plain.plain = text.plain.translate(_IN_ASCII)
    return plain


def key(rules: Rules) -> list[str]:
    """What a variant's signs mean."""
    meanings = []
    for row in rules.variants:
        if row.units and row.units.sign:
            kind = row.units.kind
            meanings.append("╲ ╱ diagonal" if kind == "diagonal" else f"░ {kind}")
        elif row.units:
            meanings.append(row.title)
    return [*meanings, "│ cage   ╏ a cage goes on"] if rules.cages else meanings


class _Frame:
    def __init__(self, rules: Rules, cells: Sequence[Cell]) -> None:
        self.rules = rules
        self.size = rules.size
        self.cells = [_signed(rules, cell, lines) for cell, lines in enumerate(cells)]
        self.height = len(cells[0])
        self.width = len(cells[0][0])
        self.cage_of = {cell: cage for cage in rules.cages for cell in cage.cells}
        self.sums = cage_labels(rules)

        # A line of the grid on which nothing is drawn takes no room.
        inside, lines = range(self.size), range(self.size + 1)
        self.drawn_across = {r for r in lines if any(self.above(r, c) != _OPEN for c in inside)}
        self.drawn_down = {c for c in lines if any(self.left_of(r, c) != _OPEN for r in inside)}

    def lines(self, numbered: bool) -> list[Text]:
        labelled = [("", self.heading())] if numbered else []
        for row in range(self.size + 1):
            if row in self.drawn_across:
                labelled.append(("", self.rule(row)))
            for line in range(self.height if row < self.size else 0):
                label = f"r{row + 1}" if line == (self.height - 1) // 2 else ""
                labelled.append((label, self.row(row, line)))
        margin = len(f"r{self.size} ") if numbered else 0
        return [
            Text.assemble((label.ljust(margin)[:margin], FRAME), line) for label, line in labelled
        ]

    def heading(self) -> Text:
        prefix = "c" if self.width > len(f"c{self.size}") else ""
        text = ""
        for column in range(self.size):
            if column in self.drawn_down:
                text += " "
            text += f"{prefix}{column + 1}".center(self.width)
        return Text(text, FRAME)

    def rule(self, row: int) -> Text:
        """The line above a row."""
        text = Text()
        for column in range(self.size + 1):
            if column in self.drawn_down:
                text.append(*self.corner(row, column))
            if column < self.size:
                edge = self.above(row, column)
                total = self.sums.get(row * self.size + column, "")
                if len(total) > self.width:  # No digits make such a sum.
                    total = "?"
                text.append(total, _SUM)
                text.append(edge.across * (self.width - len(total)), edge.style)
        return text

    def row(self, row: int, line: int) -> Text:
        text = Text()
        for column in range(self.size + 1):
            if column in self.drawn_down:
                edge = self.left_of(row, column)
                text.append(edge.down, edge.style)
            if column < self.size:
                text.append(self.cells[row * self.size + column][line])
        return text

    def corner(self, row: int, column: int) -> tuple[str, str]:
        """The sign and the style at a cell's top left."""
        up, down = self.left_of(row - 1, column), self.left_of(row, column)
        left, right = self.above(row, column - 1), self.above(row, column)
        arms = (up, down, left, right)
        heaviest = _REGION_EDGE if _REGION_EDGE in arms else max(arms, key=lambda arm: arm.weight)
        return _CORNERS[up.weight][down.weight][left.weight][right.weight], heaviest.style

    def above(self, row: int, column: int) -> _Edge:
        return self.between(self.cell_at(row - 1, column), self.cell_at(row, column))

    def left_of(self, row: int, column: int) -> _Edge:
        return self.between(self.cell_at(row, column - 1), self.cell_at(row, column))

    def cell_at(self, row: int, column: int) -> int | None:
        """None outside the grid."""
        if 0 <= row < self.size and 0 <= column < self.size:
            return row * self.size + column
        return None

    def between(self, one: int | None, other: int | None) -> _Edge:
        if one is None or other is None:
            return _OPEN if one == other else _REGION_EDGE
        cage, other_cage = self.cage_of.get(one), self.cage_of.get(other)
        if self.rules.regions[one] != self.rules.regions[other]:
            return _CROSSED_EDGE if cage and cage == other_cage else _REGION_EDGE
        if cage != other_cage:
            return _CAGE_EDGE
        if self.height == 1:
            return _OPEN
        # Pencil marks need a line between cells, which must not pass for a cage's or a region's.
        return _DOTTED if self.rules.cages or not self.rules.box else _CELL_EDGE


def _signed(rules: Rules, cell: int, lines: Cell) -> Cell:
    """The cell's lines, with the signs of its window and its diagonals where there is room."""
    units = zip(rules.kinds, rules.units, strict=True)
    kinds = [kind for kind, cells in units if cell in cells]
    row, column = divmod(cell, rules.size)
    falling = "diagonal" in kinds and row == column
    rising = "diagonal" in kinds and row + column == rules.size - 1
    top, bottom = 0, len(lines) - 1
    left, right = 0, len(lines[0]) - 1

    signs: dict[tuple[int, int], str] = {}  # By line and place
    shaded = {one.units.kind for one in rules.variants if one.units and one.units.sign}
    if shaded.intersection(kinds) - {"diagonal"}:
        signs = {(line, place): "░" for line in range(len(lines)) for place in (left, right)}
    if falling:
        signs[top, left] = "╲"
    if rising:
        signs[top, right] = "╱"
    if falling and top != bottom:
        signs[bottom, right] = "╲"
    if rising and top != bottom:
        signs[bottom, left] = "╱"

    signed = list(lines)
    for (line, place), sign in signs.items():
        text = signed[line]
        if text.plain[place] == " ":
            signed[line] = text = text.copy()
            text.plain = text.plain[:place] + sign + text.plain[place + 1 :]
            text.stylize(FRAME if sign == "░" else _DIAGONAL, place, place + 1)
    return signed
