"""A Sudoku handheld on a Pico, a Pico 2 or the original ESP32. docs/gadgets.md has other pins.

An SSD1306 OLED:       SDA   SCL     Six buttons, each to ground:  up  down  left  right  A   B
GPIO                   26    27                                    18  19    21    22     4   13
"""

from machine import I2C, Pin
from ssd1306 import SSD1306_I2C

from nanodoku.app import App, Buttons, Keyboard

oled = SSD1306_I2C(128, 64, I2C(1, sda=Pin(26), scl=Pin(27)))
up, down, left, right, a, b = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in (18, 19, 21, 22, 4, 13)]

App(oled, Buttons(up, down, left, right, a, b), Keyboard()).run()
