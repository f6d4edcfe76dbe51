"""A Sudoku engine for microcontrollers. Each name below loads only what it needs."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "0.1.0"

# The kernel to start with, or None for the fastest that works. Set it before the first import
# of a name: "thumb", "viper" or "plain".
prefer: "str | None" = None
passed_over: "list[tuple[str, str]]" = []  # Each better kernel that does not run, and why.

# Each module, then its names; one string takes less heap than a dict. The modules come last,
# since MicroPython asks here even for `from nanodoku import a_module`.
_HOMES = (
    ".deduction deduce ,.solver solve count kernel ,.grid GaveUp ,.rating rate ,.game Game ,"
    ".hints hint explain pencil_marks ,.making.generator generate Generation ,"
    ".making.shuffler shuffle , chance commands console deduction deep_ladder deep_sentences "
    "dialogue digging game generator grid hints kernels ladder making protocol rating sentences "
    "sheet shuffler solver techniques text "
)


def idle() -> None:
    """Runs between the slices of a long call. Replace it to feed a watchdog or to blink."""


def __getattr__(name: str) -> "Any":
    for names in _HOMES.split(","):
        if " %s " % name in names:
            home = names[: names.find(" ")]
            module = __import__(__name__ + (home or "." + name), None, None, ("",))
            value = globals()[name] = getattr(module, name) if home else module
            return value
    raise AttributeError(name)
