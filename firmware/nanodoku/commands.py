"""What the console can do, for people and programs alike: words in, plain data out."""

import sys
import time

import nanodoku

from .grid import ANY, GaveUp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .grid import Puzzle

    Reply = dict[str, Any]
    Emit = Callable[[Reply], None]

# CPython has no ticks. A board's wrap after 18 minutes, so longer work is misreported.
ticks = getattr(time, "ticks_us", lambda: int(time.perf_counter() * 1e6))


def since(start: int) -> int:
    return (ticks() - start) & 0x3FFFFFFF


def _timed(function: "Callable[..., Any]", *arguments: "Any") -> "tuple[Any, int]":
    start = ticks()
    result = function(*arguments)
    return result, since(start)


def _unpack(text: str) -> "Puzzle":
    """The puzzle in an argument of 81 characters, or in a packed grid of 162."""
    if len(text) != 162:
        return text
    codes = [int(text[at : at + 2], 32) for at in range(0, 162, 2)]
    return [code << 1 if code < 512 else 1 << (code & 31) if code < 544 else ANY for code in codes]


def _number(text: str) -> int:
    if not text.isdigit():
        raise ValueError("expected a whole number")
    return int(text)


def hello(emit: "Emit") -> "Reply":
    python = sys.implementation
    return {
        "protocol": 1,
        "version": nanodoku.__version__,
        "kernel": nanodoku.kernel,
        "machine": getattr(python, "_machine", sys.platform),
        "micropython": "%d.%d.%d" % tuple(python.version)[:3],
    }


def solve(emit: "Emit", puzzle: str) -> "Reply":
    (status, solution, other, clash, guesses), us = _timed(nanodoku.solve, _unpack(puzzle))
    return {
        "status": status,
        "solution": solution,
        "other": other,
        "clash": clash,
        "guesses": guesses,
        "us": us,
    }


def deduce(emit: "Emit", puzzle: str) -> "Reply":
    result, us = _timed(nanodoku.deduce, _unpack(puzzle))
    return {"status": result.status, "candidates": list(result.candidates), "us": us}


def count(emit: "Emit", puzzle: str, limit: str = "1000") -> "Reply":
    start = ticks()
    try:
        found, us = _timed(nanodoku.count, _unpack(puzzle), _number(limit))
    except GaveUp:
        return {"status": "gave_up", "solutions": None, "us": since(start)}
    return {"status": "counted", "solutions": found, "us": us}


# Name: function, and the fewest and the most arguments that it takes.
COMMANDS: "dict[str, tuple[Callable[..., Reply], int, int]]" = {
    "hello": (hello, 0, 0),
    "solve": (solve, 1, 1),
    "deduce": (deduce, 1, 1),
    "count": (count, 1, 2),
}


def execute(words: "list[str]", emit: "Emit") -> "Reply":
    """Run one command. The parts of a long reply go to `emit`; a failure becomes an error reply."""
    try:
        if not words or words[0] not in COMMANDS:
            raise ValueError("unknown command")
        function, fewest, most = COMMANDS[words[0]]
        if not fewest < len(words) <= most + 1:
            raise ValueError("wrong number of arguments")
        return function(emit, *words[1:])
    except ValueError as error:
        return {"error": str(error)}
    except MemoryError:
        return {"error": "out of memory"}
