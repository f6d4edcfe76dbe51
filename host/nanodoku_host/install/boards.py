"""The boards that nanodoku knows, one data file each."""

import functools
import sys
from dataclasses import dataclass, field
from pathlib import Path

from nanodoku_host.errors import InputError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_PACKAGE = Path(__file__).resolve().parents[1]
# The folder that holds boards/ and firmware/main.py: data/ in a wheel, else the checkout.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]

# The architectures that run each -march, numbered as in sys.implementation._mpy.
_RUNS_ON = {"armv6m": range(4, 9), "xtensawin": (10,), "rv32imc": (11,)}
_NATIVE_FORMAT, OLDEST = 0x306, (1, 23)  # .mpy 6.3, and the first release that loads it


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    machine: str = ""  # A pattern for the name in the banner of its stock image
    march: str | None = None  # For mpy-cross. None builds bytecode only.
    usb: list[str] = field(default_factory=list)  # VID:PID that only MicroPython uses
    shared_usb: list[str] = field(default_factory=list)  # VID:PID that other devices use too
    image: str | None = None  # The stock MicroPython file
    sha256: str | None = None
    chip: str = ""  # As esptool spells it
    chip_id: int = 0  # The UF2 family, or the id in an ESP image's header
    drive: str | None = None  # The Board-ID of the UF2 drive. None flashes by esptool.
    offset: int = 0  # Where esptool writes the image

    def loads_on(self, mpy: int) -> bool:
        """Whether an interpreter with this sys.implementation._mpy can import the build."""
        if self.march is None:
            return mpy & 0xFF == _NATIVE_FORMAT & 0xFF
        return mpy & 0x3FF == _NATIVE_FORMAT and mpy >> 10 & 15 in _RUNS_ON[self.march]


@functools.cache
def known() -> dict[str, Board]:
    files = sorted((DATA / "boards").glob("*.toml"), key=lambda file: file.stem)
    return {f.stem: Board(f.stem, **tomllib.loads(f.read_text("utf-8"))) for f in files}


def named(name: str) -> Board:
    if name not in known():
        raise InputError(f"there is no board called {name}. Choose from: {', '.join(known())}")
    return known()[name]


def matching(mpy: int) -> Board:
    """A board whose build suits this sys.implementation._mpy. One processor has one build."""
    return next((b for b in known().values() if b.march and b.loads_on(mpy)), named("generic"))
