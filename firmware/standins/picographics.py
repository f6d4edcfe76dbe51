"""Pimoroni's display library, with its small LCDs and its e-paper."""

from simulation.glass import INK, PAPER, UNLIT, Glass, accepted, light

# Each display's size before it is rotated, and its usual rotation
DISPLAY_LCD_160X80 = 160, 80, 0
DISPLAY_LCD_240X240 = DISPLAY_PICO_EXPLORER = DISPLAY_ENVIRO_PLUS = 240, 240, 0
DISPLAY_PICO_DISPLAY = 240, 135, 270
DISPLAY_PICO_DISPLAY_2 = DISPLAY_TUFTY_2040 = 320, 240, 0
DISPLAY_INKY_PACK = 296, 128, 0

PEN_1BIT, PEN_P4, PEN_P8, PEN_RGB332, PEN_RGB565 = 0, 3, 4, 5, 6
_BITS = {PEN_1BIT: 1, PEN_P4: 4, PEN_P8: 8, PEN_RGB332: 8, PEN_RGB565: 16}

_CALLS = """set_pen create_pen set_font set_thickness set_clip remove_clip set_blocking is_busy
    create_pen_hsv reset_pen set_palette set_spritesheet load_spritesheet measure_text clear pixel
    pixel_span rectangle circle character text polygon triangle line sprite"""


class PicoGraphics(bytearray):
    """Like the real one, it is its own buffer."""

    def __init__(
        self, display: "tuple[int, int, int]", rotate: int = -1, pen_type: int = -1, **more: object
    ) -> None:
        width, height, usual = display
        if (usual if rotate == -1 else rotate) % 180:
            width, height = height, width
        if pen_type == -1:
            pen_type = PEN_1BIT if display == DISPLAY_INKY_PACK else PEN_RGB332
        self._bits, self._glass = _BITS[pen_type], Glass(width, height)
        super().__init__((width * height * self._bits + 7) // 8)
        self._palette = [(0, 0, 0)] * (256 if self._bits == 8 else 16)
        if pen_type == PEN_RGB332:
            self._palette = [(pen & 0xE0, pen << 3 & 0xE0, pen << 6 & 0xC0) for pen in range(256)]

    def __getattr__(self, name: str) -> object:
        return accepted(name, _CALLS)

    def get_bounds(self) -> "tuple[int, int]":
        return self._glass.size

    def update_pen(self, pen: int, red: int, green: int, blue: int) -> None:
        self._palette[pen % len(self._palette)] = red, green, blue

    def set_backlight(self, brightness: float) -> None:
        if not 0 <= brightness <= 1:
            raise ValueError("brightness out of range")
        light(1 if brightness else UNLIT)

    def set_update_speed(self, speed: int) -> None:
        if self._bits != 1:
            raise ValueError("update speed not supported")

    def partial_update(self, x: int, y: int, width: int, height: int) -> None:
        self.update()

    def update(self) -> None:
        if self._bits == 1:
            self._glass.show(self, "columns", (INK, PAPER))
        elif self._bits == 16:
            self._glass.paint(0, 0, self._glass.size[0], self._glass.size[1], self)
        else:
            self._glass.show(self, "%d bits" % self._bits, self._palette)
