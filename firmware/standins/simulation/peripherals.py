"""The rest of `machine`."""

import io

import utime
from machine import Pin, gpio_of

from . import clock, host
from .chips import CHIP, IS_RP2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PWRON_RESET, WDT_RESET, DEEPSLEEP_RESET = 1, 3, 4
_FULL = 65535
_STREAM_POLL, _READABLE, _INVALID = 3, 1, -22  # Of a stream's ioctl

_hertz = 125_000_000


class PWM:
    def __init__(self, pin: "Pin | int", freq: int = 1000, **duty: int) -> None:
        if CHIP.input_only >> gpio_of(pin) & 1:
            raise ValueError("invalid pin")
        self._hertz = self._duty = 0
        self.init(freq, **duty)

    def init(self, freq: "int | None" = None, invert: int = 0, **duty: int) -> None:
        self.freq(freq)
        for unit, value in duty.items():
            getattr(self, unit)(value)

    def deinit(self) -> None:
        self._duty = 0

    def freq(self, hertz: "int | None" = None) -> "int | None":
        if hertz is None:
            return self._hertz
        if hertz < (8 if IS_RP2 else 1):
            raise ValueError("freq too small")
        self._hertz = hertz
        return None

    def duty_u16(self, value: "int | None" = None) -> "int | None":
        return self._scaled(value, _FULL)

    def duty_ns(self, value: "int | None" = None) -> "int | None":
        return self._scaled(value, 1_000_000_000 // self._hertz)

    if not IS_RP2:

        def duty(self, value: "int | None" = None) -> "int | None":
            return self._scaled(value, 1023)

    def _scaled(self, value: "int | None", full: int) -> "int | None":
        if value is None:
            return (self._duty * full + _FULL // 2) // _FULL
        self._duty = min(_FULL, value * _FULL // full)
        return None


class ADC:
    """It reads half way up its range."""

    CORE_TEMP = 4
    ATTN_0DB, ATTN_2_5DB, ATTN_6DB, ATTN_11DB, WIDTH_12BIT = 0, 1, 2, 3, 12

    def __init__(self, pin: "Pin | int", **options: int) -> None:
        is_channel = pin in range(5) and (IS_RP2 or not host.chip)
        if not is_channel and not CHIP.analogue >> gpio_of(pin) & 1:
            raise ValueError("Pin doesn't have ADC capabilities")

    def read_u16(self) -> int:
        return 32768

    if not IS_RP2:

        def read(self) -> int:
            return 2048

        def read_uv(self) -> int:
            return 1_650_000

        def init(self, *setting: int, **options: int) -> None:
            pass

        atten = width = init


class RTC:
    def __init__(self, id: int = 0) -> None:
        pass

    def datetime(self, moment: "tuple[int, ...] | None" = None) -> "tuple[int, ...] | None":
        if moment is None:
            year, month, day, hour, minute, second, weekday, _ = clock.localtime()
            return year, month, day, weekday, hour, minute, second, 0
        year, month, day, _, hour, minute, second, _ = moment
        wanted = utime.mktime((year, month, day, hour, minute, second, 0, 0))
        clock.set_ahead_s += int(wanted) - clock.time()
        return None


class UART(io.IOBase):
    """What is typed arrives here, and what is written goes nowhere."""

    def __init__(self, id: int, baudrate: int = 0, *format: int, **options: object) -> None:
        self._byte, self._has_byte = bytearray(1), False

    def any(self) -> int:
        self._has_byte = self._has_byte or bool(host.typed_into(self._byte))
        return int(self._has_byte)

    def read(self, count: int = 256) -> "bytes | None":
        data = b""
        while len(data) < count and self.any():
            data, self._has_byte = data + self._byte, False
        return data or None

    def write(self, data: bytes) -> int:
        return len(data)

    def ioctl(self, request: int, flags: int) -> int:
        return flags & _READABLE * self.any() if request == _STREAM_POLL else _INVALID


class Signal:
    def __init__(self, pin: "Pin | int", *settings: int, invert: bool = False) -> None:
        self._pin, self._invert = Pin(pin, *settings), invert

    def value(self, level: object = None) -> "Any":
        if level is None:
            return self._pin.value() ^ self._invert
        return self._pin.value(bool(level) ^ self._invert)

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)


class WDT:
    """It never bites."""

    def __init__(self, id: int = 0, timeout: int = 5000) -> None:
        pass

    def feed(self) -> None:
        pass


def lightsleep(ms: "int | None" = None) -> None:
    """A button or a touch ends it."""
    presses, start = host.presses, host.now()
    while host.presses == presses and (ms is None or utime.ticks_diff(host.now(), start) < ms):
        host.read()
        clock.sleep_ms(min(ms or clock.NAP_MS, clock.NAP_MS))


def deepsleep(ms: "int | None" = None) -> None:
    lightsleep(ms)
    reset()


def reset() -> None:
    host.tell(reset=True)
    raise SystemExit


soft_reset = reset


def idle() -> None:
    clock.sleep_ms(1)


def freq(hertz: "int | None" = None, peripherals: int = 0) -> "int | None":
    global _hertz
    _hertz = hertz or _hertz
    return None if hertz else _hertz


def reset_cause() -> int:
    return PWRON_RESET


def unique_id() -> bytes:
    return b"nanodoku"


def disable_irq() -> int:
    return 0


def enable_irq(state: int) -> None:
    pass
