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
    "generate": "generator",
    "Generation": "generator",
    "shuffle": "shuffler",
}


def idle() -> None:
    """Runs between the slices of a long call. Replace it to feed a watchdog or to blink."""


def __getattr__(name: str) -> "Any":
    try:  # MicroPython also comes here for `from nanodoku import a_module`.
        module = __import__("nanodoku." + _HOMES.get(name, name), None, None, (name,))
    except ImportError as error:
        raise error if name in _HOMES else AttributeError(name)
    if name not in _HOMES:
        return module
    value = globals()[name] = getattr(module, name)
    return value
