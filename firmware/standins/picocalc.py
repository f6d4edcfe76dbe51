"""zenodante's driver for the PicoCalc, as its boot.py leaves it."""

from array import array

from framebuf import GS4_HMSB, FrameBuffer
from simulation import host
from simulation.glass import UNLIT, Glass, accepted, from_wire, light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PicoDisplay(FrameBuffer):
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._pixels = bytearray(width * height // 2)
        super().__init__(self._pixels, width, height, GS4_HMSB)
        self._glass, self._lut = Glass(width, height), array("H", range(0, 0x10000, 0x1111))

    def __getattr__(self, name: str) -> "Any":
        return accepted(name, "stopRefresh recoverRefresh switchPredefinedLUT")

    def setLUT(self, lut: "array[int]") -> None:
        if not isinstance(lut, array):
            raise TypeError("LUT must be an array")
        self._lut = lut[:16]

    def show(self, core: int = 1) -> None:
        self._glass.show(self._pixels, "4 bits", [from_wire(entry) for entry in self._lut])


class PicoKeyboard:
    def readinto(self, buffer: bytearray) -> "int | None":
        return host.typed_into(buffer)

    def setBacklight(self, level: int) -> None:
        light(1 if level else UNLIT)


class _Terminal:
    def wr(self, text: str) -> int:
        return len(text)


display, keyboard, terminal = PicoDisplay(320, 320), PicoKeyboard(), _Terminal()
