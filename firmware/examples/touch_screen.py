"""Sudoku on a Pico with a 320 by 240 colour touch screen. docs/gadgets.md has the wiring."""

from ili9341 import Display
from machine import SPI, Pin, SoftSPI
from xpt2046 import Touch as XPT2046

from nanodoku.app import App, Keyboard, Panel, Touch

bus = SPI(0, 30_000_000, sck=Pin(6), mosi=Pin(7), miso=Pin(4))
lcd = Display(bus, cs=Pin(10), dc=Pin(9), rst=Pin(8), width=320, height=240, rotation=90)
panel = Panel(320, 240, lambda x, y, w, h, data: lcd.block(x, y, x + w - 1, y + h - 1, data))

xpt2046 = XPT2046(SoftSPI(sck=Pin(3), mosi=Pin(1), miso=Pin(2)), cs=Pin(0))
touch = Touch(xpt2046.raw_touch, calibrate=True)

App(panel, touch, Keyboard(), backlight=Pin(11, Pin.OUT).value).run()
