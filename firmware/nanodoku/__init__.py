"""A Sudoku engine for microcontrollers. Each name below loads only what it needs."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "0.1.0"

# The kernel to start with, or None for the fastest that works. Set it before the first import
# of a name: "thumb", "viper" or "plain".
prefer: "str | None" = None

_HOMES = {
    "deduce": "deduction",
    "solve": "solver",
    "count": "solver",
    "kernel": "solver",
    "GaveUp": "grid",
    "rate": "rating",
    "hint": "hints",
    "explain": "hints",
    "pencil_marks": "hints",
    "generate": "making.generator",
    "Generation": "making.generator",
    "shuffle": "making.shuffler",
    # MicroPython asks here even for `from nanodoku import a_module`.
    "grid": None,
    "hints": None,
    "ladder": None,
    "rating": None,
    "sentences": None,
    "text": None,
}


def idle() -> None:
    """Runs between the slices of a long call. Replace it to feed a watchdog or to blink."""


def __getattr__(name: str) -> "Any":
    if name not in _HOMES:
        raise AttributeError(name)
    home = _HOMES[name]
    module = __import__("nanodoku." + (home or name), None, None, (name,))
    value = globals()[name] = getattr(module, name) if home else module
    return value
