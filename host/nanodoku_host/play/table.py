"""A game at the terminal: what the player sees besides the grid, and what each key does to it."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import nanodoku
from nanodoku.game import Game, degrees
from nanodoku.grid import GaveUp
from nanodoku.hints import Step
from nanodoku.making.kinds import levels
from nanodoku.rules import Rules
from nanodoku_host.display.playing import View, describe
from nanodoku_host.play import saves
from nanodoku_host.play.saves import Overtaken, SavedGame
from nanodoku_host.records import rules_of

_WHOLE_STEP = 3  # A hint's last degree
_SLICE = 0.05  # Seconds of slow work between looks at the keyboard
_ABSENT = 300  # Seconds. With no key for this long, the player has gone and the timer stops.
# Each of these questions holds for as long as it is on the screen.
_WHICH_DIGIT = "Type the digit to find."
_ARE_YOU_SURE = "Press it again to see the solution."


class _Work(NamedTuple):
    job: Any  # A hint's job or a Generation
    done: Callable[[Any], None]  # Takes its result


def new_puzzle(
    size: int, variant: str | None, level: str | None, seed: str | None = None
) -> "nanodoku.Generation":
    """Without a level, an easy one, or the easiest that this kind of grid has."""
    if not level:
        possible = levels(size, variant)
        level = "easy" if "easy" in possible else possible[0]
    return nanodoku.Generation(seed, level, size=size, variant=variant)


def listing(paths: list[Path]) -> list[str]:
    """A line for each of these saved games."""
    lines = []
    for path in paths:
        try:
            lines.append(describe(SavedGame.load(path).game, path.stat().st_mtime))
        except (ValueError, OSError) as error:
            lines.append(f"{path.name}: {error}")
    return lines


class Table:
    def __init__(self, saved: SavedGame, level: str | None, deep: bool) -> None:
        self._level = level  # Of the next new puzzle
        self._deep = deep
        self._work: _Work | None = None
        self._hint_job: Any = None
        self._degree = 0  # How much of the hint has been asked for
        self._paths: list[Path] = []  # Of the saved games, while they are listed
        self._is_timer_shown = True
        self._ticked_at = self._pressed_at = time.monotonic()
        self._sit_down(saved)

    @property
    def game(self) -> Game:
        return self._saved.game

    @property
    def rules(self) -> Rules:
        return rules_of(self.game.puzzle, self._saved.symbols)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def say(self, message: str) -> None:
        self.view.message = message
        self.view.page = 0

    def turn_page(self) -> None:
        self.view.page += 1

    def tick(self, is_key: bool = False) -> None:
        """Bring the timer up to date."""
        now = time.monotonic()
        played = min(now, self._pressed_at + _ABSENT) - self._ticked_at
        if played > 0 and not self.game.solved and not self.view.games:
            self._saved.milliseconds += round(1000 * played)
        self._ticked_at = now
        if is_key:
            self._pressed_at = now
        self.view.seconds = self._saved.milliseconds // 1000 if self._is_timer_shown else None

    def toggle_timer(self) -> None:
        self._is_timer_shown = not self._is_timer_shown

    def leave(self) -> None:
        """Keep the time since the last move. The moves are saved already."""
        self.tick()
        with contextlib.suppress(Overtaken, OSError):
            if self._saved.path and self._saved.path.exists():  # Or another window has solved it.
                self._saved.save()

    def work(self) -> None:
        """Go on for a moment with the hint or the new puzzle that is under way."""
        deadline = time.monotonic() + _SLICE
        while self._work and time.monotonic() < deadline:
            job, done = self._work
            try:
                result = job.step()
            except GaveUp as error:
                self._work = None
                self.say(f"Gave up: {error}.")
                return
            if result:
                self._work = None
                done(result)

    def cancel(self) -> None:
        """Put away the hint, any work that is under way, and the list of games."""
        self._work = self._hint_job = None
        self._degree = 0
        self._paths = []
        self.view.step, self.view.lit, self.view.candidates = None, (), None
        self.view.games = ()
        self.view.shows_solution = False
        self.say("")

    # Moves

    def move_cursor(self, down: int, right: int) -> None:
        if self._paths:
            self.view.chosen = (self.view.chosen + down) % len(self._paths)
            return
        size = self.game.size
        row, column = divmod(self.view.cursor, size)
        self.view.cursor = (row + down) % size * size + (column + right) % size

    def toggle_marking(self) -> None:
        self.view.marking = not self.view.marking

    def write(self, digit: int) -> None:
        """0 erases."""
        if self.view.message == _WHICH_DIGIT:
            self.cancel()
            self.view.found = digit
            self.say("Enter puts it in the cursor's cell. / lets it go." if digit else "")
            return
        if digit and self.view.marking:
            self.game.mark(self.view.cursor, digit)
        else:
            self.game.enter(self.view.cursor, digit)
        self._moved()

    def find(self) -> None:
        """Highlight the next digit that is typed, or stop highlighting."""
        is_starting = not self.view.found and self.view.message != _WHICH_DIGIT
        self.cancel()
        self.view.found = 0
        self.say(_WHICH_DIGIT if is_starting else "")

    def write_found(self) -> None:
        digit, cursor = self.view.found, self.view.cursor
        if digit:
            is_there = self.game.digit(cursor) == digit and not self.view.marking
            self.write(0 if is_there else digit)

    def fill_marks(self) -> None:
        self.game.fill_marks()
        self._moved()

    def undo(self) -> None:
        self._moved("" if self.game.undo() else "There is nothing to undo.")

    def redo(self) -> None:
        self._moved("" if self.game.redo() else "There is nothing to redo.")

    def checkpoint(self) -> None:
        self.game.checkpoint()
        self._moved(f"Checkpoint {self.game.checkpoints} is set.")

    def go_back(self) -> None:
        number = self.game.checkpoints
        self._moved(
            f"Back at checkpoint {number}." if self.game.go_back() else "No checkpoint is set."
        )

    def restart(self) -> None:
        self.game.restart()
        self._moved("Restarted. Undo takes that back.")

    def show_solution(self) -> None:
        is_sure = self.view.message == _ARE_YOU_SURE
        self.cancel()
        self.view.shows_solution = is_sure
        self.say("The solution. Esc goes back to your game." if is_sure else _ARE_YOU_SURE)

    def check(self) -> None:
        wrong = ", ".join(map(self.rules.cell_name, self.game.mistakes()))
        self.cancel()
        self.say(f"Wrong: {wrong or 'nothing so far'}.")

    def _moved(self, message: str = "") -> None:
        self.cancel()
        self.say("Solved!" if self.game.solved else message)
        try:
            self._saved.save()
        except Overtaken:
            self.view.game = self.game
            self.say("Another window has played on. This is its game; your last key did nothing.")
        except OSError as error:
            self.say(f"The game could not be saved: {error.strerror}.")

    # Hints

    def hint(self) -> None:
        self._degree = min(self._degree + 1, _WHOLE_STEP)
        self._with_step(self._show_hint)

    def apply_hint(self) -> None:
        self._with_step(self._apply)

    def _with_step(self, use: Callable[[Step], None]) -> None:
        """The job lasts until the next move, and gives its step again at once."""
        self._hint_job = self._hint_job or self.game.hint_job(self._deep)
        self._work = _Work(self._hint_job, use)
        self.say("Looking for a hint. Esc stops it.")

    def _show_hint(self, step: Step) -> None:
        if step.rules:
            step = step._replace(rules=self.rules)
        message = degrees.sentence(step, self._degree)
        if self._degree < _WHOLE_STEP:
            message += " Ask again for more."
        self.view.lit = degrees.cells(step, self._degree)
        self.view.candidates = self.game.candidates
        if self._degree == _WHOLE_STEP and step.technique != "missing mark":
            self.view.step = step
            if step.eliminations and not step.placements:
                message += " Apply it, and the next hint builds on it."
        self.say(message)

    def _apply(self, step: Step) -> None:
        self.game.apply(step)
        struck = step.eliminations and not step.placements
        self._moved(f"Applied: {step.technique}." if struck else "")

    # Other games

    def new_game(self) -> None:
        generation = new_puzzle(self.game.size, self.rules.variant, self._level)
        self.cancel()
        self._work = _Work(generation, self._start)
        self.say("Making a puzzle. Esc stops it.")

    def list_games(self) -> None:
        self.cancel()
        self._paths = saves.unfinished()
        self.view.games, self.view.chosen = listing(self._paths), 0
        if self._paths:
            self.say("Choose a game with the arrows and Enter. Esc goes back.")
        else:
            self.say("There are no unfinished games.")

    def resume_chosen(self) -> None:
        path = self._paths[self.view.chosen]
        self.leave()
        saved = SavedGame.load(path)
        saved.make_latest()
        self._sit_down(saved)

    def _start(self, made: Any) -> None:
        left_unfinished = not self.game.solved
        with contextlib.suppress(Overtaken):
            self._saved.save()  # If it cannot be saved, it is not left.
        saved = SavedGame(Game(made.puzzle))
        saved.save()
        self._sit_down(saved)
        if left_unfinished:
            self.say("A new puzzle. To go back to the last one, press s.")

    def _sit_down(self, saved: SavedGame) -> None:
        self._saved = saved
        middle = self.game.size // 2
        self.view = View(self.game, self.rules, cursor=middle * self.game.size + middle)
        self.cancel()
