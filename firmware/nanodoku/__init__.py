"""A Sudoku engine for microcontrollers. Each name below loads only what it needs."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "0.1.0"

# The kernel to start with, or None for the fastest that works. Set it before the first import
# of a name: "thumb", "viper" or "plain".
prefer: "str | None" = None
passed_over: "list[tuple[str, str]]" = []  # Each better kernel that does not run, and why.


def idle() -> None:
    """Runs between the slices of a long call. Replace it to feed a watchdog or to blink."""


def __getattr__(name: str) -> "Any":
    homes = (  # Each module, then its names. One string takes less heap than a dict.
        "deduction deduce ,solver solve count kernel ,grid GaveUp ,rating rate ,game Game ,"
        "hints hint explain pencil_marks ,making.generator generate Generation ,"
        "making.shuffler shuffle "
    )
    at = homes.find(" %s " % name)
    # Any other name may be a module: MicroPython asks here for `from nanodoku import a_module`.
    home = name if at < 0 else homes[homes.rfind(",", 0, at) + 1 :].split(None, 1)[0]
    try:
        module = __import__("%s.%s" % (__name__, home), None, None, ("",))
    except ImportError:
        if at >= 0:
            raise
        raise AttributeError(name)
    value = globals()[name] = module if at < 0 else getattr(module, name)
    return value
