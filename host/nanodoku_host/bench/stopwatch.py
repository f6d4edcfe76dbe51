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


def measure(
    port: str,
    function: Callable[..., None],
    *arguments: object,
    run: Callable[[str, str, float], str] = ports.run_script,
) -> list[list[Any]]:
    code = f"{_PRELUDE}{inspect.getsource(function)}{function.__name__}(*{arguments!r})"
    output = run(port, code, 7200)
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


def loading_for_a_gadget(level: str | None) -> None:
    before = used()
    from nanodoku import generate, hint
    from nanodoku.sentences import sentence

    sentence(hint(generate(0, level).puzzle))
    report(used() - before)


def loading_in_pieces(puzzle: str) -> None:
    """The largest free block of a heap that is cut up every 8 KB, and the kernel that loads."""
    import struct

    pieces: list[object] = [None] * (gc.mem_free() // 256)  # type: ignore[attr-defined]
    length = 256 // struct.calcsize("P") - 2  # A tuple is one block, with a head of two words.
    try:
        for at in range(len(pieces)):
            pieces[at] = (None,) * length
    except MemoryError:
        for at in range(len(pieces)):
            pieces[at] = None if at % 32 else pieces[at]
    for largest in range(8448, 0, -128):
        try:
            bytearray(largest)
            break
        except MemoryError:
            pass
    gc.collect()
    import nanodoku

    nanodoku.solve(puzzle)
    report(largest, nanodoku.kernel)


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


def rating_deep(puzzles: list[str]) -> None:
    """The time of each rating, the rating, and the heap then kept."""
    before = used()
    from nanodoku import rate

    for puzzle in puzzles:
        start = ticks_us()
        rated = rate(puzzle, True)
        report(since(start), rated.rating, used() - before)


def explaining_deep(puzzles: list[str]) -> None:
    """Each rating, whether it is only a bound, and whether its explanation has to fall back."""
    from nanodoku import explain, rate

    for puzzle in puzzles:
        rated = rate(puzzle, True)
        techniques = {step.technique for step in explain(puzzle, True)}
        report(rated.rating, rated.at_least, bool(techniques & {"probe", "reveal"}))


def playing(puzzle: str) -> None:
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
