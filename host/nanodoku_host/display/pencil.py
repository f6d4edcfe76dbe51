"""A step drawn on the pencil-mark grid. Signs say all that the colours do."""

import math
from typing import NamedTuple

from rich.text import Text

from nanodoku_host.display import chain, frame, grid
from nanodoku_host.marked import MarkedGrid
from nanodoku_host.records import Candidate, Step


class _Role(NamedTuple):
    field: str  # Of a step
    sign: str
    style: str
    meaning: str


_ROLES = (  # Later rows win.
    _Role("pattern", "*", "bold black on yellow", "pattern"),
    _Role("eliminations", "x", "bold white on red", "strike"),
    _Role("placements", "=", "bold black on green", "place"),
)
_UNUSED = (" ", "cyan")  # The sign and style of a candidate that the step leaves alone

_Signs = dict[Candidate, tuple[str, str]]


def draw(marked: MarkedGrid, step: Step, columns: int) -> list[Text]:
    """The grid before the step, its key and its links, in at most so many columns if possible."""
    signs = _signs(marked, step)
    lines = _with_all_marks(marked, signs)
    if max(map(len, lines)) > columns:
        lines = _with_marks_below(marked, signs)
    return lines + _key(marked, step, signs) + chain.lines(step, marked.rules)


def marks(marked: MarkedGrid) -> list[Text]:
    """The grid with no step on it."""
    return _with_all_marks(marked, {})


def _signs(marked: MarkedGrid, step: Step) -> _Signs:
    step = marked.to_draw(step)
    signs: _Signs = {}
    for role in _ROLES:
        signs |= dict.fromkeys(getattr(step, role.field), (role.sign, role.style))
    return signs | chain.signs(step)


def _with_all_marks(marked: MarkedGrid, signs: _Signs) -> list[Text]:
    """Each cell has its candidates laid out as on a telephone, or else its digit in brackets."""
    rules = marked.rules
    across = math.ceil(math.sqrt(rules.size))
    down = math.ceil(rules.size / across)
    mark_width = 1 + grid.symbol_width(rules)  # With its sign
    width = across * mark_width + 1
    in_step = {cell for cell, _ in signs}

    def filled(digit: int) -> frame.Cell:
        lines = [Text(" " * width) for _ in range(down)]
        lines[(down - 1) // 2] = Text(f"[{rules.symbols[digit]}]".center(width), "bold")
        return lines

    def pencilled(cell: int) -> frame.Cell:
        lines = [Text() for _ in range(down)]
        for digit in _shown(marked, cell, signs):
            line, place = divmod(digit - 1, across)
            lines[line].pad_right(place * mark_width - len(lines[line]))
            lines[line].append(_mark(marked, cell, digit, signs))
        for text in lines:
            text.pad_right(width - len(text))
        return lines

    cells = [
        filled(digit) if digit and cell not in in_step else pencilled(cell)
        for cell, digit in enumerate(marked.digits)
    ]
    return frame.draw(rules, cells, numbered=True)


def _with_marks_below(marked: MarkedGrid, signs: _Signs) -> list[Text]:
    """For a large grid: the digits, with the step's cells signed, and a line for each of those."""
    cell_signs = {cell: sign for (cell, _), sign in sorted(signs.items(), key=_importance)}
    faces = [grid.face(marked.rules, digit, "bold") for digit in marked.digits]
    for cell, sign in cell_signs.items():
        faces[cell] = Text.assemble(sign)
    lines = grid.draw(marked.rules, faces, numbered=True)
    for cell in sorted(cell_signs):
        shown = [_mark(marked, cell, digit, signs) for digit in _shown(marked, cell, signs)]
        lines.append(Text(f"    {marked.rules.cell_name(cell):7}") + Text(" ").join(shown))
    return lines


def _importance(signed: tuple[Candidate, tuple[str, str]]) -> int:
    """Of a cell's several signs, that of the last role stands for it."""
    _, (sign, _) = signed
    return "".join(role.sign for role in _ROLES).find(sign)


def _shown(marked: MarkedGrid, cell: int, signs: _Signs) -> list[int]:
    signed = {digit for signed_cell, digit in signs if signed_cell == cell}
    return sorted(signed.union(marked.candidates(cell)))


def _mark(marked: MarkedGrid, cell: int, digit: int, signs: _Signs) -> Text:
    sign, style = signs.get((cell, digit), _UNUSED)
    return Text.assemble((sign + marked.rules.symbols[digit], style))


def _key(marked: MarkedGrid, step: Step, signs: _Signs) -> list[Text]:
    used = {sign for sign, _ in signs.values()}
    entries = [(role.sign, role.style, role.meaning) for role in _ROLES if role.sign in used]
    if step.links:
        entries.append(("A", chain.TRUE_STYLE, "would be true"))
        entries.append(("a", chain.FALSE_STYLE, "would be false"))
    parts = [Text.assemble((sign, style), " ", meaning) for sign, style, meaning in entries]
    parts += [Text(meaning, frame.FRAME) for meaning in frame.key(marked.rules)]
    return [Text("    ") + Text("   ").join(parts)] if parts else []
