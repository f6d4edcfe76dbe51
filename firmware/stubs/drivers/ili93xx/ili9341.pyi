from framebuf import FrameBuffer
from machine import SPI, Pin

class ILI9341(FrameBuffer):
    width: int
    height: int
    lut: bytearray
    def __init__(self, spi: SPI, cs: Pin, dc: Pin, rst: Pin) -> None: ...
    @staticmethod
    def rgb(red: int, green: int, blue: int, /) -> int: ...
    def show(self) -> None: ...
