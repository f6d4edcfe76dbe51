"""Sudoku on a Pico with Waveshare's Pico-LCD-1.3: the joystick, A and B.

The driver is russhughes's st7789py, since the maker's own keeps a buffer of half the Pico's RAM.
"""

from machine import SPI, Pin
from st7789py import RGB, ST7789

from nanodoku.app import App, Buttons, Panel

bus = SPI(1, 31_250_000, sck=Pin(10), mosi=Pin(11), miso=None)
dc, cs, reset, backlight = [Pin(gpio, Pin.OUT) for gpio in (8, 9, 12, 13)]
lcd = ST7789(bus, 240, 240, reset, dc, cs, rotation=1, color_order=RGB)
panel = Panel(240, 240, lambda x, y, w, h, data: lcd.blit_buffer(data, x, y, w, h))

up, down, left, right, a, b = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in (2, 18, 16, 20, 15, 17)]

App(panel, Buttons(up, down, left, right, a, b), backlight=backlight.value).run()
