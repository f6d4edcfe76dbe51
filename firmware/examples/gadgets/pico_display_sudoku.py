"""Sudoku on a Pico with Pimoroni's Pico Display, under Pimoroni's MicroPython.

X and Y move up and down, or left and right when held. For the 2.0 and 2.8 inch displays, name
DISPLAY_PICO_DISPLAY_2.
"""

from framebuf import GS4_HMSB
from machine import Pin
from picographics import DISPLAY_PICO_DISPLAY, PEN_P4, PicoGraphics

from nanodoku.app import App, Buffer, Buttons, colours

lcd = PicoGraphics(DISPLAY_PICO_DISPLAY, rotate=0, pen_type=PEN_P4)
width, height = lcd.get_bounds()
display = Buffer(memoryview(lcd), width, height, GS4_HMSB, lcd.update)

a, b, x, y = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in (12, 13, 14, 15)]
buttons = Buttons(up=x, down=y, a=a, b=b, labels="X Y A B")
for gpio in 6, 7, 8:
    Pin(gpio, Pin.OUT, value=1)  # The RGB LED is off while these are high.

App(display, buttons, colours=colours.in_palette(lcd.update_pen), backlight=lcd.set_backlight).run()
