"""russhughes's driver for a colour display, which keeps no buffer."""

from simulation.glass import Glass, accepted
from simulation.glass import color565 as color565

RGB, BGR = 0, 8
BLACK, BLUE, GREEN, RED, WHITE = 0, 0x001F, 0x07E0, 0xF800, 0xFFFF
CYAN, MAGENTA, YELLOW = GREEN | BLUE, RED | BLUE, RED | GREEN

_SIZES = ((240, 320), (240, 240), (135, 240), (128, 128))
_CALLS = """hard_reset soft_reset sleep_mode inversion_mode vline hline pixel rect fill_rect fill
    line vscrdef vscsad text bitmap pbitmap write write_width polygon"""


class ST7789:
    def __init__(
        self, spi: object, width: int, height: int, *pins: object, rotation: int = 0, **more: object
    ) -> None:
        if (width, height) not in _SIZES and "custom_rotations" not in more:
            raise ValueError("Unsupported %dx%d display" % (width, height))
        self._upright = width, height
        self.rotation(rotation)

    def rotation(self, quarters: int) -> None:
        self.width, self.height = reversed(self._upright) if quarters % 2 else self._upright
        self._glass = Glass(self.width, self.height)

    def __getattr__(self, name: str) -> object:
        return accepted(name, _CALLS)

    def blit_buffer(self, data: object, x: int, y: int, width: int, height: int) -> None:
        self._glass.paint(x, y, width, height, data)
