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
    "released": "{:,} after a release",
    "largest_block": "free blocks of {:,} bytes at most",
    "kernel": "the {} kernel",
    "load_us": "first answer in {}",
    "again_us": "again in {}",
    "growth": "heap grew by {:,} bytes",
}

_A_HINT = "nanodoku.sentences.sentence(nanodoku.hint(nanodoku.generate(0, {}).puzzle))"
_USES = {
    "deduce": "nanodoku.deduce(puzzle)",
    "solve": "nanodoku.solve(puzzle)",
    "minimal, hint, sentence": _A_HINT.format("None"),
    "easy, hint, sentence": _A_HINT.format("'easy'"),
    "hard, hint, sentence": _A_HINT.format("'hard'"),  # The whole ladder below 5.0
    "killer, hint, sentence": _A_HINT.format("'medium', variant='killer'"),
    "the console": (
        "[nanodoku.console.commands.execute((start + puzzle).split(), print)"
        " for start in ('solve ', 'deduce ', 'hint ', 'generate like=')]"
    ),
}


def rows(plan: Plan) -> Iterator[Row]:
    port = plan.port
    for name, use in _USES.items():
        [[first, kept, again, released]] = measure(port, _using, use, BUILT_IN)
        times = {"load_us": first, "again_us": again}
        yield {"measure": f"load {name}", "heap": kept, "released": released} | times
    repeats = 10_000 if port == ports.VIRTUAL else 100
    [[growth]] = measure(port, _solving_often, BUILT_IN, repeats)
    yield {"measure": f"{repeats:,} solves", "growth": growth}
    if port != ports.VIRTUAL:  # Which compiles its source, and that needs large blocks
        [[largest, kernel]] = measure(port, _loading_in_pieces, BUILT_IN)
        yield {"measure": "load solve in pieces", "largest_block": largest, "kernel": kernel}


# On the board


def _using(use: str, puzzle: str) -> None:
    """The time to a first answer, the heap then kept, a later time, and what a release leaves."""
    call = eval("lambda nanodoku, puzzle: " + use)
    before = used()
    start = ticks_us()
    import nanodoku

    call(nanodoku, puzzle)
    first = since(start)
    kept = used() - before
    start = ticks_us()
    call(nanodoku, puzzle)
    again = since(start)
    nanodoku.parts.release()
    report(first, kept, again, used() - before)


def _solving_often(puzzle: str, repeats: int) -> None:
    from nanodoku import solve

    solve(puzzle)
    before = used()
    for _ in range(repeats):
        solve(puzzle)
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
