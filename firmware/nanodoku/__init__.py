"""A Sudoku engine for microcontrollers. Each public name loads what it needs, on first use."""

from .kernels import make_room
from .kernels.guard import claim, loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "0.2.0"

# The kernel to start with, or None for the fastest that works. Set it before the first import
# of a name: "thumb", "viper" or "plain".
prefer: "str | None" = None
passed_over: "list[tuple[str, str]]" = []  # Each better kernel that does not run, and why.


def idle() -> None:
    """Runs between the slices of a long call. Replace it to feed a watchdog or to blink."""


# fmt: off
_PUBLIC = (
    "solve", "count", "kernel",
    "deduce",
    "rate", "RatingJob",
    "hint", "explain", "pencil_marks", "HintJob",
    "generate", "Generation",
    "shuffle",
    "Game",
    "GaveUp",
)
# fmt: on


def _home(name: str) -> "Any":
    """Import the module in which a public name lives."""
    home: Any
    if name in ("solve", "count", "kernel"):
        import nanodoku.solver as home
    elif name == "deduce":
        import nanodoku.deduction as home
    elif name in ("rate", "RatingJob"):
        import nanodoku.rating as home
    elif name in ("hint", "explain", "pencil_marks", "HintJob"):
        import nanodoku.hints as home
    elif name in ("generate", "Generation"):
        import nanodoku.making.generator as home
    elif name == "shuffle":
        import nanodoku.making.shuffler as home
    elif name == "Game":
        import nanodoku.game as home
    elif name == "GaveUp":
        import nanodoku.grid as home
    return home


def __getattr__(name: str) -> "Any":
    """Python asks here for a name that the package does not hold yet."""
    if name in _PUBLIC:
        with claim(loading):
            make_room()
            globals()[name] = getattr(_home(name), name)
        return globals()[name]
    # Any other may be a module: MicroPython asks here too for `from nanodoku import text`.
    try:
        return __import__("nanodoku." + name, None, None, (name,))
    except ImportError:
        raise AttributeError(name)
