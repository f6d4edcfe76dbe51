"""What the console can do, for people and programs alike: words in, plain data out.

A command is a function and its row in COMMANDS. The function takes each word of the request as a
str, and returns a dict that JSON can hold. For a long reply it is a generator, which yields the
parts first. It raises ValueError to refuse.

Each fetches its library call before it starts the clock, so that loading is not timed.
"""

import gc
import sys
import time

import nanodoku

from .. import parts
from ..grid import GaveUp, const
from ..solver import BUDGET
from .arguments import Progress, number, position_word, puzzle_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    from .. import deduction, hints, sentences
    from ..game import advice
    from ..grid import Puzzle
    from . import options

    Reply = dict[str, Any]
else:
    advice = parts.late("game.advice")
    deduction = parts.late("deduction")
    hints = parts.late("hints")
    options = parts.late("console.options")
    sentences = parts.late("sentences")

# Puzzles in one `solves`. An ESP32's UART is slow, and stays busy only if two requests fit in its
# buffer. Over USB, what counts is the work that each request costs.
MOST_BUNDLED = 2 if sys.platform == "esp32" else 10
_HIGHEST = const(1000000000)  # For a limit or a budget
_GARBAGE = const(2000)  # Bytes
_DEEP_FROM = 4.95  # Whatever rounds to a rating of 5.0
CLOCK_MASK = 0x3FFFFFFF  # The count wraps after 18 minutes, so longer work is misreported.

ticks: "Callable[[], int]" = getattr(time, "ticks_us", lambda: time.perf_counter_ns() // 1000)


def since(start: int) -> int:
    """Microseconds"""
    return (ticks() - start) & CLOCK_MASK


def hello() -> "Reply":
    python = sys.implementation
    kernel = nanodoku.kernel  # Loading it fills passed_over.
    return {
        "protocol": 1,
        "version": nanodoku.__version__,
        "kernel": kernel,
        "passed_over": nanodoku.passed_over,
        "machine": getattr(python, "_machine", sys.platform),
        "micropython": "%s.%s.%s" % tuple(python.version)[:3],
        "clock": since(0),
        "solves": MOST_BUNDLED,
    }


def solve(puzzle: str, budget: int = BUDGET) -> "Reply":
    search, grid = nanodoku.solve, puzzle_in(puzzle)
    start = ticks()
    answer = search(grid, budget)
    end = ticks()  # A solve is so quick that `since` would add a twentieth to its time.
    reply = {
        "status": answer.status,
        "solution": answer.solution,
        "other": answer.other,
        "clash": answer.clash,
        "guesses": answer.guesses,
        "us": (end - start) & CLOCK_MASK,
    }
    if answer.status == "gave_up":
        reply["budget"] = budget
    return reply


def deduce(puzzle: str) -> "Reply":
    call, grid = deduction.deduce, puzzle_in(puzzle)
    start = ticks()
    result = call(grid)
    return {"us": since(start), "status": result.status, "candidates": list(result.candidates)}


def count(puzzle: str, limit: str = "1000", budget: int = BUDGET) -> "Reply":
    grid, most = puzzle_in(puzzle), _bounded(limit)
    start = ticks()
    try:
        found = nanodoku.count(grid, most, budget)
    except GaveUp:
        return {"status": "gave_up", "solutions": None, "budget": budget, "us": since(start)}
    return {"status": "counted", "solutions": found, "at_limit": found == most, "us": since(start)}


def rate(puzzle: str, deep: bool = False) -> "Reply":
    judge, grid = nanodoku.rate, puzzle_in(puzzle)
    start = ticks()
    rating = judge(grid, deep)
    reply = {
        "us": since(start),
        "status": rating.status,
        "rating": rating.rating,
        "level": rating.level,
        "technique": rating.technique,
        "at_least": rating.at_least,
    }
    return _with_clash(reply, grid)


def hint(*words: str, deep: bool = False) -> "Reply":
    progress = Progress(*words)
    advise = advice.from_notes if progress.as_notes else nanodoku.hint
    start = ticks()
    step = advise(progress.puzzle, progress.entries, progress.marks, deep)
    us = since(start)
    reply = _worded(step)
    reply["us"] = us
    return _with_clash(reply, progress.puzzle)


def explain(
    puzzle: str, entries: "str | None" = None, deep: bool = False
) -> "Generator[Reply, None, Reply]":
    steps_of, grid = nanodoku.explain, puzzle_in(puzzle)
    status, us = "solved", 0
    start = ticks()
    for step in steps_of(grid, deep, entries):
        us += since(start)
        status = step.status
        if status == "solved":
            yield _worded(step)
        start = ticks()
    return _with_clash({"status": status, "us": us}, grid)


def generate(*words: str) -> "Reply":
    make = nanodoku.generate
    wishes = options.options_in(words)
    start = ticks()
    try:
        made = make(**wishes)
    except GaveUp as error:
        return {"status": "gave_up", "reason": str(error), "us": since(start)}
    us = since(start)
    deep = "technique" in wishes or ("ratings" in wishes and wishes["ratings"][1] >= _DEEP_FROM)
    practice = wishes.get("practice")
    position = position_word(made.puzzle, made.candidates) if practice else made.puzzle
    reply = rate(position)
    if deep and not reply["rating"]:  # Only now, as the deep ladder takes much heap.
        reply = rate(position, deep)
    if practice:
        reply["candidates"] = list(made.candidates)
    reply.update(puzzle=made.puzzle, solution=made.solution, seed=made.seed, us=us)
    return reply


class Command:
    """
    usage    the arguments: optional ones in brackets, and `...` after one that may be repeated.
             People may leave out a first PUZZLE, and get the latest. A last [deep] or [budget=N]
             is passed by name
    summary  its line in `help`
    """

    def __init__(self, function: "Callable[..., Any]", usage: str, summary: str) -> None:
        self.function, self.usage, self.summary = function, usage, summary
        names = [name for name in usage.split() if name not in ("[deep]", "[budget=N]")]
        self.fewest = len([name for name in names if not name.startswith("[")])
        self.most = sys.maxsize if "..." in usage else len(names)
        self.takes_puzzle = usage.startswith("PUZZLE")

    def split(self, words: "list[str]") -> "tuple[list[str], dict[str, Any]]":
        """The arguments that go by their place, and the one that goes by name."""
        last = words[-1] if words else ""
        if last == "deep" and "[deep]" in self.usage:
            return words[:-1], {"deep": True}
        if last.startswith("budget=") and "[budget=N]" in self.usage:
            return words[:-1], {"budget": _bounded(last[len("budget=") :])}
        return words, {}


COMMANDS = {
    "solve": Command(solve, "PUZZLE [budget=N]", "solve, and prove the solution unique"),
    "deduce": Command(deduce, "PUZZLE", "solve by deduction alone"),
    "count": Command(count, "PUZZLE [LIMIT] [budget=N]", "count the solutions"),
    "rate": Command(rate, "PUZZLE [deep]", "say how hard it is"),
    "hint": Command(hint, "PUZZLE [ENTRIES] [MARKS] [deep]", "give the next step"),
    "explain": Command(explain, "PUZZLE [ENTRIES] [deep]", "give every step"),
    "generate": Command(generate, "[OPTION...]", "make a puzzle"),
    "hello": Command(hello, "", "show the version and the kernel"),
}


def execute(words: "list[str]", emit: "Callable[[Reply], None]") -> "Reply":
    """Run one command. The parts of a long reply go to `emit`; a failure becomes an error reply.

    If the heap runs out, the work starts again with all other code released.
    """
    command = COMMANDS.get(words[0]) if words else None
    if not command:
        return {"error": "unknown command"}
    result: Any
    emitted, is_last_try = 0, False
    while True:
        try:
            arguments, named = command.split(words[1:])
            if not command.fewest <= len(arguments) <= command.most:
                return {"error": "wrong number of arguments"}
            result = command.function(*arguments, **named)
            if isinstance(result, dict):
                return result
            for _ in range(emitted):
                next(result)
            while True:
                emit(next(result))
                emitted += 1
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        except FAILURES as error:
            if is_last_try or not isinstance(error, MemoryError):
                return {"error": excuse(error)}
        result, is_last_try = None, True
        make_all_room()


def with_room(function: "Callable[[Any], Any]", argument: "Any") -> "Any":
    """Call what is safe to repeat, and once more if the heap runs out."""
    try:
        return function(argument)
    except MemoryError:
        pass  # The exception goes first, with whatever it holds.
    make_all_room()
    return function(argument)


def make_all_room() -> None:
    """For a second try. Collecting often keeps what lives together, and so leaves large blocks.

    That lasts until the console's next line.
    """
    parts.release()
    if parts.IS_BOARD:
        gc.threshold(_GARBAGE)  # type: ignore[attr-defined]


FAILURES = (ValueError, GaveUp, ImportError, MemoryError)


def excuse(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, ImportError):
        return "%s; deploy again" % error
    return str(error)


def _bounded(text: str) -> int:
    if not 1 <= number(text) <= _HIGHEST:
        raise ValueError("a limit or a budget is from 1 to %d" % _HIGHEST)
    return int(text)


def _worded(step: "hints.Step") -> "Reply":
    reply = hints.as_dict(step)
    reply["sentence"] = sentences.sentence(step)
    return reply


def _with_clash(reply: "Reply", grid: "Puzzle") -> "Reply":
    """The reply, with the givens that clash if it finds no solution."""
    if reply["status"] == "unsolvable":
        reply["clash"] = nanodoku.solve(grid).clash
    return reply
