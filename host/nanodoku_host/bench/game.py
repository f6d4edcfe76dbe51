"""The moves of a game, its deep hints, and the heap of the largest."""

import gc
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import nanodoku
from nanodoku_host.bench import hints
from nanodoku_host.bench.plan import Plan, typical
from nanodoku_host.bench.stopwatch import Row, measure, spread

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us, used

NOTES = hints.NOTES | {"more_heap": "at most {:,} bytes of heap beyond solve"}

_FIRST_OF_EACH = 1000  # A stride longer than any game leaves the first hint of each technique.


def rows(plan: Plan) -> Iterator[Row]:
    port = plan.port
    times, heaps = zip(*measure(port, _playing, *typical(1)), strict=True)
    yield spread("move", times, more_heap=max(heaps))
    games = _diabolical(plan)
    readings = measure(port, _following_deep_hints, games)
    yield spread(f"deep hint in {len(games)} games", (us for [us] in readings))
    largest = nanodoku.generate(seed=0, level="diabolical", size=16).puzzle
    yield hints.games_row(port, "new hint in a 16x16 game", [largest], _FIRST_OF_EACH)


def _diabolical(plan: Plan) -> list[str]:
    """The first rated puzzles from 5.0 up, or else new ones. 100 samples make 20 games."""
    count = math.ceil(plan.samples / 5)
    rated = [pair for ratings in plan.ratings.values() for pair in ratings.items()]
    puzzles = [puzzle for puzzle, rating in rated if rating >= 5][:count]
    return puzzles or [nanodoku.generate(seed, "diabolical").puzzle for seed in range(count)]


# On the board


def _playing(puzzle: str) -> None:
    """The time of each move of a whole game with marks, and the heap that it adds to solve's."""
    from nanodoku import solve

    solution = solve(puzzle).solution
    blanks = [cell for cell in range(81) if puzzle[cell] == "."]

    def move(call: Any, *arguments: int) -> Any:
        gc.collect()
        start = ticks_us()
        result = call(*arguments)
        report(since(start), used() - before)
        return result

    before = used()
    from nanodoku import Game

    game = Game(puzzle)
    move(game.fill_marks)
    for cell in blanks:
        move(game.mark, cell, cell % 9 + 1)
        move(game.enter, cell, int(solution[cell]))
    for call in game.undo, game.redo:
        while move(call):
            pass


def _following_deep_hints(puzzles: list[str]) -> None:
    """The time of every hint of a player who applies each one, and keeps no marks."""
    from nanodoku import Game

    for puzzle in puzzles:
        game = Game(puzzle)
        while not game.solved:
            start = ticks_us()
            step = game.hint(deep=True)
            report(since(start))
            game.apply(step)
