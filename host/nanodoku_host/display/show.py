"""One result at a time, for a person to read."""

from collections.abc import Collection

from rich.text import Text

from nanodoku.grid import SYMBOLS
from nanodoku.rules import Rules
from nanodoku.text import framed, milliseconds, ruled, verdict
from nanodoku_host.display import frame, grid, page, pencil, steps
from nanodoku_host.marked import MarkedGrid
from nanodoku_host.records import (
    Counted,
    Deduced,
    Explained,
    Generated,
    Hinted,
    Rated,
    Result,
    Solved,
    Step,
    spell_candidates,
)
from nanodoku_host.terminal import out, printable

_GIVEN, _FOUND, _TROUBLE = "bold", "cyan", "bold white on red"


def answer(result: Result) -> None:
    """The grid, and what the board made of it."""
    _title(result)
    match result:
        case Generated(step=Step(technique=technique)):
            out.print(f"Find the {technique}.")
            _practice(result)
            out.print(f"seed {printable(str(result.seed))}, ", end="")
        case Generated():
            if out.is_terminal:  # A file would hold the puzzle twice.
                _grid(result, result.givens)
            out.print(f"{result.puzzle}\nseed {printable(str(result.seed))}, ", end="")
        case Deduced(status="not_solved"):
            out.print(ruled([_in_symbols(cell, result.rules) for cell in result.candidates]))
        case Solved(solution=str(first), other=str(second)):
            differences = [cell for cell, digit in enumerate(first) if digit != second[cell]]
            _grid(result, first, differences)
            out.print("or")
            _grid(result, second, differences)
        case Solved() | Deduced():
            _grid(result, result.solution or result.givens, result.clash or ())
        case _:
            _grid(result, result.givens, result.clash or ())
    _verdict(result)


def hint(result: Hinted, draw_all: bool = False) -> None:
    _title(result)
    if result.status == "solved":
        steps.hint(MarkedGrid.of(result, result.entries, result.marks), result, draw_all)
    else:
        _verdict(result)


def nudge(result: Hinted) -> None:
    _title(result)
    if result.status == "solved":
        page.paragraph(result.sentence or "")
    else:
        _verdict(result)


def explanation(result: Explained, draw: bool, fold: bool) -> None:
    _title(result)
    steps.explanation(MarkedGrid.of(result, result.entries), result.steps, draw, fold)
    if all(step.technique != "wrong entry" for step in result.steps):
        _verdict(result)


def advice(result: Result) -> str | None:
    """How to get more, where the work has stopped at a limit that an option lifts."""
    match result:
        case Rated(level="diabolical", rating=None, classic=True):
            return "Diabolical means 5.0 or more. For the number: nanodoku rate --deep FILE"
        case Solved(status="gave_up") | Counted(status="gave_up"):
            spent = f"its budget of {result.budget:,} guesses" if result.budget else "its budget"
            return f"The board gave up when it had spent {spent}. To let it go on: --budget N"
    return None


def _practice(result: Generated) -> None:
    """A file gets a layout that reads back."""
    if out.is_terminal:
        page.drawing(pencil.marks(MarkedGrid.of(result)))
    elif result.masks:
        out.print(ruled(spell_candidates(result.masks)))
    else:
        _grid(result, result.givens)


def _in_symbols(candidates: str, rules: Rules) -> str:
    separator = "," if grid.symbol_width(rules) > 1 else ""
    return separator.join(rules.symbols[SYMBOLS.index(symbol)] for symbol in candidates)


def _title(result: Result) -> None:
    if result.name:
        out.print(printable(result.name), style="bold")


def _verdict(result: Result) -> None:
    style = "green" if result.status in ("solved", "counted") else "yellow"
    time = f"  [{milliseconds(result.board_us)} on the board]"
    out.print(Text.assemble((printable(verdict(result.as_json())), style), (time, "dim")))


def _grid(result: Result, cells: str, trouble: Collection[int] = ()) -> None:
    """The result's puzzle with these cells. A pipe gets the console's plain drawing."""
    rules, givens = result.rules, result.givens
    digits = [SYMBOLS.index(symbol) for symbol in cells]
    if not out.is_terminal:
        width = grid.symbol_width(rules)
        symbols = [rules.symbols[digit].rjust(width) for digit in digits]
        out.print(framed(symbols, None if result.classic else rules))
        return

    def style(cell: int) -> str:
        if cell in trouble:
            return _TROUBLE
        return _FOUND if givens[cell] == "." else _GIVEN

    faces = [grid.face(rules, digit, style(cell)) for cell, digit in enumerate(digits)]
    page.drawing(grid.draw(rules, faces))
    if key := frame.key(rules):
        page.drawing([Text("   ".join(key), frame.FRAME)])
