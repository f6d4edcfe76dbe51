"""One result at a time, for a person to read."""

from rich.text import Text

import nanodoku
from nanodoku.text import framed, milliseconds, ruled, verdict
from nanodoku_host.checking import steps
from nanodoku_host.checking.checks import Result
from nanodoku_host.display import pencil
from nanodoku_host.terminal import out, printable

_GIVEN, _FOUND, _TROUBLE = "bold", "cyan", "bold white on red"


def answer(result: Result) -> None:
    """The grid, and what the board made of it."""
    _title(result)
    puzzle, solution, other = result["puzzle"], result.get("solution") or "", result.get("other")
    if "seed" in result:
        _grid(puzzle, puzzle, [])
        out.print(f"{puzzle}\nseed {result['seed']}, ", end="")
    elif result["status"] == "not_solved":
        out.print(ruled(result["candidates"]))
    elif other:
        differences = [cell for cell in range(81) if solution[cell] != other[cell]]
        _grid(puzzle, solution, differences)
        out.print("or")
        _grid(puzzle, other, differences)
    else:
        _grid(puzzle, solution or puzzle, result.get("clash") or [])
    _verdict(result)


def hint(result: Result) -> None:
    _title(result)
    if result["status"] != "solved":
        _verdict(result)
        return
    entries, marks = result.get("entries"), result.get("marks")
    masks = nanodoku.pencil_marks(result.get("masks") or result["puzzle"], entries, marks)
    cells = zip(result["puzzle"], entries or result["puzzle"], strict=True)
    out.print(pencil.draw(masks, result, "".join(map(max, cells))))
    out.print(printable(result["sentence"]))


def explanation(result: Result, drawn: bool) -> None:
    _title(result)
    masks = nanodoku.pencil_marks(result.get("masks") or result["puzzle"])
    for number, (marks, step, filled) in enumerate(
        steps.walk(masks, result["puzzle"], result["steps"]), 1
    ):
        if drawn:
            out.print(pencil.draw(marks, step, filled))
        rating = f"{step['rating']:.1f}" if step["rating"] else ""
        out.print(Text.assemble((f"{number:3} {rating:3}  ", "dim"), printable(step["sentence"])))
    _verdict(result)


def _title(result: Result) -> None:
    if result.get("name"):
        out.print(printable(result["name"]), style="bold")


def _verdict(result: Result) -> None:
    style = "green" if result["status"] in ("solved", "counted") else "yellow"
    time = f"  [{milliseconds(result['board_us'])} on the board]"
    out.print(Text.assemble((printable(verdict(result)), style), (time, "dim")))


def _grid(puzzle: str, digits: str, trouble: list[int]) -> None:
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
    out.print(text, end="")
