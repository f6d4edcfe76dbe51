"""A step drawn on the pencil-mark grid. Signs say all that the colours do."""

from collections.abc import Sequence

from rich.text import Text

from nanodoku_host.display import chain
from nanodoku_host.records import Step

# A step's field, the sign and style of its candidates, and their name in the key. Later rows win.
_ROLES = (
    ("pattern", "*", "bold black on yellow", "pattern"),
    ("eliminations", "x", "bold white on red", "strike"),
    ("placements", "=", "bold black on green", "place"),
)
_FRAME = "dim"
_CELL = 7  # Columns: three candidates with their signs, and a gap.


def draw(masks: Sequence[int], step: Step, givens: str) -> Text:
    """The grid before the step, with each cell's candidates laid out as on a telephone.

    `givens` has a digit for each filled cell, which is drawn in brackets.
    """
    marks = {
        (cell, digit): (sign, style)
        for key, sign, style, _ in _ROLES
        for cell, digit in getattr(step, key)
    }
    marks |= chain.signs(step)
    touched = {cell for cell, _ in marks}

    def third(cell: int, line: int) -> Text:
        if givens[cell] in "123456789" and cell not in touched:
            return Text(f"  [{givens[cell]}]  " if line == 1 else " " * _CELL, "bold")
        text = Text()
        for digit in range(3 * line + 1, 3 * line + 4):
            if (cell, digit) in marks:
                sign, style = marks[cell, digit]
                text.append(f"{sign}{digit}", style)
            elif masks[cell] >> digit & 1:
                text.append(f" {digit}", "cyan")
            else:
                text.append("  ")
        return text.append(" ")

    def rule(left: str, fill: str, thin: str, thick: str, right: str) -> Text:
        return Text("   " + left + thick.join([thin.join([fill * _CELL] * 3)] * 3) + right, _FRAME)

    lines = [Text("".join(f"      c{column}" for column in range(1, 10)), _FRAME)]
    lines.append(rule(*"┏━┯┳┓"))
    for row in range(9):
        for line in range(3):
            text = Text().append(f"r{row + 1} ┃" if line == 1 else "   ┃", _FRAME)
            for column in range(9):
                text.append(third(9 * row + column, line)).append("││┃"[column % 3], _FRAME)
            lines.append(text)
        lines.append(rule(*("┗━┷┻┛" if row == 8 else "┣━┿╋┫" if row % 3 == 2 else "┠─┼╂┨")))
    used = {sign for sign, _ in marks.values()}
    key = [
        Text.assemble((sign, style), " ", word) for _, sign, style, word in _ROLES if sign in used
    ]
    if step.links:
        key += [Text.assemble(("A", chain.STYLES[1]), " would be true")]
        key += [Text.assemble(("a", chain.STYLES[0]), " would be false")]
    if key:
        lines.append(Text("    ") + Text("   ").join(key))
    lines += chain.lines(step)
    return Text("\n", no_wrap=True).join(lines)
