"""Sudoku on a Pico that is plugged into Waveshare's 2.9 inch e-paper, as an asyncio task.

Six buttons, each to ground:  up  down  left  right  A  B
GPIO                          2   3     4     5      6  7
"""

import asyncio

from drivers.epaper.pico_epaper_29 import EPD
from machine import Pin

from nanodoku.app import App, Buttons, Keyboard

paper = EPD(landscape=True)
up, down, left, right, a, b = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in range(2, 8)]

asyncio.run(App(paper, Buttons(up, down, left, right, a, b), Keyboard(), epaper=True).task())
