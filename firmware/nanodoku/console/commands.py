"""What the console can do, for people and programs alike: words in, plain data out.

A command is a function and its row in COMMANDS. The function takes each word of the request as a
str, and returns a dict that JSON can hold. For a long reply it is a generator, which yields the
parts first. It raises ValueError to refuse.
"""

import sys

import nanodoku

from ..grid import GaveUp, const
from . import replies
from .arguments import Progress, number, position_word, puzzle_in
from .clock import between, since, ticks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    from ..grid import Puzzle
    from ..hints import Step

    Reply = dict[str, Any]

_HIGHEST_LIMIT = const(1000000000)
_DEEP_FROM = 4.95  # Whatever rounds to a rating of 5.0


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
    }


def solve(puzzle: str) -> "Reply":
    search, grid = nanodoku.solve, puzzle_in(puzzle)
    start = ticks()  # A solve is so quick that `_timed` would add a tenth to its time.
    answer = search(grid)
    end = ticks()
    return {
        "status": answer.status,
        "solution": answer.solution,
        "other": answer.other,
        "clash": answer.clash,
        "guesses": answer.guesses,
        "us": between(start, end),
    }


def deduce(puzzle: str) -> "Reply":
    result, us = _timed(nanodoku.deduce, puzzle_in(puzzle))
    return {"status": result.status, "candidates": list(result.candidates), "us": us}


def count(puzzle: str, limit: str = "1000") -> "Reply":
    grid, most = puzzle_in(puzzle), number(limit)
    if most > _HIGHEST_LIMIT:
        raise ValueError("the limit is at most %d" % _HIGHEST_LIMIT)
    start = ticks()
    try:
        found = nanodoku.count(grid, most)
    except GaveUp:
        return {"status": "gave_up", "solutions": None, "us": since(start)}
    return {"status": "counted", "solutions": found, "at_limit": found == most, "us": since(start)}


def rate(puzzle: str, deep: bool = False) -> "Reply":
    grid = puzzle_in(puzzle)
    rating, us = _timed(nanodoku.rate, grid, deep)
    reply = {
        "status": rating.status,
        "rating": rating.rating,
        "level": rating.level,
        "technique": rating.technique,
        "at_least": rating.at_least,
        "us": us,
    }
    return _with_clash(reply, grid)


def hint(*words: str, deep: bool = False) -> "Reply":
    progress = Progress(*words)
    advise = nanodoku.hint
    if progress.as_notes:
        from ..game.advice import from_notes as advise
    step, us = _timed(advise, progress.puzzle, progress.entries, progress.marks, deep)
    reply = _worded(step)
    reply["us"] = us
    return _with_clash(reply, progress.puzzle)


def explain(
    puzzle: str, entries: "str | None" = None, deep: bool = False
) -> "Generator[Reply, None, Reply]":
    grid = puzzle_in(puzzle)
    steps, us = _timed(nanodoku.explain, grid, deep, entries)
    status = "solved"
    start = ticks()
    for step in steps:
        us += since(start)
        status = step.status
        if status == "solved":
            yield _worded(step)
        start = ticks()
    return _with_clash({"status": status, "us": us}, grid)


def generate(*words: str) -> "Reply":
    make = nanodoku.generate  # Loading it is not timed.
    from .options import options_in

    options = options_in(words)
    start = ticks()
    try:
        made = make(**options)
    except GaveUp as error:
        return {"status": "gave_up", "reason": str(error), "us": since(start)}
    us = since(start)
    deep = "technique" in options or ("ratings" in options and options["ratings"][1] >= _DEEP_FROM)
    if options.get("practice"):
        reply = rate(position_word(made.puzzle, made.candidates), deep)
        reply["candidates"] = list(made.candidates)
    else:
        reply = rate(made.puzzle, deep)
    reply.update(puzzle=made.puzzle, solution=made.solution, seed=made.seed, us=us)
    return reply


class Command:
    """
    usage    the arguments: optional ones in brackets, and `...` after one that may be repeated.
             People may leave out a first PUZZLE, and get the latest. [deep] is passed by name
    summary  its line in `help`
    show     prints the reply for a person. By default, each key with its value
    """

    def __init__(
        self,
        function: "Callable[..., Any]",
        usage: str,
        summary: str,
        show: "Callable[[Reply, list[str]], str]" = replies.plain,
    ) -> None:
        self.function, self.usage, self.summary, self.show = function, usage, summary, show
        names = [name for name in usage.split() if name != "[deep]"]
        self.fewest = len([name for name in names if not name.startswith("[")])
        self.most = sys.maxsize if "..." in usage else len(names)
        self.takes_puzzle = usage.startswith("PUZZLE")
        self.takes_deep = "[deep]" in usage


COMMANDS = {
    "solve": Command(solve, "PUZZLE", "solve, and prove the solution unique", replies.solution),
    "deduce": Command(deduce, "PUZZLE", "solve by deduction alone", replies.deduction),
    "count": Command(count, "PUZZLE [LIMIT]", "count the solutions", replies.solutions),
    "rate": Command(rate, "PUZZLE [deep]", "say how hard it is", replies.rating),
    "hint": Command(hint, "PUZZLE [ENTRIES] [MARKS] [deep]", "give the next step", replies.step),
    "explain": Command(explain, "PUZZLE [ENTRIES] [deep]", "give every step", replies.status),
    "generate": Command(generate, "[OPTION...]", "make a puzzle", replies.new_puzzle),
    "hello": Command(hello, "", "show the version and the kernel", replies.greeting),
}


def execute(words: "list[str]", emit: "Callable[[Reply], None]") -> "Reply":
    """Run one command. The parts of a long reply go to `emit`; a failure becomes an error reply."""
    command = COMMANDS.get(words[0]) if words else None
    if not command:
        return {"error": "unknown command"}
    deep = command.takes_deep and words[-1] == "deep"
    arguments = words[1:-1] if deep else words[1:]
    if not command.fewest <= len(arguments) <= command.most:
        return {"error": "wrong number of arguments"}
    try:
        result = command.function(*arguments, deep=True) if deep else command.function(*arguments)
        return result if isinstance(result, dict) else _after_parts(result, emit)
    except FAILURES as error:
        return {"error": excuse(error)}


FAILURES = (ValueError, GaveUp, ImportError, MemoryError)


def excuse(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, ImportError):
        return "%s; deploy again" % error
    return str(error)


def _after_parts(
    parts: "Generator[Reply, None, Reply]", emit: "Callable[[Reply], None]"
) -> "Reply":
    try:
        while True:
            emit(next(parts))
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def _timed(function: "Callable[..., Any]", *arguments: "Any") -> "tuple[Any, int]":
    start = ticks()
    result = function(*arguments)
    return result, between(start, ticks())


def _worded(step: "Step") -> "Reply":
    from ..hints import as_dict
    from ..sentences import sentence

    reply = as_dict(step)
    reply["sentence"] = sentence(step)
    return reply


def _with_clash(reply: "Reply", grid: "Puzzle") -> "Reply":
    """The reply, with the givens that clash if it finds no solution."""
    if reply["status"] == "unsolvable":
        reply["clash"] = nanodoku.solve(grid).clash
    return reply
