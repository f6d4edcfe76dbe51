"""Sudoku on the Cheap Yellow Display, ESP32-2432S028R, with rdagger's drivers.

The first start calibrates the touch panel. To turn the picture round, make the rotation 90, and
choose Calibrate in the settings.
"""

from ili9341 import Display
from machine import SPI, Pin
from xpt2046 import Touch as XPT2046

from nanodoku.app import App, Panel, Touch

bus = SPI(1, 40_000_000, sck=Pin(14), mosi=Pin(13), miso=Pin(12))
select = Pin(15)  # The driver wants a reset pin too, and the board has none.
lcd = Display(bus, cs=select, dc=Pin(2), rst=select, width=320, height=240, rotation=270)
panel = Panel(320, 240, lambda x, y, w, h, data: lcd.block(x, y, x + w - 1, y + h - 1, data))
for name in dir(Display):  # The game needs the heap that the driver's own drawing takes.
    if name.startswith("draw_") or name.startswith("fill_"):
        setattr(Display, name, None)

xpt2046 = XPT2046(SPI(2, 1_000_000, sck=Pin(25), mosi=Pin(32), miso=Pin(39)), cs=Pin(33))

App(panel, Touch(xpt2046.raw_touch, calibrate=True), backlight=Pin(21, Pin.OUT).value).run()
