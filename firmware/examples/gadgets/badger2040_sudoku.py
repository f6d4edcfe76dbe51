"""Sudoku on Pimoroni's Badger 2040 or 2040 W, under Pimoroni's MicroPython for it.

A and C move left and right. B chooses, and opens the tools or goes back when held.
"""

from badger2040 import BUTTONS, HEIGHT, UPDATE_NORMAL, UPDATE_TURBO, WIDTH, Badger2040

from nanodoku.app import BY_COLUMNS, App, Buffer, Buttons, colours

badger = Badger2040()
paper = Buffer(
    memoryview(badger.display),
    WIDTH,
    HEIGHT,
    BY_COLUMNS,
    badger.update,
    set_full=lambda: badger.set_update_speed(UPDATE_NORMAL),
    set_partial=lambda: badger.set_update_speed(UPDATE_TURBO),
)

up, down, a, b, c = [BUTTONS[gpio] for gpio in (15, 11, 12, 13, 14)]
buttons = Buttons(up, down, left=a, right=c, a=b, pressed=1, labels="up down A C B")

App(paper, buttons, colours=colours.mono(ink=0, paper=1), epaper=True).run()
