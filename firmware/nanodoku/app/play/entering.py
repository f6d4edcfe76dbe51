"""Keying in a puzzle, which is judged after each digit and saved at once."""

from ...drawing import font
from ...drawing.picture.page import GridPage
from ...game.position import Position
from ...grid import SYMBOLS, is_classic
from ...parts import late
from ..keeper import TextFile
from . import ERASE, MENU, UNDO, Tool, Writing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ... import rules, solver
    from .. import App
else:
    rules, solver = late("rules"), late("solver")

_TOOLS = (ERASE, UNDO, Tool("Done", font.TICK, "s"), MENU)
_AS_IN_TYPING = {".": "0", "right": "next", "left": "previous"}  # A row runs on into the next.

_VERDICTS = {  # By the status of a solve: for the status line, and for Done
    "": ("...", ""),
    "solved": ("Unique", ""),
    "multiple": ("Several", "It has several solutions. Is a given missing in a marked cell?"),
    "unsolvable": ("None", "It has no solution. A given is wrong, or in the wrong cell."),
    "clash": ("Clash", "Two givens clash."),
    "gave_up": ("Unsure", "The search gave up. Is a given missing?"),
}


class Entering(Writing):
    def __init__(self, app: "App") -> None:
        try:
            digits, self._rules = rules.read(app.keeper.text_of(app.entry_path) or 81 * ".")
        except (OSError, ValueError):
            app.keeper.set_aside(app.entry_path, "The grid")
            digits, self._rules = rules.read(81 * ".")
        size, blank = self._rules.size, self._rules.write(bytes(len(digits)))
        other = None if is_classic(blank) else self._rules
        app.page = None
        super().__init__(app, GridPage(app.screen, blank, other, _TOOLS), size, _TOOLS)
        self._position = Position(bytes(len(digits)), other)
        for cell, digit in enumerate(digits):
            if digit:
                self._position.enter(cell, digit)
                self.cursor = min(cell + 1, len(digits) - 1)
        self._position.forget_moves()
        self._is_through = False  # Until then a given may simply be still to come.
        self._is_done = False  # The player waits for the verdict.
        self._status = self._solution = ""  # Until they are known
        self._work: Iterator[None] = iter(())
        self._read_grid()

    def press(self, key: str) -> None:
        super().press(key if self.page.focus else _AS_IN_TYPING.get(key, key))

    def use_digit(self, digit: int) -> None:
        """The cursor moves on. After the last cell, the puzzle is done."""
        self.page.focus = None
        self._position.enter(self.cursor, digit)
        self._position.end_move()
        self._change()
        if self.cursor == self.size * self.size - 1:
            self._is_done = True
        else:
            self.cursor += 1

    def use_tool(self, name: str) -> None:
        if name == "Erase":
            self.use_digit(0)
        elif name == "Undo":
            before = self._position.digits[:]
            self._position.undo()
            for cell, digit in enumerate(self._position.digits):
                self.cursor = self.cursor if digit == before[cell] else cell
            self._change()
        elif name == "Done":
            self.page.focus, self._is_done = None, True
        else:
            self.app.open("Home")

    def work(self) -> bool:
        app = self.app
        self._is_through |= self._is_done or self.cursor // self.size == self.size - 1
        if self._status and self._is_done:
            self._is_done = False
            if self._status == "solved":
                app.open("Grading", self._puzzle, self._solution, self.size, self._rules.variant)
            else:
                app.tell(_VERDICTS[self._status][1])
        elif self._is_through or not self._status:
            for _ in self._work:
                return True
        return False

    def draw(self) -> None:
        status = ("", self.focused_tool() or _VERDICTS[self._status][0], "")
        self.page.draw(self.cursor, status, (), 0, self.app.touched)

    def _change(self) -> None:
        self._read_grid()
        self.app.keeper.keep(TextFile(self.app.entry_path, self._puzzle), at_once=True)

    def _read_grid(self) -> None:
        digits = self._position.digits
        self._puzzle = self._rules.write(digits)
        clashes = self._position.clashes([cell for cell, digit in enumerate(digits) if digit])
        self.page.board.show(digits, self._position.marks, clashes)
        self.page.board.light()
        self._status, self._solution = "clash" if clashes else "", ""
        self._work = iter(()) if clashes else self._judge()

    def _judge(self) -> "Iterator[None]":
        """Find the status. Then mark each cell in which any two solutions differ."""
        puzzle = self._puzzle
        answer = yield from solver.solving(puzzle)
        self._status, self._solution = status, solution = answer.status, answer.solution
        self.app.redraw()
        if status != "multiple":
            return
        yield
        unsure = _differences(solution, answer.other)
        self._mark(unsure)
        for cell, free in enumerate(self._position.free_digits()):
            for digit in range(1, self.size + 1):
                if free >> digit & 1 and cell not in unsure and SYMBOLS[digit] != solution[cell]:
                    yield
                    trial = puzzle[:cell] + SYMBOLS[digit] + puzzle[cell + 1 :]
                    answer = yield from solver.solving(trial)
                    if answer.status != "unsolvable":
                        unsure |= {cell} | _differences(solution, answer.solution or solution)
        self._mark(unsure)

    def _mark(self, unsure: "set[int]") -> None:
        self.page.board.light(unsure)
        self.app.redraw()


def _differences(one: str, other: str) -> "set[int]":
    return {cell for cell, pair in enumerate(zip(one, other)) if pair[0] != pair[1]}
