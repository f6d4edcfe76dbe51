"""rdagger's driver for a colour display, which keeps no buffer."""

from simulation.glass import Glass, accepted, light
from simulation.glass import color565 as color565

_CALLS = """clear cleanup invert scroll set_scroll sleep write_cmd write_data draw_circle
    draw_ellipse draw_hline draw_image draw_letter draw_line draw_lines draw_pixel draw_polygon
    draw_rectangle draw_text draw_text8x8 draw_vline fill_circle fill_ellipse fill_hrect
    fill_polygon fill_rectangle fill_vrect"""


class Display:
    def __init__(
        self,
        spi: object,
        cs: object,
        dc: object,
        rst: object,
        width: int = 240,
        height: int = 320,
        rotation: int = 0,
        **options: object,
    ) -> None:
        if rotation not in (0, 90, 180, 270):
            raise ValueError("rotation must be 0, 90, 180 or 270")
        self.width, self.height, self._glass = width, height, Glass(width, height)

    def __getattr__(self, name: str) -> object:
        return accepted(name, _CALLS)

    def block(self, left: int, top: int, right: int, bottom: int, data: object) -> None:
        self._glass.paint(left, top, right - left + 1, bottom - top + 1, data)

    def draw_sprite(self, data: object, x: int, y: int, width: int, height: int) -> None:
        self._glass.paint(x, y, width, height, data)

    def display_off(self) -> None:
        light(0)

    def display_on(self) -> None:
        light(1)
