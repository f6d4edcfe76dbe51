"""A game in progress, on any kind of grid: docs/game.md. Hints and saves load at first use."""

from ..grid import ANY, SYMBOLS, const, is_classic, parse, tidied
from ..parts import begin, held, late
from .position import Position, out_of_range

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .. import rules, solver, text
    from ..grid import Puzzle, Written
    from ..hints import Step
    from . import advice, storage
    from .advice import GameHint
else:
    rules, solver, text = late("rules"), late("solver"), late("text")
    advice, storage = late("game.advice"), late("game.storage")

_SYMBOLS = SYMBOLS.encode()  # A board is slow to index a str.
_MOST_CHECKPOINTS = const(255)


class Game:
    """
    puzzle    the whole text, with its rules
    solution  the cells alone
    rules     its Rules, or None for a classic puzzle
    data      the gadget's own bytes, which a save keeps
    position  what is written in it, for a picture to read
    revision  grows with every move, undo, redo and checkpoint
    """

    def __init__(self, puzzle: "Written") -> None:
        """A candidate grid's masks become marks."""
        self.position = position = _laid_out(tidied(puzzle))
        self.size = position.size
        self.rules = position.rules
        self.puzzle = self.digits + (self.rules.text if self.rules else "")
        answer = solver.solve(self.puzzle)
        if answer.status != "solved":
            why = text.outcome(answer.status, answer.clash, self.size)
            raise ValueError("not a puzzle to play: " + why)
        self.solution: str = answer.solution
        self.data = b""
        self.revision = 0
        self._hint: GameHint | None = None  # The latest, until the next move

    @property
    def digits(self) -> str:
        return bytes([_SYMBOLS[digit] for digit in self.position.digits]).decode()

    @property
    def marks(self) -> "list[int]":
        return list(self.position.marks)

    @property
    def candidates(self) -> "list[int] | None":
        """The masks that the latest hint argues from, until the next move."""
        return self._hint.candidates() if self._hint else None

    @property
    def solved(self) -> bool:
        return all(self.position.digits) and self.digits == self.solution

    @property
    def checkpoints(self) -> int:
        """How many times `go_back` can be called."""
        return len(self.position.checkpoints)

    def digit(self, cell: int) -> int:
        """A cell's digit, or 0."""
        if not isinstance(cell, int) or not 0 <= cell < len(self.solution):
            raise out_of_range(cell, 0, len(self.solution) - 1)
        return self.position.digits[cell]

    def remaining(self, digit: int) -> int:
        """How many more of this digit the grid needs."""
        if not isinstance(digit, int) or not 1 <= digit <= self.size:
            raise out_of_range(digit, 1, self.size)
        return max(0, self.size - list(self.position.digits).count(digit))

    def mistakes(self) -> "list[int]":
        """The cells whose entries differ from the solution."""
        digits, truth = self.position.digits, self.solution.encode()
        cells = range(len(digits))
        return [cell for cell in cells if digits[cell] and _SYMBOLS[digits[cell]] != truth[cell]]

    def conflicts(self) -> "list[int]":
        """The cells, givens too, that share their digit with a peer or spoil their cage's sum."""
        digits, wrong = self.position.digits, set(self.mistakes())  # True digits spoil nothing.
        found = self.position.clashes(wrong)
        for cage in self.rules.cages if self.rules and wrong else ():
            if wrong.isdisjoint(cage.cells):
                continue
            filled = [cell for cell in cage.cells if digits[cell]]
            lacking = cage.total - sum([digits[cell] for cell in filled])
            empty = len(cage.cells) - len(filled)
            if cage.total and (lacking < empty or (lacking and not empty)):
                found += filled
        return sorted(set(found))

    def enter(self, cell: int, digit: int) -> None:
        """Fill a cell, and clear that mark from its peers. 0 erases the digit and the marks."""
        self._move(self.position.enter, cell, digit)

    def mark(self, cell: int, digit: int) -> None:
        """Toggle a mark in an empty cell."""
        self._move(self.position.mark, cell, digit)

    def fill_marks(self) -> None:
        """Mark in every empty cell just the digits that no peer holds."""
        self._move(self.position.fill_marks)

    def restart(self) -> None:
        """Erase every entry and mark, as one move."""
        self._move(self.position.go_to, ())

    def checkpoint(self) -> None:
        """Remember this position."""
        if self.checkpoints == _MOST_CHECKPOINTS:
            raise ValueError("a game has at most %d checkpoints" % _MOST_CHECKPOINTS)
        self.position.checkpoints.append(self.position.snapshot())
        self.revision += 1

    def go_back(self) -> bool:
        """Return to the latest checkpoint, as one move, and use it up. False if there is none."""
        if not self.checkpoints:
            return False
        self._move(self.position.go_to, self.position.checkpoints[-1])
        self.position.checkpoints.pop()
        return True

    def undo(self) -> bool:
        self._revise()
        return self.position.undo()

    def redo(self) -> bool:
        self._revise()
        return self.position.redo()

    def hint(self, deep: bool = False) -> "Step":
        """A mistake, or else the easiest step that the player has not taken."""
        begin(*held)  # A new piece of work, for which older code may make way
        step: Step = self.hint_job(deep).finish()
        return step

    def hint_job(self, deep: bool = False) -> "GameHint":
        """The same, found in short steps. A move cancels it, and so does the next hint."""
        self.drop_hint()
        self._hint = advice.GameHint(self.puzzle, self.digits, self.solution, self.position, deep)
        return self._hint

    def drop_hint(self) -> None:
        """Cancel the latest hint, and free its memory. Every move does this too."""
        if self._hint:
            self._hint.cancel()
        self._hint = None

    def apply(self, step: "Step") -> None:
        """Do what a hint says, as one move."""
        try:
            self._move(self.position.follow, step)
        except (AttributeError, IndexError, TypeError):
            raise ValueError("that is not a step")

    def save(self) -> bytes:
        return b"".join(storage.pack(self.puzzle, self.data, self.position))

    @staticmethod
    def load(data: bytes) -> "Game":
        saved = storage.unpack(data)
        game = Game(saved.puzzle)
        game.data = saved.data
        storage.restore(saved, game.position)
        return game

    def save_file(self, path: str) -> None:
        """A power cut leaves the old game or the new one."""
        storage.replace_file(path, storage.pack(self.puzzle, self.data, self.position))

    @staticmethod
    def load_file(path: str) -> "Game":
        with open(path, "rb") as file:
            return Game.load(file.read())

    def _move(self, write: "Callable[..., None]", *arguments: object) -> None:
        """A move is made whole or not at all, whatever stops it: Ctrl-C, or a want of memory."""
        try:
            write(*arguments)
            self.position.end_move()
        except BaseException:
            self.position.cancel_move()
            raise
        self._revise()

    def _revise(self) -> None:
        self.revision += 1
        if self._hint:
            self.drop_hint()


def _laid_out(puzzle: "Puzzle") -> Position:
    if not is_classic(puzzle):
        return Position(*rules.read(puzzle))
    masks = parse(puzzle)
    position = Position(bytes([_only_digit(mask) for mask in masks]), None)
    for cell, mask in enumerate(masks):
        if mask != ANY and not position.givens[cell]:
            position.pencil(cell, mask, 0)
    position.forget_moves()
    return position


def _only_digit(mask: int) -> int:
    """The digit of a mask that has just one, or else 0."""
    if mask == ANY:
        return 0
    for digit in range(1, 10):
        if mask == 1 << digit:
            return digit
    return 0
