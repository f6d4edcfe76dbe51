"""One result at a time, for a person to read."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from rich.text import Text

import nanodoku
from nanodoku.grid import name
from nanodoku.sentences import sentence
from nanodoku.text import framed, milliseconds, ruled, verdict
from nanodoku_host.checking import steps
from nanodoku_host.display import pencil
from nanodoku_host.records import Deduced, Explained, Generated, Hinted, Rated, Result, Solved, Step
from nanodoku_host.terminal import out, printable

_GIVEN, _FOUND, _TROUBLE = "bold", "cyan", "bold white on red"
_ASCII = str.maketrans("·│┃─━┏┯┳┓┗┷┻┛┣┿╋┫┠┼╂┨╭┬╮╰┴╯├┤", ".:|-=" + 24 * "+")
_SINGLES = ("last cell", "hidden single in a box", "hidden single in a line", "naked single")


def answer(result: Result) -> None:
    """The grid, and what the board made of it."""
    _title(result)
    puzzle = result.puzzle
    match result:
        case Generated():
            _grid(puzzle, puzzle, [])
            out.print(f"{puzzle}\nseed {printable(str(result.seed))}, ", end="")
        case Deduced(status="not_solved"):
            out.print(ruled(result.candidates))
        case Solved(solution=str(first), other=str(second)):
            differences = [cell for cell in range(81) if first[cell] != second[cell]]
            _grid(puzzle, first, differences)
            out.print("or")
            _grid(puzzle, second, differences)
        case Solved() | Deduced():
            _grid(puzzle, result.solution or puzzle, result.clash or [])
        case _:
            _grid(puzzle, puzzle, result.clash or [])
    _verdict(result)


def hint(result: Hinted) -> None:
    _title(result)
    if result.status != "solved":
        _verdict(result)
        return
    masks = nanodoku.pencil_marks(result.grid, result.entries, result.marks)
    filled = "".join(map(max, result.puzzle, result.entries or result.puzzle))
    if result.technique == "missing mark" and result.marks:
        # What the marks lack may be the true digit alone, so point at the marks themselves.
        cell, marks = result.cells[0], result.marks
        result = replace(result, pattern=[(cell, d) for d in range(1, 10) if marks[cell] >> d & 1])
    _print_frames(pencil.draw(masks, result, filled))
    out.print(printable(result.sentence or ""))
    hard = [step for step in result.then if (step.rating or 0) >= 5]
    if hard:  # Which is the argument that the player came for.
        _, *path = steps.walk(
            masks, filled, [replace(result, then=(), placements=()), *result.then]
        )
        out.print("\nThe steps that follow:")
        _steps(path, [step for step in hard if step.pattern][:1], key=False)


def explanation(result: Explained, drawn: bool, key: bool) -> None:
    _title(result)
    path = steps.walk(nanodoku.pencil_marks(result.grid), result.puzzle, result.steps)
    _steps(path, result.steps if drawn else (), key)
    _verdict(result)


def _steps(path: Iterable[tuple[list[int], Step, str]], drawn: Sequence[Step], key: bool) -> None:
    """With `key`, each run of singles takes one line. The steps keep their numbers."""
    for folded, group in groupby(
        enumerate(path, 1), lambda one: key and one[1][1].technique in _SINGLES
    ):
        run = list(group)
        if folded:
            placed = [f"{name(c)}={d}" for _, (_, step, _) in run for c, d in step.placements]
            singles = f"{len(run)} single{'s' * (len(run) > 1)}"
            out.print(f"{run[0][0]:3}      {singles}: {' '.join(placed)}", style="dim")
            continue
        for number, (marks, step, filled) in run:
            if step in drawn:
                _print_frames(pencil.draw(marks, step, filled))
            label = f"{number:3} " + (f"{step.rating:.1f}  " if step.rating else "     ")
            out.print(Text.assemble((label, "dim"), printable(step.sentence or sentence(step))))


def advice(result: Result) -> str | None:
    """How to get more, for a result that stops where the ladder below 5.0 does."""
    match result:
        case Rated(level="diabolical", rating=None):
            return "Diabolical means 5.0 or more. For the number: nanodoku rate --deep FILE"
        case Hinted() | Explained():
            path = result.steps if isinstance(result, Explained) else [result, *result.then]
            if any(step.technique in ("probe", "reveal") and step.links is None for step in path):
                return "For a technique in place of a probe or a revealed digit, add --deep"
    return None


def _title(result: Result) -> None:
    if result.name:
        out.print(printable(result.name), style="bold")


def _verdict(result: Result) -> None:
    style = "green" if result.status in ("solved", "counted") else "yellow"
    time = f"  [{milliseconds(result.board_us)} on the board]"
    out.print(Text.assemble((printable(verdict(result.as_json())), style), (time, "dim")))


def _grid(puzzle: str, digits: str, trouble: Sequence[int]) -> None:
    if not out.is_terminal:
        out.print(framed(digits))
        return

    def rule(left: str, middle: str, right: str) -> Text:
        return Text(left + middle.join(3 * ["───────"]) + right + "\n", "dim")

    text = Text() + rule(*"╭┬╮")
    for cell, digit in enumerate(digits):
        style = _TROUBLE if cell in trouble else _FOUND if puzzle[cell] == "." else _GIVEN
        text.append("│ " * (cell % 3 == 0), "dim")
        text.append(*(("·", "dim") if digit == "." else (digit, style))).append(" ")
        text.append("│\n" * (cell % 9 == 8), "dim")
        if cell % 27 == 26:
            text += rule(*("╰┴╯" if cell == 80 else "├┼┤"))
    _print_frames(text, end="")


def _print_frames(text: Text, end: str = "\n") -> None:
    if out.options.ascii_only:
        text.plain = text.plain.translate(_ASCII)
    out.print(text, end=end)
