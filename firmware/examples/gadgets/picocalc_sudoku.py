"""Sudoku on ClockworkPi's PicoCalc, under zenodante's MicroPython and its boot.py."""

from array import array

from framebuf import GS4_HMSB
from picocalc import display, keyboard, terminal

from nanodoku.app import App, Buffer, Keyboard, colours

lut = array("H", 16 * [0])


def set_colour(index: int, red: int, green: int, blue: int) -> None:
    lut[index] = colours.rgb565(red, green, blue)
    display.setLUT(lut)


def backlight(on: int) -> None:
    keyboard.setBacklight(192 if on else 0)


terminal.wr("\x1b[?25l")  # Hide its cursor.
display.stopRefresh()  # The second core would show pictures that are half drawn.
lcd = Buffer(memoryview(display), 320, 320, GS4_HMSB, lambda: display.show(0))
try:
    App(lcd, Keyboard(keyboard), colours=colours.in_palette(set_colour), backlight=backlight).run()
finally:
    display.switchPredefinedLUT("vt100")
    display.recoverRefresh()
    terminal.wr("\x1b[2J\x1b[H\x1b[?25h")  # Clear the screen, and show the cursor.
