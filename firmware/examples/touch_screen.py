"""Sudoku on a Pico with a 320 by 240 colour touch screen. docs/handheld.md has the wiring."""

from drivers.ili93xx.ili9341 import ILI9341
from machine import SPI, Pin, SoftSPI
from touch.xpt2046 import XPT2046

from nanodoku.app import App, Keyboard, Touch, colours

bus = SPI(0, 30_000_000, sck=Pin(6), mosi=Pin(7), miso=Pin(4))
rst, dc, cs, touch_cs = [Pin(gpio, Pin.OUT, value=1) for gpio in (8, 9, 10, 0)]
display = ILI9341(bus, cs, dc, rst)  # Four bits a pixel: a buffer of 38,400 bytes

panel = XPT2046(SoftSPI(sck=Pin(3), mosi=Pin(1), miso=Pin(2)), touch_cs, display)
panel.init(240, 320, 157, 150, 3863, 4095, True, True, True)  # Put your panel's calibration here.

App(display, Touch(panel), Keyboard(), colours=colours.in_lut(display.lut, display.rgb)).run()
