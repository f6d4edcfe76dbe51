"""`machine`: pins and buses that lead nowhere, but for the buttons. The rest loads when wanted."""

from simulation import host
from simulation.chips import CHIP, IS_RP2
from simulation.clock import Timer as Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LED = 25

_roles = ["up", "down", "left", "right", "a", "b"]  # That no pin has yet
_made: "dict[int, Pin]" = {}


def __getattr__(name: str) -> "Any":
    from simulation import peripherals

    if hasattr(peripherals, name):
        return getattr(peripherals, name)
    return getattr(__import__("umachine"), name)  # The u asks for the built-in module.


def load_the_rest() -> None:
    """For `import *`, which never asks __getattr__."""
    from simulation import peripherals

    for name in dir(peripherals):
        if not name.startswith("_"):
            globals()[name] = getattr(peripherals, name)


def gpio_of(pin: "Pin | int | str") -> int:
    if isinstance(pin, Pin):
        return pin.gpio
    if isinstance(pin, str):  # Only a Pico has names.
        digits = str(_LED) if pin == "LED" else pin.lstrip("GPIO")
        if not digits.isdigit() or digits == pin or (host.chip and not IS_RP2):
            raise ValueError('unknown named pin "%s"' % pin)
        pin = int(digits)
    if not isinstance(pin, int) or pin < 0 or not CHIP.gpio >> pin & 1:
        raise ValueError("invalid pin")
    return pin


class Pin:
    """Pins with a pull are buttons, in the order of their making: up, down, left, right, A, B."""

    IN, OUT, OPEN_DRAIN, ALT = 0, 1, 2, 3
    PULL_UP, PULL_DOWN = 1, 2
    IRQ_FALLING, IRQ_RISING = 4, 8
    DRIVE_0, DRIVE_1, DRIVE_2, DRIVE_3 = 0, 1, 2, 3

    mode, gpio = IN, 0
    pull: "int | None" = None
    at_rest = _output = _trigger = 0
    _is_down = False
    _handler: "Callable[[Pin], object] | None" = None

    def __new__(cls, pin: "Pin | int | str", *settings: "Any", **more: "Any") -> "Pin":
        """A GPIO is one object, however often it is named."""
        gpio = gpio_of(pin)
        if gpio not in _made:
            _made[gpio] = object.__new__(cls)
            _made[gpio].gpio = gpio
        return _made[gpio]

    def __init__(self, pin: "Pin | int | str", *settings: "Any", **more: "Any") -> None:
        self.init(*settings, **more)

    def init(
        self,
        mode: "int | None" = None,
        pull: "int | None" = None,
        *,
        value: object = None,
        alt: int = 0,
        drive: int = 0,
        hold: bool = False,
    ) -> None:
        if mode is not None and mode >= 0:
            if mode != Pin.IN and CHIP.input_only >> self.gpio & 1:
                raise ValueError("pin can only be input")
            self.mode = mode
        if value is not None:
            self.value(value)
        if pull in (Pin.PULL_UP, Pin.PULL_DOWN):
            if not self.pull and _roles and not host.has_app:
                role = _roles.pop(0)
                host.add_button(role, role, self.push)
            self.pull, self.at_rest = pull, int(pull == Pin.PULL_UP)

    def value(self, level: object = None) -> "Any":
        if level is not None:
            self._output = 1 if level else 0
            return None
        if self.mode != Pin.IN:
            return self._output
        host.read()
        if self._is_down:
            host.notice()
        return self.at_rest ^ self._is_down

    __call__ = value

    def on(self) -> None:
        self._output = 1

    def off(self) -> None:
        self._output = 0

    def toggle(self) -> None:
        self._output ^= 1

    high, low = on, off

    def irq(
        self,
        handler: "Callable[[Pin], object] | None" = None,
        trigger: int = IRQ_FALLING | IRQ_RISING,
        hard: bool = False,
        wake: "int | None" = None,
    ) -> None:
        self._handler, self._trigger = handler, trigger
        host.is_polled = False  # Until the program shows otherwise

    def push(self, is_down: bool) -> None:
        """What the button on this pin does."""
        self._is_down = is_down
        edge = Pin.IRQ_RISING if self.at_rest ^ is_down else Pin.IRQ_FALLING
        if self._handler and self._trigger & edge:
            self._handler(self)


class _Bus:
    """It takes whatever is written, and reads as zeros."""

    def init(self, *arguments: object, **options: object) -> None:
        pass

    deinit = write = readinto = init


class SoftSPI(_Bus):
    MSB, LSB = 1, 0

    def __init__(self, baudrate: int = 0, *, sck: Pin, mosi: Pin, miso: Pin, **mode: int) -> None:
        for pin in sck, mosi, miso:
            gpio_of(pin)

    def read(self, count: int, write: int = 0) -> bytes:
        return bytes(count)

    def write_readinto(self, sent: bytes, received: bytearray) -> None:
        received[:] = bytes(len(received))


class SPI(SoftSPI):
    def __init__(self, id: int = CHIP.spi[0], baudrate: int = 0, **options: "Any") -> None:
        if id not in CHIP.spi:
            raise ValueError("SPI(%d) doesn't exist" % id)
        # An RP2040 has each signal on every fourth pin, and its two buses take turns by eights.
        _check_wiring(options, {"miso": 8 * id, "sck": 8 * id + 2, "mosi": 8 * id + 3}, 0b1011)


class SoftI2C(_Bus):
    def __init__(self, scl: Pin, sda: Pin, *, freq: int = 0, timeout: int = 0) -> None:
        for pin in scl, sda:
            gpio_of(pin)

    def scan(self) -> "list[int]":
        return [0x3C]  # An OLED

    def readfrom(self, address: int, count: int, stop: bool = True) -> bytes:
        return bytes(count)

    def readfrom_mem(self, address: int, register: int, count: int, addrsize: int = 8) -> bytes:
        return bytes(count)

    start = stop = writeto = writevto = writeto_mem = _Bus.init
    readfrom_into = readfrom_mem_into = _Bus.init


class I2C(SoftI2C):
    def __init__(self, id: int = 0, **options: "Any") -> None:
        if id not in CHIP.i2c:
            raise ValueError("I2C(%d) doesn't exist" % id)
        _check_wiring(options, {"sda": 2 * id, "scl": 2 * id + 1}, 0b11)


def _check_wiring(options: "dict[str, Any]", on_rp2: "dict[str, int]", mask: int) -> None:
    """`on_rp2` has the bits under `mask` that each signal's GPIO must have there."""
    for signal, bits in on_rp2.items():
        if options.get(signal) is not None:
            gpio = gpio_of(options[signal])
            if IS_RP2 and gpio & mask != bits:
                raise ValueError("bad %s pin" % signal.upper())
