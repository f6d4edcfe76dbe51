"""Measurements that run on the board, each alone in a fresh interpreter.

`measure` sends one function's source. The function sees only the names of _PRELUDE, and prints a
line of JSON for each reading.
"""

import gc
import inspect
import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError

if TYPE_CHECKING:

    def ticks_us() -> int: ...
    def since(start: int) -> int: ...
    def used() -> int: ...
    def report(*reading: object) -> None: ...


_PRELUDE = """
import gc, json
from time import ticks_us
def since(start): return (ticks_us() - start) & 0x3FFFFFFF
def used(): gc.collect(); return gc.mem_alloc()
def report(*reading): print(json.dumps(reading))
"""


def measure(port: str, function: Callable[..., None], *arguments: object) -> list[list[Any]]:
    code = f"{_PRELUDE}{inspect.getsource(function)}{function.__name__}(*{arguments!r})"
    output = ports.run_script(port, code, timeout=7200)
    try:
        return [json.loads(line) for line in output.splitlines()]
    except ValueError:
        raise BoardError(f"{port} garbled a measurement. Try again.") from None


def solving(kernel: str, puzzles: list[str], budget_us: int) -> None:
    import nanodoku

    nanodoku.prefer = kernel
    solve = nanodoku.solve
    gc.collect()
    for puzzle in puzzles if nanodoku.kernel == kernel else ():
        start = ticks_us()
        answer = solve(puzzle)
        us = since(start)
        report(us, answer.guesses, answer.status, answer.solution)
        budget_us -= us
        if budget_us < 0:
            break


def loading(name: str, puzzle: str, repeats: int) -> None:
    """The time to a first answer, the heap then kept, the time of a later call, and any growth."""
    before = used()
    start = ticks_us()
    call = getattr(__import__("nanodoku"), name)
    call(puzzle)
    first = since(start)
    kept = used() - before
    start = ticks_us()
    call(puzzle)
    later = since(start)
    before = used()
    for _ in range(repeats):
        call(puzzle)
    report(first, kept, later, used() - before)


def loading_all(puzzle: str) -> None:
    before = used()
    import nanodoku.console  # noqa: F401
    from nanodoku.console.commands import execute

    for name in ("solve", "deduce", "hint"):
        execute([name, puzzle], print)
    execute(["generate", "like=" + puzzle], print)
    report(used() - before)


def rating(samples: int) -> None:
    from nanodoku import generate, rate

    for seed in range(samples):
        puzzle = generate(seed).puzzle
        start = ticks_us()
        rate(puzzle)
        report(since(start))


def hinting(puzzles: list[str]) -> None:
    """Every hint of a player who fills in what each one says, and keeps no marks."""
    from nanodoku import hint

    for puzzle in puzzles:
        entries = bytearray(81 * b".")
        while True:
            start = ticks_us()
            step = hint(puzzle, entries)
            report(since(start))
            if not step.placements:
                break
            for cell, digit in step.placements:
                entries[cell] = 48 + digit


def generating(level: str | None, samples: int) -> None:
    """The time of each puzzle, and of its longest step."""
    from nanodoku import Generation

    Generation(0, level)  # Loading is not what is measured.
    for seed in range(samples):
        longest = 0
        begun = ticks_us()
        job = Generation(seed, level)
        while not job.result:
            start = ticks_us()
            job.step()
            longest = max(longest, since(start))
        report(since(begun), longest)
