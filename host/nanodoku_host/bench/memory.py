"""The heap that each use of the library keeps."""

import gc
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nanodoku.compact import BUILT_IN
from nanodoku_host.bench.plan import Plan
from nanodoku_host.bench.stopwatch import Row, measure
from nanodoku_host.connect import ports

if TYPE_CHECKING:
    from nanodoku_host.bench.stopwatch import report, since, ticks_us, used

NOTES = {
    "heap": "{:,} bytes of heap",
    "largest_block": "free blocks of {:,} bytes at most",
    "kernel": "the {} kernel",
    "load_us": "first answer in {}",
    "built_in_us": "built-in puzzle in {}",
    "growth": "heap grew by {:,} bytes",
}


def rows(plan: Plan) -> Iterator[Row]:
    port = plan.port
    for name, repeats in ("solve", 10_000 if port == ports.VIRTUAL else 100), ("deduce", 1):
        [[first, kept, later, growth]] = measure(port, _loading, name, BUILT_IN, repeats)
        yield {"measure": f"load {name}", "heap": kept, "load_us": first, "built_in_us": later}
        if repeats > 1:
            yield {"measure": f"{repeats:,} solves", "growth": growth}
    for level in None, "easy", "hard":  # The last one loads the whole ladder below 5.0.
        [[kept]] = measure(port, _loading_for_a_gadget, level)
        yield {"measure": f"load {level or 'minimal'}, hint, sentence", "heap": kept}
    [[kept]] = measure(port, _loading_all, BUILT_IN)
    yield {"measure": "load the console", "heap": kept}
    if port != ports.VIRTUAL:  # Which compiles its source, and that needs large blocks
        [[largest, kernel]] = measure(port, _loading_in_pieces, BUILT_IN)
        yield {"measure": "load solve in pieces", "largest_block": largest, "kernel": kernel}


# On the board


def _loading(name: str, puzzle: str, repeats: int) -> None:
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


def _loading_for_a_gadget(level: str | None) -> None:
    before = used()
    from nanodoku import generate, hint
    from nanodoku.sentences import sentence

    sentence(hint(generate(0, level).puzzle))
    report(used() - before)


def _loading_in_pieces(puzzle: str) -> None:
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


def _loading_all(puzzle: str) -> None:
    before = used()
    import nanodoku.console  # noqa: F401
    from nanodoku.console.commands import execute

    for name in ("solve", "deduce", "hint"):
        execute([name, puzzle], print)
    execute(["generate", "like=" + puzzle], print)
    report(used() - before)
