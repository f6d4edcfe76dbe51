"""`machine`, with pins and buses that lead nowhere, but for the buttons."""

from . import host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __getattr__(name: str) -> "Any":
    return getattr(__import__("umachine"), name)  # The u asks for the built-in module.


class Pin:
    """Pins with a pull are buttons, in the order of their making: up, down, left, right, A, B."""

    IN, OUT = 0, 1
    PULL_UP, PULL_DOWN = 1, 2

    def __init__(
        self, name: "int | str", mode: int = IN, pull: "int | None" = None, value: int = 0
    ) -> None:
        self._level, self._button = value, None
        if pull:
            self._level = 1 if pull == Pin.PULL_UP else 0
            self._button = host.buttons
            host.buttons += 1
            host.has_inputs = True

    def value(self, level: "int | None" = None) -> int:
        if level is not None:
            self._level = 1 if level else 0
        if self._button is not None and host.is_pressed(self._button):
            return 1 - self._level
        return self._level

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)


class _Bus:
    def __init__(self, *arguments: object, **options: object) -> None:
        pass


I2C = SoftI2C = SPI = SoftSPI = _Bus
