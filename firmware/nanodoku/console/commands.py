"""What the console can do, for people and programs alike: words in, plain data out."""

import sys
import time
from binascii import unhexlify

import nanodoku

from ..grid import ANY, GaveUp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..grid import Puzzle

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
    if len(text) != 162 or "." in text:
        return text
    codes = [int(text[at : at + 2], 32) for at in range(0, 162, 2)]
    return [code << 1 if code < 512 else 1 << (code & 31) if code < 544 else ANY for code in codes]


def _number(text: str) -> int:
    if not text.isdigit():
        raise ValueError("expected a whole number")
    return int(text)


def hello(emit: "Emit") -> "Reply":
    python, kernel = sys.implementation, nanodoku.kernel  # Which fills passed_over
    return {
        "protocol": 1,
        "version": nanodoku.__version__,
        "kernel": kernel,
        "passed_over": nanodoku.passed_over,
        "machine": getattr(python, "_machine", sys.platform),
        "micropython": "%s.%s.%s" % tuple(python.version)[:3],
        "clock": since(0),
    }


def solve(emit: "Emit", puzzle: str) -> "Reply":
    answer, us = _timed(nanodoku.solve, _unpack(puzzle))
    return dict(zip(("status", "solution", "other", "clash", "guesses"), answer), us=us)


def deduce(emit: "Emit", puzzle: str) -> "Reply":
    result, us = _timed(nanodoku.deduce, _unpack(puzzle))
    return {"status": result.status, "candidates": list(result.candidates), "us": us}


def count(emit: "Emit", puzzle: str, limit: str = "1000") -> "Reply":
    grid, most, start = _unpack(puzzle), _number(limit), ticks()
    if most > 1000000000:
        raise ValueError("the limit is at most 1000000000")
    try:
        found = nanodoku.count(grid, most)
    except GaveUp:
        return {"status": "gave_up", "solutions": None, "us": since(start)}
    return {"status": "counted", "solutions": found, "at_limit": found == most, "us": since(start)}


def _why(reply: "Reply", grid: "Puzzle") -> "Reply":
    """The reply, with the givens that clash if it finds no solution."""
    if reply["status"] == "unsolvable":
        reply["clash"] = nanodoku.solve(grid).clash
    return reply


def rate(emit: "Emit", puzzle: str, deep: bool = False) -> "Reply":
    grid, keys = _unpack(puzzle), ("status", "rating", "level", "technique", "at_least")
    rating, us = _timed(nanodoku.rate, grid, deep)
    return _why(dict(zip(keys, rating), us=us), grid)


def _told(step: "Any") -> "Reply":
    return dict(nanodoku.hints.as_dict(step), sentence=nanodoku.sentences.sentence(step))


def hint(emit: "Emit", puzzle: str, more: "str | None" = None, deep: bool = False) -> "Reply":
    grid, entries, marks = _unpack(puzzle), more, None
    if len(puzzle) == 162 and more in (None, "marks", "notes"):
        pairs = [puzzle[at : at + 2] for at in range(0, 162, 2)]
        givens, entries = ("".join(p[1] if p[0] == kind else "." for p in pairs) for kind in "gh")
        if more:
            grid, marks = givens, grid
    advise = nanodoku.hint
    if marks and more == "notes":
        from ..game.advice import from_notes as advise
    step, us = _timed(advise, grid, entries, marks, deep)
    return _why(dict(_told(step), us=us), grid)


def explain(emit: "Emit", puzzle: str, deep: bool = False) -> "Reply":
    steps, us = _timed(nanodoku.explain, _unpack(puzzle), deep)
    status, start = "solved", ticks()
    for step in steps:
        us += since(start)
        status = step.status
        if status == "solved":
            emit(_told(step))
        start = ticks()
    return _why({"status": status, "us": us}, _unpack(puzzle))


def generate(emit: "Emit", *words: str) -> "Reply":
    from ..making.digging import SYMMETRIES
    from ..making.generator import LEVELS

    options: dict[str, Any] = {}
    for word in words:
        key, value = word.split("=", 1) if "=" in word else ("", word)
        if not key:  # People need not name what is plain.
            key = "seed" if value.isdigit() else "symmetry" if value in SYMMETRIES else ""
            key = "level" if value in LEVELS else key
        if key not in _OPTIONS or key in options:
            raise ValueError(word + " is not an option of generate, or repeats one")
        options[key] = _OPTIONS[key](value)
    make, start = nanodoku.generate, ticks()
    try:
        puzzle, solution, seed = make(**options)
    except GaveUp as error:
        return {"status": "gave_up", "reason": str(error), "us": since(start)}
    us, deep = since(start), options.get("ratings", (0, 0))[1] >= 4.95
    return dict(rate(emit, puzzle, deep), puzzle=puzzle, solution=solution, seed=seed, us=us)


def _unescape(text: str) -> str:
    first, *others = text.encode().split(b"%")
    try:
        return (first + b"".join(unhexlify((at + b"??")[:2]) + at[2:] for at in others)).decode()
    except ValueError:
        raise ValueError("in a seed, %XX is a byte of UTF-8: write %25 for % and %20 for a space")


def _ratings(text: str) -> "tuple[float, float]":
    ends = text.split("-", 1)
    if not all(end.replace(".", "", 1).isdigit() for end in ends):
        raise ValueError("expected a rating or a range, such as 2.6-3.4")
    return float(ends[0]), float(ends[-1])


_OPTIONS: "dict[str, Callable[[str], Any]]" = {
    "seed": _unescape,
    "level": str,
    "symmetry": str,
    "ratings": _ratings,
    "min_clues": _number,
    "like": _unpack,
    "budget": _number,
}


# Name: function, and the fewest and the most arguments that it takes.
COMMANDS: "dict[str, tuple[Callable[..., Reply], int, int]]" = {
    "hello": (hello, 0, 0),
    "solve": (solve, 1, 1),
    "deduce": (deduce, 1, 1),
    "count": (count, 1, 2),
    "rate": (rate, 1, 1),
    "hint": (hint, 1, 2),
    "explain": (explain, 1, 1),
    "generate": (generate, 0, len(_OPTIONS)),
}


def execute(words: "list[str]", emit: "Emit") -> "Reply":
    """Run one command. The parts of a long reply go to `emit`; a failure becomes an error reply."""
    try:
        if not words or words[0] not in COMMANDS:
            raise ValueError("unknown command")
        function, fewest, most = COMMANDS[words[0]]
        deep = words[-1] == "deep" and function in (rate, hint, explain)
        if not fewest < len(words) - deep <= most + 1:
            raise ValueError("wrong number of arguments")
        return function(emit, *words[1:-1], deep=True) if deep else function(emit, *words[1:])
    except (ValueError, ImportError, MemoryError) as error:
        return {"error": excuse(error)}


def excuse(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory"
    return str(error) + "; deploy again" * isinstance(error, ImportError)
