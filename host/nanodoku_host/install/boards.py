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

TUNED = ("thumb", "viper")  # The tuned kernels, best first
OLDEST = (1, 23)  # The first MicroPython that loads our native code, which is .mpy 6.3
_MPY_VERSION, _MPY_SUB_VERSION = 6, 3
# The architectures that run each -march, numbered as in sys.implementation._mpy.
_RUNS_ON = {"armv6m": range(4, 9), "xtensawin": (10,), "rv32imc": (11,)}


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    march: str | None = None  # For mpy-cross. None builds bytecode only.
    usb: list[str] = field(default_factory=list)  # VID:PID that only MicroPython uses
    shared_usb: list[str] = field(default_factory=list)  # VID:PID that other devices use too
    image: str | None = None  # The stock MicroPython file
    sha256: str | None = None
    chip: str = ""  # As esptool spells it
    chip_id: int = 0  # The UF2 family, or the id in an ESP image's header
    drive: str | None = None  # The Board-ID of the UF2 drive. None flashes by esptool.
    offset: int = 0  # Where esptool writes the image

    @property
    def kernels(self) -> tuple[str, ...]:
        """The tuned kernels that its processor runs."""
        if self.march is None:
            return ()
        return TUNED if self.march.startswith("arm") else ("viper",)

    def loads_on(self, mpy: int) -> bool:
        """Whether an interpreter with this sys.implementation._mpy can import the build."""
        version = mpy & 0xFF  # Bits 0 to 7
        sub_version = mpy >> 8 & 0b11  # Bits 8 and 9
        architecture = mpy >> 10 & 0b1111  # Bits 10 to 13
        if version != _MPY_VERSION:
            return False
        if self.march is None:
            return True
        return sub_version == _MPY_SUB_VERSION and architecture in _RUNS_ON[self.march]


@functools.cache
def known() -> dict[str, Board]:
    files = {file.stem: file for file in (DATA / "boards").glob("*.toml")}
    return {
        name: Board(name, **tomllib.loads(files[name].read_text("utf-8"))) for name in sorted(files)
    }


def named(name: str) -> Board:
    if name not in known():
        raise InputError(f"there is no board called {name}. Choose from: {', '.join(known())}")
    return known()[name]


def matching(mpy: int) -> Board:
    """A board whose build suits this sys.implementation._mpy. One processor has one build."""
    for board in known().values():
        if board.march and board.loads_on(mpy):
            return board
    return named("generic")
