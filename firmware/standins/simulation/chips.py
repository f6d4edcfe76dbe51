"""What each chip has, as the stock MicroPython for it gives it."""

from collections import namedtuple

from . import host

# `gpio`, `input_only` and `analogue` are masks of pins. `i2c` and `spi` are the buses' numbers.
Chip = namedtuple("Chip", "gpio input_only analogue i2c spi")


def _pins(first: int, last: int) -> int:
    return (2 << last) - (1 << first)


def _described(name: str) -> Chip:
    if name.startswith("rp2"):
        return Chip(_pins(0, 29), 0, _pins(26, 29), (0, 1), (0, 1))
    if name == "esp32":
        high = _pins(25, 27) | _pins(32, 39)
        analogue = 0b10101 | _pins(12, 15) | high
        return Chip(_pins(0, 23) | high, _pins(34, 39), analogue, (0, 1), (1, 2))
    if name == "esp32c3":
        return Chip(_pins(0, 13) | _pins(20, 21), 0, _pins(0, 5), (0,), (1,))
    if name == "esp32s3":
        return Chip(_pins(0, 18) | _pins(21, 21) | _pins(33, 48), 0, _pins(1, 18), (0, 1), (1, 2))
    return Chip(_pins(0, 48), 0, _pins(0, 39), (0, 1), (0, 1, 2))  # What any of them has


CHIP = _described(host.chip)
IS_RP2 = host.chip.startswith("rp2")
