"""A Sudoku engine for microcontrollers. Each public name loads what it needs, on first use."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "0.3.0"

if sys.implementation.name == "micropython" and sys.implementation.version[:2] < (1, 23):
    raise ImportError(
        "nanodoku needs MicroPython 1.23 or later, and this is %d.%d"
        % sys.implementation.version[:2]
    )

from . import parts  # noqa: E402

# The kernel to start with, or None for the fastest that works. Set it before the first import
# of a name: "thumb", "viper" or "plain".
prefer: "str | None" = None
passed_over: "list[tuple[str, str]]" = []  # Each better kernel that does not run, and why.


def idle() -> None:
    """Runs between the slices of a long call. Replace it to feed a watchdog or to blink."""


# The module of each public name
HOMES = {
    "solve": "solver",
    "count": "solver",
    "kernel": "solver",
    "deduce": "deduction",
    "rate": "rating",
    "RatingJob": "rating",
    "hint": "hints",
    "explain": "hints",
    "pencil_marks": "hints",
    "HintJob": "hints",
    "generate": "making.generator",
    "Generation": "making.generator",
    "shuffle": "making.shuffler",
    "Game": "game",
    "GaveUp": "grid",
}

# A board's `dir` asks for every name that it has met, and an import keeps each name that it tries.
# So only a name in this text is tried. Were it a tuple, `dir` would meet them all, and load them.
MODULES = (
    "app compact console deduction drawing files game grid hints jobs kernels ladder making"
    " parts rating rules searching sentences solver techniques text"
)


def __getattr__(name: str) -> "Any":
    """Python asks here for a name that the package does not hold yet."""
    if name not in HOMES:  # MicroPython asks here too for `from nanodoku import text`.
        if name not in MODULES:
            raise AttributeError(name)
        try:
            return __import__("nanodoku." + name, None, None, (name,))
        except ImportError:
            raise AttributeError(name)
    home = HOMES[name]
    value = getattr(parts.load(home), name)
    if parts.IS_BOARD and home not in ("solver", "deduction", "game", "grid"):  # These stay.
        value = parts.forwarder(home, name)  # The function itself would keep its part in memory.
    globals()[name] = value
    return value
