"""Sudoku on Pimoroni's Tufty 2040, under Pimoroni's MicroPython.

A and C move left and right. B chooses, and opens the tools or goes back when held.
"""

from framebuf import GS4_HMSB
from machine import Pin
from picographics import DISPLAY_TUFTY_2040, PEN_P4, PicoGraphics

from nanodoku.app import App, Buffer, Buttons, colours

lcd = PicoGraphics(DISPLAY_TUFTY_2040, pen_type=PEN_P4)
display = Buffer(memoryview(lcd), 320, 240, GS4_HMSB, lcd.update)

up, down, a, b, c = [Pin(gpio, Pin.IN, Pin.PULL_DOWN) for gpio in (22, 6, 7, 8, 9)]
buttons = Buttons(up, down, left=a, right=c, a=b, pressed=1, labels="up down A C B")

App(display, buttons, colours=colours.in_palette(lcd.update_pen), backlight=lcd.set_backlight).run()
