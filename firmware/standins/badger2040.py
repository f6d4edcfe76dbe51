"""Pimoroni's module for its e-paper badge."""

from machine import Pin
from picographics import DISPLAY_INKY_PACK, PicoGraphics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WIDTH, HEIGHT = 296, 128
BUTTON_DOWN, BUTTON_A, BUTTON_B, BUTTON_C, BUTTON_UP = 11, 12, 13, 14, 15
UPDATE_NORMAL, UPDATE_MEDIUM, UPDATE_FAST, UPDATE_TURBO = 0, 1, 2, 3

BUTTONS = {gpio: Pin(gpio, Pin.IN, Pin.PULL_DOWN) for gpio in range(BUTTON_DOWN, BUTTON_UP + 1)}


class Badger2040:
    def __init__(self) -> None:
        self.display = PicoGraphics(DISPLAY_INKY_PACK)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self.display, name)

    def pressed(self, button: int) -> bool:
        return bool(BUTTONS[button].value())

    def led(self, brightness: int = 0) -> None:
        pass

    keepalive = led
