"""micropython-nano-gui's driver for a colour display, which keeps four bits a pixel."""

from struct import unpack

from framebuf import GS4_HMSB, FrameBuffer
from simulation.glass import Glass, color565, from_wire


class ILI9341(FrameBuffer):
    lut = bytearray(32)  # Sixteen colours as they go down the wire: RGB565, the high byte first

    def __init__(
        self,
        spi: object,
        cs: object,
        dc: object,
        rst: object,
        height: int = 240,
        width: int = 320,
        *more: object,
        **options: object,
    ) -> None:
        self.width, self.height = width, height
        self.mvb = memoryview(bytearray(width * height // 2))
        super().__init__(self.mvb, width, height, GS4_HMSB)
        self._glass = Glass(width, height)

    @staticmethod
    def rgb(red: int, green: int, blue: int) -> int:
        """The value whose low byte goes down the wire first."""
        return int.from_bytes(color565(red, green, blue).to_bytes(2, "big"), "little")

    def show(self) -> None:
        self._glass.show(self.mvb, "4 bits", [from_wire(one) for one in unpack("<16H", self.lut)])
