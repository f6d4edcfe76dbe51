"""Pimoroni's display library, for the displays of the gadgets and their pens of 1 and 4 bits."""

from simulation.glass import INK, PAPER, UNLIT, Glass, accepted, light

DISPLAY_PICO_DISPLAY, DISPLAY_PICO_DISPLAY_2, DISPLAY_TUFTY_2040, DISPLAY_INKY_PACK = 2, 3, 5, 9
PEN_1BIT, PEN_P4 = 0, 3

_DISPLAYS = {  # The size before it is rotated, and the usual rotation
    DISPLAY_PICO_DISPLAY: (240, 135, 270),
    DISPLAY_PICO_DISPLAY_2: (320, 240, 0),
    DISPLAY_TUFTY_2040: (320, 240, 180),
    DISPLAY_INKY_PACK: (296, 128, 0),
}
_CALLS = """set_pen create_pen set_font set_thickness set_clip remove_clip set_blocking is_busy
    clear pixel pixel_span rectangle circle character text polygon triangle line"""


class PicoGraphics(bytearray):
    """Like the real one, it is its own buffer."""

    def __init__(self, display: int, rotate: int = -1, pen_type: int = PEN_1BIT) -> None:
        self._is_paper = display == DISPLAY_INKY_PACK
        if display not in _DISPLAYS or pen_type != (PEN_1BIT if self._is_paper else PEN_P4):
            raise ValueError("the stand-in has only PEN_P4 on an LCD, and PEN_1BIT on e-paper")
        width, height, usual = _DISPLAYS[display]
        if (usual if rotate == -1 else rotate) % 180:
            width, height = height, width
        super().__init__(width * height // (8 if self._is_paper else 2))
        self._glass = Glass(width, height)
        self._palette = [(16 * pen,) * 3 for pen in range(16)]

    def __getattr__(self, name: str) -> object:
        return accepted(name, _CALLS)

    def get_bounds(self) -> "tuple[int, int]":
        return self._glass.size

    def update_pen(self, pen: int, red: int, green: int, blue: int) -> None:
        self._palette[pen & 15] = red, green, blue

    def set_backlight(self, brightness: float) -> None:
        if not 0 <= brightness <= 1:
            raise ValueError("brightness out of range")
        light(1 if brightness else UNLIT)

    def set_update_speed(self, speed: int) -> None:
        if not self._is_paper:
            raise ValueError("update speed not supported")

    def update(self) -> None:
        if self._is_paper:
            self._glass.show(self, "columns", (INK, PAPER))
        else:
            self._glass.show(self, "4 bits", self._palette)
