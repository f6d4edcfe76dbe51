"""micropython-lib's OLED driver."""

from framebuf import MONO_VLSB, FrameBuffer
from simulation.glass import Glass, accepted, light

_DARK, _LIT = (0, 0, 0), (224, 240, 255)
_CALLS = "contrast rotate init_display write_cmd write_data"


class SSD1306_I2C(FrameBuffer):
    def __init__(self, width: int, height: int, *wiring: object, **options: object) -> None:
        self.width, self.height, self.pages = width, height, height // 8
        self.buffer = bytearray(self.pages * width)
        super().__init__(self.buffer, width, height, MONO_VLSB)
        self._glass, self._palette = Glass(width, height), (_DARK, _LIT)

    def __getattr__(self, name: str) -> object:
        return accepted(name, _CALLS)

    def show(self) -> None:
        self._glass.show(self.buffer, "pages", self._palette)

    def invert(self, invert: int) -> None:
        self._palette = (_LIT, _DARK) if invert & 1 else (_DARK, _LIT)
        self.show()

    def poweroff(self) -> None:
        light(0)

    def poweron(self) -> None:
        light(1)


SSD1306_SPI = SSD1306_I2C
