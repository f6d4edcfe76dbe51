"""Finds attached boards by their USB ids, and follows them as they leave the bus and return."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from serial.tools import list_ports

from nanodoku_host.errors import BoardError, InputError
from nanodoku_host.install import boards
from nanodoku_host.link import tools, wire

T = TypeVar("T")
PATIENCE = 30  # Seconds for a drive or a port to appear
_GRACE = 3  # For the system to finish setting a new port up


@dataclass(frozen=True)
class Attached:
    device: str
    usb: str  # VID:PID
    serial_number: str | None
    certain: bool  # Only MicroPython uses this id, so it is safe to write to the port.


def allowed() -> bool:
    return os.environ.get("NANODOKU_SCAN") != "0"


def attached() -> list[Attached]:
    """The serial ports that are, or may be, boards."""
    if not allowed():
        return []
    certain = {usb for board in boards.known().values() for usb in board.usb}
    shared = {usb for board in boards.known().values() for usb in board.shared_usb}
    found = []
    for port in sorted(list_ports.comports()):
        usb = f"{port.vid or 0:04X}:{port.pid or 0:04X}"
        if usb in certain | shared:
            found.append(Attached(port.device, usb, port.serial_number, usb in certain))
    return found


def devices() -> set[str]:
    return {port.device for port in attached()}


def name(device: str) -> str:
    """The name under which the system lists a device, which may be given by a link to it."""
    spellings = {os.path.realpath(device), device.upper()}  # Windows lists com3 as COM3.
    return min(devices() & spellings, default=device)


def only_board() -> str | None:
    """The one port that is certainly a board, if there is any."""
    devices = [port.device for port in attached() if port.certain]
    if len(devices) > 1:
        raise InputError(f"several boards are attached. Choose with --port: {', '.join(devices)}")
    return devices[0] if devices else None


def doubts() -> str:
    """A line about the ports that automatic choice leaves alone, to end a message with."""
    devices = " and ".join(port.device for port in attached() if not port.certain)
    if not devices:
        return ""
    return f"\n{devices} may be a board or some other device. To use it, give --port."


def follow(device: str) -> Callable[[], str]:
    """A USB board may return under another name, and another device may take its old one."""
    listed = name(device)
    first = next((port for port in attached() if port.device == listed), None)
    if first is None:
        return lambda: device

    def locate() -> str:
        ports = attached()
        if first in ports:
            return first.device
        for port in ports:
            if port.certain and (port.usb, port.serial_number) == (first.usb, first.serial_number):
                return port.device
        raise BoardError(f"{device} is not attached")

    return locate


def to_loader(device: str, find: Callable[[], T | None], complaint: str) -> T:
    """Send MicroPython to the chip's loader, and wait until `find` sees that."""
    failure = None
    try:
        tools.mpremote(device, "bootloader", timeout=PATIENCE, name=device)
    except BoardError as error:  # No fault if the port vanished in mid-command
        failure = error

    def arrived() -> T | None:
        if (found := find()) is None and failure and wire.exists(device):
            raise failure
        return found

    return wait_for(arrived, complaint, "\nEnter the loader with the board's BOOT button instead.")


def wait_for(find: Callable[[], T | None], complaint: str, advice: str = "") -> T:
    """What `find` comes to give. An error that it keeps raising ends the wait early."""
    start = last_without_error = time.monotonic()
    while time.monotonic() < start + PATIENCE:
        try:
            if (found := find()) is not None:
                return found
            last_without_error = time.monotonic()
        except BoardError as error:
            if time.monotonic() > last_without_error + _GRACE:
                raise BoardError(f"{error}{advice}") from error
        time.sleep(0.2)
    raise BoardError(complaint)
