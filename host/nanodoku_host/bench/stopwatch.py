"""Runs a measurement on the board, alone in a fresh interpreter.

`measure` sends one function's source. The function sees only the names of _PRELUDE, and prints a
line of JSON for each reading.
"""

import inspect
import json
import math
import statistics
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from nanodoku_host.connect import ports
from nanodoku_host.errors import BoardError
from nanodoku_host.terminal import say

Row = dict[str, Any]  # A `measure` that names it, and figures. Those named ..._us are times.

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
_TIMEOUT = 7200
_NOTICE = "nanodoku: "  # The library's own line, as when a kernel finds no room


def measure(port: str, function: Callable[..., None], *arguments: object) -> list[list[Any]]:
    code = f"{_PRELUDE}{inspect.getsource(function)}{function.__name__}(*{arguments!r})"
    lines = ports.run_script(port, code, _TIMEOUT).splitlines()
    for notice in (line for line in lines if line.startswith(_NOTICE)):
        say(notice)
    try:
        return [json.loads(line) for line in lines if not line.startswith(_NOTICE)]
    except ValueError:
        raise BoardError(f"{port} garbled a measurement. Try again.") from None


def spread(what: str, times: Iterable[int], **more: float) -> Row:
    """The row for some times in microseconds."""
    us = sorted(times)
    return {
        "measure": what,
        "n": len(us),
        "mean_us": statistics.mean(us),
        "median_us": statistics.median(us),
        "p95_us": us[math.ceil(0.95 * len(us)) - 1],
        "worst_us": us[-1],
        **more,
    }
