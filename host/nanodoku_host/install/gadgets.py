"""The ready-made gadgets: the program of each, and what its board must have."""

from typing import NamedTuple

from nanodoku_host.errors import InputError
from nanodoku_host.install import boards


class Build(NamedTuple):
    """A maker's own MicroPython, which has the gadget's driver built in."""

    maker: str
    module: str  # Which the stock MicroPython lacks
    releases: str


class Gadget(NamedTuple):
    name: str
    title: str
    board: str
    drivers: tuple[str, ...] = ()  # As mip names them, each at the commit that was tested
    build: Build | None = None

    @property
    def program(self) -> bytes:
        """Under the bare name, the file would hide the driver of a Badger or a PicoCalc."""
        file = self.name.replace("-", "_").replace(".", "_") + "_sudoku.py"
        return (boards.DATA / "firmware" / "examples" / "gadgets" / file).read_bytes()

    def refuse_other_chip(self, chip: str, what: str) -> None:
        """Its program would drive the wrong pins there. Only the RP2s have theirs in common."""
        own = boards.named(self.board).chip
        if chip != own and not (chip.startswith("rp2") and own.startswith("rp2")):
            raise InputError(f"{what} is no {self.title}, which has an {own.upper()}.")


_PIMORONI = Build("Pimoroni", "picographics", "https://github.com/pimoroni/pimoroni-pico/releases")
_BADGER = Build("Pimoroni", "badger2040", "https://github.com/pimoroni/badger2040/releases")
_PICOCALC = Build(
    "zenodante", "picocalcdisplay", "https://github.com/zenodante/PicoCalc-micropython-driver"
)
_RDAGGER = "github:rdagger/micropython-ili9341/{}.py@67c51314a7a3e3b379c13c40e03ca5c37d6489b9"
_ST7789 = "github:russhughes/st7789py_mpy/lib/st7789py.py@7265925bd0c092e8105200d18b2dba9dfbc12c27"

KNOWN = {
    gadget.name: gadget
    for gadget in (
        Gadget("pico-display", "Pimoroni Pico Display", "pico", build=_PIMORONI),
        Gadget("tufty2040", "Pimoroni Tufty 2040", "pico", build=_PIMORONI),
        Gadget("badger2040", "Pimoroni Badger 2040", "pico", build=_BADGER),
        Gadget("waveshare-lcd-1.3", "Waveshare Pico-LCD-1.3", "pico", drivers=(_ST7789,)),
        Gadget(
            "cheap-yellow-display",
            "Cheap Yellow Display",
            "esp32",
            drivers=(_RDAGGER.format("ili9341"), _RDAGGER.format("xpt2046")),
        ),
        Gadget("picocalc", "PicoCalc", "pico", build=_PICOCALC),
    )
}
BUILDS = {gadget.build.module: gadget.build for gadget in KNOWN.values() if gadget.build}
